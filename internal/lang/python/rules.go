package python

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/outline"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// The grammar is wrong about some precedences and lenient about layout, so no
// rule here leans on the tree's shape: what is left after dropping is the same
// program token by token, and [pythonGap] holds the blocks to the indentation.
func pythonRules() *syntax.Language {
	unwrap := syntax.Always(syntax.Unwrap)
	importsInParentheses := syntax.When(func(n syntax.Raw) bool {
		return n.Parent().Is("import_from_statement", "future_import_statement")
	}, syntax.Drop)
	return &syntax.Language{
		Outline: outline.Python,
		// Listing a continuation lets rules step over it; its own rule makes it white space.
		Comments: []string{"comment", "line_continuation"},
		Atoms:    []string{"format_specifier"},
		Nodes: map[string]syntax.Rule{
			"line_continuation":    syntax.Always(syntax.Action{Op: syntax.OpReflow}),
			"expression_statement": pythonDocstring,
			"string":               pythonString,
			"string_start":         pythonStringPart,
			"string_content":       pythonStringPart,
			"string_end":           pythonStringPart,
			"interpolation":        syntax.When(pythonHoleIsText, syntax.Whole),
			"integer":              pythonNumber,
			"float":                pythonNumber,

			"parenthesized_expression": syntax.When(pythonParenthesesOnlyGroup, syntax.Ungroup),
			"tuple":                    pythonTuple,
			"tuple_pattern":            pythonTuple,
			"with_clause":              syntax.When(pythonWithParenthesesAreOptional, syntax.Action{DropEnds: true}),
			"argument_list":            syntax.When(pythonHasNoBases, syntax.Ungroup),
			"generator_expression":     pythonGenerator,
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
			",": syntax.When(pythonCommaIsOptional, syntax.Drop),
			";": syntax.When(func(n syntax.Raw) bool { return n.Parent().Is("module", "block") && n.Prev().Named() }, syntax.Drop),
			"(": importsInParentheses,
			")": importsInParentheses,
		},
		Styles:        []string{"trailing commas", "semicolons", "parentheses", "quotes", "string prefixes", "number spelling"},
		HasDocstrings: true,
		Gap:           pythonGap,
		Continuation:  "\\\n",
		Inert:         syntax.Spaces,
		Indented:      []string{"module", "block"},
		CRLF:          syntax.CRLFIsLF,
		IgnoresBOM:    true,
		Directives:    syntax.Directives{Prefixes: []string{"# type:", "#type:", "# %%", "# /// "}, Words: []string{"# type: ignore", "# pragma:"}, Code: pythonCodingComment},
		Containers:    []string{"block"},
		Unsafe:        pythonUnsafeCoding,
		Mend:          pythonMend,
		Symbols: map[string]syntax.SymbolRule{
			"function_definition":  syntax.Declares("function"),
			"class_definition":     syntax.Declares("class"),
			"assignment":           pythonVariable,
			"type_alias_statement": pythonTypeAlias,
		},
		Wrappers: []string{"decorated_definition"},
	}
}

func pythonCommaIsOptional(n syntax.Raw) bool {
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
		if list.Parent().Is("delete_statement") || pythonListsWithItems(list) {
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

func pythonHasNoBases(n syntax.Raw) bool {
	return n.Parent().Is("class_definition") && n.First().Next().Is(")")
}

// A generator that is the only argument may share the call's parentheses.
func pythonGenerator(n syntax.Raw) syntax.Action {
	switch parent := n.Parent(); {
	case n.Field() == "arguments":
		return syntax.Action{As: "argument_list"}
	case parent.Is("argument_list") && parent.Parent().Is("call") && n.Prev().Is("(") && parent.Only() == n:
		return syntax.Ungroup
	}
	return syntax.Keep
}

func pythonVariable(n syntax.Raw) syntax.Declaration {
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

func pythonTypeAlias(n syntax.Raw) syntax.Declaration {
	name := n.First().Next().First()
	if name.Is("generic_type") {
		name = name.First()
	}
	if !name.Is("identifier") {
		return syntax.Declaration{} // The grammar reads "type(x).y = z" as an alias.
	}
	return syntax.Declaration{Kind: "type", Name: name, Body: n.Last()}
}
