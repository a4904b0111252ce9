package java

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func rules() *syntax.Language {
	tokens := map[string]syntax.Rule{
		",": syntax.When(commaIsOptional, syntax.Drop),
		";": syntax.When(semicolonIsOptional, syntax.Drop),
	}
	for modifier := range strings.FieldsSeq("public protected private abstract static final strictfp default synchronized native transient volatile") {
		tokens[modifier] = syntax.When(func(n syntax.Raw) bool { return n.Parent().Is("modifiers") }, syntax.Action{Unordered: true})
	}
	language := &syntax.Language{
		Outline:  &dialect,
		Comments: []string{"line_comment", "block_comment"},
		Atoms:    []string{"string_literal", "character_literal"},
		Nodes: map[string]syntax.Rule{
			"string_literal":                 reflowTextBlock,
			"decimal_integer_literal":        kit.PlainNumber,
			"hex_integer_literal":            kit.PlainNumber,
			"binary_integer_literal":         kit.PlainNumber,
			"octal_integer_literal":          kit.FoldCase,
			"decimal_floating_point_literal": kit.PlainNumber,
			"hex_floating_point_literal":     kit.FoldCase,
			"parenthesized_expression":       syntax.When(parenthesesOnlyGroup, syntax.Ungroup),
			"inferred_parameters":            syntax.When(func(n syntax.Raw) bool { return n.Only().Exists() }, syntax.Ungroup), // (a) -> b
			"import_declaration":             syntax.Always(syntax.Action{Unordered: true}),
		},
		Tokens:     tokens,
		Styles:     []string{"trailing commas", "spare semicolons", "parentheses", "number spelling", "import order", "modifier order"},
		Gap:        nameGap,
		Inert:      syntax.Spaces | syntax.Newlines,
		CRLF:       syntax.CRLFIsLF,
		Containers: []string{"class_body", "interface_body", "enum_body_declarations", "annotation_type_body"},
		Unsafe:     findUnsafeEscape,
		Symbols: map[string]syntax.SymbolRule{
			"class_declaration":                   syntax.Declares("class"),
			"record_declaration":                  syntax.Declares("class"),
			"interface_declaration":               syntax.Declares("interface"),
			"annotation_type_declaration":         syntax.Declares("interface"),
			"enum_declaration":                    syntax.Declares("enum"),
			"enum_constant":                       syntax.Declares("constant"),
			"method_declaration":                  syntax.Declares("method"),
			"annotation_type_element_declaration": syntax.Declares("method"),
			"constructor_declaration":             syntax.Declares("constructor"),
			"compact_constructor_declaration":     syntax.Declares("constructor"),
			"field_declaration":                   fieldSymbol("field"),
			"constant_declaration":                fieldSymbol("constant"),
		},
	}
	language.Directives = directives(language)
	return language
}

func fieldSymbol(kind string) syntax.SymbolRule {
	return func(n syntax.Raw) syntax.Declaration {
		var parts []syntax.Declaration
		for child := range n.Children() {
			if child.Is("variable_declarator") {
				parts = append(parts, syntax.Declares(kind)(child))
			}
		}
		return kit.Several(kind, parts)
	}
}

// The grammar reads "a--b" as "a - -b", which the compiler does not.
func nameGap(gap syntax.Gap) string {
	if kit.Fused(gap, "++", "--", "&&", "||", "==", "->", "::", "<<") {
		return syntax.Broken
	}
	return ""
}

// reflowTextBlock takes off the margin and the trailing space, as the compiler does.
func reflowTextBlock(n syntax.Raw) syntax.Action {
	isTemplate := strings.Contains(n.Text(), `\{`) // It holds code, whose lines have no part in the margin.
	if !strings.HasPrefix(n.Text(), `"""`) || isTemplate {
		return syntax.Keep
	}
	lines := strings.Split(n.Text(), "\n")
	margin := len(n.Text())
	for _, line := range lines[1:] {
		if text := strings.TrimLeft(line, " \t"); text != "" {
			margin = min(margin, len(line)-len(text))
		}
	}
	for i, line := range lines {
		if text := strings.TrimRight(line, " \t"); !strings.HasSuffix(text, `\`) {
			line = text // After a backslash the space stays, or the error would read as a continued line.
		}
		if i > 0 {
			line = line[min(margin, len(line)):]
		}
		lines[i] = line
	}
	return syntax.Action{Op: syntax.OpReflow, Text: strings.Join(lines, "\n")}
}
