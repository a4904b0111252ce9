package prompt

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Costs are in twelfths of a token.
const token = 12

// Estimate guesses how many tokens a model needs for text, and errs on the high
// side. It cuts text into words, numbers, symbols and white space as byte-pair
// tokenizers do, because a count of bytes is far too low for hashes, tables and
// most scripts other than Latin. Its results may change between releases.
func Estimate(text string) int {
	cost := 0
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		rest := text[i:]
		switch {
		case r >= utf8.RuneSelf:
			cost += wideCost(r, size)
		case isUpper(r) || isLower(r):
			capitals := runLength(rest, isUpper)
			size = capitals + runLength(rest[capitals:], isLower)
			cost += wordCost(rest[:size], capitals)
			if i > 0 && isDigit(rune(text[i-1])) {
				cost += token / 2 // Probably a hash or base64.
			}
		case isDigit(r):
			size = runLength(rest, isDigit)
			cost += (size + 2) / 3 * token
		case isBlank(r):
			size = runLength(rest, isBlank)
			cost += blankCost(rest[:size], rest[size:])
		default:
			size = runLength(rest, func(next rune) bool { return next == r })
			cost += token + (size-1)*token/4
			if i > 0 && isSymbol(rune(text[i-1])) {
				cost -= token / 3 // Symbols often merge with each other and with the line break.
			}
		}
		i += size
	}
	cost += cost / 20 // A margin for text that the rules above happen to count exactly.
	return (cost + token - 1) / token
}

func wordCost(word string, capitals int) int {
	cost := token + max(len(word)-4, 0)*token/6 + max(len(word)-10, 0)*token/4 + max(capitals-1, 0)*token/3
	consonants := 0
	for _, letter := range word {
		consonants++
		if strings.ContainsRune("aeiouAEIOU", letter) {
			consonants = 0
		}
		// What nobody can pronounce is in no vocabulary.
		if consonants > 2 || strings.ContainsRune("jqzJQZ", letter) {
			cost += token / 2
		}
	}
	return cost
}

func blankCost(blanks, rest string) int {
	cost := 0
	for i := range len(blanks) - 1 {
		if i == 0 || blanks[i] != blanks[i-1] {
			cost += token
		}
		cost += token / 12
	}
	// The last space joins the word or symbol after it.
	if joins := blanks[len(blanks)-1] == ' ' && rest != "" && rest[0] > ' ' && !isDigit(rune(rest[0])); !joins {
		cost += token
	}
	return cost
}

func wideCost(r rune, size int) int {
	switch {
	case unicode.Is(unicode.Cyrillic, r):
		return token
	case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul):
		return (size - 1) * token
	default:
		return size * token // No byte-pair tokenizer needs more.
	}
}

func runLength(text string, in func(rune) bool) int {
	n := 0
	for n < len(text) && in(rune(text[n])) {
		n++
	}
	return n
}

func isUpper(r rune) bool { return 'A' <= r && r <= 'Z' }
func isLower(r rune) bool { return 'a' <= r && r <= 'z' }
func isDigit(r rune) bool { return '0' <= r && r <= '9' }
func isBlank(r rune) bool { return r == ' ' || r == '\t' }
func isSymbol(r rune) bool {
	return ' ' < r && r <= '~' && !isUpper(r) && !isLower(r) && !isDigit(r)
}
