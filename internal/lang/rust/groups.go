package rust

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func rustIsBlockLike(n syntax.Raw) bool {
	return n.Is("block", "unsafe_block", "const_block", "try_block", "if_expression", "match_expression", "while_expression", "loop_expression", "for_expression") ||
		n.Is("macro_invocation") && n.Last().First().Is("{")
}

// rustSplitsAsStatement reports whether an expression begins with a block that would end a statement.
func rustSplitsAsStatement(expression syntax.Raw) bool {
	for n := expression.First(); n.Exists(); n = n.First() {
		if rustIsBlockLike(n) {
			return !n.Next().Is(".", "?")
		}
	}
	return false
}

// rustIsTail reports whether a statement could be its block's value and mean the same.
func rustIsTail(statement syntax.Raw) bool {
	return statement.Next().Is("}") && (!statement.Last().Is(";") ||
		statement.First().Is("return_expression", "break_expression", "continue_expression", "for_expression", "while_expression"))
}

// rustBracesOnlyGroup reports whether a block is the body of an arm or closure and holds one expression.
func rustBracesOnlyGroup(block syntax.Raw) bool {
	parent := block.Parent()
	for parent.Is("expression_statement") && rustIsTail(parent) && parent.Prev().Is("{") && !parent.Prev().Prev().Exists() {
		parent = parent.Parent().Parent()
	}
	if !parent.Is("match_arm", "closure_expression") || parent.Is("closure_expression") && parent.Child("return_type").Exists() {
		return false
	}
	inner := block.First().Next()
	if !block.First().Is("{") || !inner.Next().Is("}") {
		return false
	}
	if inner.Is("expression_statement") && rustIsTail(inner) {
		inner = inner.First()
	}
	if inner.Is("macro_invocation") {
		// With braces of its own a macro may expand to statements.
		return !rustIsBlockLike(inner)
	}
	kind := inner.Kind()
	isExpression := strings.HasSuffix(kind, "_expression") || strings.HasSuffix(kind, "_literal") || strings.HasSuffix(kind, "block") ||
		inner.Is("identifier", "scoped_identifier", "self", "generic_function", "compound_assignment_expr")
	return isExpression && !rustSplitsAsStatement(inner)
}

var rustOperators = kit.Ladder{"||", "&&", "== != < > <= >=", "|", "^", "&", "<< >>", "+ -", "* / %"}

func rustParenthesesOnlyGroup(n syntax.Raw) bool {
	inner, parent := n.Only(), n.Parent()
	switch parent.Kind() {
	case "arguments", "array_expression", "tuple_expression", "parenthesized_expression", "field_initializer", "const_item", "static_item":
		// On the left of an assignment ".." is a pattern.
		return inner.Text() != ".."
	case "let_declaration":
		return !parent.Child("alternative").Exists()
	case "index_expression":
		if n.Prev().Is("[") {
			return true
		}
	}
	// A block can end a statement, a struct a condition, and an open end can take in what follows.
	if strings.Contains(n.Text(), "{") || inner.Is("closure_expression", "return_expression", "break_expression", "yield_expression") {
		return false
	}
	isPostfix := inner.Is("identifier", "scoped_identifier", "self", "call_expression", "field_expression", "index_expression", "try_expression",
		"await_expression", "string_literal", "parenthesized_expression")
	isUnary := isPostfix || inner.Is("integer_literal", "boolean_literal", "char_literal", "unary_expression", "reference_expression")
	switch parent.Kind() {
	case "if_expression", "while_expression", "match_expression", "for_expression", "return_expression", "match_arm", "closure_expression", "expression_statement":
		return true
	case "block":
		return !n.Prev().Is("attribute_item") && !strings.HasSuffix(n.Prev().Text(), "}")
	case "assignment_expression", "compound_assignment_expr":
		return n.Field() == "right"
	case "binary_expression":
		// Comparisons do not chain, and after a type "<" opens its arguments.
		operator := parent.Child("operator")
		chains := rustOperators.Rung(parent) == rustOperators.Rung(inner) && operator.Is("==", "!=", "<", ">", "<=", ">=")
		mayOpen := operator.Is("<", "<<") && strings.Contains(n.Text(), "as") || n.Field() == "right" && parent.Next().Is("<", "<<")
		return isUnary || !chains && !mayOpen && (inner.Is("type_cast_expression") || inner.Is("binary_expression") && rustOperators.HoldsTogether(n))
	case "unary_expression", "reference_expression", "type_cast_expression":
		return isUnary
	case "field_expression", "try_expression", "await_expression", "index_expression":
		return isPostfix
	}
	return false
}
