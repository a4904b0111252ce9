package elixir

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func listsStatements(n syntax.Raw) bool {
	return n.Is("source", "do_block", "else_block", "rescue_block", "catch_block", "after_block", "body")
}

// nameGap names the layout between two tokens, unless it is known to be harmless.
func nameGap(gap syntax.Gap) string {
	prev, next := gap.Prev, gap.Next
	if !prev.Exists() || !next.Exists() {
		return ""
	}
	if gap.Text == "" && touchMatters(gap) {
		return kit.GapTouching
	}
	if isBesideDelimiter(gap) {
		return ""
	}
	left, right := gap.Branches()
	switch {
	case separatesStatements(left, right):
		return kit.NameIf(!gap.Newline, kit.GapSameLine)
	case gap.Newline:
		return kit.NameIf(!continuesBelow(left, next), kit.GapLineBreak)
	case gap.Text == "":
		return kit.NameIf(looksLikeSign(prev, left), kit.GapTouching)
	}
	return kit.NameIf(spaceMatters(gap, right), kit.GapApart)
}

// isBesideDelimiter reports a gap inside a bracket, after a separator, or at the edge of a block.
func isBesideDelimiter(gap syntax.Gap) bool {
	if gap.Prev.Is(";", "(", "[", "{", "<<", ",", "keyword", "quoted_keyword") {
		return true
	}
	if gap.Next.Is(";", ")", "]", "}", ">>", "end", "else", "rescue", "catch", "after") {
		return true
	}
	opensBlock := gap.Prev.Is("do", "else", "rescue", "catch", "after", "fn", "->")
	return opensBlock && !gap.Prev.Parent().Is("dot") // In "a.do" it is a name.
}

func separatesStatements(left, right syntax.Raw) bool {
	if !left.Named() || !right.Named() {
		return false
	}
	return listsStatements(left.Parent()) || left.Parent().Is("block", "anonymous_function")
}

// continuesBelow reports whether an expression surely goes on after a line break, as before "|>".
func continuesBelow(left, next syntax.Raw) bool {
	if next.Is(".", "->") {
		return true
	}
	operation := left.Parent()
	if !operation.Is("binary_operator") {
		return false
	}
	startsWithSign := left == operation.First() && next.Is("+", "-") // "a\n-b" is two statements.
	return !startsWithSign
}

// looksLikeSign reports a binary "+" or "-" with a space between it and a name.
// If it touches its operand, as in "f -1", the compiler may read a call.
func looksLikeSign(token, branch syntax.Raw) bool {
	if !token.Is("+", "-") || !branch.Parent().Is("binary_operator") {
		return false
	}
	operand := branch.Prev()
	return operand.End() < token.Start() && kit.LastToken(operand).Is("identifier")
}

// spaceMatters reports a space inside what is one construct only without it.
func spaceMatters(gap syntax.Gap, right syntax.Raw) bool {
	switch {
	case gap.Prev.Is("%", "&"): // % {}, & 1
		return true
	case gap.Next.Is("[", "{"): // a [1], %User {}
		return right.Parent().Is("access_call", "map")
	case gap.Next.Is("("): // f (1, 2)
		return right.Is("arguments") && right.First() == gap.Next && right.Parent().Is("call")
	}
	return false
}

// touchMatters reports whether two tokens that touch could be read as something else.
func touchMatters(gap syntax.Gap) bool {
	return extendsWord(gap) || fusesOperators(gap) || touchesArgument(gap)
}

// extendsWord reports whether the second token could be the rest of a word, as in "f!x" and "f:a".
func extendsWord(gap syntax.Gap) bool {
	source := gap.Prev.Source()
	last, first := source[gap.Prev.End()-1], source[gap.Next.Start()]
	endsWord := syntax.IsWordByte(last) || gap.Prev.Is("identifier", "atom", "sigil", "char")
	if !endsWord {
		return false
	}
	return syntax.IsWordByte(first) || strings.IndexByte(`?!:@"'`, first) >= 0
}

// fusesOperators reports whether two operators could be read as a longer one, as in "a<-1".
func fusesOperators(gap syntax.Gap) bool {
	if !kit.Touch(gap, `+-*/<>=!&|^~.:\@`) {
		return false
	}
	if gap.Prev.Is("<<", "sigil") || gap.Next.Is(">>") { // <<-1>>, ~r/a/|>f()
		return false
	}
	isUnaryAfterEquals := gap.Prev.Is("=", "==") && gap.Next.Parent().Is("unary_operator") // x=-1
	return !isUnaryAfterEquals || strings.HasPrefix(gap.Next.Text(), "~")                  // "=~" is an operator.
}

// touchesArgument reports a name that touches a unary operator or a list. These are
// its arguments only after a space: "f-1" is a subtraction and "f[1]" an access.
func touchesArgument(gap syntax.Gap) bool {
	return gap.Prev.Is("identifier") && gap.Next.Parent().Is("unary_operator", "list") && !gap.Next.Is("]")
}
