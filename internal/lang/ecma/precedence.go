package ecma

import "github.com/siftdiff/siftdiff/internal/syntax"

// A precedence says how tightly an expression binds. The grammars accept
// operands that the language does not, so their trees alone cannot show that
// parentheses are redundant.
type precedence int

const (
	levelSequence precedence = iota
	levelAssignment
	levelConditional
	levelCoalesce
	levelOr
	levelAnd
	levelBitOr
	levelBitXor
	levelBitAnd
	levelEquality
	levelRelation
	levelShift
	levelSum
	levelProduct
	levelPower
	levelUnary
	levelUpdate
	levelPrimary
	levelNever // asks for more than any expression has
)

// unless is the level, or one that no expression has if the parentheses must stay.
func (level precedence) unless(mustStay bool) precedence {
	if mustStay {
		return levelNever
	}
	return level
}

func levelOf(n syntax.Raw) precedence {
	switch n.Kind() {
	case "sequence_expression":
		return levelSequence
	case "assignment_expression", "augmented_assignment_expression", "arrow_function", "yield_expression":
		return levelAssignment
	case "ternary_expression":
		return levelConditional
	case "binary_expression":
		return operatorLevel(n.First().Next().Kind())
	case "as_expression", "satisfies_expression", "instantiation_expression":
		return levelRelation
	case "unary_expression", "await_expression", "type_assertion":
		return levelUnary
	case "update_expression", "jsx_element", "jsx_self_closing_element":
		return levelUpdate
	}
	return levelPrimary
}

func operatorLevel(operator string) precedence {
	switch operator {
	case "??":
		return levelCoalesce
	case "||":
		return levelOr
	case "&&":
		return levelAnd
	case "|":
		return levelBitOr
	case "^":
		return levelBitXor
	case "&":
		return levelBitAnd
	case "==", "!=", "===", "!==":
		return levelEquality
	case "<<", ">>", ">>>":
		return levelShift
	case "+", "-":
		return levelSum
	case "*", "/", "%":
		return levelProduct
	case "**":
		return levelPower
	}
	return levelRelation
}

// operandLevel is the loosest expression that can stand bare on one side of a binary operator.
func operandLevel(operator precedence, isLeft bool, operand precedence) precedence {
	switch {
	case operator == levelCoalesce:
		if isLeft && operand == levelCoalesce { // a ?? b ?? c
			return levelCoalesce
		}
		return levelBitOr // "a || b ?? c" is an error.
	case operator == levelPower && isLeft:
		return levelUpdate // "-a ** b" is an error.
	case operator == levelPower, isLeft: // a ** b ** c, a - b - c
		return operator
	}
	return operator + 1
}

// takesOperands reports whether a node applies an operator that binds tighter than "?:".
func takesOperands(n syntax.Raw) bool {
	return isLink(n) || n.Is("binary_expression", "as_expression", "satisfies_expression", "instantiation_expression",
		"unary_expression", "await_expression", "type_assertion", "update_expression", "new_expression")
}

// isLink reports one step of a chain: a.b, a[b], a(b) or a!.
func isLink(n syntax.Raw) bool {
	return n.Is("member_expression", "subscript_expression", "call_expression", "non_null_expression")
}

// loosestIn looks at bare operands too, because the grammar reads "a + b!" as "(a + b)!".
func loosestIn(n syntax.Raw) precedence {
	if !takesOperands(n) {
		return levelOf(n)
	}
	return min(levelOf(n), loosestIn(n.First()), loosestIn(n.Last()))
}
