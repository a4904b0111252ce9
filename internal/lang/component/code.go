package component

import (
	"iter"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// code takes JavaScript up to an end, as a leaf of the kind.
func (m *markup) code(kind, end int) {
	text := m.Source[m.At:end]
	switch {
	case kind == kindExpression && isPlain(text, "."), kind == kindPattern && isPlain(text, ","):
		m.plainCode(end)
	case m.trimmedEnd(end) > m.At:
		m.Take(kind, end)
	default:
		m.lines(end)
	}
}

// isPlain reports names that are joined by a separator, such as "user.name" or "item, index".
// Most expressions are no more than that, and need no parser.
func isPlain(text, separator string) bool {
	for part := range strings.SplitSeq(text, separator) {
		name := strings.Trim(part, spaces)
		if name == "" || kit.IsDigit(name[0]) || nameLength(name) < len(name) {
			return false
		}
	}
	return true
}

func (m *markup) plainCode(end int) {
	for m.SkipSpace(); m.At < end; m.SkipSpace() {
		if length := nameLength(m.Source[m.At:end]); length > 0 {
			m.Take(kindName, m.At+length)
		} else {
			m.Take(kindPunctuation, m.At+1)
		}
	}
	m.At = end
}

// nameLength measures the name, in ASCII, that starts a text.
func nameLength(text string) (length int) {
	for length < len(text) && (isLetter(text[length]) || kit.IsDigit(text[length]) || kit.IsOneOf(text[length], "_$")) {
		length++
	}
	return length
}

// outermost yields the offset of each byte of JavaScript that lies in no bracket, literal or comment,
// and of each bracket that opens there. It stops after a bracket that closes nothing.
func outermost(text string) iter.Seq[int] {
	return func(yield func(int) bool) {
		var room [16]byte
		closers := room[:0]
		for at := 0; at < len(text); at++ {
			c, isOutermost := text[at], len(closers) == 0
			inTemplate := !isOutermost && closers[len(closers)-1] == '`'
			switch {
			case inTemplate && c == '\\':
				at++
			case inTemplate && strings.HasPrefix(text[at:], "${"):
				closers = append(closers, '}')
				at++
			case !isOutermost && c == closers[len(closers)-1]:
				closers = closers[:len(closers)-1]
			case inTemplate:
			case kit.IsQuote(c) || (c == '/' && !divides(text, at)):
				at = literalEnd(text, at) - 1
				if at < 0 {
					return
				}
			case isOutermost && !yield(at), kit.IsOneOf(c, ")]}"):
				return
			case kit.IsOneOf(c, "([{`"):
				closers = append(closers, ")]}`"[strings.IndexByte("([{`", c)])
			}
		}
	}
}

// divides tells the operator "/" from the start of a comment or a regular expression.
func divides(text string, slash int) bool {
	if strings.HasPrefix(text[slash:], "//") || strings.HasPrefix(text[slash:], "/*") {
		return false
	}
	before := strings.TrimRight(text[:slash], spaces)
	before = strings.TrimRight(before, "!") // a! / 2, but !/a/.test(b)
	if before == "" || strings.HasSuffix(before, " return") {
		return false
	}
	last := before[len(before)-1]
	return syntax.IsWordByte(last) || kit.IsOneOf(last, "$)]'\"`") || strings.HasSuffix(before, "++") || strings.HasSuffix(before, "--")
}

// literalEnd is the end of the string, regular expression or comment at an offset, or -1.
func literalEnd(text string, start int) int {
	reading := kit.Reading{Source: text, At: start}
	if reading.Sees("//") || reading.Sees("/*") {
		return reading.SlashCommentEnd()
	}
	inClass := false // /[/]/
	for at := start + 1; at < len(text) && text[at] != '\n'; at++ {
		switch c := text[at]; {
		case c == '\\':
			at++
		case c == text[start] && !inClass:
			return at + 1
		case text[start] == '/' && (c == '[' || c == ']'):
			inClass = c == '['
		}
	}
	return -1
}

// findOutermost is the first offset from [outermost] at which the rest of the text passes a test, or -1.
func findOutermost(text string, test func(before, rest string) bool) int {
	for at := range outermost(text) {
		if test(text[:at], text[at:]) {
			return at
		}
	}
	return -1
}

// holdsOutermost reports whether JavaScript has one of the bytes outside all brackets.
func holdsOutermost(text, set string) bool {
	return findOutermost(text, func(_, rest string) bool { return kit.IsOneOf(rest[0], set) }) >= 0
}

// isKeyword reports whether the rest of a text starts with a word that has white space on both sides.
func isKeyword(word, before, rest string) bool {
	after, startsWithWord := strings.CutPrefix(rest, word)
	return startsWithWord && before != "" && kit.IsOneOf(before[len(before)-1], spaces) && (after == "" || kit.IsOneOf(after[0], spaces))
}
