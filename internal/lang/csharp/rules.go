package csharp

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func rules() *syntax.Language {
	whole := syntax.When(isCaptured, syntax.Whole)
	language := &syntax.Language{
		Outline:  newDialect(),
		Comments: []string{"comment"},
		Atoms:    []string{"string_literal", "verbatim_string_literal", "character_literal"},
		Nodes: map[string]syntax.Rule{
			"interpolated_string_expression": syntax.Always(syntax.Action{Op: syntax.OpTrim}),
			"raw_string_literal":             syntax.Always(syntax.Action{Op: syntax.OpTrim}),
			"integer_literal":                kit.PlainNumber,
			"real_literal":                   kit.PlainNumber,
			"parenthesized_expression":       syntax.When(parenthesesOnlyGroup, syntax.Ungroup),
			"parameter_list":                 syntax.When(holdsLoneParameter, syntax.Ungroup),
			"parameter":                      syntax.When(isLoneParameter, syntax.Unwrap),
			"implicit_parameter":             syntax.Always(syntax.Action{As: "identifier"}),
			"using_directive":                syntax.When(isLocalUsing, syntax.Action{Unordered: true}),
			"modifier":                       syntax.When(modifierMayMove, syntax.Action{Unordered: true}),
			"preproc_arg":                    directiveText,
			"invocation_expression":          whole,
			"argument_list":                  whole,
			"bracketed_argument_list":        whole,
			"attribute_argument_list":        whole,
		},
		Tokens:     map[string]syntax.Rule{",": syntax.When(commaIsOptional, syntax.Drop)},
		Styles:     []string{"trailing commas", "parentheses", "number spelling", "using order", "modifier order"},
		Gap:        nameGap,
		CRLF:       syntax.CRLFIsSpace,
		IgnoresBOM: true,
		Containers: []string{"declaration_list"},
		Unsafe:     overflowsScanner,
		Mend:       newMend(),
		Symbols: map[string]syntax.SymbolRule{
			"namespace_declaration":    syntax.Declares("namespace"),
			"class_declaration":        classSymbol,
			"record_declaration":       syntax.Declares("class"),
			"struct_declaration":       syntax.Declares("type"),
			"delegate_declaration":     syntax.Declares("type"),
			"interface_declaration":    syntax.Declares("interface"),
			"enum_declaration":         syntax.Declares("enum"),
			"enum_member_declaration":  syntax.Declares("constant"),
			"method_declaration":       syntax.Declares("method"),
			"local_function_statement": syntax.Declares("function"),
			"constructor_declaration":  syntax.Declares("constructor"),
			"property_declaration":     propertySymbol,
			"field_declaration":        fieldSymbol,
			"event_field_declaration":  fieldSymbol,
		},
	}
	language.Directives = directives(language)
	return language
}

// classSymbol leaves out an extension block, which only the parser takes for a class.
func classSymbol(n syntax.Raw) syntax.Declaration {
	if strings.HasPrefix(n.Text(), "extension") {
		return syntax.Declaration{}
	}
	return syntax.Declares("class")(n)
}

func propertySymbol(n syntax.Raw) syntax.Declaration {
	return syntax.Declaration{Kind: "property", Name: n.Child("name"), Body: n.Child("name").Next()}
}

func fieldSymbol(n syntax.Raw) syntax.Declaration {
	var parts []syntax.Declaration
	for child := range n.ChildOfKind("variable_declaration").Children() {
		if child.Is("variable_declarator") {
			parts = append(parts, syntax.Declaration{Name: child.First(), Body: child.ChildOfKind("=").Next()})
		}
	}
	return kit.Several("field", parts)
}

// Others, such as "partial", "ref" and "const", must stand last.
func modifierMayMove(modifier syntax.Raw) bool {
	return kit.Lists("public private protected internal static readonly sealed abstract virtual override extern unsafe volatile new async", modifier.Text())
}

// A "global using" must stand before the others.
func isLocalUsing(using syntax.Raw) bool { return !using.First().Is("global") }
