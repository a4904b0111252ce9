package toml

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func tomlRules() *syntax.Language {
	return &syntax.Language{
		Outline:  &dialect,
		Comments: []string{"comment"},
		Nodes: map[string]syntax.Rule{
			"string":     tomlString,
			"quoted_key": tomlQuotedKey,
			"integer":    tomlNumber,
			"float":      tomlNumber,
		},
		Tokens:     map[string]syntax.Rule{",": kit.TrailingIn("array")},
		Styles:     []string{"quotes", "trailing commas", "number case", "digit separators"},
		Inert:      syntax.Spaces,
		CRLF:       syntax.CRLFIsSpace,
		Directives: syntax.Directives{Prefixes: []string{"#:"}, Words: []string{"x-release-please"}},
		Containers: []string{"table", "table_array_element"},
		Unsafe:     tomlUnsafe,
		Symbols: map[string]syntax.SymbolRule{
			"table":               tomlTable,
			"table_array_element": tomlTable,
			"pair": func(n syntax.Raw) syntax.Declaration {
				return syntax.Declaration{Kind: "field", Name: n.First(), Body: n.Last()}
			},
		},
	}
}

func tomlUnsafe(_, source string) (offset int, reason string) {
	if kit.HoldsAny(source, "{% ", "{%-", "{{-", "{{ cookiecutter", "{{cookiecutter", "<%=") {
		return 0, kit.TemplatedText
	}
	return 0, ""
}

// tomlString spells a one-line string as it would stand between double quotes.
func tomlString(n syntax.Raw) syntax.Action {
	text := n.Text()
	if !n.First().Is("'") || len(text) < 2 {
		return syntax.Whole
	}
	body := strings.ReplaceAll(text[1:len(text)-1], `\`, `\\`)
	return syntax.Respell(`"` + strings.ReplaceAll(body, `"`, `\"`) + `"`)
}

func tomlQuotedKey(n syntax.Raw) syntax.Action {
	text := n.Text()
	if len(text) <= 2 || strings.ContainsFunc(text[1:len(text)-1], func(r rune) bool { return r > '~' || r != '-' && !syntax.IsWordByte(byte(r)) }) {
		return tomlString(n)
	}
	return syntax.Action{Op: syntax.OpRespell, Text: text[1 : len(text)-1], As: "bare_key"}
}

func tomlNumber(n syntax.Raw) syntax.Action {
	return syntax.Respell(strings.ToLower(strings.ReplaceAll(n.Text(), "_", "")))
}

func tomlTable(n syntax.Raw) syntax.Declaration {
	name := n.First().Next()
	return syntax.Declaration{Kind: "section", Name: name, Body: name.Next()}
}
