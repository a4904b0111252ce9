package toml

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func rules() *syntax.Language {
	return &syntax.Language{
		Outline:  &dialect,
		Comments: []string{"comment"},
		Nodes: map[string]syntax.Rule{
			"string":     spellString,
			"quoted_key": spellQuotedKey,
			"integer":    kit.PlainNumber,
			"float":      kit.PlainNumber,
		},
		Tokens:     map[string]syntax.Rule{",": kit.TrailingIn("array")},
		Styles:     []string{"quotes", "trailing commas", "number case", "digit separators"},
		Inert:      syntax.Spaces,
		CRLF:       syntax.CRLFIsSpace,
		Directives: directives(),
		Containers: []string{"table", "table_array_element"},
		Unsafe:     kit.TemplateIfHolds("{% ", "{%-", "{{-", "{{ cookiecutter", "{{cookiecutter", "<%="),
		Symbols: map[string]syntax.SymbolRule{
			"table":               declareTable,
			"table_array_element": declareTable,
			"pair":                kit.DeclaresField,
		},
	}
}

// spellString spells a one-line string as it would stand between double quotes.
func spellString(n syntax.Raw) syntax.Action {
	text := n.Text()
	if !n.First().Is("'") || len(text) < 2 || kit.HasPlaceholder(text[1:len(text)-1]) {
		return syntax.Whole
	}
	body := strings.ReplaceAll(text[1:len(text)-1], `\`, `\\`)
	return syntax.Respell(`"` + strings.ReplaceAll(body, `"`, `\"`) + `"`)
}

// spellQuotedKey makes "name" = 1 and name = 1 the same.
func spellQuotedKey(n syntax.Raw) syntax.Action {
	text := n.Text()
	if len(text) <= len(`""`) || kit.HasPlaceholder(text) || strings.ContainsFunc(text[1:len(text)-1], needsQuotes) {
		return spellString(n)
	}
	return syntax.Action{Op: syntax.OpRespell, Text: text[1 : len(text)-1], As: "bare_key"}
}

func needsQuotes(r rune) bool { return r > '~' || (r != '-' && !syntax.IsWordByte(byte(r))) }

func declareTable(n syntax.Raw) syntax.Declaration {
	name := n.First().Next()
	return syntax.Declaration{Kind: "section", Name: name, Body: name.Next()}
}
