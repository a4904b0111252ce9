package python

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// pythonGap finds layout that Python rejects, or reads otherwise than the grammar has.
func pythonGap(gap syntax.Gap) string {
	if gap.Text == "" && gap.Prev.Exists() {
		return pythonTouching(gap)
	}
	indent, newline, sound := pythonReadGap(gap.Text, !gap.Prev.Exists())
	left, right := gap.Branches()
	switch body := gap.Prev.Next(); {
	case gap.Prev.Is(":") && body.Is("block") && !body.First().Exists():
		return syntax.Broken
	case !gap.Next.Exists():
		sound = sound && newline
	case !gap.Prev.Exists():
		if sound && indent == "" {
			return gap.Next.Fact("coding", func(file string) []string { return []string{pythonCoding(file)} })[0]
		}
		sound = false
	case right.Parent().Is("interpolation") && left.Is("type_conversion", "format_specifier"):
		return "space " + gap.Text
	case newline && pythonIsInBrackets(right):
		return ""
	default:
		sound = sound && pythonStandsRight(left, right, newline, indent)
	}
	if !sound {
		return syntax.Broken
	}
	return ""
}

// pythonTouching is [pythonGap] for the tokens with nothing between them, which are most.
func pythonTouching(gap syntax.Gap) string {
	if gap.Next.Is("interpolation") && pythonHoleReusesQuote(gap.Next) {
		return "reuses the quote"
	}
	if gap.Prev.Parent().Is("string") || gap.Next.Parent().Is("string") && !gap.Next.Is("string_start") {
		return ""
	}
	if left, right := gap.Branches(); kit.Fused(gap) || !pythonStandsRight(left, right, false, "") {
		return syntax.Broken
	}
	return ""
}

// pythonReadGap reports whether white space ends a line, and how far the next is
// indented. A continuation in the indentation is not sound: versions differ on it.
func pythonReadGap(text string, atLineStart bool) (indent string, newline, sound bool) {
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

func pythonIsInBrackets(n syntax.Raw) bool {
	for ; n.Exists() && !n.Parent().Is("module", "block"); n = n.Parent() {
		if list := n.Parent(); list.Last().Is(")", "]", "}") && list.ChildOfKind("(", "[", "{").Start() < n.Start() {
			return true
		}
	}
	return false
}

// pythonStandsRight reports whether a node starts a line just if it must, and with the right indentation.
func pythonStandsRight(left, right syntax.Raw, newline bool, indent string) bool {
	switch parent := right.Parent(); {
	case right.Is("block") && newline:
		outer := parent.LinePrefix()
		return len(indent) > len(outer) && strings.HasPrefix(indent, outer)
	case right.Is("block"):
		return pythonIsSimple(right.First())
	case right.Is("elif_clause", "else_clause", "except_clause", "except_group_clause", "finally_clause"), left.Is("decorator"):
		return newline && indent == parent.LinePrefix()
	case !parent.Is("module", "block") || right.Is(";"):
		return !newline
	case !newline:
		return left.Is(";") && pythonIsSimple(right)
	case parent.Is("module"):
		return indent == ""
	default:
		return parent.First().StartsLine() && indent == parent.First().LinePrefix()
	}
}

func pythonIsSimple(statement syntax.Raw) bool {
	return !statement.Is("decorated_definition") && !statement.ChildOfKind("block").Exists()
}
