package engine

import (
	"github.com/siftdiff/siftdiff/internal/align"
	"github.com/siftdiff/siftdiff/internal/lineno"
)

// UnknownHeader stands for a header that was itself changed.
const UnknownHeader = -1

// A headerFinder gives [Form.Header] for ascending lines of one side.
type headerFinder struct {
	*align.Side
	// open are the lines above next that later ones may be indented under.
	open []indented
	next lineno.Parsed
}

type indented struct {
	line  lineno.Parsed
	width int
}

func (h *headerFinder) of(line lineno.Parsed) lineno.Number {
	header := h.indentedUnder(line)
	if header == lineno.None {
		header = h.sectionAround(line)
	}
	switch {
	case header == lineno.None:
		return 0
	case h.Changed(header):
		return UnknownHeader
	case h.IsNew:
		return h.Number(header)
	default:
		return h.Other.Number(h.Twin(header))
	}
}

// indentedUnder finds the nearest line above that is indented less.
func (h *headerFinder) indentedUnder(line lineno.Parsed) lineno.Parsed {
	for ; h.next <= line; h.next++ {
		text := h.Line(h.next)
		if width := indentWidth(text); width < len(text) {
			for len(h.open) > 0 && h.open[len(h.open)-1].width >= width {
				h.open = h.open[:len(h.open)-1]
			}
			h.open = append(h.open, indented{h.next, width})
		}
	}
	if len(h.open) < 2 {
		return lineno.None
	}
	return h.open[len(h.open)-2].line
}

// sectionAround finds a declaration that holds a line without indenting it, as a table does in TOML.
func (h *headerFinder) sectionAround(line lineno.Parsed) lineno.Parsed {
	for at := h.SymbolAt(h.TextStart(line)); at >= 0; at = h.Symbols[at].Parent {
		if start := h.Symbols[at].Start; start < h.LineStart(line) {
			return h.LineOf(start)
		}
	}
	return lineno.None
}
