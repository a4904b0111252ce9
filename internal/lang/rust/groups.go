package rust

import (
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// isBlockLike reports whether an expression ends a statement without a semicolon.
func isBlockLike(n syntax.Raw) bool {
	if n.Is("macro_invocation") {
		return n.Last().First().Is("{")
	}
	return n.Is("block", "unsafe_block", "const_block", "try_block", "if_expression", "match_expression", "while_expression", "loop_expression", "for_expression")
}

// splitsAsStatement reports whether an expression begins with a block that would end a statement.
// "match a {} - 1" does, but "match a {}.b()" goes on.
func splitsAsStatement(expression syntax.Raw) bool {
	for n := expression.First(); n.Exists(); n = n.First() {
		if isBlockLike(n) {
			return !n.Next().Is(".", "?")
		}
	}
	return false
}

// isTail reports whether a statement could be its block's value and mean the same.
func isTail(statement syntax.Raw) bool {
	if !statement.Next().Is("}") {
		return false
	}
	// A semicolon throws a value away, and these have none.
	return !statement.Last().Is(";") ||
		statement.First().Is("return_expression", "break_expression", "continue_expression", "for_expression", "while_expression")
}

func isOnlyStatement(n syntax.Raw) bool {
	return n.Is("expression_statement") && isTail(n) && n.Prev().Is("{") && !n.Prev().Prev().Exists()
}

// bracesOnlyGroup reports whether a block is the body of an arm or closure and holds one expression.
func bracesOnlyGroup(block syntax.Raw) bool {
	parent := block.Parent()
	for isOnlyStatement(parent) { // a => { { b } }
		parent = parent.Parent().Parent()
	}
	needsBraces := parent.Is("closure_expression") && parent.Child("return_type").Exists() // || -> u8 { 1 }
	if !parent.Is("match_arm", "closure_expression") || needsBraces {
		return false
	}
	inner := block.First().Next()
	if !block.First().Is("{") || !inner.Next().Is("}") {
		return false
	}
	if inner.Is("expression_statement") && isTail(inner) {
		inner = inner.First()
	}
	if inner.Is("macro_invocation") {
		return !mayExpandToStatements(inner)
	}
	kind := inner.Kind()
	isExpression := strings.HasSuffix(kind, "_expression") || strings.HasSuffix(kind, "_literal") || strings.HasSuffix(kind, "block") ||
		inner.Is("identifier", "scoped_identifier", "self", "generic_function", "compound_assignment_expr")
	return isExpression && !splitsAsStatement(inner)
}

// mayExpandToStatements holds for a macro with braces of its own, and for one that we do not know to be an expression.
func mayExpandToStatements(n syntax.Raw) bool {
	if !n.Is("macro_invocation") {
		return false
	}
	_, name := splitPath(n.First())
	isCommon := kit.Lists("anyhow bail ensure eyre format_err trace debug info warn error json quote", name) &&
		!slices.Contains(n.Fact("rust macros defined", definedMacros), name)
	return isBlockLike(n) || (!isCommon && readingOf(n.Last()) >= asTokens)
}

var operators = kit.Ladder{"||", "&&", "== != < > <= >=", "|", "^", "&", "<< >>", "+ -", "* / %"}

func parenthesesOnlyGroup(n syntax.Raw) bool {
	inner, parent := n.Only(), n.Parent()
	switch parent.Kind() {
	case "arguments", "array_expression", "tuple_expression", "parenthesized_expression", "field_initializer", "const_item", "static_item":
		// On the left of an assignment ".." is a pattern.
		return inner.Text() != ".."
	case "let_declaration":
		return !parent.Child("alternative").Exists() // let a = (b && c) else { return };
	case "index_expression":
		if n.Prev().Is("[") {
			return true
		}
	}
	// A block can end a statement, a struct a condition, and an open end can take in what follows.
	if strings.Contains(n.Text(), "{") || inner.Is("closure_expression", "return_expression", "break_expression", "yield_expression") {
		return false
	}
	if parent.Is("expression_statement", "block") && mayExpandToStatements(inner) {
		return false
	}
	switch parent.Kind() {
	case "if_expression", "while_expression", "match_expression", "for_expression", "return_expression", "match_arm", "closure_expression", "expression_statement":
		return true
	case "block":
		// An attribute would cover less of "#[a] (b + c)", and "{} (-a)" could become a subtraction.
		return !n.Prev().Is("attribute_item") && !strings.HasSuffix(n.Prev().Text(), "}")
	case "assignment_expression", "compound_assignment_expr":
		return n.Field() == "right"
	case "binary_expression":
		return isUnary(inner) || operandHoldsTogether(n)
	case "unary_expression", "reference_expression", "type_cast_expression":
		return isUnary(inner)
	case "field_expression", "try_expression", "await_expression", "index_expression":
		return isPostfix(inner)
	}
	return false
}

func isPostfix(n syntax.Raw) bool {
	return n.Is("identifier", "scoped_identifier", "self", "call_expression", "field_expression", "index_expression", "try_expression",
		"await_expression", "string_literal", "parenthesized_expression")
}

// isUnary holds for what binds at least as tightly as a prefix operator.
func isUnary(n syntax.Raw) bool {
	return isPostfix(n) || n.Is("integer_literal", "boolean_literal", "char_literal", "unary_expression", "reference_expression")
}

// operandHoldsTogether judges the parentheses around an operand of a binary expression.
func operandHoldsTogether(n syntax.Raw) bool {
	inner, parent := n.Only(), n.Parent()
	operator := parent.Child("operator")
	switch {
	case operator.Is("==", "!=", "<", ">", "<=", ">=") && operators.Rung(parent) == operators.Rung(inner):
		return false // Comparisons do not chain: (a == b) == c
	case operator.Is("<", "<<") && strings.Contains(n.Text(), "as"), n.Field() == "right" && parent.Next().Is("<", "<<"):
		return false // After a type "<" opens its arguments: (a as u8) < b, or a + (b as u8) < c
	case inner.Is("binary_expression"):
		return operators.HoldsTogether(n)
	}
	return inner.Is("type_cast_expression")
}
