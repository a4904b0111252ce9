package xml

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func rules() *syntax.Language {
	return &syntax.Language{
		Reader:   &syntax.Reader{Kinds: kindNames[:], Read: read},
		Cuttable: []string{"element"},
		Comments: []string{"comment"},
		Atoms:    []string{"string", "exact_string"},
		Nodes: map[string]syntax.Rule{
			"text_element":         syntax.Always(syntax.Action{As: "element"}),
			"attribute":            syntax.Always(syntax.Action{Unordered: true}),
			"string":               spellValue,
			"text":                 spellText,
			"cdata_line":           spellText,
			"end":                  spellEnd,
			"empty_open":           syntax.Always(syntax.Drop),
			"empty_end":            syntax.Always(syntax.Action{Op: syntax.OpRespell, Text: "/>", As: "end"}),
			"optional_declaration": syntax.Always(syntax.Drop),
		},
		Styles:     []string{"attribute quotes", "attribute order", "empty elements", "character references and CDATA", "a declaration of the defaults"},
		Inert:      syntax.Spaces | syntax.Newlines,
		CRLF:       syntax.CRLFIsLF,
		IgnoresBOM: true,
		Directives: directives(),
		Symbols:    map[string]syntax.SymbolRule{"element": declareElement, "text_element": declareElement, "entry": declareEntry},
	}
}

// spellValue gives an attribute's value the spelling that it has in double quotes.
func spellValue(n syntax.Raw) syntax.Action {
	written, name := n.Text(), n.Parent().First().Text()
	value := written[1 : len(written)-1]
	switch {
	case name == "encoding" && n.Parent().Parent().Is("declaration"):
		value = strings.ToLower(value)
	case name == "xsi:schemaLocation": // a list of addresses, which is often wrapped
		value = strings.Join(strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(spaces, r) }), " ")
	case written[0] == '"' && !kit.HoldsAny(value, "&", "\n", "\t"):
		return syntax.Keep
	case isFilledIn(value):
		return syntax.Respell("as written " + written)
	}
	var out strings.Builder
	out.WriteByte('"')
	expand(&out, strings.ReplaceAll(strings.ReplaceAll(value, "\n", " "), "\t", " "), isUTF8(n))
	out.WriteByte('"')
	return syntax.Respell(out.String())
}

func spellText(n syntax.Raw) syntax.Action {
	written, inCDATA := n.Text(), n.Is("cdata_line")
	switch {
	case written == "\n" && !n.StartsLine(): // It ends the line of a tag, and must not be paired with an empty line below.
		return syntax.Respell("&end of line")
	case !inCDATA && !kit.HoldsAny(written, "&", "<"):
		return syntax.Keep
	case isFilledIn(written):
		return syntax.Respell("&as written " + written)
	}
	value := expandText(written, inCDATA, isUTF8(n))
	switch {
	case value == "":
		return syntax.Drop
	case value == "\n" && !n.StartsLine(): // <a><![CDATA[
		value = "&end of line"
	}
	return syntax.Action{Op: syntax.OpRespell, Text: value, As: "text"}
}

// isFilledIn finds a placeholder that a build may replace before the file is read. What it puts there may need the quotes or the CDATA.
func isFilledIn(text string) bool { return kit.HoldsAny(text, "${", "{{", "{%") }

func isUTF8(n syntax.Raw) bool { return kit.FileShows(n, "UTF-8", declaresUTF8) }

// spellEnd takes the space out of "</a >".
func spellEnd(n syntax.Raw) syntax.Action {
	written := n.Text()
	if !isSpace(written[len(written)-len(" >")]) {
		return syntax.Keep
	}
	return syntax.Action{Op: syntax.OpReflow, Text: "</" + nameAt(written, len("</")) + ">"}
}
