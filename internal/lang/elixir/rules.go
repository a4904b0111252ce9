package elixir

import (
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func rules() *syntax.Language {
	return &syntax.Language{
		Outline:  newDialect(),
		Comments: []string{"comment"},
		Atoms:    []string{"quoted_atom"},
		Nodes: map[string]syntax.Rule{
			"string":         respellString,
			"sigil":          respellString,
			"charlist":       kit.ReflowHeredoc,
			"keyword":        syntax.Always(syntax.Action{Op: syntax.OpTrim}),
			"quoted_keyword": syntax.Always(syntax.Action{Op: syntax.OpTrim}),
			"integer":        kit.PlainDigits,
			"float":          kit.PlainDigits,
			"block":          syntax.When(parenthesesOnlyGroup, syntax.Ungroup),
			"arguments":      syntax.When(callNeedsNoParentheses, syntax.Action{DropEnds: true}),
		},
		Tokens: map[string]syntax.Rule{
			";": syntax.When(semicolonIsOptional, syntax.Drop),
			",": syntax.When(commaIsOptional, syntax.Drop),
		},
		Styles:        []string{"trailing commas", "semicolons", "parentheses", "number spelling"},
		HasDocstrings: true,
		Gap:           nameGap,
		Continuation:  "\\\n",
		CRLF:          syntax.CRLFIsSpace,
		Directives:    directives(),
		Containers:    []string{"do_block"},
		Symbols:       map[string]syntax.SymbolRule{"call": declaresDefinition},
	}
}

// respellString strips a heredoc's margin, and marks the text of @doc and its
// like as documentation. With a doctest or an interpolation it is code.
func respellString(n syntax.Raw) syntax.Action {
	action, call := kit.ReflowHeredoc(n), n.Parent().Parent()
	isDocumentation := call.Prev().Is("@") && kit.Lists("doc moduledoc typedoc", call.First().Text())
	if !isDocumentation {
		return action
	}
	holdsCode := kit.HoldsAny(n.Text(), "iex>", "iex(") || n.ChildOfKind("interpolation").Exists()
	if !holdsCode {
		action.Op = syntax.OpDocstring
	}
	return action
}
