package rust

import (
	"strings"
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func rules() *syntax.Language {
	language := &syntax.Language{
		Outline:  &dialect,
		Comments: []string{"line_comment", "block_comment"},
		Atoms:    []string{"string_literal", "raw_string_literal", "char_literal"},
		Nodes: map[string]syntax.Rule{
			"string_literal":           reflowString,
			"raw_string_literal":       syntax.Always(syntax.Action{Op: syntax.OpTrim}),
			"integer_literal":          plainNumber,
			"float_literal":            plainNumber,
			"parenthesized_expression": syntax.When(parenthesesOnlyGroup, syntax.Ungroup),
			"block":                    syntax.When(bracesOnlyGroup, syntax.Ungroup),
			"expression_statement":     syntax.When(isTail, syntax.Unwrap),
			"or_pattern":               syntax.When(hasLeadingBar, syntax.Unwrap),
			"match_arm":                syntax.When(armLacksComma, syntax.Invalid),
			"token_tree":               syntax.When(tokensOnlyGroup, syntax.Ungroup),
			"use_declaration":          syntax.When(lacksAttribute, syntax.Action{Unordered: true}),
			"use_list":                 syntax.When(importsOne, syntax.Ungroup),
			"scoped_use_list":          importPath,
			"scoped_identifier":        importPath,
			"use_wildcard":             importPath,
			"use_as_clause":            importPath,
			"identifier":               importName,
			"self":                     importName,
		},
		Tokens: map[string]syntax.Rule{
			",": syntax.When(commaIsOptional, syntax.Drop),
			";": syntax.When(semicolonIsOptional, syntax.Drop),
			"|": syntax.When(isLeadingBar, syntax.Drop),
		},
		Styles:     []string{"trailing commas", "parentheses", "braces of match arms and closures", "semicolon after a final return", "number spelling", "use order"},
		Gap:        nameGap,
		CRLF:       syntax.CRLFIsLF,
		IgnoresBOM: true,
		Containers: []string{"declaration_list"},
		Mend:       kit.Mending(nil, rejected...),
		Unsafe:     misreadComment,
		Symbols: map[string]syntax.SymbolRule{
			"function_item":           syntax.Declares("function"),
			"function_signature_item": syntax.Declares("function"),
			"struct_item":             syntax.Declares("type"),
			"union_item":              syntax.Declares("type"),
			"enum_item":               syntax.Declares("type"),
			"type_item":               syntax.Declares("type"),
			"associated_type":         syntax.Declares("type"),
			"trait_item":              syntax.Declares("trait"),
			"mod_item":                syntax.Declares("module"),
			"const_item":              syntax.Declares("constant"),
			"static_item":             syntax.Declares("variable"),
			"field_declaration":       syntax.Declares("field"),
			"enum_variant":            syntax.Declares("constant"),
			"impl_item":               implSymbol,
			"macro_definition":        macroSymbol,
		},
		Prefixes: []string{"attribute_item"},
	}
	language.Directives = directives(language)
	return language
}

func implSymbol(n syntax.Raw) syntax.Declaration {
	name := n.Child("type")
	if name.Is("generic_type") {
		name = name.Child("type")
	}
	return syntax.Declaration{Kind: "impl", Name: name, Body: n.Child("body")}
}

func macroSymbol(n syntax.Raw) syntax.Declaration {
	return syntax.Declaration{Kind: "macro", Name: n.Child("name"), Body: n.Child("name").Next()}
}

// misreadComment finds what can make the grammar's scanner end a block comment at the wrong place.
func misreadComment(_, source string) (offset int, reason string) {
	opener := strings.Index(source, "/*")
	if opener < 0 {
		return 0, ""
	}
	start := opener + len("/*")
	var beforeLast, last rune
	for i, current := range source[start:] {
		// The scanner looks only at the low byte of a character, so "Ī" (U+012A) is a star to it.
		opens := byte(last) == '/' && byte(current) == '*'
		closes := byte(last) == '*' && byte(current) == '/'
		isImagined := (opens || closes) && max(last, current) >= utf8.RuneSelf
		isMissed := opens && byte(beforeLast) == '/' // the opener in "//*"
		if isImagined || isMissed {
			lineStart := strings.LastIndexByte(source[:start+i], '\n') + 1
			return max(1, lineStart), "block comment that the grammar may misread" // At 0 nothing would be parsed.
		}
		beforeLast, last = last, current
	}
	return 0, ""
}
