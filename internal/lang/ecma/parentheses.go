package ecma

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// An precedence says how tightly an expression binds. The grammars accept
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
	levelNever
)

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

func parenthesesOnlyGroup(n syntax.Raw) bool {
	inner := n.Only()
	for inner.Is("parenthesized_expression") {
		inner = inner.Only()
	}
	if !inner.Exists() || inner.Is("super", "import", "private_property_identifier", "internal_module") {
		return false
	}
	if first := firstToken(inner); first.Text() == "let" || first.Is("using") || first.Is("await") && first.Next().First().Is("using") {
		return false
	}
	return loosestIn(inner) >= levelNeeded(n, inner) && !isMisplaced(n) &&
		!isAnnotated(n) && !shieldsIn(n) && !endsType(n, inner)
}

// takesOperands reports whether a node applies an operator that binds tighter than "?:".
func takesOperands(n syntax.Raw) bool {
	return isLink(n) || n.Is("binary_expression", "as_expression", "satisfies_expression", "instantiation_expression",
		"unary_expression", "await_expression", "type_assertion", "update_expression", "new_expression")
}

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

// levelNeeded is the loosest expression that can stand bare in the place of the parentheses n.
func levelNeeded(n, inner syntax.Raw) precedence {
	parent, isFirst := n.Parent(), !n.Prev().Exists()
	unless := func(barred bool, level precedence) precedence {
		if barred {
			return levelNever
		}
		return level
	}
	switch parent.Kind() {
	case "parenthesized_expression", "return_statement", "throw_statement", "template_substitution", "switch_case", "for_statement":
		return levelSequence
	case "expression_statement":
		return unless(inner.Is("string"), levelSequence)
	case "arguments", "array", "spread_element", "variable_declarator", "arrow_function", "yield_expression", "sequence_expression",
		"computed_property_name", "jsx_expression", "field_definition", "public_field_definition", "enum_assignment":
		return levelAssignment
	case "pair":
		return unless(parent.Parent().Parent().Is("import_attribute"), levelAssignment)
	case "assignment_expression", "augmented_assignment_expression", "assignment_pattern", "object_assignment_pattern",
		"required_parameter", "optional_parameter", "for_in_statement":
		return unless(isFirst || n.Field() == "left", levelAssignment)
	case "export_statement":
		return unless(startsDeclaration(inner), levelAssignment)
	case "ternary_expression":
		if isFirst {
			return levelCoalesce
		}
		// TypeScript can read "(b) : c => d" as a function with a return type.
		return unless(n.Next().Next().Is("arrow_function") && inner.Is("identifier"), levelAssignment)
	case "binary_expression":
		return operandLevel(levelOf(parent), isFirst, levelOf(inner))
	case "as_expression", "satisfies_expression":
		return levelRelation
	case "await_expression":
		// At the top of a script, "await (a)" is a call.
		return unless(n != inner && !n.Ancestor("statement_block", "arrow_function").Exists(), levelUnary)
	case "unary_expression", "type_assertion":
		return levelUnary
	case "update_expression", "class_heritage", "extends_clause":
		return levelPrimary
	case "member_expression", "subscript_expression", "call_expression", "non_null_expression":
		if !isFirst {
			return levelSequence
		}
		optional, calls := chainHolds(inner)
		above := parent
		for above.Is("member_expression", "subscript_expression", "non_null_expression", "parenthesized_expression") {
			above = above.Parent()
		}
		return unless(optional || calls && above.Is("new_expression"), levelPrimary)
	case "new_expression":
		optional, calls := chainHolds(inner)
		return unless(optional || calls, levelPrimary)
	}
	return levelNever
}

func operandLevel(operator precedence, isLeft bool, operand precedence) precedence {
	switch {
	case operator == levelCoalesce && (!isLeft || operand != levelCoalesce):
		return levelBitOr
	case operator == levelPower && isLeft:
		return levelUpdate
	case operator == levelPower || isLeft:
		return operator
	}
	return operator + 1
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
	return strings.Contains(comment, "@type") || strings.Contains(comment, "@satisfies") || strings.Contains(comment, "__PURE__")
}

// shieldsIn reports whether the parentheses keep an "in" from ending the first clause of a for loop.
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

func startsDeclaration(n syntax.Raw) bool {
	token := firstToken(n)
	return token.Is("function", "class", "@") || token.Is("async") && token.Next().Is("function")
}

// startsLikeDeclaration finds a statement such as "function () {}()", which needs parentheses.
func startsLikeDeclaration(statement syntax.Raw) bool {
	return !statement.Parent().Is("for_statement") && (startsDeclaration(statement) || strings.HasPrefix(statement.Text(), "{"))
}

// exportsLikeDeclaration finds the same after "export default".
func exportsLikeDeclaration(export syntax.Raw) bool {
	value := export.Child("value")
	return takesOperands(value) && startsDeclaration(value)
}

func bodyStartsLikeBlock(arrow syntax.Raw) bool {
	body := arrow.Last()
	return !body.Is("statement_block") && strings.HasPrefix(body.Text(), "{")
}
