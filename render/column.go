package render

import (
	"bufio"
	"strings"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"github.com/mattn/go-runewidth"
)

// A column wraps coloured text into the lines of a terminal. It is filled with
// one entry, printed and used again.
type column struct {
	width    int // 0 never wraps
	tabWidth int
	colored  bool

	text  []byte
	lines []columnLine // those that are complete

	// The line at hand.
	used, start int
	ink         ink
	// offset is where the entry would have come to without wrapping, for tab stops.
	offset int
	// hang starts each further line of the entry.
	hang          string
	hangInk, fill ink
}

type columnLine struct{ start, end, width int }

func newColumn(width int, opts Options) *column {
	return &column{width: width, tabWidth: opts.tabWidth(), colored: opts.Color}
}

// textWidth does not depend on the locale, so the same input gives the same bytes.
func textWidth(text string) int {
	return (&runewidth.Condition{StrictEmojiNeutral: true}).StringWidth(text)
}

// begin starts an entry with its gutter. Further lines start with hang, and fill pads them all.
func (c *column) begin(color ink, gutter, hang string, fill ink) {
	c.hang, c.hangInk, c.fill, c.offset = hang, color, fill, 0
	c.put(color, gutter, utf8.RuneCountInString(gutter))
}

// write adds safe text to the entry, and wraps it between words where it can.
func (c *column) write(color ink, text string) {
	for text != "" {
		if text[0] == '\t' {
			text = text[1:]
			c.word(color, spaces(c.tabWidth-c.offset%c.tabWidth))
			continue
		}
		end := strings.IndexByte(text, '\t')
		if end < 0 {
			end = len(text)
		}
		if width := textWidth(text[:end]); c.fits(width) {
			c.put(color, text[:end], width)
			c.offset += width
		} else {
			for rest := text[:end]; rest != ""; {
				n := strings.IndexAny(rest, " ,(/.") + 1
				if n == 0 {
					n = len(rest)
				}
				c.word(color, rest[:n])
				rest = rest[n:]
			}
		}
		text = text[end:]
	}
}

func (c *column) fits(width int) bool { return c.width == 0 || c.used+width <= c.width }

func (c *column) word(color ink, word string) {
	width := textWidth(word)
	c.offset += width
	if !c.fits(width) && width <= c.width-utf8.RuneCountInString(c.hang) {
		c.wrap()
	}
	if c.fits(width) {
		c.put(color, word, width)
		return
	}
	for clusters := graphemes.FromString(word); clusters.Next(); {
		width := textWidth(clusters.Value())
		if !c.fits(width) {
			c.wrap()
		}
		c.put(color, clusters.Value(), width)
	}
}

func (c *column) wrap() {
	c.end()
	c.put(c.hangInk, c.hang, utf8.RuneCountInString(c.hang))
}

func (c *column) put(color ink, text string, width int) {
	if c.colored && color != c.ink && text != "" {
		if c.ink != "" {
			c.text = append(c.text, "\x1b[0m"...)
		}
		if c.ink = color; color != "" {
			c.text = append(append(append(c.text, "\x1b["...), color...), 'm')
		}
	}
	c.text, c.used = append(c.text, text...), c.used+width
}

// end completes the line at hand. A pager needs each line to end its own colours.
func (c *column) end() {
	if c.fill != "" && c.used < c.width {
		c.put(c.fill, spaces(c.width-c.used), c.width-c.used)
	}
	if c.ink != "" {
		c.text, c.ink = append(c.text, "\x1b[0m"...), ""
	}
	c.lines = append(c.lines, columnLine{c.start, len(c.text), c.used})
	c.start, c.used = len(c.text), 0
}

// say adds an entry of one colour.
func (c *column) say(color ink, gutter, text string) {
	c.begin(color, gutter, spaces(utf8.RuneCountInString(gutter)), "")
	c.write(color, text)
	c.end()
}

// line is empty past the last one.
func (c *column) line(i int) (text []byte, width int) {
	if i >= len(c.lines) {
		return nil, 0
	}
	return c.text[c.lines[i].start:c.lines[i].end], c.lines[i].width
}

func (c *column) clear() { c.text, c.lines, c.start = c.text[:0], c.lines[:0], 0 }

func (c *column) print(out *bufio.Writer) {
	for i := range c.lines {
		text, _ := c.line(i)
		out.Write(text)
		out.WriteByte('\n')
	}
	c.clear()
}

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }
