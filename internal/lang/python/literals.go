package python

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A stringForm is how a string opens: its prefix, such as "rb", and its quote.
type stringForm struct{ prefix, quote string }

// formOf normalises the prefix. The quote is empty if Python 3 knows no such string.
func formOf(n syntax.Raw) stringForm {
	opening := n.First().Text()
	written := strings.TrimRight(opening, `'"`)
	quote := opening[len(written):]
	isClosed := len(n.Text()) >= len(opening)+len(quote) && strings.HasSuffix(n.Text(), quote)
	if !isClosed {
		return stringForm{}
	}
	switch prefix := strings.ToLower(written); prefix {
	case "", "b", "f", "r", "rb", "rf":
		return stringForm{prefix, quote}
	case "br", "fr":
		return stringForm{"r" + prefix[:1], quote}
	case "u":
		if mayBePython2(n) {
			return stringForm{prefix, quote}
		}
		return stringForm{"", quote}
	}
	return stringForm{}
}

// spell rewrites a part of the string so that it reads the same between any quotes.
func (f stringForm) spell(text string) string {
	if strings.HasPrefix(f.prefix, "r") {
		return text
	}
	return f.foldHexEscapes(kit.UnescapeQuotes(text))
}

// foldHexEscapes puts the digits of an escape such as \xFF in lower case.
func (f stringForm) foldHexEscapes(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	folded := []byte(text)
	for i := 0; i+1 < len(text); i++ {
		if text[i] != '\\' {
			continue
		}
		i++
		lastDigit := min(i+f.hexDigitsAfter(text[i]), len(text)-1)
		for at := i + 1; at <= lastDigit; at++ {
			if 'A' <= text[at] && text[at] <= 'F' {
				folded[at] = text[at] - 'A' + 'a'
			}
		}
	}
	return string(folded)
}

// hexDigitsAfter is the number of digits that follow the letter of an escape.
func (f stringForm) hexDigitsAfter(letter byte) int {
	switch {
	case letter == 'x':
		return 2
	case f.prefix == "b": // Bytes know no other.
		return 0
	case letter == 'u':
		return 4
	case letter == 'U':
		return 8
	}
	return 0
}

// respellString compares a string by its prefix and its text, whatever its quotes.
func respellString(n syntax.Raw) syntax.Action {
	form := formOf(n)
	if form.quote == "" {
		return syntax.Whole
	}
	// The grammar's last token can hold backslashes of a raw string, so this goes by the text.
	body := n.Source()[n.First().End() : n.End()-len(form.quote)]
	if form.prefix == "" && kit.HoldsAny(body, `\u`, `\U`) && mayBePython2(n) { // There these are no escapes.
		return syntax.Respell(":" + kit.UnescapeQuotes(body))
	}
	if len(form.quote) == 1 && breaksLine(body) { // Only triple quotes may span lines.
		return syntax.Whole
	}
	if n.ChildOfKind("interpolation").Exists() {
		return syntax.Action{Op: syntax.OpVerbatim}
	}
	if !strings.Contains(body, `\`) { // r"a" is "a".
		form.prefix = strings.TrimPrefix(form.prefix, "r")
	}
	return syntax.Respell(form.prefix + ":" + form.spell(body))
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
	form := formOf(n.Parent())
	switch {
	case form.quote == "":
		return syntax.Whole
	case n.Is("string_start"):
		return syntax.Respell(form.prefix + `"`)
	case n.Is("string_end"):
		return syntax.Respell(strings.TrimSuffix(n.Text(), form.quote) + `"`)
	}
	return syntax.Respell(form.spell(n.Text()))
}

// holeIsText reports a hole of an f-string that is compared as written.
func holeIsText(hole syntax.Raw) bool {
	printsItsSource := hole.ChildOfKind("=").Exists()     // f"{a = }"
	mayStartFormat := strings.Contains(hole.Text(), ":=") // f"{a:=5}"
	if printsItsSource || mayStartFormat {
		return true
	}
	// These are valid only since Python 3.12.
	return strings.ContainsAny(hole.Text(), `\#`) || holeReusesQuote(hole)
}

// holeReusesQuote reports the hole of f"{a["b"]}".
func holeReusesQuote(hole syntax.Raw) bool {
	return strings.Contains(hole.Text(), formOf(hole.Parent()).quote)
}

// markDocstring is the rule for a statement that may be a docstring. One with a doctest is code.
func markDocstring(statement syntax.Raw) syntax.Action {
	text := statement.First()
	isLoneString := text.Is("string") && !text.Next().Exists()
	if !isLoneString || statement.Prev().Exists() {
		return syntax.Keep
	}
	body := statement.Parent()
	if !body.Is("module") && !body.Parent().Is("function_definition", "class_definition") {
		return syntax.Keep
	}
	spelling := respellString(text).Text
	isText := strings.HasPrefix(spelling, ":") || strings.HasPrefix(spelling, "r:") || strings.HasPrefix(spelling, "u:") // not bytes or an f-string
	if !isText || strings.Contains(spelling, ">>>") {
		return syntax.Keep
	}
	return syntax.Action{Op: syntax.OpDocstring, Text: spelling}
}

func respellNumber(n syntax.Raw) syntax.Action {
	text := strings.ToLower(n.Text())
	if strings.Contains(text, "_") && (hasStrayUnderscore(text) || mayBePython2(n)) {
		return syntax.Respell(text)
	}
	text = strings.ReplaceAll(text, "_", "")
	if n.Is("integer") {
		return syntax.Respell(text)
	}
	digits := strings.TrimRight(text, "jl") // 1.0j
	return syntax.Respell(kit.PlainFloat(digits) + text[len(digits):])
}

// hasStrayUnderscore finds one that is not between digits, as in "1_". The grammar allows more than Python.
func hasStrayUnderscore(number string) bool {
	digits := "0123456789"
	if strings.HasPrefix(number, "0x") {
		digits = "0123456789abcdef"
	}
	isDigit := func(i int) bool { return i >= 0 && i < len(number) && strings.IndexByte(digits, number[i]) >= 0 }
	for i := range len(number) {
		if number[i] == '_' && (!isDigit(i-1) || !isDigit(i+1)) {
			return true
		}
	}
	return false
}
