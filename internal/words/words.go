// Package words finds names in text, without regard to its language.
package words

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// IsPart reports whether a byte can be part of a word. As for git grep, only ASCII can.
func IsPart(c byte) bool { return isPart[c] }

var isPart = func() (table [256]bool) {
	for c := range byte(utf8.RuneSelf) {
		table[c] = c == '_' || ('0' <= c && c <= '9') || ('a' <= c|0x20 && c|0x20 <= 'z')
	}
	return table
}()

// Offsets yields where a name stands in a text with no part of a word before or after it.
func Offsets(text, name string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; name != ""; {
			found := strings.Index(text[from:], name)
			if found < 0 {
				return
			}
			start := from + found
			from = start + len(name)
			isWhole := (start == 0 || !IsPart(text[start-1])) && (from == len(text) || !IsPart(text[from]))
			if isWhole && !yield(start) {
				return
			}
		}
	}
}

// Has reports whether a name has any [Offsets] in a text.
func Has(text, name string) bool {
	for range Offsets(text, name) {
		return true
	}
	return false
}

// EndOfLine is the offset of the next line feed, or the end of the text.
func EndOfLine(text string, from int) int {
	if found := strings.IndexByte(text[from:], '\n'); found >= 0 {
		return from + found
	}
	return len(text)
}

// A Set looks for many names in one pass.
type Set struct{ byFirstByte [256][]string }

// NewSet takes names that are not empty. They may hold any character, as do "valid?" and "größe".
func NewSet(names []string) *Set {
	set := &Set{}
	for _, name := range names {
		if name != "" {
			set.byFirstByte[name[0]] = append(set.byFirstByte[name[0]], name)
		}
	}
	return set
}

// In yields the [Offsets] of all the names, in order, each with its name.
func (s *Set) In(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for start := range len(text) {
			names := s.byFirstByte[text[start]]
			if len(names) == 0 || (start > 0 && IsPart(text[start-1])) {
				continue
			}
			for _, name := range names {
				end := start + len(name)
				isWhole := strings.HasPrefix(text[start:], name) && (end == len(text) || !IsPart(text[end]))
				if isWhole && !yield(start, name) {
					return
				}
			}
		}
	}
}
