package python

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// nameGap finds layout that Python rejects, or reads otherwise than the grammar has.
func nameGap(gap syntax.Gap) string {
	if gap.Text == "" && gap.Prev.Exists() {
		return nameTouching(gap)
	}
	indent, newline, sound := readGap(gap.Text, !gap.Prev.Exists())
	left, right := gap.Branches()
	switch body := gap.Prev.Next(); {
	case gap.Prev.Is(":") && body.Is("block") && !body.First().Exists():
		return syntax.Broken
	case !gap.Next.Exists():
		sound = sound && newline
	case !gap.Prev.Exists():
		if sound && indent == "" {
			return gap.Next.Fact("coding", func(file string) []string { return []string{declaredCoding(file)} })[0]
		}
		sound = false
	case right.Parent().Is("interpolation") && left.Is("type_conversion", "format_specifier"):
		return "space " + gap.Text
	case newline && isInBrackets(right):
		return ""
	default:
		sound = sound && standsRight(left, right, newline, indent)
	}
	if !sound {
		return syntax.Broken
	}
	return ""
}

// nameTouching is [nameGap] for the tokens with nothing between them, which are most.
func nameTouching(gap syntax.Gap) string {
	if gap.Next.Is("interpolation") && holeReusesQuote(gap.Next) {
		return "reuses the quote"
	}
	if gap.Prev.Parent().Is("string") || gap.Next.Parent().Is("string") && !gap.Next.Is("string_start") {
		return ""
	}
	if left, right := gap.Branches(); kit.Fused(gap) || !standsRight(left, right, false, "") {
		return syntax.Broken
	}
	return ""
}

// readGap reports whether white space ends a line, and how far the next is
// indented. A continuation in the indentation is not sound: versions differ on it.
func readGap(text string, atLineStart bool) (indent string, newline, sound bool) {
	newline, sound = atLineStart, true
	for line := range strings.Lines(text) {
		switch indent = ""; {
		case !strings.HasSuffix(line, "\n"):
			indent = line
		case strings.HasSuffix(line, "\\\n") && !strings.Contains(line, "#"):
			sound = sound && !newline
		default:
			newline = true
		}
	}
	return indent, newline, sound
}

func isInBrackets(n syntax.Raw) bool {
	for ; n.Exists() && !n.Parent().Is("module", "block"); n = n.Parent() {
		if list := n.Parent(); list.Last().Is(")", "]", "}") && list.ChildOfKind("(", "[", "{").Start() < n.Start() {
			return true
		}
	}
	return false
}

// standsRight reports whether a node starts a line just if it must, and with the right indentation.
func standsRight(left, right syntax.Raw, newline bool, indent string) bool {
	switch parent := right.Parent(); {
	case right.Is("block") && newline:
		outer := parent.LinePrefix()
		return len(indent) > len(outer) && strings.HasPrefix(indent, outer)
	case right.Is("block"):
		return isSimple(right.First())
	case right.Is("elif_clause", "else_clause", "except_clause", "except_group_clause", "finally_clause"), left.Is("decorator"):
		return newline && indent == parent.LinePrefix()
	case !parent.Is("module", "block") || right.Is(";"):
		return !newline
	case !newline:
		return left.Is(";") && isSimple(right)
	case parent.Is("module"):
		return indent == ""
	default:
		return parent.First().StartsLine() && indent == parent.First().LinePrefix()
	}
}

func isSimple(statement syntax.Raw) bool {
	return !statement.Is("decorated_definition") && !statement.ChildOfKind("block").Exists()
}
