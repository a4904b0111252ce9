package dart

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// The normal spellings of the two lengths of quote.
const (
	oneLineQuote   = `"`
	multilineQuote = `"""`
)

// plainString spells a string without holes as its opening quote and its text.
func plainString(literal string) string {
	quoted, isRaw := strings.CutPrefix(literal, "r")
	quote := oneLineQuote
	if strings.HasPrefix(quoted, `'''`) || strings.HasPrefix(quoted, `"""`) {
		quote = multilineQuote
	}
	text := quoted[len(quote) : len(quoted)-len(quote)]
	switch {
	case !isRaw:
		text = kit.UnescapeQuotes(text)
	case quote == multilineQuote: // A backslash in its first line may or may not be data.
		return "r" + quote + text
	default:
		text = strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), `$`, `\$`)
	}
	if quote == multilineQuote {
		return "m" + quote + text // It must differ from '""a'.
	}
	return quote + text
}

// joinStrings compares 'a' 'b' as 'ab'. It leaves alone those with holes, of many lines, or with a comment between them.
func joinStrings(n syntax.Raw) syntax.Action {
	var joined strings.Builder
	joined.WriteString(oneLineQuote)
	for part := range n.Descendants() {
		if part.Is("string_text") {
			continue
		}
		if !part.Is("string") {
			return syntax.Keep
		}
		text, isOneLine := strings.CutPrefix(plainString(part.Text()), oneLineQuote)
		if !isOneLine {
			return syntax.Keep
		}
		joined.WriteString(text)
	}
	return syntax.Action{Op: syntax.OpRespell, Text: joined.String(), As: "string"}
}

func respellQuote(n syntax.Raw) syntax.Action {
	if len(n.Text()) == len(multilineQuote) {
		return syntax.Respell(multilineQuote)
	}
	return syntax.Respell(oneLineQuote)
}

// respellHoleMark compares "${a}" as "$a". The hole's node shows where it ends.
func respellHoleMark(n syntax.Raw) syntax.Action {
	if n.Text() == "}" {
		return syntax.Drop
	}
	return syntax.Respell("$")
}
