package kit

import "strings"

// HoldsAny reports whether a text contains one of the parts.
func HoldsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

// Lists reports whether a word is in a list that is separated by spaces.
func Lists(list, word string) bool {
	// Most words fail this quicker test.
	if !strings.Contains(list, word) || word == "" {
		return false
	}
	for listed := range strings.FieldsSeq(list) {
		if listed == word {
			return true
		}
	}
	return false
}

// IsOneOf reports whether a byte is in a set.
func IsOneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

// IsDigit reports whether a byte is a decimal digit.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// IsQuote reports whether a byte is a single or double quote.
func IsQuote(c byte) bool { return c == '"' || c == '\'' }
