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
	switch {
	case opensEmptyBlock(gap.Prev):
		return syntax.Broken
	case !gap.Next.Exists(): // The file must not end in a continuation.
		sound = sound && newline
	case !gap.Prev.Exists():
		if !sound || indent != "" {
			return syntax.Broken
		}
		// Naming the encoding here shows when its comment moves out of the first two lines.
		return gap.Next.Fact("coding", func(file string) []string { return []string{declaredCoding(file)} })[0]
	case right.Parent().Is("interpolation") && left.Is("type_conversion", "format_specifier"): // f"{a!r }"
		return "space " + gap.Text
	case newline && isInBrackets(right):
		return ""
	default:
		sound = sound && standsRight(left, right, newline, indent)
	}
	return kit.NameIf(!sound, syntax.Broken)
}

// opensEmptyBlock reports the colon of an "if a:" with nothing below it, which the grammar accepts.
func opensEmptyBlock(token syntax.Raw) bool {
	return token.Is(":") && token.Next().Is("block") && !token.Next().First().Exists()
}

// nameTouching is [nameGap] for the tokens with nothing between them, which are most.
func nameTouching(gap syntax.Gap) string {
	if gap.Next.Is("interpolation") && holeReusesQuote(gap.Next) {
		return "reuses the quote"
	}
	if gap.Prev.Parent().Is("string") {
		return ""
	}
	if gap.Next.Parent().Is("string") && !gap.Next.Is("string_start") { // after a hole
		return ""
	}
	left, right := gap.Branches()
	return kit.NameIf(kit.Fused(gap) || !standsRight(left, right, false, ""), syntax.Broken)
}

// readGap reports whether white space ends a line, and how far the next is
// indented. A continuation in the indentation is not sound: versions differ on it.
func readGap(text string, atLineStart bool) (indent string, newline, sound bool) {
	newline, sound = atLineStart, true
	for line := range strings.Lines(text) {
		indent = ""
		switch {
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
		list := n.Parent()
		// In "a[b]", "a" is a child of the same node but lies before the bracket.
		if list.Last().Is(")", "]", "}") && list.ChildOfKind("(", "[", "{").Start() < n.Start() {
			return true
		}
	}
	return false
}

// standsRight reports whether a node starts a line just if it must, and with the right indentation.
func standsRight(left, right syntax.Raw, newline bool, indent string) bool {
	parent := right.Parent()
	switch {
	case right.Is("block") && newline: // A body is deeper than its header.
		outer := parent.LinePrefix()
		return len(indent) > len(outer) && strings.HasPrefix(indent, outer)
	case right.Is("block"): // if a: b
		return isSimple(right.First())
	case right.Is("elif_clause", "else_clause", "except_clause", "except_group_clause", "finally_clause"), left.Is("decorator"):
		return newline && indent == parent.LinePrefix()
	case !parent.Is("module", "block") || right.Is(";"): // inside a statement
		return !newline
	case !newline: // a; b
		return left.Is(";") && isSimple(right)
	case parent.Is("module"):
		return indent == ""
	}
	// A statement lines up with the first of its block.
	return parent.First().StartsLine() && indent == parent.First().LinePrefix()
}

// isSimple reports a statement that may share a line with another, because it has no block.
func isSimple(statement syntax.Raw) bool {
	return !statement.Is("decorated_definition") && !statement.ChildOfKind("block").Exists()
}
