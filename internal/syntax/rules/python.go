//go:build !siftdiff_no_python && (!siftdiff_only || siftdiff_python)

package rules

import (
	"strings"

	"github.com/smacker/go-tree-sitter/python"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

func init() { register("python", pythonRules) }

func pythonRules() *syntax.Language {
	return &syntax.Language{
		Grammar:  python.GetLanguage,
		Comments: []string{"comment"},
		Nodes: map[string]syntax.Rule{
			"string":                   pythonString,
			"integer":                  foldCase,
			"float":                    foldCase,
			"line_continuation":        syntax.Always(syntax.Action{Op: syntax.OpReflow}),
			"parenthesized_expression": syntax.When(func(n syntax.Raw) bool { return !n.Only().Is("string", "named_expression", "yield") }, syntax.Ungroup),
			"expression_statement":     pythonDocstring,
		},
		Tokens: map[string]syntax.Rule{
			",": syntax.When(pythonCommaIsOptional, syntax.Drop),
			";": syntax.Always(syntax.Drop),
			"(": syntax.When(func(n syntax.Raw) bool { return n.Parent().Is("import_from_statement") }, syntax.Drop),
			")": syntax.When(func(n syntax.Raw) bool { return n.Parent().Is("import_from_statement") }, syntax.Drop),
		},
		Styles:        []string{"trailing commas", "semicolons", "parentheses", "quotes", "number case"},
		HasDocstrings: true,
		Continuation:  "\\\n",
		Inert:         syntax.Spaces,
		Indented:      []string{"module", "block"},
		CRLF:          syntax.CRLFIsLF,
		IgnoresBOM:    true,
		Directives:    syntax.Directives{Prefixes: []string{"# type:", "#type:"}, Words: []string{"coding:", "coding="}},
		Check:         pythonLayoutErrors,
		Symbols: map[string]syntax.SymbolRule{
			"function_definition": syntax.Declares("function"),
			"class_definition":    syntax.Declares("class"),
		},
		Wrappers: []string{"decorated_definition"},
	}
}

func pythonString(n syntax.Raw) syntax.Action {
	opening := n.First().Text()
	prefix := strings.ToLower(strings.TrimRight(opening, `'"`))
	body := n.Source()[n.First().End():max(n.First().End(), n.Last().Start())]
	if !strings.ContainsAny(prefix, "rf") {
		body = unescapeQuotes(body)
	}
	return syntax.Respell(prefix + `"` + body)
}

func pythonDocstring(n syntax.Raw) syntax.Action {
	opensBody := !n.Prev().Exists() && (n.Parent().Is("module") || n.Parent().Parent().Is("function_definition", "class_definition"))
	if text := n.First(); opensBody && text.Is("string") && !text.Next().Exists() && !strings.ContainsAny(text.First().Text(), "fFbBtT") && !strings.Contains(n.Text(), ">>>") {
		return syntax.Action{Op: syntax.OpDocstring, Text: pythonString(text).Text}
	}
	return syntax.Keep
}

// After a lone element the comma makes a tuple.
func pythonCommaIsOptional(n syntax.Raw) bool {
	list := n.Parent()
	return isTrailing(n) && (list.Is("argument_list", "parameters", "list", "set", "dictionary", "import_from_statement") && list.Last().Is(")", "]", "}") ||
		list.Is("tuple", "subscript") && list.ChildOfKind(",") != n)
}

// pythonLayoutErrors finds line breaks and indentation that Python rejects but the grammar accepts.
func pythonLayoutErrors(root syntax.Raw) (offsets []int) {
	check := func(block syntax.Raw, outer string) {
		indent, known := "", block == root
		if !known && !block.First().Exists() {
			offsets = append(offsets, block.Parent().Start())
		}
		for statement := range block.Children() {
			if !statement.Named() || statement.Is("line_continuation") || !statement.StartsLine() {
				continue
			}
			if !known {
				indent, known = statement.LinePrefix(), true
			}
			if statement.LinePrefix() != indent || block != root && (len(indent) <= len(outer) || !strings.HasPrefix(indent, outer)) {
				offsets = append(offsets, statement.Start())
			}
		}
	}
	check(root, "")
	depth, previous := 0, syntax.Raw{}
	for n := range root.Descendants() {
		if n.Is("block") {
			check(n, n.Parent().LinePrefix())
		}
		if n.Start() < previous.End() || n.Is("comment", "line_continuation", "block") || n.First().Exists() && !n.Is("string") {
			continue
		}
		gap := syntax.Gap{Prev: previous, Next: n, Text: n.Source()[previous.End():n.Start()]}
		left, right := gap.Branches()
		breaks := strings.Count(gap.Text, "\n") > strings.Count(gap.Text, "\\\n") || strings.Contains(gap.Text, "#")
		between := left.Parent().Is("module", "block") && !right.Is(";") || left.Is("block", "decorator") || strings.HasSuffix(left.Kind(), "_clause") && left.Last().Is("block")
		if left.Exists() && depth == 0 && !right.Is("block") && !left.Is(";") && breaks != between {
			offsets = append(offsets, n.Start())
		}
		if n.Is("(", "[", "{") {
			depth++
		} else if n.Is(")", "]", "}") {
			depth = max(depth-1, 0)
		}
		previous = n
	}
	return offsets
}
