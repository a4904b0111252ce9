package lua

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A lexeme is a token or comment. At the end of the source its kind is kindChunk.
type lexeme struct{ kind, start, end int }

// malformed is the end of a string or comment that is not closed.
const malformed = -1

// scan reads the token or comment at an offset.
func (r *reader) scan(offset int) lexeme {
	start := r.Skip(offset, " \t\n\r")
	rest, first := r.Source[start:], r.ByteAt(start)
	switch {
	case rest == "":
		return lexeme{kindChunk, start, start}
	case strings.HasPrefix(rest, "--") && r.longBracket(start+len("--")) != "": // --[[a]]
		return lexeme{kindComment, start, r.longEnd(start + len("--"))}
	case strings.HasPrefix(rest, "--"), start == 0 && first == '#': // -- a, #!/usr/bin/lua
		return lexeme{kindComment, start, r.LineEnd(start)}
	case r.longBracket(start) != "": // [==[a]==]
		return lexeme{kindString, start, r.longEnd(start)}
	case first == '"' || first == '\'':
		return lexeme{kindString, start, r.stringEnd(start)}
	case isDigit(first), first == '.' && isDigit(r.ByteAt(start+1)): // 1, .5
		return lexeme{kindNumber, start, r.numberEnd(start)}
	case syntax.IsWordByte(first):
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

// wordKind leaves "goto" a name, as it is in Lua 5.1.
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
	return malformed
}

func (r *reader) stringEnd(start int) int {
	for i := start + 1; i < len(r.Source) && r.Source[i] != '\n'; i++ {
		switch {
		case r.Source[i] == r.Source[start]:
			return i + 1
		case strings.HasPrefix(r.Source[i:], `\z`): // It skips white space, line breaks included.
			i = r.Skip(i+len(`\z`), " \t\n") - 1
		case r.Source[i] == '\\':
			i++
		}
	}
	return malformed
}

// numberEnd takes all that could belong to a numeral, as Lua's lexer does, so "1..2" is one token.
func (r *reader) numberEnd(start int) int {
	exponents := "eE"
	if base := r.ByteAt(start + 1); base == 'x' || base == 'X' {
		exponents = "pP"
	}
	for end := start + 1; ; end++ {
		c := r.ByteAt(end)
		isSign := (c == '+' || c == '-') && strings.IndexByte(exponents, r.Source[end-1]) >= 0 // 1e-5, 0x1p-5
		if !syntax.IsWordByte(c) && c != '.' && !isSign {
			return end
		}
	}
}
