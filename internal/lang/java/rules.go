package java

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func javaRules() *syntax.Language {
	tokens := map[string]syntax.Rule{
		",": syntax.When(javaCommaIsOptional, syntax.Drop),
		";": syntax.When(javaSemicolonIsOptional, syntax.Drop),
	}
	for modifier := range strings.FieldsSeq("public protected private abstract static final strictfp default synchronized native transient volatile") {
		tokens[modifier] = syntax.When(func(n syntax.Raw) bool { return n.Parent().Is("modifiers") }, syntax.Action{Unordered: true})
	}
	language := &syntax.Language{
		Outline:  &dialect,
		Comments: []string{"line_comment", "block_comment"},
		Atoms:    []string{"string_literal", "character_literal"},
		Nodes: map[string]syntax.Rule{
			"string_literal":                 javaTextBlock,
			"decimal_integer_literal":        kit.PlainNumber,
			"hex_integer_literal":            kit.PlainNumber,
			"binary_integer_literal":         kit.PlainNumber,
			"octal_integer_literal":          kit.FoldCase,
			"decimal_floating_point_literal": kit.PlainNumber,
			"hex_floating_point_literal":     kit.FoldCase,
			"parenthesized_expression":       syntax.When(javaParenthesesOnlyGroup, syntax.Ungroup),
			"inferred_parameters":            syntax.When(func(n syntax.Raw) bool { return n.Only().Exists() }, syntax.Ungroup),
			"import_declaration":             syntax.Always(syntax.Action{Unordered: true}),
		},
		Tokens:     tokens,
		Styles:     []string{"trailing commas", "spare semicolons", "parentheses", "number spelling", "import order", "modifier order"},
		Gap:        javaGap,
		Inert:      syntax.Spaces | syntax.Newlines,
		CRLF:       syntax.CRLFIsLF,
		Directives: syntax.Directives{Words: []string{"@deprecated", "$NON-NLS", "CHECKSTYLE", "SUPPRESS "}, Prefixes: []string{"//DEPS ", "//JAVA", "//SOURCES "}},
		Containers: []string{"class_body", "interface_body", "enum_body_declarations", "annotation_type_body"},
		Unsafe:     javaUnicodeEscape,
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
			"field_declaration":                   javaField("field"),
			"constant_declaration":                javaField("constant"),
		},
	}
	language.Directives.Code = func(group syntax.Group) ([]syntax.Extent, bool) {
		if group.Next.Is("case", "default") && kit.SaysFallThrough(group.Text()) {
			return []syntax.Extent{group.Extent()}, true
		}
		if !strings.HasPrefix(group.Text(), "/**") || len(group.Comments) > 1 {
			return nil, false
		}
		return kit.DirectiveLines(language, group, javaIsProseTag)
	}
	return language
}

func javaIsProseTag(tag string) bool {
	name, _, _ := strings.Cut(tag, " ")
	return kit.Lists("jls jvms spec serial serialData serialField value docRoot index uses provides", name)
}

func javaField(kind string) syntax.SymbolRule {
	return func(n syntax.Raw) syntax.Declaration { return syntax.Declares(kind)(n.Child("declarator")) }
}

func javaCommaIsOptional(n syntax.Raw) bool {
	return n.Parent().Is("array_initializer", "element_value_array_initializer", "enum_body") &&
		(kit.IsTrailing(n) || n.Prev().Named() && n.Next().Is("enum_body_declarations"))
}

// An empty statement is not spare: after a return it does not compile.
func javaSemicolonIsOptional(n syntax.Raw) bool {
	parent := n.Parent()
	return parent.Is("class_body", "interface_body", "enum_body_declarations", "annotation_type_body") ||
		parent.Is("resource_specification") && kit.IsTrailing(n) || parent.Is("program") && n.Prev().Child("body").Exists()
}

var javaOperators = kit.Ladder{"||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >> >>>", "+ -", "* / %"}

// A statement, a case label and the name of a type take no parentheses, and
// those around the body of a lambda choose between overloads.
func javaParenthesesOnlyGroup(n syntax.Raw) bool {
	inner, parent := n.Only(), n.Parent()
	isValue := inner.Is("method_invocation", "array_access", "string_literal", "object_creation_expression", "parenthesized_expression", "this")
	isPrimary := isValue || inner.Is("identifier", "field_access", "true", "false") || strings.HasSuffix(inner.Kind(), "_literal")
	isUnary := isPrimary || inner.Is("unary_expression", "update_expression", "cast_expression") && !inner.Last().Is("lambda_expression")
	switch parent.Kind() {
	case "return_statement", "throw_statement", "assert_statement", "variable_declarator", "argument_list", "array_initializer",
		"parenthesized_expression", "dimensions_expr":
		return true
	case "assignment_expression":
		return n.Field() == "right"
	case "for_statement":
		return n.Field() == "condition"
	case "lambda_expression":
		return inner.Is("binary_expression", "ternary_expression", "instanceof_expression", "unary_expression", "cast_expression", "identifier")
	case "ternary_expression":
		return isUnary || inner.Is("binary_expression", "instanceof_expression") || inner.Is("ternary_expression") && n.Field() != "condition"
	case "binary_expression":
		return isUnary || inner.Is("binary_expression") && javaOperators.HoldsTogether(n) ||
			inner.Is("instanceof_expression") && parent.Child("operator").Is("&&", "||")
	case "unary_expression":
		// 2147483648 is a number only directly after a minus.
		return isUnary && !strings.HasSuffix(inner.Kind(), "integer_literal")
	case "cast_expression", "instanceof_expression":
		return isPrimary
	case "array_access", "method_invocation", "field_access":
		return isValue || n.Field() == "index"
	}
	return false
}

func javaGap(gap syntax.Gap) string {
	if kit.Fused(gap, "++", "--", "&&", "||", "==", "->", "::", "<<") {
		return syntax.Broken
	}
	return ""
}

// javaTextBlock takes off the margin and the trailing space, as the compiler does.
func javaTextBlock(n syntax.Raw) syntax.Action {
	if !strings.HasPrefix(n.Text(), `"""`) || strings.Contains(n.Text(), `\{`) {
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
			line = text
		}
		if i > 0 {
			line = line[min(margin, len(line)):]
		}
		lines[i] = line
	}
	return syntax.Action{Op: syntax.OpReflow, Text: strings.Join(lines, "\n")}
}
