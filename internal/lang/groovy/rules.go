package groovy

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func rules() *syntax.Language {
	language := &syntax.Language{
		Reader:   &syntax.Reader{Kinds: kindNames[:], Read: read},
		Cuttable: []string{"file", "block", "class_body"},
		Comments: []string{"comment"},
		Atoms:    []string{"string"},
		Nodes: map[string]syntax.Rule{
			"string":            spellString,
			"key_string":        spellKey,
			"quote":             spellQuote,
			"string_text":       spellText,
			"number":            kit.PlainDigits,
			"optional":          syntax.Always(syntax.Drop),
			"optional_brackets": syntax.Always(syntax.Ungroup),
		},
		Tokens:       map[string]syntax.Rule{"...": syntax.Always(syntax.Action{As: "statement"})},
		Styles:       []string{"quotes", "semicolons", "trailing commas", "the parentheses of a call", "braces in interpolation", "quoted keys", "number spelling"},
		Continuation: continuation,
		Inert:        syntax.Spaces,
		CRLF:         syntax.CRLFIsLF,
		Unsafe:       findUnsafeEscape,
		Symbols:      map[string]syntax.SymbolRule{"statement": declare},
	}
	language.Directives = directives(language)
	return language
}

// A plain string has no interpolation, so it is the same in any quotes.
func spellString(n syntax.Raw) syntax.Action {
	written := n.Text()
	if isNormal := written[0] == '\'' && !strings.HasPrefix(written, "'''") && !strings.Contains(written, `\`); isNormal {
		return syntax.Keep
	}
	return syntax.Respell("'" + unescape(insideOf(written)) + "'")
}

func spellKey(n syntax.Raw) syntax.Action {
	return syntax.Action{Op: syntax.OpRespell, Text: insideOf(n.Text()), As: "identifier"}
}

// The quotes of a longer string say nothing that its parts do not show.
func spellQuote(n syntax.Raw) syntax.Action {
	if kit.IsQuote(n.Text()[0]) {
		return syntax.Respell(`"`)
	}
	return syntax.Keep
}

func spellText(n syntax.Raw) syntax.Action {
	// It ends the line of a quote, and must not be paired with an empty line below.
	if n.Text() == "\n" && !n.StartsLine() {
		return syntax.Respell(`\ end of line`)
	}
	return syntax.Respell(unescape(n.Text()))
}
