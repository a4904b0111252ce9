package scala

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func rules() *syntax.Language {
	language := &syntax.Language{
		HidesTokens: true,
		Outline:     newDialect(),
		Comments:    []string{"comment", "block_comment"},
		Atoms:       []string{"string", "interpolated_string_expression", "character_literal"},
		Nodes: map[string]syntax.Rule{
			"integer_literal":          kit.PlainDigits,
			"floating_point_literal":   kit.PlainDigits,
			"parenthesized_expression": syntax.When(parenthesesOnlyGroup, syntax.Ungroup),
			"indented_block":           syntax.When(onlyWrapsLine, syntax.Unwrap),
		},
		Tokens: map[string]syntax.Rule{
			";": syntax.When(semicolonIsOptional, syntax.Drop),
			",": syntax.When(commaIsOptional, syntax.Drop),
		},
		Styles:     []string{"trailing commas", "semicolons", "parentheses", "number spelling"},
		Gap:        nameGap,
		Indented:   []string{"indented_block", "indented_cases"},
		CRLF:       syntax.CRLFIsSpace,
		IgnoresBOM: true,
		// Scala 2 reads a Unicode escape before it finds the end of a comment.
		Directives: directives(),
		Guide:      kit.Mending(passLiteral, misread...),
		Mend:       kit.Mending(passLiteral, rejected...),
		Containers: []string{"template_body", "enum_body"},
		Symbols: map[string]syntax.SymbolRule{
			"function_definition":  syntax.Declares("function"),
			"function_declaration": syntax.Declares("function"),
			"class_definition":     syntax.Declares("class"),
			"object_definition":    syntax.Declares("object"),
			"package_object":       syntax.Declares("object"),
			"trait_definition":     syntax.Declares("trait"),
			"enum_definition":      syntax.Declares("enum"),
			"given_definition":     syntax.Declares("object"),
			"type_definition":      kit.DeclaredBy("type", "type_identifier", "="),
			"val_definition":       valueSymbol,
			"var_definition":       valueSymbol,
		},
	}
	language.Check = func(root syntax.Raw) []int {
		return append(kit.MisreadQuotes(root, language, passLiteral), misreadRegions(root, language)...)
	}
	return language
}

// onlyWrapsLine finds an indented block of one expression, which is the same on the line above.
func onlyWrapsLine(block syntax.Raw) bool {
	first := block.First()
	isOneExpression := !first.Next().Exists() && !strings.HasSuffix(first.Kind(), "_definition")
	return isOneExpression && !block.Parent().Is("colon_argument") // On one line, "f: a" gives f a type.
}

func valueSymbol(n syntax.Raw) syntax.Declaration {
	found := syntax.Declaration{Kind: "field", Name: n.Child("pattern"), Body: n.Child("value")}
	switch {
	case !found.Name.Is("identifier"), !n.Parent().Is("template_body", "compilation_unit"):
		return syntax.Declaration{}
	case n.Parent().Is("compilation_unit"):
		found.Kind = "variable"
	}
	return found
}
