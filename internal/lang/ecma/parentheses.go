package ecma

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// An ecmaLevel says how tightly an expression binds. The grammars accept
// operands that the language does not, so their trees alone cannot show that
// parentheses are redundant.
type ecmaLevel int

const (
	ecmaSequence ecmaLevel = iota
	ecmaAssignment
	ecmaConditional
	ecmaCoalesce
	ecmaOr
	ecmaAnd
	ecmaBitOr
	ecmaBitXor
	ecmaBitAnd
	ecmaEquality
	ecmaRelation
	ecmaShift
	ecmaSum
	ecmaProduct
	ecmaPower
	ecmaUnary
	ecmaUpdate
	ecmaPrimary
	ecmaUnreachable
)

func ecmaLevelOf(n syntax.Raw) ecmaLevel {
	switch n.Kind() {
	case "sequence_expression":
		return ecmaSequence
	case "assignment_expression", "augmented_assignment_expression", "arrow_function", "yield_expression":
		return ecmaAssignment
	case "ternary_expression":
		return ecmaConditional
	case "binary_expression":
		return ecmaOperatorLevel(n.First().Next().Kind())
	case "as_expression", "satisfies_expression", "instantiation_expression":
		return ecmaRelation
	case "unary_expression", "await_expression", "type_assertion":
		return ecmaUnary
	case "update_expression", "jsx_element", "jsx_self_closing_element":
		return ecmaUpdate
	}
	return ecmaPrimary
}

func ecmaOperatorLevel(operator string) ecmaLevel {
	switch operator {
	case "??":
		return ecmaCoalesce
	case "||":
		return ecmaOr
	case "&&":
		return ecmaAnd
	case "|":
		return ecmaBitOr
	case "^":
		return ecmaBitXor
	case "&":
		return ecmaBitAnd
	case "==", "!=", "===", "!==":
		return ecmaEquality
	case "<<", ">>", ">>>":
		return ecmaShift
	case "+", "-":
		return ecmaSum
	case "*", "/", "%":
		return ecmaProduct
	case "**":
		return ecmaPower
	}
	return ecmaRelation
}

func ecmaParenthesesOnlyGroup(n syntax.Raw) bool {
	inner := n.Only()
	for inner.Is("parenthesized_expression") {
		inner = inner.Only()
	}
	if !inner.Exists() || inner.Is("super", "import", "private_property_identifier", "internal_module") {
		return false
	}
	if first := ecmaFirstToken(inner); first.Text() == "let" || first.Is("using") || first.Is("await") && first.Next().First().Is("using") {
		return false
	}
	return ecmaLoosestIn(inner) >= ecmaLevelNeeded(n, inner) && !ecmaIsMisplaced(n) &&
		!ecmaIsAnnotated(n) && !ecmaShieldsIn(n) && !typescriptEndsType(n, inner)
}

// ecmaTakesOperands reports whether a node applies an operator that binds tighter than "?:".
func ecmaTakesOperands(n syntax.Raw) bool {
	return ecmaIsLink(n) || n.Is("binary_expression", "as_expression", "satisfies_expression", "instantiation_expression",
		"unary_expression", "await_expression", "type_assertion", "update_expression", "new_expression")
}

func ecmaIsLink(n syntax.Raw) bool {
	return n.Is("member_expression", "subscript_expression", "call_expression", "non_null_expression")
}

// ecmaLoosestIn looks at bare operands too, because the grammar reads "a + b!" as "(a + b)!".
func ecmaLoosestIn(n syntax.Raw) ecmaLevel {
	if !ecmaTakesOperands(n) {
		return ecmaLevelOf(n)
	}
	return min(ecmaLevelOf(n), ecmaLoosestIn(n.First()), ecmaLoosestIn(n.Last()))
}

// ecmaIsMisplaced reports whether the grammar gave an operator beside n to an expression that merely starts or ends with n.
func ecmaIsMisplaced(n syntax.Raw) bool {
	for above := n.Parent(); above.Start() == n.Start() || above.End() == n.End(); above = above.Parent() {
		if !ecmaTakesOperands(above.Parent()) {
			return false
		}
		if level := ecmaLevelOf(above); level < ecmaPrimary && level < ecmaLevelNeeded(above, above) {
			return true
		}
	}
	return false
}

// ecmaLevelNeeded is the loosest expression that can stand bare in the place of the parentheses n.
func ecmaLevelNeeded(n, inner syntax.Raw) ecmaLevel {
	parent, isFirst := n.Parent(), !n.Prev().Exists()
	unless := func(barred bool, level ecmaLevel) ecmaLevel {
		if barred {
			return ecmaUnreachable
		}
		return level
	}
	switch parent.Kind() {
	case "parenthesized_expression", "return_statement", "throw_statement", "template_substitution", "switch_case", "for_statement":
		return ecmaSequence
	case "expression_statement":
		return unless(inner.Is("string"), ecmaSequence)
	case "arguments", "array", "spread_element", "variable_declarator", "arrow_function", "yield_expression", "sequence_expression",
		"computed_property_name", "jsx_expression", "field_definition", "public_field_definition", "enum_assignment":
		return ecmaAssignment
	case "pair":
		return unless(parent.Parent().Parent().Is("import_attribute"), ecmaAssignment)
	case "assignment_expression", "augmented_assignment_expression", "assignment_pattern", "object_assignment_pattern",
		"required_parameter", "optional_parameter", "for_in_statement":
		return unless(isFirst || n.Field() == "left", ecmaAssignment)
	case "export_statement":
		return unless(ecmaStartsDeclaration(inner), ecmaAssignment)
	case "ternary_expression":
		if isFirst {
			return ecmaCoalesce
		}
		// TypeScript can read "(b) : c => d" as a function with a return type.
		return unless(n.Next().Next().Is("arrow_function") && inner.Is("identifier"), ecmaAssignment)
	case "binary_expression":
		return ecmaOperandLevel(ecmaLevelOf(parent), isFirst, ecmaLevelOf(inner))
	case "as_expression", "satisfies_expression":
		return ecmaRelation
	case "await_expression":
		// At the top of a script, "await (a)" is a call.
		return unless(n != inner && !n.Ancestor("statement_block", "arrow_function").Exists(), ecmaUnary)
	case "unary_expression", "type_assertion":
		return ecmaUnary
	case "update_expression", "class_heritage", "extends_clause":
		return ecmaPrimary
	case "member_expression", "subscript_expression", "call_expression", "non_null_expression":
		if !isFirst {
			return ecmaSequence
		}
		optional, calls := ecmaChain(inner)
		above := parent
		for above.Is("member_expression", "subscript_expression", "non_null_expression", "parenthesized_expression") {
			above = above.Parent()
		}
		return unless(optional || calls && above.Is("new_expression"), ecmaPrimary)
	case "new_expression":
		optional, calls := ecmaChain(inner)
		return unless(optional || calls, ecmaPrimary)
	}
	return ecmaUnreachable
}

func ecmaOperandLevel(operator ecmaLevel, isLeft bool, operand ecmaLevel) ecmaLevel {
	switch {
	case operator == ecmaCoalesce && (!isLeft || operand != ecmaCoalesce):
		return ecmaBitOr
	case operator == ecmaPower && isLeft:
		return ecmaUpdate
	case operator == ecmaPower || isLeft:
		return operator
	}
	return operator + 1
}

// ecmaChain says what a chain such as "a?.b().c" holds.
func ecmaChain(n syntax.Raw) (optional, calls bool) {
	for ; ecmaIsLink(n); n = n.First() {
		optional = optional || n.First().Next().Is("optional_chain", "?.")
		calls = calls || n.Is("call_expression")
	}
	return optional, calls
}

// ecmaIsAnnotated reports whether a comment, such as a JSDoc cast, applies to just what the parentheses hold.
func ecmaIsAnnotated(n syntax.Raw) bool {
	before := strings.TrimRight(n.Source()[:n.Start()], " \t\n")
	if !strings.HasSuffix(before, "*/") {
		return false
	}
	comment := before[max(strings.LastIndex(before, "/*"), 0):]
	return strings.Contains(comment, "@type") || strings.Contains(comment, "@satisfies") || strings.Contains(comment, "__PURE__")
}

// ecmaShieldsIn reports whether the parentheses keep an "in" from ending the first clause of a for loop.
func ecmaShieldsIn(n syntax.Raw) bool {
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

func ecmaFirstToken(n syntax.Raw) syntax.Raw {
	for n.First().Exists() {
		n = n.First()
	}
	return n
}

func ecmaStartsDeclaration(n syntax.Raw) bool {
	token := ecmaFirstToken(n)
	return token.Is("function", "class", "@") || token.Is("async") && token.Next().Is("function")
}

// ecmaStartsLikeDeclaration finds a statement such as "function () {}()", which needs parentheses.
func ecmaStartsLikeDeclaration(statement syntax.Raw) bool {
	return !statement.Parent().Is("for_statement") && (ecmaStartsDeclaration(statement) || strings.HasPrefix(statement.Text(), "{"))
}

// ecmaExportsLikeDeclaration finds the same after "export default".
func ecmaExportsLikeDeclaration(export syntax.Raw) bool {
	value := export.Child("value")
	return ecmaTakesOperands(value) && ecmaStartsDeclaration(value)
}

func ecmaBodyStartsLikeBlock(arrow syntax.Raw) bool {
	body := arrow.Last()
	return !body.Is("statement_block") && strings.HasPrefix(body.Text(), "{")
}
