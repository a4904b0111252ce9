package lua

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A lexeme has the kind kindChunk at the end of the source.
type lexeme struct{ kind, start, end int }

// scan reads the token or comment at an offset. It ends at -1 if it is malformed.
func (r *reader) scan(offset int) lexeme {
	start := r.Skip(offset, " \t\n\r")
	rest, c := r.Source[start:], r.ByteAt(start)
	switch {
	case rest == "":
		return lexeme{kindChunk, start, start}
	case strings.HasPrefix(rest, "--") && r.longBracket(start+2) != "":
		return lexeme{kindComment, start, r.longEnd(start + 2)}
	case strings.HasPrefix(rest, "--"), start == 0 && c == '#':
		return lexeme{kindComment, start, r.LineEnd(start)}
	case r.longBracket(start) != "":
		return lexeme{kindString, start, r.longEnd(start)}
	case c == '"' || c == '\'':
		return lexeme{kindString, start, r.stringEnd(start)}
	case isDigit(c) || c == '.' && isDigit(r.ByteAt(start+1)):
		return lexeme{kindNumber, start, r.numberEnd(start)}
	case syntax.IsWordByte(c):
		end := r.WordEnd(start)
		return lexeme{wordKind(r.Source[start:end]), start, end}
	}
	for _, long := range [...]string{"...", "..", "==", "~=", "<=", ">=", "<<", ">>", "//", "::"} {
		if strings.HasPrefix(rest, long) {
			return lexeme{kindPunctuation, start, start + len(long)}
		}
	}
	return lexeme{kindPunctuation, start, start + 1}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// "goto" is a name in Lua 5.1.
func wordKind(word string) int {
	switch word {
	case "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "if", "in", "local", "nil", "not", "or",
		"repeat", "return", "then", "true", "until", "while":
		return kindKeyword
	}
	return kindName
}

// longBracket returns what closes the long bracket at an offset, if one is there.
func (r *reader) longBracket(offset int) string {
	if r.ByteAt(offset) != '[' {
		return ""
	}
	if end := r.Skip(offset+1, "="); r.ByteAt(end) == '[' {
		return "]" + r.Source[offset+1:end] + "]"
	}
	return ""
}

func (r *reader) longEnd(offset int) int {
	closer := r.longBracket(offset)
	if length := strings.Index(r.Source[offset:], closer); length >= 0 {
		return offset + length + len(closer)
	}
	return -1
}

func (r *reader) stringEnd(start int) int {
	for i := start + 1; i < len(r.Source) && r.Source[i] != '\n'; i++ {
		switch {
		case r.Source[i] == r.Source[start]:
			return i + 1
		case strings.HasPrefix(r.Source[i:], `\z`):
			i = r.Skip(i+2, " \t\n") - 1
		case r.Source[i] == '\\':
			i++
		}
	}
	return -1
}

// Like Lua's lexer, numberEnd takes all that could belong to a numeral, so "1..2" is one token.
func (r *reader) numberEnd(start int) int {
	exponent := byte('e')
	if r.ByteAt(start+1)|0x20 == 'x' {
		exponent = 'p'
	}
	for end := start + 1; ; end++ {
		c := r.ByteAt(end)
		isSign := (c == '+' || c == '-') && r.ByteAt(end-1)|0x20 == exponent
		if !syntax.IsWordByte(c) && c != '.' && !isSign {
			return end
		}
	}
}

// precedence is 0 for all but binary operators.
func precedence(operator string) int {
	switch operator {
	case "or":
		return 1
	case "and":
		return 2
	case "<", ">", "<=", ">=", "~=", "==":
		return 3
	case "|":
		return 4
	case "~":
		return 5
	case "&":
		return 6
	case "<<", ">>":
		return 7
	case "..":
		return 8
	case "+", "-":
		return 9
	case "*", "/", "//", "%":
		return 10
	case "^":
		return 12
	}
	return 0
}
