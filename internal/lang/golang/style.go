package golang

import (
	"strconv"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A rule here may drop what turns out to be required: secondOpinion then finds the error.

func commaIsOptional(comma syntax.Raw) bool {
	if !kit.IsTrailing(comma) {
		return false
	}
	list, element := comma.Parent(), comma.Prev()
	if list.Is("type_parameter_list") {
		// In "type T[P *C,]" the comma makes an array length a type parameter.
		hasSeveral := element.Prev().Is(",")
		return hasSeveral || !strings.ContainsAny(element.Child("type").Text(), "*(")
	}
	return list.Is("argument_list", "parameter_list", "literal_value", "type_arguments", "type_conversion_expression")
}

func semicolonIsOptional(semicolon syntax.Raw) bool {
	return listsStatements(semicolon.Parent()) || isOnlyCondition(semicolon.Parent())
}

// parenthesesOnlyGroup holds except where Go may refuse parentheses, which mostly only the type checker says.
func parenthesesOnlyGroup(group syntax.Raw) bool {
	inner, parent := group.Only(), group.Parent()
	if !parent.Is("parenthesized_expression") { // The outermost pair answers for all.
		for inner.Is("parenthesized_expression") {
			inner = inner.Only()
		}
	}
	switch parent.Kind() {
	case "defer_statement", "go_statement", "array_type": // defer (f()), type T [(P *C)]int
		return false
	case "literal_element":
		mayBeField := parent.Next().Is(":") && inner.Is("identifier") // T{(a): 1}
		return !mayBeField
	case "expression_list":
		return !parent.Next().Is(":=") // (a) := 1
	case "selector_expression":
		return !inner.Is("identifier") // (fmt).Println
	}
	mayBeGeneric := group.Next().Is("[", "type_arguments") && inner.Is("identifier", "selector_expression") // (f)[int]
	return !mayBeGeneric
}

// typeParenthesesOnlyGroup holds for the type after a name, as in "var a (int)".
// Elsewhere the parentheses may bind an arrow, as in "chan (<-chan T)", or a result, or be refused.
func typeParenthesesOnlyGroup(n syntax.Raw) bool {
	return n.Parent().Is("parameter_declaration", "var_spec", "const_spec", "field_declaration") && n.Prev().Named()
}

// resultNeedsNoParentheses reports the results of "func f() ()" and "func f() (int)".
func resultNeedsNoParentheses(list syntax.Raw) bool {
	if list.Field() != "result" {
		return false
	}
	result := list.First().Next()
	if result.Is(")") {
		return true
	}
	isAlone := result.Is("parameter_declaration") && result == list.Only()
	return isAlone && !result.Child("name").Exists() && !result.First().Is("parenthesized_type")
}

func isLoneResult(parameter syntax.Raw) bool { return resultNeedsNoParentheses(parameter.Parent()) }

// importsNeedNoParentheses leaves out an empty list, and one with "C", whose preamble depends on them.
func importsNeedNoParentheses(list syntax.Raw) bool {
	return list.First().Next().Named() && !importsC(list.Prev())
}

// isOnlyCondition reports the clause of "for ; condition; {".
func isOnlyCondition(n syntax.Raw) bool {
	return n.Is("for_clause") && n.First().Is(";") && n.Last().Is(";")
}

// importIsFree reports an import that may move within its list. A blank import
// stays in place: before Go 1.21 its order was that of initialisation.
func importIsFree(n syntax.Raw) bool {
	return n.Parent().Is("import_spec_list") && n.Child("path").Text() != `"C"` && !n.Child("name").Is("blank_identifier")
}

func respellNumber(n syntax.Raw) syntax.Action {
	text := strings.ReplaceAll(strings.ToLower(n.Text()), "_", "")
	if n.Is("int_literal") {
		if digits, isOctal := strings.CutPrefix(text, "0o"); isOctal { // 0o17 is 017.
			text = "0" + digits
		}
		return syntax.Respell(text)
	}
	if strings.ContainsAny(text, "xob") { // 0x1p-2 and 0b1i are not decimal.
		return syntax.Respell(text)
	}
	return syntax.Respell(kit.PlainFloat(strings.TrimSuffix(text, "i")))
}

// respellRawString compares `a` as "a". The path `C` stays apart, because cgo looks for "C".
func respellRawString(n syntax.Raw) syntax.Action {
	text := n.Text()
	if len(text) < 2 || strings.Contains(text, "\n") || text == "`C`" {
		return syntax.Whole
	}
	return syntax.Action{Op: syntax.OpRespell, Text: strconv.Quote(text[1 : len(text)-1]), As: "interpreted_string_literal"}
}
