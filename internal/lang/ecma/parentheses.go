package ecma

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func parenthesesOnlyGroup(group syntax.Raw) bool {
	inner := group.Only()
	for inner.Is("parenthesized_expression") {
		inner = inner.Only()
	}
	// The grammar takes "(super).a", though "super" and its like are no expressions.
	if !inner.Exists() || inner.Is("super", "import", "private_property_identifier", "internal_module") {
		return false
	}
	if mayDeclareVariable(inner) || loosestIn(inner) < levelNeeded(group, inner) {
		return false
	}
	return !isMisplaced(group) && !isAnnotated(group) && !shieldsIn(group) && !endsType(group, inner) && !groupHidesExport(group, inner)
}

// mayDeclareVariable reports an expression that could start a declaration, as in "(let)[a] = b".
func mayDeclareVariable(n syntax.Raw) bool {
	first := firstToken(n)
	if first.Is("await") {
		return first.Next().First().Is("using")
	}
	return first.Text() == "let" || first.Is("using")
}

// isMisplaced reports whether the grammar gave an operator beside n to an expression that merely starts or ends with n.
func isMisplaced(n syntax.Raw) bool {
	for above := n.Parent(); above.Start() == n.Start() || above.End() == n.End(); above = above.Parent() {
		if !takesOperands(above.Parent()) {
			return false
		}
		if level := levelOf(above); level < levelPrimary && level < levelNeeded(above, above) {
			return true
		}
	}
	return false
}

// levelNeeded is the loosest expression that can stand bare in the place of n.
// If n is a pair of parentheses then inner is what they hold, and otherwise it is n.
func levelNeeded(n, inner syntax.Raw) precedence {
	parent, isFirst := n.Parent(), !n.Prev().Exists()
	switch parent.Kind() {
	case "parenthesized_expression", "return_statement", "throw_statement", "template_substitution", "switch_case", "for_statement":
		return levelSequence
	case "expression_statement":
		return levelSequence.unless(inner.Is("string")) // ("use strict") is no directive.
	case "arguments", "array", "spread_element", "variable_declarator", "arrow_function", "yield_expression", "sequence_expression",
		"computed_property_name", "jsx_expression", "field_definition", "public_field_definition", "enum_assignment":
		return levelAssignment
	case "pair":
		return levelAssignment.unless(parent.Parent().Parent().Is("import_attribute")) // with { type: "json" }
	case "assignment_expression", "augmented_assignment_expression", "assignment_pattern", "object_assignment_pattern",
		"required_parameter", "optional_parameter", "for_in_statement":
		isTarget := isFirst || n.Field() == "left" // "(a) = () => {}" leaves the function without a name.
		return levelAssignment.unless(isTarget)
	case "export_statement":
		return levelAssignment.unless(startsDeclaration(inner)) // export default (function f() {})
	case "ternary_expression":
		if isFirst {
			return levelCoalesce
		}
		// TypeScript can read "(b) : c => d" as a function with a return type.
		return levelAssignment.unless(n.Next().Next().Is("arrow_function") && inner.Is("identifier"))
	case "binary_expression":
		return operandLevel(levelOf(parent), isFirst, levelOf(inner))
	case "as_expression", "satisfies_expression":
		return levelRelation
	case "await_expression":
		// At the top of a script, "await (a)" is a call.
		mayBeCall := n != inner && !n.Ancestor("statement_block", "arrow_function").Exists()
		return levelUnary.unless(mayBeCall)
	case "unary_expression", "type_assertion":
		return levelUnary
	case "update_expression", "class_heritage", "extends_clause":
		return levelPrimary
	case "member_expression", "subscript_expression", "call_expression", "non_null_expression":
		if !isFirst { // a[(b, c)]
			return levelSequence
		}
		optional, calls := chainHolds(inner)
		shieldsCall := calls && isConstructor(parent)       // new (a()).b
		return levelPrimary.unless(optional || shieldsCall) // (a?.b).c throws where a?.b.c does not.
	case "new_expression":
		optional, calls := chainHolds(inner)
		return levelPrimary.unless(optional || calls) // new (a())
	}
	return levelNever
}

// isConstructor reports whether a link is part of the chain after "new".
func isConstructor(link syntax.Raw) bool {
	for link.Is("member_expression", "subscript_expression", "non_null_expression", "parenthesized_expression") {
		link = link.Parent()
	}
	return link.Is("new_expression")
}

// chainHolds says what a chain such as "a?.b().c" holds.
func chainHolds(n syntax.Raw) (optional, calls bool) {
	for ; isLink(n); n = n.First() {
		optional = optional || n.First().Next().Is("optional_chain", "?.")
		calls = calls || n.Is("call_expression")
	}
	return optional, calls
}

// isAnnotated reports whether a comment, such as a JSDoc cast, applies to just what the parentheses hold.
func isAnnotated(n syntax.Raw) bool {
	before := strings.TrimRight(n.Source()[:n.Start()], " \t\n")
	if !strings.HasSuffix(before, "*/") {
		return false
	}
	comment := before[max(strings.LastIndex(before, "/*"), 0):]
	return kit.HoldsAny(comment, "@type", "@satisfies", "__PURE__")
}

// shieldsIn reports whether the parentheses keep an "in" from ending the first
// clause of a loop, as in "for (a = (b in c); ; )".
func shieldsIn(n syntax.Raw) bool {
	clause := n
	for clause.Exists() && !clause.Is("statement_block", "arguments") && !clause.Parent().Is("for_statement") {
		clause = clause.Parent()
	}
	if clause.Field() != "initializer" {
		return false
	}
	for below := range n.Descendants() {
		if below.Is("in") {
			return true
		}
	}
	return false
}

func firstToken(n syntax.Raw) syntax.Raw {
	for n.First().Exists() {
		n = n.First()
	}
	return n
}

// startsDeclaration reports whether an expression starts as a function or class does.
func startsDeclaration(n syntax.Raw) bool {
	token := firstToken(n)
	if token.Is("async") {
		return token.Next().Is("function")
	}
	return token.Is("function", "class", "@")
}

// startsLikeDeclaration finds a statement such as "function () {}()", which needs parentheses.
func startsLikeDeclaration(statement syntax.Raw) bool {
	if statement.Parent().Is("for_statement") { // The grammar makes statements of a loop's clauses.
		return false
	}
	return startsDeclaration(statement) || strings.HasPrefix(statement.Text(), "{")
}

// exportsLikeDeclaration finds the same after "export default".
func exportsLikeDeclaration(export syntax.Raw) bool {
	value := export.Child("value")
	return takesOperands(value) && startsDeclaration(value)
}

// bodyStartsLikeBlock finds the same in "() => {a: 1}.a".
func bodyStartsLikeBlock(arrow syntax.Raw) bool {
	body := arrow.Last()
	return !body.Is("statement_block") && strings.HasPrefix(body.Text(), "{")
}

// newLacksArguments finds "new A?.b", which the grammar can read as "new A()?.b".
func newLacksArguments(n syntax.Raw) bool {
	return !n.Last().Is("arguments") && isLink(n.Parent()) && !n.Prev().Exists()
}

// isLoneParameter reports whether the list is that of "(x) => …".
func isLoneParameter(list syntax.Raw) bool {
	if !list.Parent().Is("arrow_function") || !list.Next().Is("=>") || list.Prev().Is("type_parameters") {
		return false
	}
	name := list.Only()
	if name.Is("required_parameter") && name.First() == name.Last() {
		name = name.First()
	}
	return name.Is("identifier")
}

// argumentsAreOptional holds for "new A()", but not where two calls could swap lists, as in "new A()(b)" and "new new A()()".
func argumentsAreOptional(arguments syntax.Raw) bool {
	creation := arguments.Parent()
	if arguments.Text() != "()" || !creation.Is("new_expression") {
		return false
	}
	return !firstToken(arguments.Prev()).Is("new") && !creation.Parent().Is("new_expression", "call_expression")
}

// endsType reports whether the parentheses n keep the next operator out of a type, as in "(a as T) | b".
func endsType(n, inner syntax.Raw) bool {
	after := strings.TrimLeft(n.Source()[n.End():], " \t\n)")
	mayExtendType := after != "" && strings.ContainsAny(after[:1], "|&<")
	if !mayExtendType || strings.HasPrefix(after, "||") || strings.HasPrefix(after, "&&") {
		return false
	}
	for inner.Is("binary_expression") {
		inner = inner.Last()
	}
	return inner.Is("as_expression", "satisfies_expression", "instantiation_expression")
}
