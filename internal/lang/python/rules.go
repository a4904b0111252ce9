package python

import (
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func rules() *syntax.Language {
	unwrap := syntax.Always(syntax.Unwrap)
	importsInParentheses := syntax.When(func(n syntax.Raw) bool {
		return n.Parent().Is("import_from_statement", "future_import_statement")
	}, syntax.Drop)
	return &syntax.Language{
		RescannedComments: []string{"#"},

		Outline: &dialect,
		// Listing a continuation lets rules step over it; its own rule makes it white space.
		Comments: []string{"comment", "line_continuation"},
		Atoms:    []string{"format_specifier"},
		Nodes: map[string]syntax.Rule{
			"line_continuation":    syntax.Always(syntax.Action{Op: syntax.OpReflow}),
			"expression_statement": markDocstring,
			"string":               respellString,
			"string_start":         respellStringPart,
			"string_content":       respellStringPart,
			"string_end":           respellStringPart,
			"interpolation":        syntax.When(holeIsText, syntax.Whole),
			"integer":              respellNumber,
			"float":                respellNumber,

			"parenthesized_expression": syntax.When(parenthesesOnlyGroup, syntax.Ungroup),
			"set":                      syntax.When(isTemplateHole, syntax.Whole),
			"tuple":                    ungroupTuple,
			"tuple_pattern":            ungroupTuple,
			"with_clause":              syntax.When(withParenthesesAreOptional, syntax.Action{DropEnds: true}),
			"argument_list":            syntax.When(hasNoBases, syntax.Ungroup),
			"generator_expression":     ungroupGenerator,
			"expression_list":          unwrap,
			"pattern_list":             unwrap,
			"with_item":                unwrap,
			"case_pattern":             unwrap,

			// An annotation has kinds of its own, but not inside parentheses.
			"type":            unwrap,
			"union_type":      unwrap,
			"binary_operator": syntax.When(func(n syntax.Raw) bool { return n.Child("operator").Is("|") }, syntax.Unwrap),
			"type_parameter":  syntax.When(func(n syntax.Raw) bool { return n.Parent().Is("generic_type") }, syntax.Unwrap),
			"generic_type":    syntax.Always(syntax.Action{As: "subscript"}),
			"member_type":     syntax.Always(syntax.Action{As: "attribute"}),
		},
		Tokens: map[string]syntax.Rule{
			",": syntax.When(commaIsOptional, syntax.Drop),
			";": syntax.When(followsStatement, syntax.Drop),
			"(": importsInParentheses,
			")": importsInParentheses,
		},
		Styles:        []string{"trailing commas", "semicolons", "parentheses", "quotes", "string prefixes", "number spelling"},
		HasDocstrings: true,
		Gap:           nameGap,
		Continuation:  "\\\n",
		Inert:         syntax.Spaces,
		Indented:      []string{"module", "block"},
		CRLF:          syntax.CRLFIsLF,
		IgnoresBOM:    true,
		Directives:    directives(),
		Containers:    []string{"block"},
		Unsafe:        unsafeCoding,
		Mend:          mend,
		Symbols: map[string]syntax.SymbolRule{
			"function_definition":  syntax.Declares("function"),
			"class_definition":     syntax.Declares("class"),
			"assignment":           declaresVariable,
			"type_alias_statement": declaresTypeAlias,
		},
		Wrappers: []string{"decorated_definition"},
	}
}

func followsStatement(semicolon syntax.Raw) bool {
	return semicolon.Parent().Is("module", "block") && semicolon.Prev().Named()
}

// isTemplateHole finds "{{ name }}". As Python it would fail, since a set cannot hold a set.
func isTemplateHole(set syntax.Raw) bool { return set.Only().Is("set") }
