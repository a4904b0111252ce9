package ruby

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func commaIsOptional(comma syntax.Raw) bool {
	if !comma.Next().Is(")", "]", "}") || !kit.IsTrailing(comma) {
		return false
	}
	// No comma may follow the last element of f(&a), f(...) or f(g a).
	list, element := comma.Parent(), comma.Prev()
	if element.Is("block_argument", "forward_argument", "heredoc_body") || isCommand(element) {
		return false
	}
	if list.Is("argument_list") {
		return list.Parent().Is("call")
	}
	return list.Is("array", "hash")
}

// isCommand reports a call whose arguments have no parentheses.
func isCommand(n syntax.Raw) bool {
	arguments := n.ChildOfKind("argument_list")
	return arguments.Exists() && !arguments.First().Is("(")
}

func semicolonIsOptional(semicolon syntax.Raw) bool {
	list := semicolon.Parent()
	if list.Is("empty_statement") {
		list = list.Parent()
	}
	// In "|a; b|" it declares a local variable, and in "(a; b)" it keeps the parentheses from being a mere group.
	if list.Is("block_parameters", "lambda_parameters", "parenthesized_statements") {
		return false
	}
	return !semicolon.Next().Is("block_parameters") && kit.ScriptEndsCodeLine(semicolon)
}

func parenthesesOnlyGroup(group syntax.Raw) bool {
	inner := group.Only()
	if !inner.Is("identifier", "constant", "instance_variable", "integer", "float", "true", "false",
		"element_reference", "call", "unary", "binary", "conditional") {
		return false
	}
	isPlainCondition := group.Field() == "condition" && kit.ScriptPrecedence(inner) > 0 // (a > b) ? c : d
	holdsTogether := isPlainCondition || standsAlone(group) || kit.ScriptBindsTighter(group)
	return holdsTogether && !isOpenEnded(group)
}

// standsAlone reports whether an expression has no operator beside it but an assignment's.
func standsAlone(n syntax.Raw) bool {
	switch n.Parent().Kind() {
	case "conditional":
		return false
	case "assignment", "operator_assignment": // a = (b)
		return n.Field() == "right"
	case "pair": // {a: (b)}
		return n.Field() == "value"
	case "array":
		return true
	case "argument_list": // f((a)), but not f (a)
		return n.Prev().Exists()
	}
	return n.Field() == "condition" // if (a)
}

// isOpenEnded reports whether something between parentheses could, without
// them, take in what follows, or bind more loosely than what is outside.
func isOpenEnded(group syntax.Raw) bool {
	for n := range group.Descendants() {
		switch n.Kind() {
		case "do_block", "and", "or", "not", "defined?", ";", "range", "assignment", "operator_assignment", "test_pattern", "match_pattern",
			"rescue_modifier", "heredoc_body", "yield", "return", "break", "next":
			return true
		case "argument_list":
			if !n.First().Is("(") { // (f a)
				return true
			}
		case "pair":
			if n.Last().Is(":") { // f(a:)
				return true
			}
		}
	}
	return false
}

// callParenthesesAreOptional holds for "a.f()", and for a statement such as "puts(a)".
func callParenthesesAreOptional(arguments syntax.Raw) bool {
	call, first := arguments.Parent(), arguments.First().Next()
	if !arguments.First().Is("(") || !call.Is("call") || !call.Child("method").Is("identifier") {
		return false
	}
	hasReceiver := call.Child("receiver").Exists()
	if first.Is(")") {
		// Without a receiver, the name may be a variable's. "a.f = 1" calls
		// another method, and in "a.f ? b : c" an argument could start at "?".
		return hasReceiver && !call.Next().Is("=", "::") && !call.Parent().Is("operator_assignment", "left_assignment_list", "conditional")
	}
	hasBlock := arguments.Next().Exists()
	if !listsStatements(call.Parent()) || hasBlock || first.Text() == "" {
		return false
	}
	// The first argument must not look like an operator, as that of "f(-1)" does.
	start := first.Text()[0]
	startsPlainly := syntax.IsWordByte(start) || start == '"' || start == '\'' || start == '@'
	isSymbolAfterMethod := start == ':' && hasReceiver // a.f(:b)
	return (startsPlainly || isSymbolAfterMethod) && !isOpenEnded(arguments)
}

// parameterParenthesesAreOptional holds for plain names that end a header, as in "def f(a, b)".
func parameterParenthesesAreOptional(list syntax.Raw) bool {
	if !list.First().Is("(") || list.Next().Is("=") { // def f(a) = a
		return false
	}
	for child := range list.Children() {
		if !child.Is("(", ")", ",", "identifier") {
			return false
		}
	}
	after := strings.TrimLeft(list.Source()[list.End():], " \t")
	endsHeader := after != "" && strings.IndexByte("\n;#", after[0]) >= 0
	return endsHeader && !list.Last().Prev().Is(",")
}
