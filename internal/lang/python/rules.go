package python

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// The grammar is wrong about some precedences and lenient about layout, so no
// rule here leans on the tree's shape: what is left after dropping is the same
// program token by token, and [nameGap] holds the blocks to the indentation.
func rules() *syntax.Language {
	unwrap := syntax.Always(syntax.Unwrap)
	importsInParentheses := syntax.When(func(n syntax.Raw) bool {
		return n.Parent().Is("import_from_statement", "future_import_statement")
	}, syntax.Drop)
	return &syntax.Language{
		Outline: &dialect,
		// Listing a continuation lets rules step over it; its own rule makes it white space.
		Comments: []string{"comment", "line_continuation"},
		Atoms:    []string{"format_specifier"},
		Nodes: map[string]syntax.Rule{
			"line_continuation":    syntax.Always(syntax.Action{Op: syntax.OpReflow}),
			"expression_statement": markDocstring,
			"string":               respellString,
			"string_start":         respellStringPart,
			"string_content":       respellStringPart,
			"string_end":           respellStringPart,
			"interpolation":        syntax.When(holeIsText, syntax.Whole),
			"integer":              respellNumber,
			"float":                respellNumber,

			"parenthesized_expression": syntax.When(parenthesesOnlyGroup, syntax.Ungroup),
			"tuple":                    ungroupTuple,
			"tuple_pattern":            ungroupTuple,
			"with_clause":              syntax.When(withParenthesesAreOptional, syntax.Action{DropEnds: true}),
			"argument_list":            syntax.When(hasNoBases, syntax.Ungroup),
			"generator_expression":     ungroupGenerator,
			"expression_list":          unwrap,
			"pattern_list":             unwrap,
			"with_item":                unwrap,
			"case_pattern":             unwrap,

			// An annotation has kinds of its own, but not inside parentheses.
			"type":            unwrap,
			"union_type":      unwrap,
			"binary_operator": syntax.When(func(n syntax.Raw) bool { return n.Child("operator").Is("|") }, syntax.Unwrap),
			"type_parameter":  syntax.When(func(n syntax.Raw) bool { return n.Parent().Is("generic_type") }, syntax.Unwrap),
			"generic_type":    syntax.Always(syntax.Action{As: "subscript"}),
			"member_type":     syntax.Always(syntax.Action{As: "attribute"}),
		},
		Tokens: map[string]syntax.Rule{
			",": syntax.When(commaIsOptional, syntax.Drop),
			";": syntax.When(func(n syntax.Raw) bool { return n.Parent().Is("module", "block") && n.Prev().Named() }, syntax.Drop),
			"(": importsInParentheses,
			")": importsInParentheses,
		},
		Styles:        []string{"trailing commas", "semicolons", "parentheses", "quotes", "string prefixes", "number spelling"},
		HasDocstrings: true,
		Gap:           nameGap,
		Continuation:  "\\\n",
		Inert:         syntax.Spaces,
		Indented:      []string{"module", "block"},
		CRLF:          syntax.CRLFIsLF,
		IgnoresBOM:    true,
		Directives:    syntax.Directives{Prefixes: []string{"# type:", "#type:", "# %%", "# /// "}, Words: []string{"# type: ignore", "# pragma:"}, Code: codingComment},
		Containers:    []string{"block"},
		Unsafe:        unsafeCoding,
		Mend:          mend,
		Symbols: map[string]syntax.SymbolRule{
			"function_definition":  syntax.Declares("function"),
			"class_definition":     syntax.Declares("class"),
			"assignment":           declaresVariable,
			"type_alias_statement": declaresTypeAlias,
		},
		Wrappers: []string{"decorated_definition"},
	}
}

func commaIsOptional(n syntax.Raw) bool {
	list, next := n.Parent(), n.Next()
	endsHeader := list.Is("match_statement", "case_clause") && next.Is(":", "if_clause")
	if !kit.IsTrailing(n) && !endsHeader {
		return false
	}
	switch list.Kind() {
	case "argument_list", "parameters", "lambda_parameters", "list", "set", "dictionary", "list_pattern", "dict_pattern", "class_pattern":
		return true
	case "import_from_statement", "future_import_statement", "with_clause":
		return next.Is(")")
	case "tuple", "expression_list":
		if list.Parent().Is("delete_statement") || listsWithItems(list) {
			return true
		}
	case "type_parameter":
		if !list.Parent().Is("generic_type") {
			return true
		}
	}
	// After a lone element the comma makes a tuple.
	return n.Prev().Prev().Is(",") &&
		list.Is("tuple", "tuple_pattern", "expression_list", "pattern_list", "expression_statement", "subscript", "type_parameter", "match_statement", "case_clause")
}

func hasNoBases(n syntax.Raw) bool {
	return n.Parent().Is("class_definition") && n.First().Next().Is(")")
}

// A generator that is the only argument may share the call's parentheses.
func ungroupGenerator(n syntax.Raw) syntax.Action {
	switch parent := n.Parent(); {
	case n.Field() == "arguments":
		return syntax.Action{As: "argument_list"}
	case parent.Is("argument_list") && parent.Parent().Is("call") && n.Prev().Is("(") && parent.Only() == n:
		return syntax.Ungroup
	}
	return syntax.Keep
}

func declaresVariable(n syntax.Raw) syntax.Declaration {
	found := syntax.Declaration{Kind: "variable", Name: n.Child("left"), Body: n.Child("right")}
	switch owner, name := n.Parent().Parent(), found.Name.Text(); {
	case !found.Name.Is("identifier"):
		return syntax.Declaration{}
	case owner.Parent().Is("class_definition"):
		found.Kind = "field"
	case !owner.Is("module"):
		return syntax.Declaration{}
	case name == strings.ToUpper(name):
		found.Kind = "constant"
	}
	return found
}

func declaresTypeAlias(n syntax.Raw) syntax.Declaration {
	name := n.First().Next().First()
	if name.Is("generic_type") {
		name = name.First()
	}
	if !name.Is("identifier") {
		return syntax.Declaration{} // The grammar reads "type(x).y = z" as an alias.
	}
	return syntax.Declaration{Kind: "type", Name: name, Body: n.Last()}
}
