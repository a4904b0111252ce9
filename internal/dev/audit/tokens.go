package audit

import (
	"slices"
	"strings"
)

// A token is a word, a run of spaces, a line feed or some punctuation. It knows
// no language, so that mutants owe nothing to our own parser.
type token struct {
	start, end, line int
	class            tokenClass
}

type tokenClass uint8

const (
	classPunctuation tokenClass = iota
	classWord
	classSpace
	classNewline
)

func classOf(c byte) tokenClass {
	switch {
	case c == '\n':
		return classNewline
	case c == ' ' || c == '\t' || c == '\r':
		return classSpace
	case 'a' <= c|0x20 && c|0x20 <= 'z', '0' <= c && c <= '9', c == '_', c >= 0x80:
		return classWord
	}
	return classPunctuation
}

// tokenise keeps comment markers whole; other punctuation is one byte a token.
func tokenise(text string, markers []string) (tokens []token) {
	for at, line := 0, 0; at < len(text); {
		t := token{at, at + 1, line, classOf(text[at])}
		switch t.class {
		case classNewline:
			line++
		case classPunctuation:
			if i := slices.IndexFunc(markers, func(m string) bool { return strings.HasPrefix(text[at:], m) }); i >= 0 {
				t.end = at + len(markers[i])
			}
		default:
			for t.end < len(text) && classOf(text[t.end]) == t.class {
				t.end++
			}
		}
		tokens, at = append(tokens, t), t.end
	}
	return tokens
}

func (t token) visible() bool { return t.class == classWord || t.class == classPunctuation }
