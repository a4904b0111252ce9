package prompt

import (
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/model"
)

// A cutter cuts a hunk that no prompt can hold.
type cutter struct {
	opts    Options
	printer *printer
}

func newCutter(opts Options) (*cutter, error) {
	// A part that only deletes belongs to a hunk that does more.
	opts.Render.DropDeletions = false
	printer, err := newPrinter(opts)
	return &cutter{opts, printer}, err
}

func (c *cutter) fits(p *piece) bool {
	return c.opts.Count(p.section.header+p.text) <= c.opts.MaxTokens
}

// cut returns p, or parts of it that each fit a prompt.
func (c *cutter) cut(p *piece) ([]*piece, error) {
	if c.fits(p) {
		return []*piece{p}, nil
	}
	if p.hunk == nil {
		return nil, c.tooSmall(p)
	}
	var parts []*piece
	at := position{old: firstLine(p.hunk.OldStart, p.hunk.OldLines), new: firstLine(p.hunk.NewStart, p.hunk.NewLines)}
	for rest := p.hunk.Lines; len(rest) > 0; {
		ofLines := func(n int) *piece { return c.part(p, at, rest[:n], "part of a larger hunk") }
		n := longest(len(rest), func(n int) bool { return c.fits(ofLines(n)) })
		if natural := naturalEnd(rest, n); natural < n && c.fits(ofLines(natural)) {
			n = natural
		}
		if n == 0 {
			ofLine, err := c.cutLine(p, at, rest[0])
			if err != nil {
				return nil, err
			}
			parts, n = append(parts, ofLine...), 1
		} else if part := ofLines(n); part.text != "" {
			parts = append(parts, part)
		}
		at, rest = at.after(rest[:n]), rest[n:]
	}
	for _, part := range parts {
		part.cost = c.opts.Count(part.text)
	}
	return parts, nil
}

func (c *cutter) cutLine(p *piece, at position, line model.Line) ([]*piece, error) {
	ofBytes := func(n int) *piece {
		start := line
		start.Text = line.Text[:runeEnd(line.Text, n)]
		return c.part(p, at, []model.Line{start}, "part of a longer line")
	}
	var parts []*piece
	for parts == nil || line.Text != "" {
		n := longest(len(line.Text), func(n int) bool { return c.fits(ofBytes(n)) })
		if n == 0 {
			return nil, c.tooSmall(p)
		}
		parts = append(parts, ofBytes(n))
		line.Text = line.Text[runeEnd(line.Text, n):]
	}
	return parts, nil
}

func (c *cutter) tooSmall(p *piece) error {
	return fmt.Errorf("%w: %d tokens cannot hold any part of %q", ErrBudgetTooSmall, c.opts.MaxTokens, p.section.file.Path())
}

// part renders some lines of p's hunk as a hunk of their own, with a remark under its header.
func (c *cutter) part(p *piece, at position, lines []model.Line, remark string) *piece {
	hunk := model.NewHunk(at.old, at.new, slices.Clone(lines))
	if p.hunk.Symbol != "" {
		hunk.Header += " " + p.hunk.Symbol
	}
	_, text := c.printer.print(p.section.file, hunk)
	if header, rows, shown := strings.Cut(strings.TrimPrefix(text, "\n"), "\n"); shown {
		text = "\n" + header + "\n(" + remark + ")\n" + rows
	}
	return &piece{section: p.section, hunk: p.hunk, text: text}
}

// A position is the number of the next line on each side.
type position struct{ old, new int }

func firstLine(start, count int) int {
	if count == 0 {
		return start + 1
	}
	return start
}

func (at position) after(lines []model.Line) position {
	for i := range lines {
		if lines[i].Type != model.LineAdded {
			at.old++
		}
		if lines[i].Type != model.LineRemoved {
			at.new++
		}
	}
	return at
}

// longest returns an n up to limit for which fits holds, or 0; the largest, if
// fits holds for all below it. It doubles first, so its cost follows n and not limit.
func longest(limit int, fits func(n int) bool) int {
	good, bad := 0, 1
	for bad <= limit && fits(bad) {
		good, bad = bad, bad*2
	}
	bad = min(bad, limit+1)
	return good + sort.Search(bad-good-1, func(i int) bool { return !fits(good + 1 + i) })
}

// naturalEnd moves a cut after n lines back a little, if that puts it behind an unchanged or blank line.
func naturalEnd(lines []model.Line, n int) int {
	for end := n; end > n*3/4 && n < len(lines); end-- {
		if last := &lines[end-1]; last.Type == model.LineContext || strings.TrimSpace(last.Text) == "" {
			return end
		}
	}
	return n
}

// runeEnd moves offset forward, out of a character.
func runeEnd(text string, offset int) int {
	limit := min(offset+utf8.UTFMax-1, len(text))
	for offset < limit && !utf8.RuneStart(text[offset]) {
		offset++
	}
	return offset
}
