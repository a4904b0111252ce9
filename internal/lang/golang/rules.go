//go:build !siftdiff_no_go && (!siftdiff_only || siftdiff_go)

package golang

import (
	"strings"

	"github.com/smacker/go-tree-sitter/golang"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func init() { lang.Register("go", rules) }

func rules() *syntax.Language {
	return &syntax.Language{
		Grammar:  golang.GetLanguage,
		Outline:  &dialect,
		Comments: []string{"comment"},
		Atoms:    []string{"interpreted_string_literal", "raw_string_literal", "rune_literal"},
		Nodes: map[string]syntax.Rule{
			"int_literal":              respellNumber,
			"float_literal":            respellNumber,
			"imaginary_literal":        respellNumber,
			"raw_string_literal":       respellRawString,
			"parenthesized_type":       syntax.When(typeParenthesesOnlyGroup, syntax.Ungroup),
			"parameter_list":           syntax.When(resultNeedsNoParentheses, syntax.Ungroup),
			"parameter_declaration":    syntax.When(func(n syntax.Raw) bool { return resultNeedsNoParentheses(n.Parent()) }, syntax.Unwrap),
			"for_clause":               syntax.When(isOnlyCondition, syntax.Unwrap),
			"import_spec_list":         syntax.When(func(n syntax.Raw) bool { return n.First().Next().Named() && !importsC(n.Prev()) }, syntax.Ungroup),
			"parenthesized_expression": syntax.When(parenthesesOnlyGroup, syntax.Ungroup),
			"empty_statement":          syntax.When(func(n syntax.Raw) bool { return listsStatements(n.Parent()) }, syntax.Drop),
			"import_spec":              syntax.When(importIsFree, syntax.Action{Unordered: true}),
		},
		Tokens: map[string]syntax.Rule{
			";": syntax.When(func(n syntax.Raw) bool { return listsStatements(n.Parent()) || isOnlyCondition(n.Parent()) }, syntax.Drop),
			",": syntax.When(commaIsOptional, syntax.Drop),
		},
		Styles:     []string{"trailing commas", "semicolons", "parentheses", "quotes", "number spelling", "import order"},
		Gap:        nameGap,
		Inert:      syntax.Spaces,
		CRLF:       syntax.CRLFIsLF,
		IgnoresBOM: true,
		Directives: syntax.Directives{
			Prefixes: []string{"//export ", "//extern ", "//line ", "/*line ", "//sys", "// Deprecated:", "// import \"", "/* import \"", "// want ", "// ERROR "},
			Code:     codeInComments,
		},
		Check: secondOpinion,
		Mend:  mend,
		Symbols: map[string]syntax.SymbolRule{
			"function_declaration": syntax.Declares("function"),
			"method_declaration":   declaresMethod,
			"method_elem":          syntax.Declares("method"),
			"type_spec":            declaresType,
			"type_alias":           declaresType,
			"field_declaration":    syntax.Declares("field"),
			"const_spec":           syntax.Declares("constant"),
			"var_spec":             syntax.Declares("variable"),
		},
		Wrappers: []string{"type_declaration", "const_declaration", "var_declaration"},
	}
}

func listsStatements(n syntax.Raw) bool {
	return n.Is("source_file", "block", "expression_case", "type_case", "communication_case", "default_case", "import_spec_list",
		"field_declaration_list", "interface_type", "const_declaration", "var_declaration", "var_spec_list", "type_declaration")
}

// nameGap marks a semicolon that Go inserts where the grammar ended no statement.
func nameGap(gap syntax.Gap) string {
	if !gap.Newline || !gap.Next.Exists() {
		return ""
	}
	if !gap.Prev.Named() && !gap.Prev.Is(")", "]", "}", "++", "--", "return", "break", "continue", "fallthrough") || gap.Prev.Is("empty_statement") {
		return ""
	}
	if left, right := gap.Branches(); listsStatements(left.Parent()) || right.Is("expression_case", "type_case", "communication_case", "default_case") ||
		right.Is("}") && left.Is("expression_case", "type_case", "communication_case", "default_case") {
		return ""
	}
	return "semicolon"
}

// codeInComments finds cgo preambles and the expected output of examples.
func codeInComments(group syntax.Group) ([]syntax.Extent, bool) {
	isPreamble := group.Adjacent && group.Comments[0].StartsLine() && importsC(group.Next)
	if isPreamble || group.Last && group.Next.Is("}") && isExampleOutput(group) {
		return []syntax.Extent{group.Extent()}, true
	}
	return nil, false
}

func importsC(next syntax.Raw) bool {
	if !next.Is("import") {
		return next.Text() == `"C"`
	}
	return strings.Contains(next.Parent().Text(), `"C"`)
}

func isExampleOutput(group syntax.Group) bool {
	text := strings.ToLower(strings.TrimLeft(group.Text(), "/* \t\n"))
	return strings.HasPrefix(text, "output:") || strings.HasPrefix(text, "unordered output:")
}

func declaresMethod(n syntax.Raw) syntax.Declaration {
	found := syntax.Declares("method")(n)
	found.Owner, _, _ = strings.Cut(strings.TrimLeft(n.Child("receiver").Only().Child("type").Text(), "* "), "[")
	return found
}

func declaresType(n syntax.Raw) syntax.Declaration {
	return syntax.Declaration{Kind: "type", Name: n.Child("name"), Body: n.Child("type")}
}
