package swift

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

const operatorBytes = "/=-+!*%<>&|^?~."

// The fixities of an operator, which also name the gaps that decide them.
const (
	prefix  = "prefix"
	postfix = "postfix"
	infix   = "infix"
)

func isOperator(n syntax.Raw) bool {
	if n.Is("custom_operator") {
		return true
	}
	if strings.IndexByte(operatorBytes, n.Text()[0]) < 0 || n.Is(".", "->", "regex_literal") {
		return false
	}
	isAngleBracket := n.Parent().Is("type_arguments", "type_parameters") // A<B>
	isDeclared := n.Prev().Is("func")                                    // func +(a: A, b: A)
	return !isAngleBracket && !isDeclared
}

func isOperatorWith(fixity string, n syntax.Raw) bool { return isOperator(n) && fixityOf(n) == fixity }

// fixityOf applies the compiler's rule: white space on one side only makes an operator unary.
// Comments, separators and the inside of a bracket count as white space.
func fixityOf(operator syntax.Raw) string {
	before, after := operator.Source()[:operator.Start()], operator.Source()[operator.End():]
	spaceBefore := before == "" || strings.IndexByte(" \t\n([{,;:", before[len(before)-1]) >= 0 || strings.HasSuffix(before, "*/")
	spaceAfter := after == "" || strings.IndexByte(" \t\n)]},;:", after[0]) >= 0 || strings.HasPrefix(after, "//") || strings.HasPrefix(after, "/*")
	switch first := operator.Text()[0]; {
	case spaceBefore && spaceAfter: // a - b
		return infix
	case spaceBefore: // -a
		return prefix
	case spaceAfter, after[0] == '.', first == '?', first == '!': // a++, a++.b, a?[b] and a![b]
		return postfix
	}
	return infix // a-b
}

// isSuffix reports whether the tree takes a token for a mark that must touch what it follows, as in "a?" and "a!".
func isSuffix(n syntax.Raw) bool {
	if n.Text() != "?" && n.Text() != "!" {
		return false
	}
	return !n.Parent().Is("ternary_expression", "prefix_expression") && !n.Parent().Parent().Is("ternary_expression")
}
