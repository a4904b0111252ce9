package ecma

import (
	"maps"

	sitter "github.com/smacker/go-tree-sitter"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// sharedRules are the rules that JavaScript, TypeScript and TSX share.
func sharedRules(grammar func() *sitter.Language) *syntax.Language {
	return &syntax.Language{
		RescannedComments: []string{"//"},

		Grammar:  grammar,
		Comments: []string{"comment"},
		Atoms:    []string{"glimmer_template"},
		Verbatim: []string{"template_string"},
		Nodes: map[string]syntax.Rule{
			"string":                   respellString,
			"number":                   respellNumber,
			"hash_bang_line":           syntax.When(func(n syntax.Raw) bool { return n.Start() > 0 }, syntax.Invalid),
			"regex":                    sortRegexFlags,
			"parenthesized_expression": syntax.When(parenthesesOnlyGroup, syntax.Ungroup),
			"formal_parameters":        syntax.When(isLoneParameter, syntax.Ungroup),
			"arguments":                syntax.When(argumentsAreOptional, syntax.Drop),
			"empty_statement":          syntax.When(emptyStatementIsIdle, syntax.Drop),
			"expression_statement":     syntax.When(startsLikeDeclaration, syntax.Invalid),
			"export_statement":         syntax.When(exportsLikeDeclaration, syntax.Invalid),
			"arrow_function":           syntax.When(bodyStartsLikeBlock, syntax.Invalid),
			"new_expression":           syntax.When(newLacksArguments, syntax.Invalid),
		},
		Tokens: map[string]syntax.Rule{
			";": judgeSemicolon,
			",": syntax.When(commaIsOptional, syntax.Drop),
		},
		Styles:     []string{"trailing commas", "semicolons", "parentheses", "quotes", "quoted property names", "number spelling", "regular expression flag order"},
		Gap:        nameGap,
		CRLF:       syntax.CRLFIsLF,
		IgnoresBOM: true,
		Directives: directives(),
		Containers: []string{"class_body", "statement_block"},
		Symbols:    symbolRules(),
		Wrappers:   []string{"export_statement", "lexical_declaration", "variable_declaration", "expression_statement"},
		Prefixes:   []string{"decorator"},
	}
}

// typescriptRules are the rules that TypeScript and TSX share.
func typescriptRules(grammar func() *sitter.Language) *syntax.Language {
	language := sharedRules(grammar)
	language.Outline = newDialect(scanAngle)
	language.Verbatim = append(language.Verbatim, "template_literal_type")
	language.Containers = append(language.Containers, "interface_body")
	language.Wrappers = append(language.Wrappers, "ambient_declaration")
	language.Styles = append(language.Styles, "member separators", "leading | and &")
	language.Guide, language.Mend = typescriptGuide, typescriptMend
	language.Directives.Code = jsdoc{language: language}.code
	maps.Copy(language.Nodes, map[string]syntax.Rule{
		"required_parameter": syntax.When(func(n syntax.Raw) bool { return n.First() == n.Last() && isLoneParameter(n.Parent()) }, syntax.Unwrap),
		"parenthesized_type": syntax.When(typeParenthesesOnlyGroup, syntax.Ungroup),
		// How these nest depends on a leading operator. The parentheses that stay say all that matters.
		"union_type":        syntax.Always(syntax.Unwrap),
		"intersection_type": syntax.Always(syntax.Unwrap),
		// The same goes for a cast, to which the grammar gives the wrong operand in "await a as B" and "a ?? b as C".
		"as_expression":        syntax.Always(syntax.Unwrap),
		"satisfies_expression": syntax.Always(syntax.Unwrap),
		"await_expression":     syntax.When(meetsCast, syntax.Unwrap),
		"binary_expression":    syntax.When(meetsCast, syntax.Unwrap),
	})
	language.Tokens["|"] = syntax.When(operatorLeads, syntax.Drop)
	language.Tokens["&"] = language.Tokens["|"]
	maps.Copy(language.Symbols, map[string]syntax.SymbolRule{
		"abstract_class_declaration": syntax.Declares("class"),
		"interface_declaration":      syntax.Declares("interface"),
		"type_alias_declaration":     syntax.Declares("type"),
		"enum_declaration":           syntax.Declares("enum"),
		"internal_module":            syntax.Declares("namespace"),
		"module":                     declaresModule,
		"function_signature":         syntax.Declares("function"),
		"method_signature":           ofNamedType(declaresMethod),
		"abstract_method_signature":  declaresMethod,
		"property_signature":         ofNamedType(declaresBinding("field", "name")),
		"public_field_definition":    declaresBinding("field", "name"),
	})
	return language
}
