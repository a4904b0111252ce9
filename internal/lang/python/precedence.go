package python

import "github.com/siftdiff/siftdiff/internal/syntax"

// A precedence says how tightly an expression binds.
type precedence uint8

const (
	levelNoExpression precedence = iota // "a as b" or "*a"
	levelYield
	levelWalrus
	levelLambda
	levelConditional
	levelOr
	levelAnd
	levelNot
	levelComparison
	levelBitOr
	levelBitXor
	levelBitAnd
	levelShift
	levelSum
	levelProduct
	levelUnary
	levelPower
	levelAwait
	levelPrimary
	levelNever // asks for more than any expression has
)

// operatorLevel is the level of a node's own operator.
func operatorLevel(n syntax.Raw) precedence {
	switch n.Kind() {
	case "as_pattern", "list_splat", "dictionary_splat", "list_splat_pattern", "splat_pattern", "ERROR":
		return levelNoExpression
	case "yield":
		return levelYield
	case "named_expression":
		return levelWalrus
	case "lambda":
		return levelLambda
	case "conditional_expression":
		return levelConditional
	case "not_operator":
		return levelNot
	case "comparison_operator":
		return levelComparison
	case "unary_operator":
		return levelUnary
	case "await":
		return levelAwait
	case "boolean_operator", "binary_operator", "union_type":
		return binaryLevel(n.First().Next().Kind())
	}
	return levelPrimary
}

func binaryLevel(operator string) precedence {
	switch operator {
	case "or":
		return levelOr
	case "and":
		return levelAnd
	case "|":
		return levelBitOr
	case "^":
		return levelBitXor
	case "&":
		return levelBitAnd
	case "<<", ">>":
		return levelShift
	case "+", "-":
		return levelSum
	case "**":
		return levelPower
	}
	return levelProduct
}

// loosestIn is the level of the loosest operator outside all brackets,
// wherever the grammar has put it. Only levels from floor up count.
func loosestIn(n syntax.Raw, floor precedence) precedence {
	for n.Is("attribute", "subscript", "call") {
		n = n.First()
	}
	level := operatorLevel(n)
	if level == levelPrimary {
		return level
	}
	if level < floor {
		level = levelPrimary
	}
	for child := range n.Children() {
		level = min(level, loosestIn(child, floor))
	}
	return level
}
