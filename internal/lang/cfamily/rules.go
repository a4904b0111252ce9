package cfamily

import (
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func rules() *syntax.Language {
	language := &syntax.Language{
		Reader:   &syntax.Reader{Kinds: kindNames[:], Read: read},
		Cuttable: []string{"file", "members", "block", "initializer"},
		Comments: []string{"comment"},
		Nodes: map[string]syntax.Rule{
			"spare_parentheses": syntax.Always(syntax.Ungroup),
			"page_break":        syntax.Always(syntax.Action{Op: syntax.OpReflow}),
			"number":            foldNumber,
			"string":            joinStrings,
		},
		Tokens:       map[string]syntax.Rule{",": syntax.Always(syntax.Drop)},
		Styles:       []string{"trailing commas", "parentheses around a returned or assigned value", "number case", "split strings"},
		Continuation: splice,
		Inert:        syntax.Spaces,
		CRLF:         syntax.CRLFIsLF,
		IgnoresBOM:   true,
		Symbols:      map[string]syntax.SymbolRule{"declaration": declarationSymbol, "directive": directiveSymbol},
	}
	language.Directives = directives(language)
	return language
}
