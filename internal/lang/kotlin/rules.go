package kotlin

import (
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func rules() *syntax.Language {
	language := &syntax.Language{
		HidesTokens: true,
		Outline:     newDialect(),
		Comments:    []string{"line_comment", "multiline_comment"},
		Atoms:       []string{"string_literal", "character_literal", "shebang_line", "long_literal", "unsigned_literal"},
		Nodes: map[string]syntax.Rule{
			"string_literal":           dropTemplateBraces,
			"integer_literal":          kit.PlainDigits,
			"hex_literal":              kit.PlainDigits,
			"bin_literal":              kit.PlainDigits,
			"real_literal":             kit.PlainDigits,
			"long_literal":             kit.PlainDigits,
			"unsigned_literal":         kit.PlainDigits,
			"parenthesized_expression": syntax.When(parenthesesOnlyGroup, syntax.Ungroup),
			"import_list":              syntax.Always(syntax.Unwrap), // a blank line starts another
			"import_header":            syntax.Always(syntax.Action{Unordered: true}),
		},
		Tokens: map[string]syntax.Rule{
			";": syntax.When(semicolonIsOptional, syntax.Drop),
			",": syntax.When(commaIsOptional, syntax.Drop),
		},
		Styles:     []string{"trailing commas", "semicolons", "parentheses", "number spelling", "import order", "braces around a name in a string"},
		Gap:        nameGap,
		CRLF:       syntax.CRLFIsLF,
		IgnoresBOM: true,
		Directives: directives(),
		Containers: []string{"class_body", "enum_class_body"},
		Guide:      kit.Mending(passLiteral, misread...),
		Mend:       kit.Mending(passLiteral, rejected...),
		Unsafe:     overflowsScanner,
		Symbols: map[string]syntax.SymbolRule{
			"function_declaration":  kit.DeclaredBy("function", "simple_identifier", "function_body"),
			"secondary_constructor": kit.DeclaredBy("constructor", "constructor", "{"),
			"class_declaration":     classSymbol,
			"object_declaration":    kit.DeclaredBy("object", "type_identifier", "class_body"),
			"type_alias":            kit.DeclaredBy("type", "type_identifier", "="),
			"enum_entry":            kit.DeclaredBy("constant", "simple_identifier", "value_arguments", "class_body"),
			"property_declaration":  propertySymbol,
		},
	}
	language.Check = func(root syntax.Raw) []int { return kit.MisreadQuotes(root, language, passLiteral) }
	return language
}

func classSymbol(n syntax.Raw) syntax.Declaration {
	kind := "class"
	if keyword := n.ChildOfKind("interface", "enum"); keyword.Exists() {
		kind = keyword.Kind()
	}
	return kit.DeclaredBy(kind, "type_identifier", "class_body", "enum_class_body")(n)
}

func propertySymbol(n syntax.Raw) syntax.Declaration {
	found := syntax.Declaration{Kind: "field", Name: n.ChildOfKind("variable_declaration").First(), Body: n.ChildOfKind("=", "property_delegate", "getter")}
	switch {
	case n.Parent().Is("statements"):
		return syntax.Declaration{}
	case n.ChildOfKind("modifiers").ChildOfKind("property_modifier").Exists():
		found.Kind = "constant"
	case n.Parent().Is("source_file"):
		found.Kind = "variable"
	}
	return found
}
