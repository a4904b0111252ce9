package csharp

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// holdsLoneParameter finds the parentheses of "(a) => b", but not of "(int a) => b" or "int (a) => b".
func holdsLoneParameter(list syntax.Raw) bool {
	if !list.Parent().Is("lambda_expression") {
		return false
	}
	parameter := list.Only()
	isBareName := parameter.Exists() && parameter.Text() == parameter.Child("name").Text()
	startsLambda := !list.Prev().Exists() || list.Prev().Is("modifier") // async (a) => b
	return isBareName && startsLambda
}

func isLoneParameter(parameter syntax.Raw) bool { return holdsLoneParameter(parameter.Parent()) }

func commaIsOptional(n syntax.Raw) bool {
	if !kit.IsTrailing(n) {
		return false
	}
	switch list := n.Parent(); list.Kind() {
	case "initializer_expression":
		// The inner braces of "new D { {1, 2} }" may hold the arguments of an Add call, which take none.
		return !list.Parent().Is("initializer_expression")
	case "element_binding_expression":
		// The grammar's name for the collection [1, 2], but also for the index in a?[1], (a)[1] and new A { [1] = 2 }.
		return list.Prev().Is("=", "=>", "return", "??", "in", ":") || (list.Parent().Is("argument") && !list.Prev().Exists())
	case "enum_member_declaration_list", "anonymous_object_creation_expression", "switch_expression", "property_pattern_clause", "list_pattern", "attribute_list":
		return true
	}
	return false
}

// "??" is missing because it groups to the right.
var operators = kit.Ladder{"||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >> >>>", "+ -", "* / %"}

func parenthesesOnlyGroup(n syntax.Raw) bool {
	inner, parent := n.Only(), n.Parent()
	isPrimary := inner.Is("identifier", "member_access_expression", "invocation_expression", "element_access_expression", "parenthesized_expression") ||
		strings.HasSuffix(inner.Kind(), "_literal")
	isComputed := inner.Is("binary_expression", "conditional_expression", "is_expression", "is_pattern_expression", "as_expression", "cast_expression")
	if !isPrimary && !isComputed && !inner.Is("prefix_unary_expression", "await_expression", "object_creation_expression") {
		return false
	}
	switch parent.Kind() {
	case "return_statement", "throw_statement", "if_statement", "while_statement", "do_statement", "property_declaration", "parenthesized_expression":
		return true
	case "variable_declarator":
		isOnlyVariable := !parent.Next().Exists() && !parent.Prev().Is(",")
		return isOnlyVariable || !mayOpenTypeArguments(n)
	case "argument":
		call := parent.Parent()
		takesValue := call.Is("argument_list") && call.Prev().Text() != "nameof" // nameof((a)) does not compile.
		isVariable := n.Prev().Is("out", "ref", "in")                            // out (_) is no discard.
		return takesValue && !isVariable && !mayOpenTypeArguments(n)
	case "assignment_expression":
		return n.Field() == "right" && parent.Parent().Is("expression_statement")
	case "arrow_expression_clause", "lambda_expression":
		return isComputed // A call in parentheses is no statement: void F() => (G());
	case "conditional_expression":
		// After a type the "?" could make it nullable: (a && b is T) ? c : d
		return n.Field() == "condition" && inner.Is("binary_expression") && !kit.HoldsAny(n.Text(), " is ", " as ")
	case "binary_expression":
		if !inner.Is("binary_expression") || !operators.HoldsTogether(n) {
			return false
		}
		return parent.Child("operator").Is("&&", "||") || !mayOpenTypeArguments(n)
	}
	return false
}

// Without its first parentheses, "F((a < b), c > (d))" would call a generic method a.
func mayOpenTypeArguments(n syntax.Raw) bool { return strings.Contains(n.Text(), "<") }
