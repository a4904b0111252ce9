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
	text = trimSpace(text)
	inner := text
	for _, closer := range [...]string{"*/", "-->"} {
		inner = strings.TrimSuffix(inner, closer)
	}
	mark := inner[:markLength(inner)]
	body := trimSpace(inner[len(mark):])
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

func trimSpace(text string) string { return strings.Trim(text, " \t\r\n") }
