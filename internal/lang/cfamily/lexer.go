package cfamily

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A cToken is a preprocessing token, which is what C, C++ and Objective-C all are made of.
type cToken struct {
	start, end int32
	// partner is the closing bracket of an opening one, or the last token of the directive that this one starts.
	partner  int32
	kind     uint8
	isSpaced bool // from the token before it
	// startsDirective marks a "#" that is the first token of its line.
	startsDirective bool
}

type cLexer struct {
	kit.Reading
	isC       bool // and so not C++, as a header may be
	tokens    []cToken
	comments  [][2]int32 // and form feeds
	directive int        // the first token of the open one, or -1
	angles    int        // how many "<" may have opened template arguments
}

const cSplice = "\\\n"

func (l *cLexer) text(index int) string {
	if index < 0 || index >= len(l.tokens) {
		return ""
	}
	return l.Source[l.tokens[index].start:l.tokens[index].end]
}

func (l *cLexer) lex() error {
	if at := strings.Index(l.Source, "??/"); at >= 0 {
		return l.Problem("trigraph", at)
	}
	l.directive = -1
	for startsLine, isSpaced := true, false; l.At < len(l.Source); {
		switch c := l.Source[l.At]; {
		case c == '\n':
			l.endDirective()
			startsLine = true
			fallthrough
		case c == ' ' || c == '\t':
			l.At++
			isSpaced = true
		case c == '\f':
			l.addComment(l.At + 1)
			isSpaced = true
		case c == '\\' && l.Sees(cSplice):
			if before, after := l.ByteAt(l.At-1), l.ByteAt(l.afterSplices(l.At)); !isSpaced && cMayJoin(before, after) {
				return l.Problem("line continuation inside a token", l.At)
			}
			l.At = l.afterSplices(l.At)
		case c == '/' && (l.Sees("//") || l.Sees("/*")):
			end := l.commentEnd()
			if end < 0 {
				return l.Problem("comment whose end is in doubt", l.At)
			}
			l.addComment(end)
			isSpaced = true
		default:
			if err := l.addToken(startsLine, isSpaced); err != nil {
				return err
			}
			startsLine, isSpaced = false, false
		}
	}
	l.endDirective()
	return nil
}

func cMayJoin(before, after byte) bool {
	const apart = " \t\n\x00()[]{},;"
	return strings.IndexByte(apart, before) < 0 && strings.IndexByte(apart, after) < 0
}

func (l *cLexer) afterSplices(at int) int {
	for strings.HasPrefix(l.Source[at:], cSplice) {
		at += len(cSplice)
	}
	return at
}

func (l *cLexer) addComment(end int) {
	l.comments = append(l.comments, [2]int32{int32(l.At), int32(end)})
	l.At = end
}

func (l *cLexer) endDirective() {
	if l.directive >= 0 {
		l.tokens[l.directive].partner = int32(len(l.tokens) - 1)
		l.directive, l.angles = -1, 0
	}
}

// commentEnd is -1 where compilers disagree, as on a space after a backslash.
func (l *cLexer) commentEnd() int {
	end := l.SlashCommentEnd()
	if end < 0 {
		return -1
	}
	if l.Sees("/*") {
		for rest, found := l.Source[l.At+2:end], true; found; {
			_, rest, found = strings.Cut(rest, `*\`)
			if strings.HasPrefix(strings.TrimLeft(rest, " \t"), "\n") && strings.HasPrefix(strings.TrimLeft(rest, "\\ \t\n"), "/") {
				return -1
			}
		}
		return end
	}
	for end < len(l.Source) && l.Source[end-1] == '\\' {
		end = l.LineEnd(end + 1)
	}
	if end < len(l.Source) && strings.HasSuffix(strings.TrimRight(l.Source[l.At:end], " \t\f\v"), `\`) {
		return -1
	}
	return end
}

func (l *cLexer) addToken(startsLine, isSpaced bool) error {
	kind, end := l.scan()
	text := l.Source[l.At:max(end, l.At)]
	switch previous := l.text(len(l.tokens) - 1); {
	case end < 0, text == `\`, text == "?" && previous == "?" && !isSpaced:
		return l.Problem(kit.SyntaxErrorText, l.At)
	case text == "%" && previous == "{" && l.directive < 0:
		return l.Problem(kit.TemplatedText, l.At)
	case (previous == "__asm" || previous == "_asm") && (text == "{" || kind == cName && !kit.HoldsAny(text, "volatile", "goto", "inline")),
		previous == "." && kit.Lists("macro endm globl section", text) && l.ByteAt(l.Skip(end, " \t")) != '=' && l.startsItsLine(len(l.tokens)-1):
		return l.Problem("assembly language", l.At)
	}
	token := cToken{start: int32(l.At), end: int32(end), kind: kind, isSpaced: isSpaced}
	if startsLine && (text == "#" || text == "%:" || l.startsModuleLine(text, end)) {
		token.startsDirective, l.directive = true, len(l.tokens)
	}
	l.tokens, l.At = append(l.tokens, token), end
	return nil
}

func (l *cLexer) startsItsLine(index int) bool {
	return strings.HasSuffix(strings.TrimRight(l.Source[:l.tokens[index].start], " \t"), "\n")
}

// The module lines of C++20 end with the line, as directives do.
func (l *cLexer) startsModuleLine(word string, end int) bool {
	next := l.Skip(end, " \t")
	if word == "export" {
		word, next = l.Source[next:l.WordEnd(next)], l.Skip(l.WordEnd(next), " \t")
	}
	return (word == "import" || word == "module") && !l.isC && (syntax.IsWordByte(l.ByteAt(next)) || strings.IndexByte(`<";:`, l.ByteAt(next)) >= 0)
}

func (l *cLexer) scan() (kind uint8, end int) {
	switch c := l.Source[l.At]; {
	case c == '"' || c == '\'':
		return cString, l.literalEnd(l.At)
	case '0' <= c && c <= '9', c == '.' && '0' <= l.ByteAt(l.At+1) && l.ByteAt(l.At+1) <= '9':
		return cNumber, l.numberEnd()
	case c == '<' && l.expectsHeader():
		if length := strings.IndexAny(l.Source[l.At:], ">\n"); length > 0 && l.Source[l.At+length] == '>' {
			return cString, l.At + length + 1
		}
	}
	end = l.nameEnd(l.At)
	switch word, next := l.Source[l.At:end], l.ByteAt(end); {
	case word == "":
		return cPunctuation, l.At + len(l.punctuator())
	case next == '"' && kit.Lists("R LR uR UR u8R", word):
		return cString, l.rawStringEnd(end)
	case (next == '"' || next == '\'') && kit.Lists("L u U u8", word):
		return cString, l.literalEnd(end)
	}
	return cName, end
}

func (l *cLexer) expectsHeader() bool {
	last := len(l.tokens) - 1
	return l.directive >= 0 && (last <= l.directive+1 && kit.Lists("include include_next import embed", l.text(last)) || strings.HasPrefix(l.text(last-1), "__has_"))
}

func (l *cLexer) nameEnd(at int) int {
	for at = l.WordEnd(at); l.ByteAt(at) == '$' || l.ByteAt(at) == '\\' && l.ByteAt(at+1)|0x20 == 'u'; {
		at = l.WordEnd(at + 1)
	}
	return at
}

func (l *cLexer) numberEnd() int {
	for end := l.nameEnd(l.At); ; end = l.nameEnd(end + 1) {
		c, isExponent := l.ByteAt(end), strings.IndexByte("eEpP", l.ByteAt(end-1)) >= 0
		if c != '.' && (c != '+' && c != '-' || !isExponent) && (c != '\'' || !syntax.IsWordByte(l.ByteAt(end+1))) {
			return end
		}
	}
}

// literalEnd takes the rest of the line for a quote that is not closed, as in "#error don't".
func (l *cLexer) literalEnd(quote int) int {
	isEscaped := false
	for at := l.afterSplices(quote + 1); at < len(l.Source); at = l.afterSplices(at + 1) {
		switch c := l.Source[at]; {
		case c == '\n' && strings.HasSuffix(strings.TrimRight(l.Source[quote:at], " \t"), `\`):
			return -1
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

func (l *cLexer) rawStringEnd(quote int) int {
	const maxDelimiter = 16
	delimiter, body, opens := strings.Cut(l.Source[quote+1:], "(")
	if !opens || len(delimiter) > maxDelimiter {
		return -1
	}
	if _, rest, closes := strings.Cut(body, ")"+delimiter+`"`); closes {
		return l.suffixEnd(len(l.Source) - len(rest))
	}
	return -1
}

func (l *cLexer) suffixEnd(end int) int {
	if l.isC {
		return end
	}
	return l.WordEnd(end)
}

// punctuator takes the longest match, but one ">" at a time where they close template arguments.
func (l *cLexer) punctuator() string {
	text := l.Source[l.At : l.At+1]
	if strings.Contains("()[],", text) {
		return text
	}
	closesTwo := l.Sees(">>") && l.angles >= 2 && !l.isC && strings.IndexByte("0123456789", l.ByteAt(l.Skip(l.At+2, " \t\n"))) < 0
	opensScope := l.Sees("<::") && !l.Sees("<:::") && !l.Sees("<::>") && !l.isC
	for length := min(4, len(l.Source)-l.At); length > 1 && !closesTwo && !opensScope; length-- {
		if long := l.Source[l.At : l.At+length]; cIsOperator(long) {
			text = long
			break
		}
	}
	switch text {
	case "<":
		if len(l.tokens) > 0 && l.tokens[len(l.tokens)-1].kind == cName {
			l.angles++
		}
	case ">":
		l.angles = max(l.angles-1, 0)
	case ";", "{", "}", "||", "&&":
		if text != "&&" || strings.IndexByte(">,).", l.ByteAt(l.Skip(l.At+2, " \t\n"))) < 0 {
			l.angles = 0
		}
	}
	return text
}

func cIsOperator(text string) bool {
	switch text {
	case "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "*=", "/=", "%=", "+=", "-=", "&=", "^=", "|=", "##", "::", ".*",
		"<:", ":>", "<%", "%>", "%:", "...", "<<=", ">>=", "->*", "<=>", "%:%:":
		return true
	}
	return false
}

// pairBrackets finds partners among the tokens from first to last. Those of a
// directive pair among themselves, and "#else" forgets what its "#if" left open.
func (l *cLexer) pairBrackets(first, last int) {
	var open, heights []int
	for i := first; i <= last; i++ {
		if l.tokens[i].startsDirective {
			switch name := l.text(i + 1); {
			case strings.HasPrefix(name, "if"):
				heights = append(heights, len(open))
			case len(heights) > 0 && strings.HasPrefix(name, "el"):
				open = open[:min(len(open), heights[len(heights)-1])]
			case len(heights) > 0 && name == "endif":
				heights = heights[:len(heights)-1]
			}
			l.pairBrackets(i+1, int(l.tokens[i].partner))
			i = int(l.tokens[i].partner)
			continue
		}
		switch text := l.text(i); text {
		case "(", "[", "{":
			open = append(open, i)
		case ")", "]", "}":
			for text == "}" && len(open) > 0 && l.text(open[len(open)-1]) != "{" {
				open = open[:len(open)-1]
			}
			if top := len(open) - 1; top >= 0 && kit.Lists("() [] {}", l.text(open[top])+text) {
				l.tokens[open[top]].partner, open = int32(i), open[:top]
			}
		}
	}
}
