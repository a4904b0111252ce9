//go:build !siftdiff_no_go && (!siftdiff_only || siftdiff_go)

package golang

import (
	"strings"

	"github.com/smacker/go-tree-sitter/golang"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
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
			"parameter_declaration":    syntax.When(isLoneResult, syntax.Unwrap),
			"for_clause":               syntax.When(isOnlyCondition, syntax.Unwrap),
			"import_spec_list":         syntax.When(importsNeedNoParentheses, syntax.Ungroup),
			"parenthesized_expression": syntax.When(parenthesesOnlyGroup, syntax.Ungroup),
			"empty_statement":          syntax.When(func(n syntax.Raw) bool { return listsStatements(n.Parent()) }, syntax.Drop),
			"import_spec":              syntax.When(importIsFree, syntax.Action{Unordered: true}),
		},
		Tokens: map[string]syntax.Rule{
			";": syntax.When(semicolonIsOptional, syntax.Drop),
			",": syntax.When(commaIsOptional, syntax.Drop),
		},
		Styles:     []string{"trailing commas", "semicolons", "parentheses", "quotes", "number spelling", "import order"},
		Gap:        nameGap,
		Inert:      syntax.Spaces,
		CRLF:       syntax.CRLFIsLF,
		IgnoresBOM: true,
		Directives: directives(),
		Check:      secondOpinion,
		Mend:       mend,
		Symbols: map[string]syntax.SymbolRule{
			"function_declaration": syntax.Declares("function"),
			"method_declaration":   declaresMethod,
			"method_elem":          syntax.Declares("method"),
			"type_spec":            declaresType,
			"type_alias":           declaresType,
			"field_declaration":    declaresNames("field"),
			"const_spec":           declaresNames("constant"),
			"var_spec":             declaresNames("variable"),
		},
		Wrappers: []string{"type_declaration", "const_declaration", "var_declaration"},
	}
}

func declaresMethod(n syntax.Raw) syntax.Declaration {
	found := syntax.Declares("method")(n)
	receiverType := n.Child("receiver").Only().Child("type").Text()
	found.Owner, _, _ = strings.Cut(strings.TrimLeft(receiverType, "* "), "[") // "*List[T]" gives "List".
	return found
}

// declaresNames is the rule for "a, b int = 1, 2", where each name has its value unless one call gives them all.
func declaresNames(kind string) syntax.SymbolRule {
	return func(n syntax.Raw) syntax.Declaration {
		var parts []syntax.Declaration
		value := n.Child("value").First()
		for name := n.First(); name.Field() == "name"; name = name.Next().Next() {
			parts = append(parts, syntax.Declaration{Name: name, Body: value})
			if value = value.Next().Next(); !name.Next().Is(",") {
				break
			}
		}
		found := kit.Several(kind, parts)
		found.Joint = true
		return found
	}
}

func declaresType(n syntax.Raw) syntax.Declaration {
	return syntax.Declaration{Kind: "type", Name: n.Child("name"), Body: n.Child("type")}
}
