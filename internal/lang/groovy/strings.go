package groovy

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/lazy"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A stringForm describes one sort of string.
type stringForm struct {
	open, close string
	sort        tokenSort // of its text
	// escapes are the pairs of bytes that neither end it nor interpolate. Without any, a backslash takes the next byte.
	escapes      []string
	interpolates bool
	spansLines   bool
}

func (l *lexer) quoted() {
	quote := l.Source[l.At : l.At+1]
	if isTriple := l.Sees(`"""`) || l.Sees("'''"); isTriple {
		quote = l.Source[l.At : l.At+len(`"""`)]
	}
	l.string(stringForm{open: quote, close: quote, sort: stringText, interpolates: quote[0] == '"', spansLines: len(quote) > 1})
	// Versions differ on where """a"""" ends.
	if l.ByteAt(l.At) == quote[0] {
		l.fail(syntax.CouldNotParse)
	}
}

func (l *lexer) slashy() {
	l.string(stringForm{open: "/", close: "/", sort: exactText, escapes: []string{`\/`}, interpolates: true, spansLines: true})
}

func (l *lexer) dollarSlashy() {
	l.string(stringForm{open: "$/", close: "/$", sort: exactText, escapes: []string{"$$", "$/"}, interpolates: true, spansLines: true})
}

// string adds a token for each line and interpolation, so that a change flags no more. Most strings need just one.
func (l *lexer) string(form stringForm) {
	first := l.add(stringStart, l.At+len(form.open))
	isPlain := form.sort == stringText
	for l.err == nil && !l.Sees(form.close) {
		if end := l.textEnd(&form); end > l.At {
			isPlain = isPlain && l.Source[end-1] != '\n'
			l.add(form.sort, end)
		} else if l.err == nil {
			isPlain = false
			l.interpolation()
		}
	}
	if l.err != nil {
		return
	}
	last := l.add(stringEnd, l.At+len(form.close))
	l.tokens[first].last = int32(last)
	if isPlain {
		end := l.At
		l.tokens, l.At = l.tokens[:first], int(l.tokens[first].start)
		l.add(plainString, end)
	}
}

// textEnd stops after a line break, and before an interpolation or the string's end.
func (l *lexer) textEnd(form *stringForm) int {
	for at := l.At; at < len(l.Source); at++ {
		switch c, rest := l.Source[at], l.Source[at:]; {
		case c == '\n':
			if isContinued := at > l.At && l.isEscaped(at); !form.spansLines && !isContinued {
				l.fail(syntax.CouldNotParse)
			}
			return at + 1
		case c == form.close[0] && strings.HasPrefix(rest, form.close):
			return at
		case c != '\\' && c != '$':
		case form.escapesAt(rest):
			at++
		case c == '$' && form.interpolates && (form.sort == stringText || strings.HasPrefix(rest, "${")):
			return at
		}
	}
	l.fail(syntax.CouldNotParse)
	return len(l.Source)
}

// isEscaped reports whether an odd number of backslashes lies before an offset.
func (l *lexer) isEscaped(offset int) bool {
	before := l.Source[l.At:offset]
	return (len(before)-len(strings.TrimRight(before, `\`)))%2 == 1
}

func (form *stringForm) escapesAt(rest string) bool {
	for _, escape := range form.escapes {
		if strings.HasPrefix(rest, escape) {
			return true
		}
	}
	return form.escapes == nil && rest[0] == '\\' && !strings.HasPrefix(rest, continuation)
}

// interpolation reads "${a}" or "$a.b".
func (l *lexer) interpolation() {
	first := l.add(dollar, l.At+1)
	startsName := func(offset int) bool { return syntax.IsWordByte(l.ByteAt(offset)) && !kit.IsDigit(l.ByteAt(offset)) }
	switch {
	case l.Sees("{"):
		l.bracketed(len("{"), '}')
	case startsName(l.At):
		l.add(name, l.WordEnd(l.At))
		for l.Sees(".") && startsName(l.At+1) {
			l.add(operator, l.At+1)
			l.add(name, l.WordEnd(l.At))
		}
	default:
		l.fail(syntax.CouldNotParse)
	}
	l.tokens[first].last = int32(len(l.tokens) - 1)
}

// insideOf is the text of a plain string.
func insideOf(written string) string {
	quoteLength := 1
	if strings.HasPrefix(written, `"""`) || strings.HasPrefix(written, "'''") {
		quoteLength = len(`"""`)
	}
	return written[quoteLength : len(written)-quoteLength]
}

// unescape rewrites the text of a string so that it reads the same between any quotes.
func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	parts := strings.Split(text, `\\`)
	for i, part := range parts {
		parts[i] = strings.ReplaceAll(kit.UnescapeQuotes(part), `\$`, "$")
	}
	return strings.Join(parts, `\\`)
}

// findUnsafeEscape finds an escape for a quote, a slash, a backslash or a dollar sign. Groovy 2 replaces it before it looks for strings.
func findUnsafeEscape(_, source string) (offset int, reason string) {
	if !strings.Contains(source, `\u`) {
		return 0, ""
	}
	if found := unsafeEscape().FindStringIndex(source); found != nil {
		return found[0], "Unicode escape that the compiler reads first"
	}
	return 0, ""
}

var unsafeEscape = lazy.Pattern(`\\u+00(2[247fF]|5[cC])`)
