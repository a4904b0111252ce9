package swift

import (
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func rules() *syntax.Language {
	language := &syntax.Language{
		HidesTokens: true,
		Outline:     newDialect(),
		Comments:    []string{"comment", "multiline_comment"},
		Atoms:       []string{"line_string_literal", "multi_line_string_literal", "raw_string_literal", "regex_literal", "shebang_line", "custom_operator"},
		Nodes: map[string]syntax.Rule{
			"integer_literal":           kit.PlainDigits,
			"hex_literal":               kit.PlainDigits,
			"oct_literal":               kit.PlainDigits,
			"bin_literal":               kit.PlainDigits,
			"real_literal":              kit.PlainDigits,
			"multi_line_string_literal": kit.ReflowHeredoc,
			"raw_string_literal":        kit.ReflowHeredoc,
			"directive":                 syntax.Always(syntax.Action{Op: syntax.OpTrim}),
			"call_expression":           syntax.When(callsMacro, syntax.Action{Strict: true}),
			"tuple_expression":          syntax.When(parenthesesOnlyGroup, syntax.Ungroup),
		},
		Tokens: map[string]syntax.Rule{
			";": syntax.When(semicolonIsOptional, syntax.Drop),
			",": kit.TrailingIn("array_literal", "dictionary_literal", "value_arguments", "function_declaration", "init_declaration"),
		},
		Styles:     []string{"trailing commas", "semicolons", "parentheses", "number spelling"},
		Gap:        nameGap,
		CRLF:       syntax.CRLFIsLF,
		IgnoresBOM: true,
		Directives: directives(),
		Guide:      kit.Mending(passLiteral, misread...),
		Mend:       kit.Mending(passLiteral, rejected...),
		Containers: []string{"class_body", "enum_class_body", "protocol_body"},
		Symbols: map[string]syntax.SymbolRule{
			"function_declaration":          syntax.Declares("function"),
			"protocol_function_declaration": syntax.Declares("method"),
			"init_declaration":              kit.DeclaredBy("constructor", "init", "function_body"),
			"deinit_declaration":            kit.DeclaredBy("method", "deinit", "function_body"),
			"subscript_declaration":         kit.DeclaredBy("method", "subscript", "computed_property"),
			"class_declaration":             typeSymbol,
			"protocol_declaration":          typeSymbol,
			"typealias_declaration":         kit.DeclaredBy("type", "type_identifier", "="),
			"enum_entry":                    casesSymbol,
			"property_declaration":          propertySymbol,
		},
	}
	language.Check = func(root syntax.Raw) []int { return kit.MisreadQuotes(root, language, passLiteral) }
	return language
}

// typeSymbol takes its kind from the keyword: class, struct, enum, extension and so on.
func typeSymbol(n syntax.Raw) syntax.Declaration {
	return syntax.Declares(n.Child("declaration_kind").Text())(n)
}

func casesSymbol(n syntax.Raw) syntax.Declaration {
	return kit.Several("constant", kit.Declarators(n, "name"))
}

func propertySymbol(n syntax.Raw) syntax.Declaration {
	found := kit.Several("field", kit.Declarators(n, "name"))
	if len(found.Others) == 0 {
		found.Body = n.ChildOfKind("=", "computed_property", "willset_didset_block")
	}
	switch {
	case n.Parent().Is("statements"):
		return syntax.Declaration{}
	case found.Body.Is("computed_property"):
		found.Kind = "function"
	case n.Parent().Is("source_file"):
		found.Kind = "variable"
	}
	return found
}
