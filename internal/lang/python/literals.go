package python

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A stringForm is a string as written.
type stringForm struct{ prefix, quote string }

// formOf normalises the prefix. The quote is empty if Python 3 knows no such string.
func formOf(n syntax.Raw) stringForm {
	opening := n.First().Text()
	written := strings.TrimRight(opening, `'"`)
	quote := opening[len(written):]
	if len(n.Text()) < len(opening)+len(quote) || !strings.HasSuffix(n.Text(), quote) {
		return stringForm{}
	}
	switch prefix := strings.ToLower(written); prefix {
	case "", "b", "f", "r", "rb", "rf":
		return stringForm{prefix, quote}
	case "br", "fr":
		return stringForm{"r" + prefix[:1], quote}
	case "u":
		return stringForm{"", quote}
	}
	return stringForm{}
}

// spell rewrites a part of the string so that it reads the same between any quotes.
func (l stringForm) spell(text string) string {
	if strings.HasPrefix(l.prefix, "r") {
		return text
	}
	return l.foldHexEscapes(kit.UnescapeQuotes(text))
}

func (l stringForm) foldHexEscapes(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	folded := []byte(text)
	for i := 0; i+1 < len(text); i++ {
		if text[i] != '\\' {
			continue
		}
		i++
		// Bytes know only the first of these.
		if sort := strings.IndexByte("xuU", text[i]); sort == 0 || sort > 0 && l.prefix != "b" {
			for at := i + 1; at <= i+2<<sort && at < len(text); at++ {
				if 'A' <= text[at] && text[at] <= 'F' {
					folded[at] |= 0x20
				}
			}
		}
	}
	return string(folded)
}

func respellString(n syntax.Raw) syntax.Action {
	literal := formOf(n)
	if literal.quote == "" {
		return syntax.Whole
	}
	// The grammar's last token can hold backslashes of a raw string, so this goes by the text.
	body := n.Source()[n.First().End() : n.End()-len(literal.quote)]
	if len(literal.quote) == 1 && breaksLine(body) {
		return syntax.Whole
	}
	if n.ChildOfKind("interpolation").Exists() {
		return syntax.Action{Op: syntax.OpVerbatim}
	}
	if !strings.Contains(body, `\`) {
		literal.prefix = strings.TrimPrefix(literal.prefix, "r")
	}
	return syntax.Respell(literal.prefix + ":" + literal.spell(body))
}

// breaksLine reports a line feed that no backslash escapes.
func breaksLine(body string) bool {
	for i := 0; i < len(body); i++ {
		switch body[i] {
		case '\\':
			i++
		case '\n':
			return true
		}
	}
	return false
}

// respellStringPart is the rule for the text around the holes of an f-string.
func respellStringPart(n syntax.Raw) syntax.Action {
	switch literal := formOf(n.Parent()); {
	case literal.quote == "":
		return syntax.Whole
	case n.Is("string_start"):
		return syntax.Respell(literal.prefix + `"`)
	case n.Is("string_end"):
		return syntax.Respell(strings.TrimSuffix(n.Text(), literal.quote) + `"`)
	default:
		return syntax.Respell(literal.spell(n.Text()))
	}
}

// holeIsText reports a hole that prints its own source, one whose ":=" may
// start a format, and one that is valid only since Python 3.12.
func holeIsText(n syntax.Raw) bool {
	return n.ChildOfKind("=").Exists() || strings.Contains(n.Text(), ":=") || strings.ContainsAny(n.Text(), `\#`) || holeReusesQuote(n)
}

func holeReusesQuote(hole syntax.Raw) bool {
	return strings.Contains(hole.Text(), formOf(hole.Parent()).quote)
}

// A doctest is code.
func markDocstring(n syntax.Raw) syntax.Action {
	text := n.First()
	if !text.Is("string") || text.Next().Exists() || n.Prev().Exists() || !n.Parent().Is("module") && !n.Parent().Parent().Is("function_definition", "class_definition") {
		return syntax.Keep
	}
	if spelling := respellString(text).Text; strings.HasPrefix(strings.TrimPrefix(spelling, "r"), ":") && !strings.Contains(spelling, ">>>") {
		return syntax.Action{Op: syntax.OpDocstring, Text: spelling}
	}
	return syntax.Keep
}

func respellNumber(n syntax.Raw) syntax.Action {
	text := strings.ToLower(n.Text())
	isDigit := func(i int) bool {
		return i >= 0 && i < len(text) && ('0' <= text[i] && text[i] <= '9' || strings.HasPrefix(text, "0x") && 'a' <= text[i] && text[i] <= 'f')
	}
	for i := range len(text) {
		if text[i] == '_' && (!isDigit(i-1) || !isDigit(i+1)) {
			return syntax.Respell(text) // The grammar allows more underscores than Python.
		}
	}
	if text = strings.ReplaceAll(text, "_", ""); n.Is("integer") {
		return syntax.Respell(text)
	}
	digits := strings.TrimRight(text, "jl")
	return syntax.Respell(kit.PlainFloat(digits) + text[len(digits):])
}
