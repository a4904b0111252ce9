package scala

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// continuingWords are the words that can carry on a statement from the line above.
const continuingWords = "catch derives do else end extends finally forSome match then while with yield"

// A trailing comma is allowed only at the end of a line.
func commaIsOptional(n syntax.Raw) bool {
	if !kit.IsTrailing(n) || !n.Next().StartsLine() {
		return false
	}
	if n.Parent().Is("tuple_expression") {
		return n.Prev().Prev().Is(",") // (a, b,), but not (a,)
	}
	return n.Parent().Is("arguments", "parameters", "class_parameters", "type_arguments", "type_parameters", "namespace_selectors", "case_class_pattern")
}

func semicolonIsOptional(n syntax.Raw) bool {
	list, prev, next := n.Parent(), n.Prev(), kit.TokenAfter(n)
	if !listsStatements(list) || !prev.Named() {
		return false
	}
	if next.Is("}") && !list.Is("enumerators") { // { a; }, but not for { a <- b; }
		return true
	}
	return !isOpenEnded(prev) && kit.StartsAfresh(next, continuingWords)
}

func parenthesesOnlyGroup(n syntax.Raw) bool {
	inner, parent := n.Only(), n.Parent()
	// An assignment is not listed: without its parentheses "f((a = b))" would name an argument.
	isPlain := inner.Is("infix_expression", "call_expression", "field_expression", "prefix_expression",
		"identifier", "integer_literal", "string", "parenthesized_expression")
	callsConstructor := inner.Is("call_expression") && strings.HasPrefix(inner.Text(), "this(") // It must stand bare.
	// Parentheses bound the function that "_" makes, and let an expression go on across lines.
	if !isPlain || callsConstructor || strings.ContainsAny(inner.Text(), "_\n") {
		return false
	}
	isArgument := parent.Is("arguments", "parenthesized_expression") && kit.IsWholeArgument(n)
	if isArgument || kit.BindsTighter(n, continuingWords) {
		return true
	}
	fillsBlock := parent.Is("indented_block") && parent.Only() == n
	startsValue := fillsBlock || n.Prev().Is("=", "return")
	return startsValue && kit.EndsStatement(n, continuingWords)
}
