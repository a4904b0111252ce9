package dart

import (
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func rules() *syntax.Language {
	return &syntax.Language{
		Reader:   &syntax.Reader{Kinds: kindNames[:], Read: readSource},
		Cuttable: []string{"file", "members", "block", "cases", "list"},
		Comments: []string{"comment"},
		Nodes: map[string]syntax.Rule{
			"number":        kit.PlainNumber,
			"string":        func(n syntax.Raw) syntax.Action { return syntax.Respell(plainString(n.Text())) },
			"adjacent":      joinStrings,
			"quote":         respellQuote,
			"string_text":   func(n syntax.Raw) syntax.Action { return syntax.Respell(kit.UnescapeQuotes(n.Text())) },
			"parenthesized": syntax.When(parenthesesOnlyGroup, syntax.Ungroup),
			"import":        syntax.When(isBareImport, syntax.Action{Unordered: true}),
		},
		Tokens: map[string]syntax.Rule{
			",": syntax.Always(syntax.Drop),
			"$": respellHoleMark,
		},
		Styles: []string{
			"trailing commas", "spare semicolons", "parentheses", "quotes", "adjacent strings", "braces in interpolation",
			"number spelling", "import order",
		},
		Inert:      syntax.Spaces | syntax.Newlines,
		CRLF:       syntax.CRLFIsLF,
		IgnoresBOM: true,
		Directives: directives(),
		Containers: []string{"members"},
		Symbols:    symbolRules(),
	}
}

// isBareImport leaves out "@TestOn('vm') import 'a.dart'", whose annotation is the library's only while it comes first.
func isBareImport(n syntax.Raw) bool { return !n.First().Is("annotation") }
