package kotlin

import (
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// continuingWords are the words that can carry on a statement from the line above.
const continuingWords = "as by catch constructor else finally get in is set where while"

func commaIsOptional(n syntax.Raw) bool {
	switch n.Parent().Kind() {
	case "enum_class_body": // enum class E { A, B, }
		return n.Prev().Is("enum_entry") && n.Next().Is(";", "}")
	case "value_arguments", "function_value_parameters", "primary_constructor", "collection_literal",
		"type_arguments", "type_parameters", "indexing_suffix", "multi_variable_declaration", "function_type_parameters":
		return kit.IsTrailing(n)
	}
	return n.Prev().Is("when_condition", "lambda_parameters") && n.Next().Is("->") // { a, b, -> c }
}

func semicolonIsOptional(n syntax.Raw) bool {
	list, prev, next := n.Parent(), n.Prev(), kit.TokenAfter(n)
	if list.Is("enum_class_body") && prev.Is("enum_entry", ",", "{") {
		return next.Is("}") // Members need it before them.
	}
	inStatements := listsStatements(list) || list.Is("package_header", "import_header", "when_entry")
	if !inStatements || !prev.Named() {
		return false
	}
	last := kit.LastToken(prev)
	switch {
	case !last.Named() && last.Parent().Is("if_expression", "for_statement", "while_statement"):
		return false // It is the body: while (a());
	case last.Ancestor("anonymous_function").End() == last.End() && !next.StartsLine():
		return false // The body of "fun() = a" takes the semicolon, so that it parts no statements.
	case holdsAnnotationArguments(last.Parent()):
		return false // The annotation belongs to the declaration below: @A(b); class C
	case prev.Is("simple_identifier") && !next.Is("}"):
		return false // The name could modify a declaration: data; class A
	case n.Next().Is("getter", "setter", "secondary_constructor"):
		return false // These could join the declaration before them.
	}
	return kit.StartsAfresh(next, continuingWords)
}

// holdsAnnotationArguments finds the parentheses of "@A(b)" where the grammar takes them for an annotated expression.
func holdsAnnotationArguments(n syntax.Raw) bool {
	return n.Is("parenthesized_expression") && n.Prev().Is("annotation")
}

func parenthesesOnlyGroup(n syntax.Raw) bool {
	inner, parent, prev := n.Only(), n.Parent(), n.Prev()
	switch {
	case holdsAnnotationArguments(n):
		return false
	case inner.Is("lambda_literal", "anonymous_function", "spread_expression", "prefix_expression") && !inner.First().Is("-", "!"):
		return false // Without them, the lambda in "f(({ a }))" would get the call's label.
	case parent.Is("value_argument"):
		// Without them, "f((a < b), c > (d))" would have type arguments.
		return !inner.Is("comparison_expression") || parent.Parent().Only() == parent
	case isAloneInParentheses(n), kit.BindsTighter(n, continuingWords):
		return true
	}
	return prev.Is("=", "return", "throw", "+=", "-=", "*=", "/=", "%=") && kit.EndsStatement(n, continuingWords)
}

func isAloneInParentheses(n syntax.Raw) bool { return n.Prev().Is("(") && n.Next().Is(")") }
