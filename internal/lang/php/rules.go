package php

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

const keywords = "abstract and as break case catch class clone const continue declare default do echo else elseif enddeclare endfor endforeach " +
	"endif endswitch endwhile extends final finally fn for foreach function global if implements include include_once instanceof interface " +
	"list namespace new or print private protected public require require_once return static switch throw trait try use while xor yield"

func rules() *syntax.Language {
	tokens := map[string]syntax.Rule{
		",":     syntax.When(commaIsOptional, syntax.Drop),
		"?>":    syntax.When(closesFile, syntax.Drop),
		"array": syntax.When(isArrayLiteral, syntax.Drop),
		"(":     arrayBracket("["),
		"[":     arrayBracket("["),
		")":     arrayBracket("]"),
		"]":     arrayBracket("]"),
	}
	for keyword := range strings.FieldsSeq(keywords) {
		tokens[keyword] = kit.FoldCase
	}
	language := &syntax.Language{
		RescannedComments: []string{"//", "#"},

		Outline:  newDialect(),
		Comments: []string{"comment"},
		Atoms: []string{"string", "encapsed_string", "heredoc", "nowdoc", "shell_command_expression", "variable_name",
			"qualified_name", "namespace_name"},
		Nodes: map[string]syntax.Rule{
			"string":                   respellString,
			"encapsed_string":          respellString,
			"heredoc":                  reflowHeredoc,
			"nowdoc":                   reflowHeredoc,
			"integer":                  kit.PlainNumber,
			"float":                    kit.PlainNumber,
			"boolean":                  kit.FoldCase,
			"null":                     kit.FoldCase,
			"parenthesized_expression": syntax.When(parenthesesOnlyGroup, syntax.Ungroup),
			"empty_statement":          syntax.When(emptyStatementIsIdle, syntax.Drop),
			"arguments":                syntax.When(constructsWithoutArguments, syntax.Ungroup),
		},
		Tokens:            tokens,
		Styles:            []string{"trailing commas", "empty statements", "parentheses", "quotes", "number spelling", "keyword case", "array()", "the final ?>"},
		Gap:               nameGap,
		CRLF:              syntax.CRLFIsSpace,
		KeepsFinalNewline: true,
		Containers:        []string{"declaration_list"},
		Openers:           []string{"<<<", "?>", "<?", "#"},
		Unsafe:            findUnsafe,
		Check:             kit.DistrustAfter(isMisread),
		Symbols: map[string]syntax.SymbolRule{
			"function_definition":   syntax.Declares("function"),
			"method_declaration":    syntax.Declares("method"),
			"class_declaration":     syntax.Declares("class"),
			"interface_declaration": syntax.Declares("interface"),
			"trait_declaration":     syntax.Declares("trait"),
			"enum_declaration":      syntax.Declares("enum"),
			"enum_case":             syntax.Declares("constant"),
			"const_element":         declaresElement("constant"),
			"property_element":      declaresElement("field"),
		},
		Wrappers: []string{"const_declaration", "property_declaration"},
	}
	language.Directives = directives(language)
	return language
}

func declaresElement(kind string) syntax.SymbolRule {
	return func(n syntax.Raw) syntax.Declaration {
		return syntax.Declaration{Kind: kind, Name: n.First(), Body: n.First().Next()}
	}
}
