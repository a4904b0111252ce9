package rules

import (
	"strings"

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
	reading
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
	return l.source[l.tokens[index].start:l.tokens[index].end]
}

func (l *cLexer) lex() error {
	if at := strings.Index(l.source, "??/"); at >= 0 {
		return l.problem("trigraph", at)
	}
	l.directive = -1
	for startsLine, isSpaced := true, false; l.at < len(l.source); {
		switch c := l.source[l.at]; {
		case c == '\n':
			l.endDirective()
			startsLine = true
			fallthrough
		case c == ' ' || c == '\t':
			l.at++
			isSpaced = true
		case c == '\f':
			l.addComment(l.at + 1)
			isSpaced = true
		case c == '\\' && l.sees(cSplice):
			if before, after := l.byteAt(l.at-1), l.byteAt(l.afterSplices(l.at)); !isSpaced && cMayJoin(before, after) {
				return l.problem("line continuation inside a token", l.at)
			}
			l.at = l.afterSplices(l.at)
		case c == '/' && (l.sees("//") || l.sees("/*")):
			end := l.commentEnd()
			if end < 0 {
				return l.problem("comment whose end is in doubt", l.at)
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
	for strings.HasPrefix(l.source[at:], cSplice) {
		at += len(cSplice)
	}
	return at
}

func (l *cLexer) addComment(end int) {
	l.comments = append(l.comments, [2]int32{int32(l.at), int32(end)})
	l.at = end
}

func (l *cLexer) endDirective() {
	if l.directive >= 0 {
		l.tokens[l.directive].partner = int32(len(l.tokens) - 1)
		l.directive, l.angles = -1, 0
	}
}

// commentEnd is -1 where compilers disagree, as on a space after a backslash.
func (l *cLexer) commentEnd() int {
	end := l.slashCommentEnd()
	if end < 0 {
		return -1
	}
	if l.sees("/*") {
		for rest, found := l.source[l.at+2:end], true; found; {
			_, rest, found = strings.Cut(rest, `*\`)
			if strings.HasPrefix(strings.TrimLeft(rest, " \t"), "\n") && strings.HasPrefix(strings.TrimLeft(rest, "\\ \t\n"), "/") {
				return -1
			}
		}
		return end
	}
	for end < len(l.source) && l.source[end-1] == '\\' {
		end = l.lineEnd(end + 1)
	}
	if end < len(l.source) && strings.HasSuffix(strings.TrimRight(l.source[l.at:end], " \t\f\v"), `\`) {
		return -1
	}
	return end
}

func (l *cLexer) addToken(startsLine, isSpaced bool) error {
	kind, end := l.scan()
	text := l.source[l.at:max(end, l.at)]
	switch previous := l.text(len(l.tokens) - 1); {
	case end < 0, text == `\`, text == "?" && previous == "?" && !isSpaced:
		return l.problem(syntaxErrorText, l.at)
	case text == "%" && previous == "{" && l.directive < 0:
		return l.problem(templatedText, l.at)
	case (previous == "__asm" || previous == "_asm") && (text == "{" || kind == cName && !holdsAny(text, "volatile", "goto", "inline")),
		previous == "." && lists("macro endm globl section", text) && l.byteAt(l.skip(end, " \t")) != '=' && l.startsItsLine(len(l.tokens)-1):
		return l.problem("assembly language", l.at)
	}
	token := cToken{start: int32(l.at), end: int32(end), kind: kind, isSpaced: isSpaced}
	if startsLine && (text == "#" || text == "%:" || l.startsModuleLine(text, end)) {
		token.startsDirective, l.directive = true, len(l.tokens)
	}
	l.tokens, l.at = append(l.tokens, token), end
	return nil
}

func (l *cLexer) startsItsLine(index int) bool {
	return strings.HasSuffix(strings.TrimRight(l.source[:l.tokens[index].start], " \t"), "\n")
}

// The module lines of C++20 end with the line, as directives do.
func (l *cLexer) startsModuleLine(word string, end int) bool {
	next := l.skip(end, " \t")
	if word == "export" {
		word, next = l.source[next:l.wordEnd(next)], l.skip(l.wordEnd(next), " \t")
	}
	return (word == "import" || word == "module") && !l.isC && (syntax.IsWordByte(l.byteAt(next)) || strings.IndexByte(`<";:`, l.byteAt(next)) >= 0)
}

func (l *cLexer) scan() (kind uint8, end int) {
	switch c := l.source[l.at]; {
	case c == '"' || c == '\'':
		return cString, l.literalEnd(l.at)
	case '0' <= c && c <= '9', c == '.' && '0' <= l.byteAt(l.at+1) && l.byteAt(l.at+1) <= '9':
		return cNumber, l.numberEnd()
	case c == '<' && l.expectsHeader():
		if length := strings.IndexAny(l.source[l.at:], ">\n"); length > 0 && l.source[l.at+length] == '>' {
			return cString, l.at + length + 1
		}
	}
	end = l.nameEnd(l.at)
	switch word, next := l.source[l.at:end], l.byteAt(end); {
	case word == "":
		return cPunctuation, l.at + len(l.punctuator())
	case next == '"' && lists("R LR uR UR u8R", word):
		return cString, l.rawStringEnd(end)
	case (next == '"' || next == '\'') && lists("L u U u8", word):
		return cString, l.literalEnd(end)
	}
	return cName, end
}

func (l *cLexer) expectsHeader() bool {
	last := len(l.tokens) - 1
	return l.directive >= 0 && (last <= l.directive+1 && lists("include include_next import embed", l.text(last)) || strings.HasPrefix(l.text(last-1), "__has_"))
}

func (l *cLexer) nameEnd(at int) int {
	for at = l.wordEnd(at); l.byteAt(at) == '$' || l.byteAt(at) == '\\' && l.byteAt(at+1)|0x20 == 'u'; {
		at = l.wordEnd(at + 1)
	}
	return at
}

func (l *cLexer) numberEnd() int {
	for end := l.nameEnd(l.at); ; end = l.nameEnd(end + 1) {
		c, isExponent := l.byteAt(end), strings.IndexByte("eEpP", l.byteAt(end-1)) >= 0
		if c != '.' && (c != '+' && c != '-' || !isExponent) && (c != '\'' || !syntax.IsWordByte(l.byteAt(end+1))) {
			return end
		}
	}
}

// literalEnd takes the rest of the line for a quote that is not closed, as in "#error don't".
func (l *cLexer) literalEnd(quote int) int {
	isEscaped := false
	for at := l.afterSplices(quote + 1); at < len(l.source); at = l.afterSplices(at + 1) {
		switch c := l.source[at]; {
		case c == '\n' && strings.HasSuffix(strings.TrimRight(l.source[quote:at], " \t"), `\`):
			return -1
		case c == '\n':
			return at
		case c == l.source[quote] && !isEscaped:
			return l.suffixEnd(at + 1)
		default:
			isEscaped = c == '\\' && !isEscaped
		}
	}
	return len(l.source)
}

func (l *cLexer) rawStringEnd(quote int) int {
	const maxDelimiter = 16
	delimiter, body, opens := strings.Cut(l.source[quote+1:], "(")
	if !opens || len(delimiter) > maxDelimiter {
		return -1
	}
	if _, rest, closes := strings.Cut(body, ")"+delimiter+`"`); closes {
		return l.suffixEnd(len(l.source) - len(rest))
	}
	return -1
}

func (l *cLexer) suffixEnd(end int) int {
	if l.isC {
		return end
	}
	return l.wordEnd(end)
}

// punctuator takes the longest match, but one ">" at a time where they close template arguments.
func (l *cLexer) punctuator() string {
	text := l.source[l.at : l.at+1]
	if strings.Contains("()[],", text) {
		return text
	}
	closesTwo := l.sees(">>") && l.angles >= 2 && !l.isC && strings.IndexByte("0123456789", l.byteAt(l.skip(l.at+2, " \t\n"))) < 0
	opensScope := l.sees("<::") && !l.sees("<:::") && !l.sees("<::>") && !l.isC
	for length := min(4, len(l.source)-l.at); length > 1 && !closesTwo && !opensScope; length-- {
		if long := l.source[l.at : l.at+length]; cIsOperator(long) {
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
		if text != "&&" || strings.IndexByte(">,).", l.byteAt(l.skip(l.at+2, " \t\n"))) < 0 {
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
			if top := len(open) - 1; top >= 0 && lists("() [] {}", l.text(open[top])+text) {
				l.tokens[open[top]].partner, open = int32(i), open[:top]
			}
		}
	}
}
