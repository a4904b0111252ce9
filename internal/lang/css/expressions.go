package css

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// nameGapAtSign names the space on each side of a "+" or "-" between two operands. "$a - $b", "$a- $b"
// and "1-$b" subtract, while "$a -$b" may be a list of two. In calc(), which needs both spaces, each counts.
func (d dialect) nameGapAtSign(left, right syntax.Raw) (name string, isBesideSign bool) {
	sign := right
	if isPunctuation(left, "+ -") {
		sign = left
	}
	if !isPunctuation(sign, "+ -") || !d.isBetweenOperands(sign) || isInMath(sign) {
		return "", false
	}
	before, after := sign.Source()[sign.Start()-1], sign.Source()[sign.End()]
	switch {
	case before == '/' || after == '/':
		return "comment", true
	case sign == left && isSpace(before) && !isSpace(after):
		return "sign", true
	}
	return "", true
}

func (d dialect) isBetweenOperands(operator syntax.Raw) bool {
	return d.isOperand(operator.Prev()) && d.isOperand(operator.Next())
}

// isOperand leaves out an interpolation, with which "-" makes a name, and the words that Less only copies.
func (d dialect) isOperand(n syntax.Raw) bool {
	isWord := n.Is("name") && n.Prev().Exists() // not the "f(" or "@return" that opens a node
	return n.Is("variable", "number", "group") || (d == scss && (isWord || n.Is("string")))
}

// spaceIsFreeInExpression is for the text that a preprocessor evaluates.
func (d dialect) spaceIsFreeInExpression(left, right syntax.Raw) bool {
	switch {
	case left.Is("callee", "keyword"): // @include a (1), not (…)
		return true
	case right.Is("keyword"):
		return left.Is("group", "string")
	case d.separatesArguments(left), d.separatesArguments(right):
		return true
	case right.Is(".") && right.Text() == "!": // !default, and != too
		return !left.Is(".")
	case left.Is(".") && right.Is("."): // "< =" is not "<=", and Less has "./".
		return d == scss && isPunctuation(left, "* / < > =") && isPunctuation(right, "-")
	case left.Is("."):
		return d.isInfix(left)
	}
	return right.Is(".") && d.isInfix(right)
}

// separatesArguments finds the colon of "($a: 1)" and the semicolon of "(1; 2)".
func (d dialect) separatesArguments(n syntax.Raw) bool {
	if !isPunctuation(n, ": ;") || !n.Parent().Is("group") {
		return false
	}
	mayBeSelector := d == less && n.Text() == ":" && n.Parent().First().Text() != "(" // @a: :not(b:hover);
	return !mayBeSelector
}

// isInfix reports whether punctuation is an operator that is never read as a sign or as part of a word.
func (d dialect) isInfix(n syntax.Raw) bool {
	prev, next := n.Prev(), n.Next()
	if prev.Is("", ":") || !next.Exists() { // *zoom: 1
		return false
	}
	switch n.Text() {
	case "/", "<", ">", "=":
		return true
	case "*":
		return !strings.HasSuffix(prev.Text(), "-") // @forward "a" as a-* hide b
	case "%":
		return d == scss && d.isBetweenOperands(n)
	}
	return false
}
