package layout

import (
	"strings"

	"github.com/siftdiff/siftdiff/model"
)

// align appends a hunk's lines as rows.
func align(rows []Row, lines []model.Line) []Row {
	take := func(lineType model.LineType) []model.Line {
		n := leading(lines, func(line *model.Line) bool { return line.Type == lineType })
		taken := lines[:n]
		lines = lines[n:]
		return taken
	}
	for len(lines) > 0 {
		b := block{rows: rows, removed: take(model.LineRemoved), added: take(model.LineAdded)}
		if len(b.removed)+len(b.added) == 0 {
			b.rows, lines = append(b.rows, Row{Old: Cell{Line: &lines[0]}, New: Cell{Line: &lines[0]}}), lines[1:]
		}
		b.align()
		rows = b.rows
	}
	return rows
}

func leading(lines []model.Line, test func(*model.Line) bool) (n int) {
	for n < len(lines) && test(&lines[n]) {
		n++
	}
	return n
}

// A block is what is left to align of one run of changes.
type block struct {
	rows           []Row
	removed, added []model.Line
	// The numbers of all its lines.
	oldLines, newLines model.Range
}

// align follows the change map, which keeps order, so one pass is enough.
func (b *block) align() {
	if len(b.removed) > 0 && len(b.added) > 0 {
		b.oldLines = model.Range{Start: b.removed[0].OldNo, End: b.removed[len(b.removed)-1].OldNo}
		b.newLines = model.Range{Start: b.added[0].NewNo, End: b.added[len(b.added)-1].NewNo}
	}
	for len(b.removed) > 0 && len(b.added) > 0 {
		before, after := &b.removed[0], &b.added[0]
		goesTo, cameFrom := b.counterpart(before), b.counterpart(after)
		switch {
		case before.Move != nil:
			b.alone(1, 0)
		case after.Move != nil:
			b.alone(0, 1)
		case goesTo == after.NewNo || cameFrom == before.OldNo:
			b.pair()
		case goesTo != 0 && goesTo < after.NewNo: // joined to an earlier line
			b.alone(1, 0)
		case cameFrom != 0 && cameFrom < before.OldNo, goesTo != 0:
			b.alone(0, 1)
		case cameFrom != 0:
			b.alone(1, 0)
		default:
			b.alignByText()
		}
	}
	b.alone(len(b.removed), len(b.added))
}

// counterpart is 0 unless it lies in the block, and rests on more than the punctuation of a rewritten line.
func (b *block) counterpart(line *model.Line) int {
	other := b.oldLines
	if line.Type == model.LineRemoved {
		other = b.newLines
	}
	isRewritten := line.Significant && len(line.Repeats) == 0 && rewritten(soundSpans(line), line.Text)
	if line.Counterpart < other.Start || line.Counterpart > other.End || isRewritten {
		return 0
	}
	return line.Counterpart
}

// alignByText takes one step among lines of which the change map says nothing.
func (b *block) alignByText() {
	const lookahead, alike = 12, 0.5
	before, after := &b.removed[0], &b.added[0]
	best, skipOld, skipNew := max(alike, likeness(before.Text, after.Text)), 0, 0
	for n := 1; n <= lookahead && best < 1; n++ {
		// A line's own partner may be nearer than the best match of its neighbour.
		const lead = 0.15
		if n < len(b.removed) && b.counterpart(&b.removed[n]) == 0 {
			if score := likeness(b.removed[n].Text, after.Text); score > best+lead {
				best, skipOld, skipNew = score, 1, 0
			}
		}
		if n < len(b.added) && b.counterpart(&b.added[n]) == 0 {
			if score := likeness(before.Text, b.added[n].Text); score > best+lead {
				best, skipOld, skipNew = score, 0, 1
			}
		}
	}
	switch {
	case skipOld+skipNew > 0:
		b.alone(skipOld, skipNew)
	case before.Significant == after.Significant:
		b.pair()
	case before.Significant:
		b.alone(0, 1)
	default:
		b.alone(1, 0)
	}
}

func (b *block) pair() {
	b.rows = append(b.rows, Row{Old: Cell{Line: &b.removed[0]}, New: Cell{Line: &b.added[0]}})
	b.removed, b.added = b.removed[1:], b.added[1:]
}

func (b *block) alone(removed, added int) {
	for i := range removed {
		b.rows = append(b.rows, Row{Old: Cell{Line: &b.removed[i]}})
	}
	for i := range added {
		b.rows = append(b.rows, Row{New: Cell{Line: &b.added[i]}})
	}
	b.removed, b.added = b.removed[removed:], b.added[added:]
}

// likeness is the share of two texts that their common start and end make up.
func likeness(a, b string) float64 {
	a, b = strings.TrimSpace(a), strings.TrimSpace(b)
	shorter, start, end := min(len(a), len(b)), 0, 0
	for start < shorter && a[start] == b[start] {
		start++
	}
	for start+end < shorter && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	return float64(2*(start+end)) / float64(max(len(a)+len(b), 1))
}
