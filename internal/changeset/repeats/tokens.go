package repeats

import (
	"iter"
	"strings"
)

// A token is a word, a run of white space, an operator, or any other byte.
// The same rules serve every language, so that files compared by line fold too.

// isWordByte counts every byte outside ASCII, so that no character is ever cut.
func isWordByte(c byte) bool {
	return isLetter(c) || isDigit(c) || c == '_'
}

func isLetter(c byte) bool { return (c|0x20 >= 'a' && c|0x20 <= 'z') || c >= 0x80 }
func isDigit(c byte) bool  { return c >= '0' && c <= '9' }
func isSpace(c byte) bool  { return c == ' ' || c == '\t' }

// joinsAt reports whether the bytes before and at i belong to one token.
func joinsAt(text string, i int) bool {
	a, b := text[i-1], text[i]
	switch {
	case isWordByte(a):
		return isWordByte(b) || isDecimalPoint(text, i)
	case isSpace(a):
		return isSpace(b)
	case a == '.':
		return isDecimalPoint(text, i-1)
	case b == '=':
		return strings.IndexByte("=!<>+-*/%&|^:", a) >= 0 // <=, +=
	case b == '>':
		return a == '-' || a == '=' // ->
	default:
		return a == b && strings.IndexByte("&|+-:/?", a) >= 0 // &&, ::
	}
}

// isDecimalPoint holds for the dots of 1.5 and v1.2.3.
func isDecimalPoint(text string, i int) bool {
	return text[i] == '.' && i > 0 && i+1 < len(text) && isDigit(text[i-1]) && isDigit(text[i+1])
}

// tokenEnd returns the first boundary after start.
func tokenEnd(text string, start int) int {
	end := start + 1
	for end < len(text) && joinsAt(text, end) {
		end++
	}
	return end
}

// tokenStart returns the last boundary before end.
func tokenStart(text string, end int) int {
	start := end - 1
	for start > 0 && joinsAt(text, start) {
		start--
	}
	return start
}

func isBoundary(text string, i int) bool {
	return i == 0 || i == len(text) || !joinsAt(text, i)
}

func tokens(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for start := 0; start < len(text); {
			end := tokenEnd(text, start)
			if !yield(text[start:end]) {
				return
			}
			start = end
		}
	}
}

func hasToken(text string, test func(token string) bool) bool {
	for token := range tokens(text) {
		if test(token) {
			return true
		}
	}
	return false
}

func isWord(token string) bool { return isWordByte(token[0]) }

// isOneWord reports whether text is a single word.
func isOneWord(text string) bool {
	return text != "" && isWord(text) && tokenEnd(text, 0) == len(text)
}

// isName reports whether a token tells a reader what it is about, wherever it
// stands. "timeout", "1.4.2" and "3f9c2ab" do; "true", "i", "30" and "v2" do not.
func isName(token string) bool {
	if !isWord(token) {
		return false
	}
	letters := 0
	for i := range len(token) {
		if isLetter(token[i]) {
			letters++
		}
	}
	isVersion := strings.Count(token, ".") >= 2
	if isDigit(token[0]) {
		const shortestHash = 7
		return isVersion || (letters >= 2 && len(token) >= shortestHash)
	}
	return isVersion || (letters >= 2 && !isCommonWord(token))
}

// isCommonWord lists the literals, operators and control words that are spelt in letters.
func isCommonWord(word string) bool {
	switch word {
	case "true", "True", "TRUE", "false", "False", "FALSE", "yes", "no", "on", "off",
		"nil", "null", "NULL", "nullptr", "None", "undefined",
		"and", "AND", "or", "OR", "not", "NOT", "in", "is",
		"if", "elif", "else", "unless", "then", "for", "while", "do", "case", "end", "fi", "done",
		"return", "break", "continue", "pass":
		return true
	}
	return false
}
