package kit

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// In Kotlin, Scala, Swift and Elixir a line break can end a statement, and the
// grammars often misjudge where. So their Gap rules name all layout that is not known to be harmless.
const (
	GapLineBreak = "line break"
	GapSameLine  = "same line"
	GapApart     = "apart"
	GapTouching  = "touching"
)

// NameIf is the result of a Gap hook for layout that may matter.
func NameIf(matters bool, name string) string {
	if matters {
		return name
	}
	return ""
}

// Fused reports whether two tokens that touch would be read as something else by
// a lexer that takes the longest match. tree-sitter's lexer looks only for
// tokens that could come next, so it can split "a--b" or "returnx".
func Fused(gap syntax.Gap, operators ...string) bool {
	touch := gap.Text == "" && gap.Prev.Exists() && gap.Next.Exists() && gap.Prev.End() == gap.Next.Start()
	if !touch {
		return false
	}
	left, right := gap.Prev.Text(), gap.Next.Text()
	if syntax.IsWordByte(left[len(left)-1]) {
		return syntax.IsWordByte(right[0])
	}
	for _, operator := range operators {
		rest, startsWithLeft := strings.CutPrefix(operator, left)
		if startsWithLeft && rest != "" && strings.HasPrefix(gap.Next.Source()[gap.Next.Start():], rest) {
			return true
		}
	}
	return false
}

// Touch reports whether nothing lies between two tokens, and the bytes that meet are both in the set.
func Touch(gap syntax.Gap, set string) bool {
	left, right := gap.Prev.Text(), gap.Next.Text()
	return gap.Text == "" && IsOneOf(left[len(left)-1], set) && IsOneOf(right[0], set)
}

// ScriptBreaksLine also sees the line break after a "#" comment that ends in a backslash.
func ScriptBreaksLine(gap syntax.Gap) bool { return gap.Newline || strings.Contains(gap.Text, "#") }

// HasSpace reports whether a gap holds white space outside its comments, which have these delimiters.
func HasSpace(gap, opening, closing string) bool {
	for strings.HasPrefix(gap, opening) {
		_, gap, _ = strings.Cut(gap[len(opening):], closing)
	}
	return gap != ""
}
