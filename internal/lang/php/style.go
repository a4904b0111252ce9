package php

import (
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func commaIsOptional(comma syntax.Raw) bool {
	if !kit.IsTrailing(comma) || comma.Prev().Is("variadic_placeholder") { // "f(...)" takes none.
		return false
	}
	return comma.Parent().Is("array_creation_expression", "arguments", "formal_parameters",
		"match_block", "anonymous_function_use_clause", "namespace_use_group", "attribute_group")
}

// emptyStatementIsIdle holds for the last semicolon of "f();;" and of "{;".
func emptyStatementIsIdle(n syntax.Raw) bool {
	return n.Parent().Is("compound_statement", "program") && n.Prev().Is("{", "expression_statement")
}

// closesFile reports a final "?>" that prints nothing and does not stand in for a semicolon.
func closesFile(tag syntax.Raw) bool {
	rest := tag.Source()[tag.End():]
	if rest != "" && rest != "\n" { // PHP swallows one line feed after it.
		return false
	}
	lastOfCode := tag.Source()[max(0, tag.Parent().Prev().End()-1)]
	return lastOfCode == ';' || lastOfCode == '}'
}

// isArrayLiteral reports whether a token belongs to an array that cannot be a pattern, which "array(" never is.
func isArrayLiteral(token syntax.Raw) bool {
	array := token.Parent()
	if !array.Is("array_creation_expression") {
		return false
	}
	for array.Parent().Is("array_element_initializer", "array_creation_expression") {
		array = array.Parent()
	}
	// [$a] = $b, foreach ($a as $k => [$b]), foreach ($a as [$b])
	mayBePattern := array.Field() == "left" || array.Parent().Is("list_literal", "pair") || array.Prev().Is("as")
	return !mayBePattern
}

// arrayBracket compares the brackets of "array(1)" and "[1]" as the same.
func arrayBracket(bracket string) syntax.Rule {
	return syntax.When(isArrayLiteral, syntax.Action{Op: syntax.OpRespell, Text: bracket, As: "array_creation_expression"})
}

// standsAlone reports whether an expression has no operator beside it but an assignment's.
func standsAlone(n syntax.Raw) bool {
	parent := n.Parent()
	switch parent.Kind() {
	case "return_statement", "echo_statement", "argument", "parenthesized_expression":
		return true
	case "array_element_initializer": // [($a)]
		return isArrayLiteral(parent)
	case "assignment_expression", "augmented_assignment_expression": // $a = ($b);
		return n.Field() == "right" && parent.Next().Is(";")
	}
	return false
}

func parenthesesOnlyGroup(group syntax.Raw) bool {
	holdsTogether := standsAlone(group) || kit.ScriptBindsTighter(group)
	return holdsTogether && !isOpenEnded(group)
}

// isOpenEnded reports whether something between parentheses could, without them,
// take in what follows, or bind more loosely than an assignment: $a = ($b or $c).
func isOpenEnded(group syntax.Raw) bool {
	for n := range group.Descendants() {
		if n.Is("and", "or", "xor", "print", "yield", "throw", "fn", "include", "include_once", "require", "require_once",
			"assignment_expression", "augmented_assignment_expression", "reference_assignment_expression") {
			return true
		}
	}
	return false
}

// constructsWithoutArguments holds for the "()" of "new A()", where nothing can attach to the bare name.
func constructsWithoutArguments(arguments syntax.Raw) bool {
	creation := arguments.Parent()
	if !creation.Is("object_creation_expression") || !arguments.First().Next().Is(")") || arguments.Next().Exists() {
		return false
	}
	endsExpression := !creation.Next().Exists() || creation.Next().Is(";", ",", ")") // not new A()->f()
	return endsExpression && !creation.Parent().Is("binary_expression", "cast_expression", "unary_op_expression", "clone_expression")
}
