package groovy

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A token is anything but white space and comments. The first and the last of a file are empty.
type token struct {
	start, end int32
	// last is the index of the token that closes this bracket or string, or else its own.
	last int32
	sort tokenSort
	// afterBreak says that a line break lies before it, outside any comment.
	afterBreak bool
}

type tokenSort uint8

const (
	edge tokenSort = iota // of the file
	name
	keyword
	valueWord // a keyword that is an operand or a type: null, int
	number
	operator
	opener
	closer
	plainString // one line, without interpolation
	stringStart
	stringText
	exactText // of a slashy string
	dollar
	stringEnd
)

// A lexer lists all tokens first, since the reader must look past brackets.
type lexer struct {
	kit.Reading
	tokens []token
	depth  int
	err    error
}

func (l *lexer) fail(what string) {
	if l.err == nil {
		l.err = l.Problem(what, l.At)
	}
}

func (l *lexer) text(index int) string { return l.Source[l.tokens[index].start:l.tokens[index].end] }

// add takes the text up to end as a token, and returns its index.
func (l *lexer) add(sort tokenSort, end int) int {
	l.tokens = append(l.tokens, token{start: int32(l.At), end: int32(end), last: int32(len(l.tokens)), sort: sort})
	l.At = end
	return len(l.tokens) - 1
}

func (l *lexer) lexFile() {
	const usualTokenBytes = 6
	l.tokens = make([]token, 0, len(l.Source)/usualTokenBytes+2)
	l.add(edge, 0)
	l.code(0)
	l.add(edge, l.At)
}

// code reads up to a closing bracket, or to the end of the file if that is 0.
func (l *lexer) code(closing byte) {
	for l.err == nil {
		gapStart := l.At
		afterBreak, index := l.skipGap(), len(l.tokens)
		c := l.ByteAt(l.At)
		holdsStatements := closing == 0 || closing == '}'
		switch {
		case c == closing:
			return
		case holdsStatements && !afterBreak && l.endsOperand(index-1) && breaksInComment(l.Source[gapStart:l.At]):
			l.fail("a comment of several lines inside a statement")
		case c == '/':
			l.slash(afterBreak && holdsStatements)
		case kit.IsQuote(c):
			l.quoted()
		case l.Sees("$/"):
			l.dollarSlashy()
		case kit.IsDigit(c):
			l.add(number, l.numberEnd())
		case isNameByte(c):
			l.word()
		case c == '(':
			l.bracketed(len("("), ')')
		case c == '{':
			l.bracketed(len("{"), '}')
		case c == '[':
			l.bracketed(len("["), ']')
		case l.Sees("?["):
			l.bracketed(len("?["), ']')
		default:
			l.operator()
		}
		if l.err == nil {
			l.tokens[index].afterBreak = afterBreak
		}
	}
}

func (l *lexer) bracketed(openerLength int, closing byte) {
	if l.depth++; l.depth > kit.MaxReadingDepth {
		l.fail(kit.TooDeepText)
	}
	first := l.add(opener, l.At+openerLength)
	if l.code(closing); l.err == nil {
		last := l.add(closer, l.At+1)
		l.tokens[first].last = int32(last)
	}
	l.depth--
}

// skipGap moves past white space and comments.
func (l *lexer) skipGap() (hasBreak bool) {
	for {
		switch c := l.ByteAt(l.At); {
		case c == ' ', c == '\t':
			l.At++
		case c == '\n':
			l.At, hasBreak = l.At+1, true
		case c == '\\' && l.ByteAt(l.At+1) == '\n':
			l.At += len(continuation)
		case c != '/' && c != '#':
			return hasBreak
		default:
			end := l.commentEnd()
			if end < 0 {
				return hasBreak
			}
			// Groovy 2 reads "\u000a" as a line break, and refuses "C:\users".
			if strings.Contains(l.Source[l.At:end], `\u`) {
				l.fail("a Unicode escape in a comment")
			}
			l.At = end
		}
	}
}

const continuation = "\\\n"

// breaksInComment finds the gap of "a/*⏎*/b", which looks like the end of a statement and is none.
func breaksInComment(gap string) bool {
	return strings.Count(gap, "\n") > strings.Count(gap, continuation)
}

func (l *lexer) commentEnd() int {
	if l.At == 0 && l.Sees("#!") {
		return l.LineEnd(0)
	}
	return l.SlashCommentEnd()
}

// slash divides after an operand, and starts a string anywhere else.
func (l *lexer) slash(startsStatement bool) {
	previous := len(l.tokens) - 1
	sort, text := l.tokens[previous].sort, l.text(previous)
	isPrimitiveType := sort == valueWord && !kit.Lists("this true false null", text)
	isKeywordAsName := sort == name && sortOfWord(text) != name // a.default / 2
	switch {
	case l.Sees("/*"): // not closed
		l.fail(syntax.CouldNotParse)
	case startsStatement || !l.endsOperand(previous):
		l.slashy()
	case isPrimitiveType, isKeywordAsName: // Versions differ.
		l.fail(syntax.CouldNotParse)
	default:
		l.operator()
	}
}

// endsOperand reports whether an expression can end with a token.
func (l *lexer) endsOperand(index int) bool {
	switch l.tokens[index].sort {
	case name, valueWord, number, closer, plainString, stringEnd:
		return true
	case operator:
		return l.text(index) == "++" || l.text(index) == "--"
	default:
		return false
	}
}

func isNameByte(c byte) bool { return syntax.IsWordByte(c) || c == '$' }

func (l *lexer) word() {
	end := l.At
	for isNameByte(l.ByteAt(end)) {
		end++
	}
	sort := sortOfWord(l.Source[l.At:end])
	if sort != name {
		isKey := sort == keyword && l.ByteAt(l.Skip(end, " \t")) == ':' // class: 'a'
		if isKey || selectsMember(l.text(len(l.tokens)-1)) {
			sort = name
		}
	}
	l.add(sort, end)
}

func selectsMember(operator string) bool {
	switch operator {
	case ".", "?.", "*.", "??.", ".&", ".@", "::":
		return true
	}
	return false
}

func sortOfWord(word string) tokenSort {
	switch word {
	case "abstract", "as", "assert", "break", "case", "catch", "class", "const", "continue", "def", "default", "do", "else", "enum",
		"extends", "final", "finally", "for", "goto", "if", "implements", "import", "in", "instanceof", "interface", "native", "new",
		"package", "private", "protected", "public", "return", "static", "strictfp", "switch", "synchronized", "threadsafe", "throw",
		"throws", "transient", "try", "volatile", "while":
		return keyword
	case "this", "super", "true", "false", "null", "void", "boolean", "byte", "char", "short", "int", "long", "float", "double":
		return valueWord
	}
	return name
}

// numberEnd leaves the dots of "1..2" and "1.abs()".
func (l *lexer) numberEnd() int {
	isHex := l.Sees("0x") || l.Sees("0X")
	for end := l.WordEnd(l.At); ; end = l.WordEnd(end + 1) {
		c := l.ByteAt(end)
		isSign := (c == '+' || c == '-') && !isHex && kit.IsOneOf(l.Source[end-1], "eE") // 1e-5
		if (c != '.' && !isSign) || !kit.IsDigit(l.ByteAt(end+1)) {
			return end
		}
	}
}

// longOperators has the longest first.
var longOperators = [...]string{
	">>>=", "<..<", "<=>", "==~", "===", "!==", "==>", "**=", "<<=", ">>=", ">>>", "..<", "<..", "...", "??.",
	"==", "!=", "<=", ">=", "&&", "||", "++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "?=", "=~", "**", "<<", ">>",
	"..", "?.", "*.", ".&", ".@", "?:", "::", "->",
}

func (l *lexer) operator() {
	const marks = ".=<>&|+-*/%^?:!~@,;"
	if !kit.IsOneOf(l.ByteAt(l.At), marks) {
		l.fail(syntax.CouldNotParse)
		return
	}
	length := 1
	switch next := l.ByteAt(l.At + 1); {
	case l.Sees("!in") && kit.Lists("in instanceof", l.Source[l.At+1:l.WordEnd(l.At+1)]):
		length = l.WordEnd(l.At+1) - l.At
	case l.Sees(".") && kit.IsDigit(next): // .5
		length = l.WordEnd(l.At+1) - l.At
	case kit.IsOneOf(next, marks):
		for _, long := range longOperators {
			if l.Sees(long) {
				length = len(long)
				break
			}
		}
	}
	l.add(operator, l.At+length)
}
