package layout

import (
	"fmt"
	"iter"
	"strings"

	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/model"
)

// A Run is a piece of a line in one style. Its text is safe to print, and may hold tabs.
type Run struct {
	Text       string
	Class      model.TokenClass
	Emphasised bool
	// Spelt says that Text is marks for the white space in Source, which is empty for a line's ending.
	Spelt  bool
	Source string
}

// Runs yields the cell's text. White space that is the whole change is spelt out.
func (c *Cell) Runs() iter.Seq[Run] {
	return func(yield func(Run) bool) {
		tokens, spans := c.Tokens, c.emphasis
		for at := 0; at < len(c.Text); {
			for len(tokens) > 0 && tokens[0].End <= at {
				tokens = tokens[1:]
			}
			for len(spans) > 0 && spans[0].End <= at {
				spans = spans[1:]
			}
			run, end := Run{}, len(c.Text)
			within := func(span model.Span) bool {
				if span.Start > at {
					end = min(end, span.Start)
					return false
				}
				end = min(end, span.End)
				return true
			}
			if len(tokens) > 0 && within(tokens[0].Span) {
				run.Class = tokens[0].Class
			}
			run.Emphasised = len(spans) > 0 && within(spans[0])
			if run.Text, at = escape.Text(c.Text[at:end]), end; run.Emphasised && c.showSpace {
				run.Text, run.Source, run.Spelt = spellSpace(run.Text), run.Text, true
			}
			if !yield(run) {
				return
			}
		}
		if c.showEnding {
			yield(Run{Text: endingMark(c.EOL), Emphasised: true, Spelt: true})
		}
	}
}

func spellSpace(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == ' ':
			out.WriteRune('·')
		case r == '\t':
			out.WriteString("→\t")
		case invisible(r):
			fmt.Fprintf(&out, "<%U>", r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

func endingMark(eol model.EOL) string {
	switch eol {
	case model.EOLCRLF:
		return "<CRLF>"
	case model.EOLNone:
		return "<no newline>"
	default:
		return "<LF>"
	}
}
