package rust

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// nameGap names the layout that the lexer or a macro can see.
func nameGap(gap syntax.Gap) string {
	if !gap.Prev.Exists() || !gap.Next.Exists() {
		return ""
	}
	if !holdsTokens(gap.Next) {
		if !holdsTokens(gap.Next.Parent()) {
			return nameGapInCode(gap)
		}
		if left, _ := gap.Branches(); !holdsTokens(left.Parent()) {
			return "" // It lies before the opening bracket.
		}
	}
	return nameGapInTokens(gap)
}

func nameGapInCode(gap syntax.Gap) string {
	splitsLifetime := gap.Text != "" && gap.Prev.Is("'") // &' a
	if splitsLifetime || isFused(gap) {
		return syntax.Broken
	}
	return ""
}

func nameGapInTokens(gap syntax.Gap) string {
	const space, joint = "space", "joint"
	prev, next := gap.Prev, gap.Next
	switch {
	case gap.Text == "":
		if isFused(gap) {
			return joint
		}
		startsWithPunctuation := isPunctuation(next) || next.Is("metavariable")                   // $a
		if isPunctuation(prev) && startsWithPunctuation && readingOf(next.Parent()) == asTokens { // m!(+-) is not m!(+ -).
			return joint
		}
	case prev.Is("'"):
		return space
	case prev.Is("(", "["), next.Is(")", "]"): // Even stringify! drops the space inside these.
	case readingOf(next.Parent()) == asText:
		return space
	}
	return ""
}

func isPunctuation(n syntax.Raw) bool {
	return !n.Named() && strings.IndexByte("=<>!~+-*/%^&|@.,;:#$?", n.Kind()[0]) >= 0
}

// isFused reports whether the compiler reads one token where the grammar has two.
func isFused(gap syntax.Gap) bool {
	if gap.Text != "" {
		return false
	}
	prev := gap.Prev
	left, right := prev.Text(), gap.Next.Text()
	switch {
	case syntax.IsWordByte(left[len(left)-1]) && strings.IndexByte(`"'#`, right[0]) >= 0: // a prefix: z"a"
		return true
	case strings.HasSuffix(prev.Kind(), "_literal") && syntax.IsWordByte(right[0]): // a suffix: "a"z
		return true
	case prev.Is("&") && prev.Parent().Is("reference_expression", "reference_type", "reference_pattern"), prev.Parent().Is("closure_parameters"):
		return false // The compiler splits "&&a" and "|| a" again.
	}
	return kit.Fused(gap, "<-", "->", "=>", "==", "&&", "||", "::", "..", "...", "..=")
}
