package siftdiff

import (
	"bytes"
	"encoding/json"
	"unicode/utf8"
)

// MarshalJSON leaves "significant" out of context lines, and keeps spans true
// where bytes that are not UTF-8 are replaced.
func (h Hunk) MarshalJSON() ([]byte, error) {
	type plainHunk Hunk
	type wireLine struct {
		Line
		Significant *bool `json:"significant,omitempty"`
	}
	lines := make([]wireLine, len(h.Lines))
	for i := range h.Lines {
		line := &h.Lines[i]
		lines[i].Line = *line
		if line.Type != LineContext {
			lines[i].Significant = &line.Significant
		}
		if len(line.Spans) > 0 && !utf8.ValidString(line.Text) {
			lines[i].Spans = emittedSpans(line.Text, line.Spans)
		}
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false) // The caller's encoder decides.
	err := encoder.Encode(struct {
		plainHunk
		Lines []wireLine `json:"lines"`
	}{plainHunk(h), lines})
	return out.Bytes(), err
}

// emittedSpans shifts ascending spans for each invalid byte, which JSON widens to U+FFFD.
func emittedSpans(text string, spans []Span) []Span {
	read, written := 0, 0
	emitted := func(offset int) int {
		for read < min(offset, len(text)) {
			r, size := utf8.DecodeRuneInString(text[read:])
			read, written = read+size, written+utf8.RuneLen(r)
		}
		return written
	}
	shifted := make([]Span, len(spans))
	for i, span := range spans {
		shifted[i] = Span{emitted(span.Start), emitted(span.End)}
	}
	return shifted
}
