package elixir

import (
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// commaIsOptional reports a trailing comma. A call takes one only after keywords and in parentheses: f(a: 1,).
func commaIsOptional(comma syntax.Raw) bool {
	list, next := comma.Parent(), comma.Next()
	switch list.Kind() {
	case "keywords":
		if next.Exists() || !kit.TokenAfter(comma).Is(")", "]", "}") {
			return false
		}
		return !list.Parent().Is("arguments") || list.Next().Is(")")
	case "list", "tuple", "map_content", "bitstring":
		isLast := !next.Exists() || next.Is("]", "}", ">>")
		return isLast && comma.Prev().Named()
	}
	return false
}

// semicolonIsOptional reports whether a line break would end the statement too.
func semicolonIsOptional(semicolon syntax.Raw) bool {
	statement := semicolon.Prev()
	if !listsStatements(semicolon.Parent()) || !statement.Named() {
		return false
	}
	if kit.LastToken(statement).Is("..", "...") { // In "..; a" the operator could take "a".
		return false
	}
	next := kit.TokenAfter(semicolon)
	return kit.StartsAfresh(next, "and or in not when do") || next.Is("atom", "{", "[", "%")
}

func parenthesesOnlyGroup(group syntax.Raw) bool {
	inner, parent := group.Only(), group.Parent()
	holdsOneExpression := inner.Prev().Is("(") && inner.Next().Is(")")
	if !holdsOneExpression || !isClosed(inner) {
		return false
	}
	if parent.Is("arguments") {
		return kit.IsWholeArgument(group) // f((a), b)
	}
	return isPlainOperation(parent) || parent.Is("pair", "list", "tuple")
}

// isClosed reports whether an expression cannot take in what follows it, as the call "f a" can.
func isClosed(n syntax.Raw) bool {
	for ; isPlainOperation(n); n = n.First() {
		if !isClosed(n.Last()) {
			return false
		}
	}
	if !n.Is("call") {
		return n.Is("identifier", "integer", "float", "atom", "alias", "string", "list", "tuple", "map", "block")
	}
	if n.Last().Is("dot") { // user.name
		return true
	}
	// In "(unquote_splicing(a))" the outer parentheses are a block to splice into.
	return n.Last().Last().Is(")") && n.First().Text() != "unquote_splicing"
}

// isPlainOperation knows the operators about whose precedence the grammar is right.
func isPlainOperation(n syntax.Raw) bool {
	return n.Is("binary_operator") &&
		n.Child("operator").Is("=", "+", "-", "*", "/", "==", "!=", "===", "!==", "<", ">", "<=", ">=", "&&", "||", "and", "or", "|>", "++", "<>")
}

// callNeedsNoParentheses reports the arguments of a call that ends a statement, as in "x = f(a)".
func callNeedsNoParentheses(arguments syntax.Raw) bool {
	call, first := arguments.Parent(), arguments.First().Next()
	if !arguments.First().Is("(") || !first.Named() || !call.Is("call") {
		return false
	}
	statement := call
	if call.Prev().Is("=") {
		statement = call.Parent()
	}
	if !listsStatements(statement.Parent()) {
		return false
	}
	target := call.First()
	callsByName := target.Is("identifier") || target.Last().Is("identifier") // f(a) or M.f(a), but not f.(a)
	if !callsByName {
		return false
	}
	for argument := range arguments.Children() {
		if argument.Is("call") && !isClosed(argument) { // f(g a)
			return false
		}
	}
	// Without its parentheses, "f(-1)" could be a subtraction, and "f((a) + b)" a call with "a".
	return first.Text() != "" && !kit.IsOneOf(first.Text()[0], "+-(")
}
