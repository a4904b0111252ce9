package dart

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/fallback"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/model"
)

// A token is what the lexer found, with the notes that the reader adds. Comments are no tokens.
type token struct {
	start, end int32
	// partner is the index of the token that closes an opening bracket.
	partner int32
	// outermost is the first of the nodes that start here, as an index into [reader.nodes], or 0.
	outermost int32
	// closes counts the nodes that end here.
	closes int32
	kind   kind
	// question remembers what a "?" was found to be.
	question questionRole
}

// A lexer splits a whole source, so that the reader can look past any pair of brackets in one step.
type lexer struct {
	kit.Reading
	tokens []token
	depth  int
	err    error
}

func (l *lexer) fail(what string) {
	if l.err == nil {
		l.err = l.refusal(what, l.At)
	}
	l.At = len(l.Source)
}

func (l *lexer) refusal(what string, offset int) error {
	err := l.Problem(what, offset)
	if what == kit.TooDeepText {
		return fallback.New(model.FallbackTooDeep, err.Error())
	}
	return err
}

func (l *lexer) add(k kind, end int) {
	l.tokens = append(l.tokens, token{start: int32(l.At), end: int32(end), kind: k})
	l.At = end
}

// commentEnd is the end of the comment that starts here. It is 0 if there is none, and -1 if it is not closed.
func commentEnd(r *kit.Reading) int {
	switch {
	case r.Sees("//"), r.At == 0 && r.Sees("#!"):
		return r.LineEnd(r.At)
	case r.Sees("/*"):
		return kit.NestedCommentEnd(r.Source, r.At)
	}
	return 0
}

// endOfSource closes the tokens of the file, as a bracket closes those that it holds.
const endOfSource = 0

// scanUntil adds tokens up to and including a closing bracket.
func (l *lexer) scanUntil(closer byte) {
	for l.SkipSpace(); l.At < len(l.Source); l.SkipSpace() {
		switch c := l.Source[l.At]; {
		case kit.IsQuote(c), c == 'r' && kit.IsQuote(l.ByteAt(l.At+1)):
			l.scanString()
		case startsName(c), c == '$':
			l.scanWord(true)
		case kit.IsDigit(c), c == '.' && kit.IsDigit(l.ByteAt(l.At+1)):
			l.scanNumber()
		case c == '(':
			l.scanBrackets("(", ')')
		case c == '[':
			l.scanBrackets("[", ']')
		case c == '{':
			l.scanBrackets("{", '}')
		case c == closer && closer != endOfSource:
			l.add(kindPunctuation, l.At+1)
			return
		default:
			l.scanOperatorOrComment()
		}
	}
	if closer != endOfSource {
		l.fail(syntax.CouldNotParse)
	}
}

func (l *lexer) scanBrackets(opener string, closer byte) {
	if l.depth++; l.depth > kit.MaxReadingDepth {
		l.fail(kit.TooDeepText)
		return
	}
	first := len(l.tokens)
	l.add(kindPunctuation, l.At+len(opener))
	l.scanUntil(closer)
	l.tokens[first].partner = int32(len(l.tokens) - 1)
	l.depth--
}

func startsName(c byte) bool { return ('a' <= c|0x20 && c|0x20 <= 'z') || c == '_' }

// scanWord stops at a dollar sign only in a string, where "$a$b" has two names.
func (l *lexer) scanWord(allowsDollar bool) {
	end := l.At + 1
	for ; end < len(l.Source); end++ {
		c := l.Source[end]
		if isPart := startsName(c) || kit.IsDigit(c) || (c == '$' && allowsDollar); !isPart {
			break
		}
	}
	l.add(wordKind(l.Source[l.At:end]), end)
}

// wordKind knows the reserved words. Others, such as "get", are keywords only where the reader finds them to be.
func wordKind(word string) kind {
	switch word {
	case "assert", "break", "case", "catch", "class", "const", "continue", "default", "do", "else", "enum", "extends", "false",
		"final", "finally", "for", "if", "in", "is", "new", "null", "rethrow", "return", "super", "switch", "this", "throw",
		"true", "try", "var", "void", "while", "with":
		return kindKeyword
	}
	return kindIdentifier
}

const (
	decimalDigits = "0123456789"
	hexDigits     = "0123456789abcdefABCDEF"
)

func (l *lexer) scanNumber() {
	end := l.digitsEnd(l.At, decimalDigits)
	if hasBase := l.Sees("0x") || l.Sees("0X"); hasBase && kit.IsOneOf(l.ByteAt(l.At+len("0x")), hexDigits) {
		end = l.digitsEnd(l.At+len("0x"), hexDigits)
	} else {
		if l.ByteAt(end) == '.' && kit.IsDigit(l.ByteAt(end+1)) { // 1.5, but not 1.isEven
			end = l.digitsEnd(end+1, decimalDigits)
		}
		exponent := end + len("e")
		if kit.IsOneOf(l.ByteAt(exponent), "+-") {
			exponent++
		}
		if kit.IsOneOf(l.ByteAt(end), "eE") && kit.IsDigit(l.ByteAt(exponent)) {
			end = l.digitsEnd(exponent, decimalDigits)
		}
	}
	l.add(kindNumber, end)
	if syntax.IsWordByte(l.ByteAt(end)) || l.Sees("._") { // 1_, 1else, 1._5
		l.fail(syntax.CouldNotParse)
	}
}

// digitsEnd takes in underscores only between two digits.
func (l *lexer) digitsEnd(offset int, digits string) int {
	for {
		offset = l.Skip(offset, digits)
		next := l.Skip(offset, "_")
		if !kit.IsOneOf(l.ByteAt(next), digits) {
			return offset
		}
		offset = next
	}
}

func (l *lexer) scanOperatorOrComment() {
	switch end := commentEnd(&l.Reading); {
	case end > 0:
		l.At = end
	case end < 0, !kit.IsOneOf(l.Source[l.At], ",;:.=<>?!+-*/%~&|^@#"):
		l.fail(syntax.CouldNotParse)
	case l.Sees(">="):
		// Either may stand alone, as in "typedef A<B>= C". The reader joins the parts of ">=" and ">>".
		l.add(kindPunctuation, l.At+1)
		l.add(kindPunctuation, l.At+1)
	default:
		l.add(kindPunctuation, l.At+operatorLength(l.Source[l.At:]))
	}
}

func operatorLength(rest string) int {
	const longest = len("...?")
	length := 1
	for length < min(len(rest), longest) && strings.IndexByte(".=<>?+-/&|", rest[length]) >= 0 {
		length++
	}
	for ; length > 1; length-- {
		switch rest[:length] {
		case "...?", "...", "?..", "??=", "<<=", "~/=", "..", "?.", "??", "=>", "==", "!=", "<=", "<<", "&&", "||", "++", "--", "~/",
			"+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=":
			return length
		}
	}
	return length
}

// scanString adds one token or, for a string with holes, its quotes, its texts and the tokens of the holes.
func (l *lexer) scanString() {
	start, isRaw := l.At, l.Sees("r")
	if isRaw {
		l.At++
	}
	quote := l.Source[l.At : l.At+1]
	isMultiline := l.Sees(`'''`) || l.Sees(`"""`)
	if isMultiline {
		quote = l.Source[l.At : l.At+len(`'''`)]
	}
	at, hasHoles := l.At+len(quote), false
	for at < len(l.Source) && (isMultiline || l.Source[at] != '\n') {
		switch c := l.Source[at]; {
		case c == quote[0] && strings.HasPrefix(l.Source[at:], quote):
			if hasHoles {
				l.addText(at)
				l.add(kindQuote, at+len(quote))
			} else {
				l.At = start
				l.add(kindString, at+len(quote))
			}
			return
		case c == '\\' && !isRaw:
			at = l.escapeEnd(at, isMultiline)
		case c == '$' && !isRaw:
			if !hasHoles {
				l.add(kindQuote, l.At+len(quote))
			}
			l.addText(at)
			l.scanHole()
			at, hasHoles = l.At, true
		default:
			at++
		}
	}
	l.fail(syntax.CouldNotParse)
}

func (l *lexer) addText(end int) {
	if l.At < end {
		l.add(kindText, end)
	}
}

// escapeEnd is the end of the source for an escape that is not valid.
func (l *lexer) escapeEnd(backslash int, isMultiline bool) int {
	end, digits := backslash+len(`\n`), 0
	switch l.ByteAt(backslash + 1) {
	case '\n':
		if !isMultiline {
			return len(l.Source)
		}
	case 'x':
		digits = 2
	case 'u':
		digits = 4
		if l.ByteAt(end) == '{' { // \u{1F600}
			if closer := l.Skip(end+1, hexDigits); l.ByteAt(closer) == '}' {
				return closer + 1
			}
		}
	}
	for ; digits > 0; digits, end = digits-1, end+1 {
		if !kit.IsOneOf(l.ByteAt(end), hexDigits) {
			return len(l.Source)
		}
	}
	return end
}

func (l *lexer) scanHole() {
	switch {
	case l.Sees("${"):
		opener := len(l.tokens)
		if l.scanBrackets("${", '}'); l.err == nil {
			l.tokens[opener].kind, l.tokens[len(l.tokens)-1].kind = kindHoleMark, kindHoleMark
		}
	case startsName(l.ByteAt(l.At + 1)):
		l.add(kindHoleMark, l.At+1)
		l.scanWord(false)
	default:
		l.fail(syntax.CouldNotParse)
	}
}
