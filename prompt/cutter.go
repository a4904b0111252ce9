package prompt

import (
	"fmt"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/internal/modeltext"
	"github.com/siftdiff/siftdiff/model"
)

// A cutter cuts a piece that no prompt can hold.
type cutter struct {
	opts  Options
	whole *piece
}

func (c cutter) fits(text string) bool {
	return c.opts.Count(c.whole.section.Header+text) <= c.opts.MaxTokens
}

// cut returns the piece, or parts of it that each fit a prompt.
func (c cutter) cut() (parts []*piece, err error) {
	passage := c.whole.passage
	if c.fits(c.whole.text) {
		return []*piece{c.whole}, nil
	}
	if passage == nil {
		return nil, c.tooSmall()
	}
	for rest := passage.Rows; len(rest) > 0; {
		fitsWith := func(n int) bool { return c.fits(passage.Part(rest[:n], modeltext.PartOfHunk)) }
		n := longest(len(rest), fitsWith)
		if natural := naturalEnd(rest, n); natural < n && fitsWith(natural) {
			n = natural
		}
		if n == 0 {
			ofLine, err := c.cutLine(rest[0])
			if err != nil {
				return nil, err
			}
			parts, n = append(parts, ofLine...), 1
		} else if part := c.part(rest[:n], modeltext.PartOfHunk); part.text != "" {
			parts = append(parts, part)
		}
		rest = rest[n:]
	}
	return parts, nil
}

func (c cutter) cutLine(row modeltext.Row) (parts []*piece, err error) {
	startOfRow := func(n int) []modeltext.Row {
		start := row
		start.Text = row.Text[:runeEnd(row.Text, n)]
		return []modeltext.Row{start}
	}
	for parts == nil || row.Text != "" {
		n := longest(len(row.Text), func(n int) bool { return c.fits(c.whole.passage.Part(startOfRow(n), modeltext.PartOfLine)) })
		if isRemark := row.Line == nil; n == 0 || isRemark {
			return nil, c.tooSmall()
		}
		parts = append(parts, c.part(startOfRow(n), modeltext.PartOfLine))
		row.Text = row.Text[runeEnd(row.Text, n):]
	}
	return parts, nil
}

func (c cutter) tooSmall() error {
	return fmt.Errorf("%w: %d tokens cannot hold any part of %q", ErrBudgetTooSmall, c.opts.MaxTokens, c.whole.section.File.Path())
}

func (c cutter) part(rows []modeltext.Row, note string) *piece {
	return c.whole.section.piece(c.whole.passage, rows, c.whole.passage.Part(rows, note), c.opts)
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

// naturalEnd moves a cut after n rows back a little, if that puts it behind a remark, or an unchanged or blank line.
func naturalEnd(rows []modeltext.Row, n int) int {
	for end := n; end > n*3/4 && n < len(rows); end-- {
		if last := rows[end-1]; last.Line == nil || last.Line.Type == model.LineContext || strings.TrimSpace(last.Text) == "" {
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
