// Package directive tells the comments that a tool reads from those that only people read.
//
// No list of tools is complete, so it goes by the shape of a line, and by what
// the file declares. Its longer lists are of words that are no tool's: a gap in
// one of them flags a line too many, and hides nothing.
package directive

import "strings"

// A Line is one line of a comment.
type Line struct {
	// Text is the line without the white space around it.
	Text string
	// Mark opens the comment or is its margin, as "//", "/**" and "*" do. It may be empty.
	Mark string
	// Body is what the marks enclose, without the white space around it.
	Body string
	// Indent counts the blanks between Mark and Body.
	Indent int
}

// Split takes a line of a comment in any language apart.
func Split(text string) Line {
	text = strings.TrimSpace(text)
	inner := text
	for _, closer := range [...]string{"*/", "-->"} {
		inner = strings.TrimSuffix(inner, closer)
	}
	mark := inner[:markLength(inner)]
	body := strings.TrimSpace(inner[len(mark):])
	return Line{Text: text, Mark: mark, Body: body, Indent: strings.Index(inner[len(mark):], body)}
}

func markLength(text string) int {
	run := func(from int, c byte) int {
		for from < len(text) && text[from] == c {
			from++
		}
		return from
	}
	switch {
	case strings.HasPrefix(text, "<!--"):
		return run(len("<!"), '-')
	case strings.HasPrefix(text, "/*"):
		return run(len("/"), '*')
	case strings.HasPrefix(text, "//"), strings.HasPrefix(text, "--"), strings.HasPrefix(text, "#"), strings.HasPrefix(text, "*"):
		return run(0, text[0])
	}
	return 0
}

// Touches reports that no blank lies between the mark and the text, as in "//go:embed".
func (l Line) Touches() bool { return l.Mark != "" && l.Indent == 0 }

// IsPlain reports a comment of one line that documents nothing: "//", but not "///" or "/**".
func (l Line) IsPlain() bool {
	return l.Mark == "//" || l.Mark == "--" || strings.HasPrefix(l.Mark, "#")
}

// Label reads "Key: value", where the key is one to four words.
func (l Line) Label() (key, value string, found bool) {
	const maxKeyWords = 4
	key, value, found = strings.Cut(l.Body, ":")
	if !found || key == "" || !isLetter(key[0]) || (value != "" && !isBlank(value[0])) {
		return "", "", false
	}
	for word := range strings.SplitSeq(key, " ") {
		if word == "" || Name(word) != word {
			return "", "", false
		}
	}
	return key, strings.TrimSpace(value), strings.Count(key, " ") < maxKeyWords
}

// CutWord parts a text at its first blanks.
func CutWord(text string) (word, rest string) {
	for i := range len(text) {
		if isBlank(text[i]) {
			return text[:i], strings.TrimSpace(text[i:])
		}
	}
	return text, ""
}

// Name is the run of letters, digits, "_", "-" and "." that starts a text.
func Name(text string) string {
	n := 0
	for n < len(text) && (isLetter(text[n]) || isDigit(text[n]) || isOneOf(text[n], "_-.")) {
		n++
	}
	return text[:n]
}

func letters(text string) string {
	n := 0
	for n < len(text) && isLetter(text[n]) {
		n++
	}
	return text[:n]
}

// isCapitals holds for "RUN" and "X64-NEXT".
func isCapitals(name string) bool {
	for i := range len(name) {
		if isLower(name[i]) {
			return false
		}
	}
	return len(name) > 1 && isLetter(name[0])
}

func startsLower(text string) bool { return text != "" && isLower(text[0]) }

func startsWith(text, set string) bool { return text != "" && isOneOf(text[0], set) }

func endsWith(text, set string) bool { return text != "" && isOneOf(text[len(text)-1], set) }

func isOneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }
func isBlank(c byte) bool             { return c == ' ' || c == '\t' }
func isDigit(c byte) bool             { return '0' <= c && c <= '9' }
func isLower(c byte) bool             { return 'a' <= c && c <= 'z' }
func isLetter(c byte) bool            { return isLower(c | 0x20) }
