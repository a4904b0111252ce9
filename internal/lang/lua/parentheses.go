package lua

import (
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A precedence says how tightly an operator binds.
type precedence int

const (
	levelNone precedence = iota
	levelOr
	levelAnd
	levelComparison
	levelBitOr
	levelBitXor
	levelBitAnd
	levelShift
	levelConcatenation
	levelSum
	levelProduct
	levelUnary
	levelPower
)

// binaryLevel is levelNone for all but binary operators.
func binaryLevel(operator string) precedence {
	switch operator {
	case "or":
		return levelOr
	case "and":
		return levelAnd
	case "<", ">", "<=", ">=", "~=", "==":
		return levelComparison
	case "|":
		return levelBitOr
	case "~":
		return levelBitXor
	case "&":
		return levelBitAnd
	case "<<", ">>":
		return levelShift
	case "..":
		return levelConcatenation
	case "+", "-":
		return levelSum
	case "*", "/", "//", "%":
		return levelProduct
	case "^":
		return levelPower
	}
	return levelNone
}

func operatorLevel(operator syntax.Raw) precedence {
	if !operator.Exists() {
		return levelNone
	}
	if before := operator.Prev(); !before.Exists() || before.Is("operator") { // -a, a * -b
		return levelUnary
	}
	return binaryLevel(operator.Text())
}

// parenthesesOnlyGroup holds for a chain that is just an expression in parentheses that it can do without.
func parenthesesOnlyGroup(chain syntax.Raw) bool {
	group, around := chain.First(), chain.Parent()
	if !group.Is("group") || group.Next().Exists() || !around.Is("expression") {
		return false
	}
	inner := group.Only()
	isWholeExpression := around.First() == chain && !chain.Next().Exists()
	if isWholeExpression {
		if around.Parent().Is("group") {
			return false // Of two pairs, the outer one decides.
		}
		// Parentheses cut several values down to one, which a condition does anyway.
		return !mayGiveSeveralValues(inner) || kit.Lists("if elseif while", around.Prev().Text())
	}
	outer := max(operatorLevel(chain.Prev()), operatorLevel(chain.Next()))
	for part := range inner.Children() {
		if part.Is("operator") && operatorLevel(part) <= outer {
			return false
		}
	}
	return true
}

func isOptionalGroup(n syntax.Raw) bool { return n.Is("group") && parenthesesOnlyGroup(n.Parent()) }

// mayGiveSeveralValues reports an expression that is just a call or "...".
func mayGiveSeveralValues(expression syntax.Raw) bool {
	operand := expression.First()
	if operand.Next().Exists() {
		return false
	}
	return operand.Text() == "..." || operand.Last().Is("arguments")
}

// isLoneLiteral reports arguments that can do without their parentheses: f("a") and f({}).
func isLoneLiteral(n syntax.Raw) bool {
	hasParentheses := n.First().Is(".") // the kind of all punctuation
	return hasParentheses && n.Only().Only().Is("string", "table")
}
