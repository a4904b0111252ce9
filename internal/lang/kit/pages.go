package kit

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// StylesKeepSpace reports whether a page, in lower case, may show the white space in its text as it is written.
// It finds "white-space: pre", Tailwind's classes for it, and text that a script reads line by line.
func StylesKeepSpace(lowerSource string) bool {
	for _, after := range strings.Split(lowerSource, "white-space")[1:] {
		if value := strings.TrimLeft(after, ": \t\n"); !strings.HasPrefix(value, "nowrap") && !strings.HasPrefix(value, "normal") {
			return true
		}
	}
	return HoldsAny(lowerSource, "whitespace-pre", "pre-wrap", "pre-line", "whitespace-break", "xml:space", "plaintext-only",
		"mermaid", "markdown=", "markdeep", "mathjax", "katex")
}

// TakeLines takes text exactly, a line at a time so that a change flags no more.
func (r *Reading) TakeLines(kind, end int) {
	for line := range strings.Lines(r.Source[r.At:end]) {
		r.Take(kind, r.At+len(line))
	}
}

// MarkLineEnd is the rule for the leaves of [Reading.TakeLines]. The line feed after a tag such as <pre>
// must not be paired with an empty line below.
func MarkLineEnd(line syntax.Raw) syntax.Action {
	if line.Text() == "\n" && !line.StartsLine() {
		return syntax.Respell("end of line")
	}
	return syntax.Keep
}
