package ruby

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func rules() *syntax.Language {
	// "a: 1" and ":a => 1" are both compared as ":a 1".
	joinsSymbolKey := syntax.When(func(n syntax.Raw) bool { return isSymbolKey(n.Prev()) }, syntax.Drop)
	// An escape or an interpolation, as in %w[a\ b], can make the spaces in a list data.
	words := syntax.When(func(n syntax.Raw) bool { return strings.ContainsAny(n.Text(), `\#`) }, syntax.Whole)
	return &syntax.Language{
		Outline:  newDialect(),
		Comments: []string{"comment"},
		Atoms: []string{"string", "subshell", "regex", "delimited_symbol", "bare_string", "bare_symbol", "heredoc_body",
			"rational", "complex", "setter"},
		Nodes: map[string]syntax.Rule{
			"string":          respellString,
			"string_array":    words,
			"symbol_array":    words,
			"heredoc_body":    reflowHeredoc,
			"integer":         kit.PlainNumber,
			"float":           kit.PlainNumber,
			"hash_key_symbol": respellKey,

			"parenthesized_statements": syntax.When(parenthesesOnlyGroup, syntax.Ungroup),
			"argument_list":            syntax.When(callParenthesesAreOptional, syntax.Action{DropEnds: true}),
			"method_parameters":        syntax.When(parameterParenthesesAreOptional, syntax.Action{DropEnds: true}),
		},
		Tokens: map[string]syntax.Rule{
			",":    syntax.When(commaIsOptional, syntax.Drop),
			";":    syntax.When(semicolonIsOptional, syntax.Drop),
			"then": syntax.Always(syntax.Drop),
			":":    joinsSymbolKey,
			"=>":   joinsSymbolKey,
		},
		Styles:       []string{"trailing commas", "semicolons", "parentheses", "quotes", "number spelling", "symbol keys", "then"},
		Gap:          nameGap,
		Continuation: "\\\n",
		CRLF:         syntax.CRLFIsLF,
		IgnoresBOM:   true,
		Directives:   directives(),
		Openers:      []string{"<<", "%", "/", "=begin"},
		Unsafe:       findUnsafe,
		Check:        kit.DistrustAfter(isMisread),
		Symbols: map[string]syntax.SymbolRule{
			"method":           declares("function"),
			"singleton_method": declares("method"),
			"class":            declares("class"),
			"module":           declares("module"),
			"assignment":       declaresConstant,
		},
	}
}
