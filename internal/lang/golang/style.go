package golang

import (
	"strconv"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A rule here may drop what turns out to be required: secondOpinion then finds the error.

func commaIsOptional(n syntax.Raw) bool {
	list := n.Parent()
	if list.Is("type_parameter_list") {
		// In "type T[P *C,]" the comma makes an array length a type parameter.
		constraint := n.Prev().Child("type").Text()
		return kit.IsTrailing(n) && (n.Prev().Prev().Is(",") || !strings.ContainsAny(constraint, "*("))
	}
	return kit.IsTrailing(n) && list.Is("argument_list", "parameter_list", "literal_value", "type_arguments", "type_conversion_expression")
}

// Parentheses are not allowed around a deferred call, a name that is being declared,
// a field key, a package or a generic function, and mostly only the type checker says so.
func parenthesesOnlyGroup(n syntax.Raw) bool {
	inner := n.Only()
	for !n.Parent().Is("parenthesized_expression") && inner.Is("parenthesized_expression") {
		inner = inner.Only()
	}
	switch parent := n.Parent(); parent.Kind() {
	case "defer_statement", "go_statement", "array_type":
		return false
	case "literal_element":
		return !parent.Next().Is(":") || !inner.Is("identifier")
	case "expression_list":
		return !parent.Next().Is(":=")
	case "selector_expression":
		return !inner.Is("identifier")
	}
	return !n.Next().Is("[", "type_arguments") || !inner.Is("identifier", "selector_expression")
}

// Elsewhere the parentheses may bind an arrow or a result, or be refused.
func typeParenthesesOnlyGroup(n syntax.Raw) bool {
	return n.Parent().Is("parameter_declaration", "var_spec", "const_spec", "field_declaration") && n.Prev().Named()
}

func resultNeedsNoParentheses(list syntax.Raw) bool {
	if list.Field() != "result" {
		return false
	}
	result := list.First().Next()
	return result.Is(")") || result.Is("parameter_declaration") && result == list.Only() && !result.Child("name").Exists() && !result.First().Is("parenthesized_type")
}

// isOnlyCondition reports the clause of "for ; condition; {".
func isOnlyCondition(n syntax.Raw) bool {
	return n.Is("for_clause") && n.First().Is(";") && n.Last().Is(";")
}

// A blank import stays in place: before Go 1.21 its order was that of initialisation.
func importIsFree(n syntax.Raw) bool {
	return n.Parent().Is("import_spec_list") && n.Child("path").Text() != `"C"` && !n.Child("name").Is("blank_identifier")
}

func respellNumber(n syntax.Raw) syntax.Action {
	text := strings.ReplaceAll(strings.ToLower(n.Text()), "_", "")
	if octal, isOctal := strings.CutPrefix(text, "0o"); isOctal && n.Is("int_literal") {
		return syntax.Respell("0" + octal)
	}
	if n.Is("int_literal") || strings.ContainsAny(text, "xob") {
		return syntax.Respell(text)
	}
	return syntax.Respell(kit.PlainFloat(strings.TrimSuffix(text, "i")))
}

func respellRawString(n syntax.Raw) syntax.Action {
	text := n.Text()
	if len(text) < 2 || strings.Contains(text, "\n") || text == "`C`" {
		return syntax.Whole
	}
	return syntax.Action{Op: syntax.OpRespell, Text: strconv.Quote(text[1 : len(text)-1]), As: "interpreted_string_literal"}
}
