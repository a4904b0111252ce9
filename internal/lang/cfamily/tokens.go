package cfamily

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// scan finds the kind and the end of the token that starts here. The end may be noEnd.
func (l *lexer) scan() (kind uint8, end int) {
	switch c := l.Source[l.At]; {
	case isQuote(c):
		return kindString, l.literalEnd(l.At)
	case isDigit(c), c == '.' && isDigit(l.ByteAt(l.At+1)):
		return kindNumber, l.numberEnd()
	case c == '@' && l.ByteAt(l.WordEnd(l.At+1)) == '@': // @VERSION@, which configure fills in
		return kindName, l.WordEnd(l.At+1) + 1
	case c == '<' && l.expectsHeader():
		if length := strings.IndexAny(l.Source[l.At:], ">\n"); length > 0 && l.Source[l.At+length] == '>' {
			return kindString, l.At + length + 1
		}
	}
	end = l.nameEnd(l.At)
	word, next := l.Source[l.At:end], l.ByteAt(end)
	switch {
	case word == "":
		text := l.punctuator()
		l.countAngles(text)
		return kindPunctuation, l.At + len(text)
	case next == '"' && kit.Lists("R LR uR UR u8R", word): // R"(a)"
		return kindString, l.rawStringEnd(end)
	case isQuote(next) && kit.Lists("L u U u8", word): // L"a"
		return kindString, l.literalEnd(end)
	}
	return kindName, end
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isQuote(c byte) bool { return c == '"' || c == '\'' }

func (l *lexer) expectsHeader() bool {
	if !l.inDirectiveLine() {
		return false
	}
	last := len(l.tokens) - 1
	if last <= l.directive+1 && kit.Lists("include include_next import embed", l.text(last)) { // #include <a.h>
		return true
	}
	return strings.HasPrefix(l.text(last-1), "__has_") // #if __has_include(<a.h>)
}

func (l *lexer) nameEnd(at int) int {
	for {
		at = l.WordEnd(at)
		c := l.ByteAt(at)
		isEscape := c == '\\' && isOneOf(l.ByteAt(at+1), "uU") // caf\u00e9
		if c != '$' && !isEscape {
			return at
		}
		at++
	}
}

func (l *lexer) numberEnd() int {
	for end := l.nameEnd(l.At); ; end = l.nameEnd(end + 1) {
		c := l.ByteAt(end)
		isPoint := c == '.'                                                  // 1.5
		isSign := (c == '+' || c == '-') && isOneOf(l.ByteAt(end-1), "eEpP") // 1e-5
		isSeparator := c == '\'' && syntax.IsWordByte(l.ByteAt(end+1))       // 1'000
		if !isPoint && !isSign && !isSeparator {
			return end
		}
	}
}

// literalEnd takes the rest of the line for a quote that is not closed, as in "#error don't".
func (l *lexer) literalEnd(quote int) int {
	isEscaped := false
	for at := l.afterSplices(quote + 1); at < len(l.Source); at = l.afterSplices(at + 1) {
		switch c := l.Source[at]; {
		case c == '\n' && strings.HasSuffix(strings.TrimRight(l.Source[quote:at], " \t"), `\`):
			return noEnd // Some compilers splice in spite of the space after the backslash.
		case c == '\n':
			return at
		case c == l.Source[quote] && !isEscaped:
			return l.suffixEnd(at + 1)
		default:
			isEscaped = c == '\\' && !isEscaped
		}
	}
	return len(l.Source)
}

// rawStringEnd reads R"delimiter(body)delimiter".
func (l *lexer) rawStringEnd(quote int) int {
	const maxDelimiter = 16 // by the standard
	delimiter, body, opens := strings.Cut(l.Source[quote+1:], "(")
	if !opens || len(delimiter) > maxDelimiter {
		return noEnd
	}
	if _, rest, closes := strings.Cut(body, ")"+delimiter+`"`); closes {
		return l.suffixEnd(len(l.Source) - len(rest))
	}
	return noEnd
}

// In C++ a word that touches a literal is part of it, as in "a"sv.
func (l *lexer) suffixEnd(end int) int {
	if l.isC {
		return end
	}
	return l.WordEnd(end)
}

// punctuator takes the longest match, except where C++ does not.
func (l *lexer) punctuator() string {
	const longest = len("%:%:")
	single := l.Source[l.At : l.At+1]
	if isOneOf(single[0], "()[],") || l.splitsForTemplate() {
		return single
	}
	for length := min(longest, len(l.Source)-l.At); length > 1; length-- {
		if text := l.Source[l.At : l.At+length]; isLongOperator(text) {
			return text
		}
	}
	return single
}

// splitsForTemplate reports whether the "<" or ">" that comes next is a token by itself.
func (l *lexer) splitsForTemplate() bool {
	switch {
	case l.isC:
		return false
	case l.Sees(">>"): // a<b<c>> d, but not a < b < c >> 1
		return l.angles >= 2 && !isDigit(l.byteAfter(">>"))
	}
	return l.Sees("<::") && !l.Sees("<:::") && !l.Sees("<::>") // a<::b>, although "<:" is a digraph
}

// byteAfter is the first byte that is no space after the text that comes next.
func (l *lexer) byteAfter(text string) byte { return l.ByteAt(l.Skip(l.At+len(text), " \t\n")) }

// countAngles keeps up the guess at how many lists of template arguments are open.
func (l *lexer) countAngles(text string) {
	switch text {
	case "<":
		if len(l.tokens) > 0 && l.tokens[len(l.tokens)-1].kind == kindName {
			l.angles++
		}
	case ">":
		l.angles = max(l.angles-1, 0)
	case ";", "{", "}", "||":
		l.angles = 0
	case "&&":
		isReference := isOneOf(l.byteAfter(text), ">,).") // a<T&&>
		if !isReference {
			l.angles = 0
		}
	}
}

func isLongOperator(text string) bool {
	switch text {
	case "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "*=", "/=", "%=", "+=", "-=", "&=", "^=", "|=", "##", "::", ".*",
		"<:", ":>", "<%", "%>", "%:", "...", "<<=", ">>=", "->*", "<=>", "%:%:":
		return true
	}
	return false
}
