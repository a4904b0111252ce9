package elixir

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func listsStatements(n syntax.Raw) bool {
	return n.Is("source", "do_block", "else_block", "rescue_block", "catch_block", "after_block", "body")
}

func nameGap(gap syntax.Gap) string {
	prev, next := gap.Prev, gap.Next
	if !prev.Exists() || !next.Exists() {
		return ""
	}
	if gap.Text == "" && touchMatters(gap) {
		return kit.GapTouching
	}
	if prev.Is(";", "(", "[", "{", "<<", ",", "keyword", "quoted_keyword") || next.Is(";", ")", "]", "}", ">>") {
		return ""
	}
	left, right := gap.Branches()
	parent := left.Parent()
	between := left.Named() && right.Named() && (listsStatements(parent) || parent.Is("block", "anonymous_function"))
	switch {
	case next.Is("end", "else", "rescue", "catch", "after") || prev.Is("do", "else", "rescue", "catch", "after", "fn", "->") && !prev.Parent().Is("dot"):
		return ""
	case gap.Newline && (between || next.Is(".", "->") || parent.Is("binary_operator") && (left != parent.First() || !next.Is("+", "-"))):
		return ""
	case gap.Newline:
		return kit.GapLineBreak
	case between:
		return kit.GapSameLine
	case gap.Text == "":
		// "f -1" is a call, and "f - 1" and "f-1" are not.
		if parent.Is("binary_operator") && prev.Is("+", "-") && left.Prev().End() < prev.Start() && kit.LastToken(left.Prev()).Is("identifier") {
			return kit.GapTouching
		}
	case prev.Is("%", "&"), parent.Is("access_call", "map") && next.Is("[", "{"), right.Is("arguments") && right.First() == next && next.Is("(") && parent.Is("call"):
		return kit.GapApart
	}
	return ""
}

// touchMatters reports whether two tokens that touch could be read as something else.
func touchMatters(gap syntax.Gap) bool {
	last, first := gap.Prev.Source()[gap.Prev.End()-1], gap.Next.Source()[gap.Next.Start()]
	isWord := syntax.IsWordByte(last) || gap.Prev.Is("identifier", "atom", "sigil", "char")
	return isWord && (syntax.IsWordByte(first) || strings.IndexByte(`?!:@"'`, first) >= 0) ||
		kit.Touch(gap, `+-*/<>=!&|^~.:\@`) && !gap.Prev.Is("<<", "sigil") && !gap.Next.Is(">>") && (!gap.Prev.Is("=", "==") || first == '~' || !gap.Next.Parent().Is("unary_operator")) ||
		gap.Prev.Is("identifier") && gap.Next.Parent().Is("unary_operator", "list") && !gap.Next.Is("]")
}
