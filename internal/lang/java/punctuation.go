package java

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func commaIsOptional(n syntax.Raw) bool {
	if !n.Parent().Is("array_initializer", "element_value_array_initializer", "enum_body") {
		return false
	}
	endsConstants := n.Prev().Named() && n.Next().Is("enum_body_declarations") // enum E { A, B,; }
	return endsConstants || kit.IsTrailing(n)
}

// An empty statement is not spare: after a return it does not compile.
func semicolonIsOptional(n syntax.Raw) bool {
	switch n.Parent().Kind() {
	case "class_body", "interface_body", "enum_body_declarations", "annotation_type_body":
		return true
	case "resource_specification": // try (A a = b;)
		return kit.IsTrailing(n)
	case "program": // class A {};, but nothing may follow a module.
		return n.Prev().Child("body").Exists() && !n.Prev().Is("module_declaration")
	}
	return false
}

var operators = kit.Ladder{"||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >> >>>", "+ -", "* / %"}

// A statement, a case label and the name of a type take no parentheses.
func parenthesesOnlyGroup(n syntax.Raw) bool {
	inner, parent := n.Only(), n.Parent()
	switch parent.Kind() {
	case "return_statement", "throw_statement", "assert_statement", "variable_declarator", "argument_list", "array_initializer",
		"parenthesized_expression", "dimensions_expr":
		return true
	case "assignment_expression":
		return n.Field() == "right"
	case "for_statement":
		return n.Field() == "condition"
	case "lambda_expression":
		// Around what could be a statement they choose between overloads: "() -> (f())" is no Runnable.
		return inner.Is("binary_expression", "ternary_expression", "instanceof_expression", "unary_expression", "cast_expression", "identifier")
	case "ternary_expression":
		if inner.Is("ternary_expression") {
			return n.Field() != "condition" // (a ? b : c) ? d : e
		}
		return isUnary(inner) || inner.Is("binary_expression", "instanceof_expression")
	case "binary_expression":
		switch inner.Kind() {
		case "binary_expression":
			return operators.HoldsTogether(n)
		case "instanceof_expression":
			return parent.Child("operator").Is("&&", "||")
		}
		return isUnary(inner)
	case "unary_expression":
		// 2147483648 is a number only directly after a minus.
		return isUnary(inner) && !strings.HasSuffix(inner.Kind(), "integer_literal")
	case "cast_expression", "instanceof_expression":
		return isPrimary(inner)
	case "array_access", "method_invocation", "field_access":
		return isSurelyValue(inner) || n.Field() == "index"
	}
	return false
}

// isSurelyValue leaves out names, which may be those of types: "(Math).abs(a)" does not compile.
func isSurelyValue(n syntax.Raw) bool {
	return n.Is("method_invocation", "array_access", "string_literal", "object_creation_expression", "parenthesized_expression", "this")
}

func isPrimary(n syntax.Raw) bool {
	return isSurelyValue(n) || n.Is("identifier", "field_access", "true", "false") || strings.HasSuffix(n.Kind(), "_literal")
}

// isUnary holds for what binds at least as tightly as a prefix operator.
func isUnary(n syntax.Raw) bool {
	if n.Is("unary_expression", "update_expression", "cast_expression") {
		return !n.Last().Is("lambda_expression") // The body of "(F) () -> a" would take in what follows.
	}
	return isPrimary(n)
}
