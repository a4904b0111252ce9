package kit

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// Unquote returns what lies between a pair of single or double quotes, or else the text.
func Unquote(text string) (body string, isQuoted bool) {
	if len(text) < len(`""`) || !IsQuote(text[0]) || text[len(text)-1] != text[0] {
		return text, false
	}
	return text[1 : len(text)-1], true
}

// EitherQuote is the rule for a string with backslash escapes that means the same in single and double quotes.
func EitherQuote(n syntax.Raw) syntax.Action {
	text := n.Text()
	return syntax.Respell(`"` + UnescapeQuotes(text[1:len(text)-1]))
}

// UnescapeQuotes rewrites the inside of a string so that it reads the same
// between either kind of quote. Other escapes stay as they are.
func UnescapeQuotes(body string) string {
	if !strings.Contains(body, `\'`) && !strings.Contains(body, `\"`) {
		return body
	}
	var out strings.Builder
	for i := 0; i < len(body); i++ {
		if body[i] == '\\' && i+1 < len(body) {
			i++
			if !IsQuote(body[i]) {
				out.WriteByte('\\')
			}
		}
		out.WriteByte(body[i])
	}
	return out.String()
}

// ScriptString is the value of a Ruby or PHP string, if it holds no escape but
// for quotes and backslashes and, between double quotes, none of the texts that interpolate.
func ScriptString(text string, interpolations ...string) (value string, plain bool) {
	body, isQuoted := Unquote(text)
	if !isQuoted {
		return "", false
	}
	quote := text[0]
	if quote == '"' && HoldsAny(body, interpolations...) {
		return "", false
	}
	if !strings.Contains(body, `\`) {
		return body, true
	}
	var out strings.Builder
	for i := 0; i < len(body); i++ {
		if body[i] == '\\' {
			isPlainEscape := i+1 < len(body) && (body[i+1] == '\\' || body[i+1] == quote)
			if isPlainEscape {
				i++
			} else if quote == '"' { // "\n" is a line feed, but '\n' is two characters.
				return "", false
			}
		}
		out.WriteByte(body[i])
	}
	return out.String(), true
}
