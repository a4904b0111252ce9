package rust

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func rustRules() *syntax.Language {
	language := &syntax.Language{
		Outline:  &dialect,
		Comments: []string{"line_comment", "block_comment"},
		Atoms:    []string{"string_literal", "raw_string_literal", "char_literal"},
		Nodes: map[string]syntax.Rule{
			"string_literal":           rustString,
			"raw_string_literal":       syntax.Always(syntax.Action{Op: syntax.OpTrim}),
			"integer_literal":          rustNumber,
			"float_literal":            rustNumber,
			"parenthesized_expression": syntax.When(rustParenthesesOnlyGroup, syntax.Ungroup),
			"block":                    syntax.When(rustBracesOnlyGroup, syntax.Ungroup),
			"expression_statement":     syntax.When(rustIsTail, syntax.Unwrap),
			"or_pattern":               syntax.When(rustHasLeadingBar, syntax.Unwrap),
			"match_arm":                syntax.When(rustArmLacksComma, syntax.Invalid),
			"token_tree":               syntax.When(rustTokensOnlyGroup, syntax.Ungroup),
			"use_declaration":          syntax.When(func(n syntax.Raw) bool { return !n.Prev().Is("attribute_item") }, syntax.Action{Unordered: true}),
			"use_list":                 syntax.When(rustImportsOne, syntax.Ungroup),
			"scoped_use_list":          rustImportPath,
			"scoped_identifier":        rustImportPath,
			"use_wildcard":             rustImportPath,
			"use_as_clause":            rustImportPath,
			"identifier":               rustImportName,
			"self":                     rustImportName,
		},
		Tokens: map[string]syntax.Rule{
			",": syntax.When(rustCommaIsOptional, syntax.Drop),
			";": syntax.When(rustSemicolonIsOptional, syntax.Drop),
			"|": syntax.When(func(n syntax.Raw) bool { return !n.Prev().Exists() && rustHasLeadingBar(n.Parent()) }, syntax.Drop),
		},
		Styles:     []string{"trailing commas", "parentheses", "braces of match arms and closures", "semicolon after a final return", "number spelling", "use order"},
		Gap:        rustGap,
		CRLF:       syntax.CRLFIsLF,
		IgnoresBOM: true,
		Directives: syntax.Directives{Prefixes: []string{"//~", "//@"}},
		Containers: []string{"declaration_list"},
		Unsafe:     rustMisreadComment,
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
			"impl_item":               rustImpl,
			"macro_definition":        rustMacroDefinition,
		},
		Prefixes: []string{"attribute_item"},
	}
	language.Directives.Code = func(group syntax.Group) ([]syntax.Extent, bool) { return rustCodeInDocs(language, group) }
	return language
}

func rustImpl(n syntax.Raw) syntax.Declaration {
	name := n.Child("type")
	if name.Is("generic_type") {
		name = name.Child("type")
	}
	return syntax.Declaration{Kind: "impl", Name: name, Body: n.Child("body")}
}

func rustMacroDefinition(n syntax.Raw) syntax.Declaration {
	return syntax.Declaration{Kind: "macro", Name: n.Child("name"), Body: n.Child("name").Next()}
}

// rustString takes out the indentation that a backslash at the end of a line skips.
func rustString(n syntax.Raw) syntax.Action {
	text := n.Text()
	if !strings.Contains(text, "\\\n") || rustReadingOf(n.Parent()) == rustText {
		return syntax.Keep
	}
	var out strings.Builder
	for line := range strings.Lines(text) {
		if done := strings.TrimSuffix(out.String(), "\n"); (len(done)-len(strings.TrimRight(done, `\`)))%2 == 1 {
			line = strings.TrimLeft(line, " \t")
		}
		out.WriteString(line)
	}
	return syntax.Action{Op: syntax.OpReflow, Text: out.String()}
}

// After a dot a number names a field, and the grammar takes "1._0" for a number.
func rustNumber(n syntax.Raw) syntax.Action {
	if n.Prev().Is(".") || strings.Contains(n.Text(), "._") || rustReadingOf(n.Parent()) != rustCode {
		return syntax.Keep
	}
	return kit.PlainNumber(n)
}

func rustCommaIsOptional(n syntax.Raw) bool {
	list := n.Parent()
	switch list.Kind() {
	case "match_arm":
		return true
	case "use_list":
		return n.Prev().Named()
	case "token_tree":
		return kit.IsTrailing(n) && rustTokensAreList(list, n)
	case "tuple_expression", "tuple_type", "tuple_pattern":
		return kit.IsTrailing(n) && list.ChildOfKind(",") != n
	case "struct_pattern", "field_initializer_list":
		return kit.IsTrailing(n) && !n.Prev().Is("remaining_field_pattern", "base_field_initializer")
	case "arguments", "parameters", "array_expression", "field_declaration_list", "ordered_field_declaration_list", "enum_variant_list",
		"type_parameters", "type_arguments", "for_lifetimes", "where_clause", "tuple_struct_pattern", "slice_pattern":
		return kit.IsTrailing(n) && !n.Prev().Is("attribute_item", "where")
	}
	return false
}

func rustSemicolonIsOptional(n syntax.Raw) bool {
	return n.Parent().Is("expression_statement") && rustIsTail(n.Parent()) || n.Prev().Is("macro_rule") && kit.IsTrailing(n)
}

func rustArmLacksComma(arm syntax.Raw) bool {
	return arm.Last().Is("async_block") && arm.Next().Is("match_arm")
}

func rustHasLeadingBar(pattern syntax.Raw) bool {
	if !pattern.Is("or_pattern") || !pattern.First().Is("|") {
		return false
	}
	for pattern.Is("or_pattern") && !pattern.Prev().Exists() {
		pattern = pattern.Parent()
	}
	return pattern.Is("match_pattern")
}

// rustImportsOne reports whether a use list could go without braces. "a::{self}" imports less than "a".
func rustImportsOne(list syntax.Raw) bool {
	first := list.First().Next()
	if after := first.Next(); !first.Named() || !after.Is("}") && !after.Next().Is("}") {
		return false
	}
	return list.Parent().Is("scoped_use_list") && !first.Is("self", "use_list") && !first.First().Is("self", "::")
}

func rustIsListedImport(n syntax.Raw) bool {
	return n.Parent().Is("use_list") && !rustImportsOne(n.Parent())
}

func rustImportName(n syntax.Raw) syntax.Action {
	return syntax.Action{Unordered: rustIsListedImport(n)}
}

// rustImportPath flattens a path, so that "a::{b}" and "a::b" have one shape.
func rustImportPath(n syntax.Raw) syntax.Action {
	if rustIsListedImport(n) {
		return syntax.Action{As: "scoped_identifier", Unordered: true}
	}
	for n.Is("scoped_identifier") {
		n = n.Parent()
	}
	if n.Is("use_declaration", "use_list", "scoped_use_list", "use_wildcard", "use_as_clause") {
		return syntax.Unwrap
	}
	return syntax.Keep
}

// rustMisreadComment finds what can make the grammar's scanner end a block comment at the
// wrong place: it misses the opener in "//*", and looks only at the low byte of a character.
func rustMisreadComment(_, source string) (offset int, reason string) {
	start := strings.Index(source, "/*")
	if start < 0 {
		return 0, ""
	}
	var older, old rune
	for i, r := range source[start+2:] {
		opens, closes := byte(old) == '/' && byte(r) == '*', byte(old) == '*' && byte(r) == '/'
		if (opens || closes) && max(old, r) > 0x7f || opens && byte(older) == '/' {
			return max(1, strings.LastIndexByte(source[:start+2+i], '\n')+1), "block comment that the grammar may misread"
		}
		older, old = old, r
	}
	return 0, ""
}
