package outline

import "strings"

// A Scanner is the state of one scan, as the hooks of a [Dialect] see it.
type Scanner struct {
	Source string
	At     int
	// Last is the class of the latest token, and LastEnd its end. Both are 0 before the first.
	Last    Class
	LastEnd int

	dialect  *Dialect
	topLevel LineRule
	open     []Opener
	indented []indentedLine
	// isAmongUnordered says that the latest statement may trade places.
	isAmongUnordered bool
	// seamAt is the start of the first line after the latest token, or 0 while there is none.
	seamAt int
	// headerEnd is the end of the latest header, such as "if (a)", whose body may be on the next line.
	headerEnd int
	// below is the text that [Scanner.SkipBelow] was given, until it is passed.
	below   struct{ start, end int }
	mark    func(offset int, seam Seam)
	stopped bool
}

// A Class is [Word], [Literal], or else the one byte of a punctuation token.
type Class = byte

// The classes of the tokens that may be longer than a byte.
const (
	Word    Class = 'a' // a name, keyword or number
	Literal Class = '"'
)

// An Opener is a bracket, or something begun with [Scanner.Push], that is still open.
type Opener struct {
	Kind   byte
	Offset int

	isHeader bool
	// statements is the seam between its statements, once there has been one.
	statements Seam
}

// Block is the kind of what a keyword opens and "end" closes.
const Block byte = 0xff

// Stop ends the scan after this token. Hooks call it when they are not sure.
func (s *Scanner) Stop() { s.stopped = true }

// Stopped reports whether the scan has been stopped.
func (s *Scanner) Stopped() bool { return s.stopped }

// Rest is the text that has not been read.
func (s *Scanner) Rest() string { return s.Source[s.At:] }

// Sees reports whether the text comes next.
func (s *Scanner) Sees(text string) bool { return strings.HasPrefix(s.Rest(), text) }

// StartsLine reports whether a line break has followed the latest token.
func (s *Scanner) StartsLine() bool { return s.seamAt != 0 }

// FollowsHeader reports whether the latest token ends a header, such as "if (a)".
func (s *Scanner) FollowsHeader() bool { return s.LastEnd == s.headerEnd }

// SkipPast moves beyond the next occurrence of a text, and stops the scan if there is none.
func (s *Scanner) SkipPast(text string) {
	if length := strings.Index(s.Rest(), text); length >= 0 {
		s.At += length + len(text)
	} else {
		s.giveUp()
	}
}

func (s *Scanner) giveUp() { s.At, s.stopped = len(s.Source), true }

// SkipLine moves to the end of the line.
func (s *Scanner) SkipLine() {
	if length := strings.IndexByte(s.Rest(), '\n'); length >= 0 {
		s.At += length
	} else {
		s.At = len(s.Source)
	}
}

// Push opens something here, such as the hole of a template. A hook's kinds must not be 0 or brackets.
func (s *Scanner) Push(kind byte) { s.open = append(s.open, Opener{Kind: kind, Offset: s.At}) }

// Pop closes what was opened last.
func (s *Scanner) Pop() { s.open = s.open[:len(s.open)-1] }

// CloseBlock closes the innermost [Block], and stops the scan if something else is open.
func (s *Scanner) CloseBlock() {
	if s.Innermost().Kind == Block {
		s.Pop()
	} else {
		s.Stop()
	}
}

// SkipBelow leaves out the text that starts on the next line, as the body of a heredoc does, once the
// scan gets there. end measures it from its start, or returns -1 if that is in doubt.
func (s *Scanner) SkipBelow(end func(start int) int) {
	if s.below.end == 0 {
		s.below.start = s.At + strings.IndexByte(s.Rest(), '\n') + 1
		s.below.end = s.below.start
	}
	if s.below.end = end(s.below.end); s.below.end < 0 {
		s.Stop()
	}
}

// Innermost is what was opened last. Outside all brackets its kind is 0 and its offset [WholeFile].
func (s *Scanner) Innermost() Opener {
	if len(s.open) == 0 {
		return Opener{Offset: WholeFile}
	}
	return s.open[len(s.open)-1]
}

// NextWord is the word that starts here, if any.
func (s *Scanner) NextWord() string {
	rest, length := s.Rest(), 0
	for length < len(rest) && isWordByte(rest[length]) {
		length++
	}
	return rest[:length]
}

// LastWord is the latest token, which is a word. A property's name comes with its dot, and so is no keyword.
func (s *Scanner) LastWord() string {
	start := s.LastEnd
	for start > 0 && isWordByte(s.Source[start-1]) {
		start--
	}
	isProperty := start > 1 && s.Source[start-1] == '.' && s.Source[start-2] != '.' // a.new, but not ...new
	if isProperty {
		start--
	}
	return s.Source[start:s.LastEnd]
}

func isWordByte(c byte) bool {
	const lowerCaseBit, firstNonASCII = 0x20, 0x80
	lower := c | lowerCaseBit
	return ('a' <= lower && lower <= 'z') || ('0' <= c && c <= '9') || c == '_' || c == '$' || c >= firstNonASCII
}
