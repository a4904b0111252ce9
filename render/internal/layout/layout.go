// Package layout decides what every view for people shows: which lines stand
// side by side, which fold away, and what is emphasised within a line.
package layout

import (
	"iter"

	"github.com/siftdiff/siftdiff/model"
)

// A Row is an old line beside a new one. Context is the same line in both cells.
type Row struct {
	Old, New Cell
	Hunk     *model.Hunk
	// Folded marks noise, moved code, the later places of repeats, and the context that only noise and repeats need.
	Folded bool
	// Move is shared by the rows of a folded move.
	Move *MoveFold
}

// A Cell is a line and how to show it. Line is nil where a side has none.
type Cell struct {
	*model.Line
	// StartsMove marks the first of the lines that moved together.
	StartsMove bool
	// Introduces has the repeats whose example starts here.
	Introduces []*Example
	// Echoes has the examples that say all that this significant line says.
	Echoes []*Example

	emphasis   []model.Span
	showSpace  bool
	showEnding bool
	// tied marks noise that shares tokens with a significant line.
	tied bool
}

// Changed reports whether the cell holds a removed or an added line.
func (c *Cell) Changed() bool { return c.Line != nil && c.Type != model.LineContext }

// Noise reports whether the cell holds a changed line that is not significant.
func (c *Cell) Noise() bool { return c.Changed() && !c.Significant }

func (c *Cell) significant() bool { return c.Line != nil && c.Significant }

// Context reports whether the row is an unchanged line.
func (r *Row) Context() bool { return !r.Old.Changed() && !r.New.Changed() }

// Significant reports whether either of the row's lines is.
func (r *Row) Significant() bool { return r.Old.significant() || r.New.significant() }

// isNews reports whether the row has a significant line that no repeat explains.
func (r *Row) isNews() bool {
	return (r.Old.significant() && r.Old.Echoes == nil) || (r.New.significant() && r.New.Echoes == nil)
}

// lone is the row's cell if it has only one.
func (r *Row) lone() *Cell {
	switch {
	case r.New.Line == nil:
		return &r.Old
	case r.Old.Line == nil:
		return &r.New
	default:
		return nil
	}
}

// A Folder lays out the files of one diff, in order. The zero value is ready to use.
type Folder struct {
	examples map[int]*Example // by the repeat's ID
}

// Rows lays out all of a file's hunks, in time proportional to their size.
func (f *Folder) Rows(file *model.File) []Row {
	if file.Label != "" || file.Collapsed {
		f = &Folder{} // A reader may never open it, so it gives other files no example.
	}
	if f.examples == nil {
		f.examples = map[int]*Example{}
	}
	size := 0
	for i := range file.Hunks {
		size += max(file.Hunks[i].OldLines, file.Hunks[i].NewLines)
	}
	rows := make([]Row, 0, size)
	for i := range file.Hunks {
		hunk, start := &file.Hunks[i], len(rows)
		rows = align(rows, hunk.Lines)
		own := rows[start:]
		for j := range own {
			own[j].Hunk = hunk
			emphasise(&own[j])
		}
		markMoves(own)
		foldMoves(own)
		f.markRepeats(file, own)
		fold(own, ContextOf(hunk))
	}
	return rows
}

// Parts cuts rows into runs that are shown, or are one fold.
func Parts(rows []Row) iter.Seq[[]Row] { return runsOf(rows, inOnePart) }

func inOnePart(a, b *Row) bool { return a.Folded == b.Folded && a.Move == b.Move }

// ByHunk cuts rows where a hunk ends.
func ByHunk(rows []Row) iter.Seq[[]Row] {
	return runsOf(rows, func(first, row *Row) bool { return first.Hunk == row.Hunk })
}

// Blocks cuts rows into runs of context and runs of changes.
func Blocks(rows []Row) iter.Seq[[]Row] {
	return runsOf(rows, func(first, row *Row) bool { return first.Context() == row.Context() })
}

func runsOf(rows []Row, together func(first, row *Row) bool) iter.Seq[[]Row] {
	return func(yield func([]Row) bool) {
		for rest := rows; len(rest) > 0; {
			n := 1
			for n < len(rest) && together(&rest[0], &rest[n]) {
				n++
			}
			if !yield(rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

// Unified yields every line once, in git's order: a block's removed lines, then its added ones.
func Unified(rows []Row) iter.Seq[*Cell] {
	return unified(Blocks(rows), func(row *Row) bool { return row.Old.Changed() })
}

func unified(blocks iter.Seq[[]Row], showsOld func(*Row) bool) iter.Seq[*Cell] {
	return func(yield func(*Cell) bool) {
		for block := range blocks {
			for i := range block {
				if showsOld(&block[i]) && !yield(&block[i].Old) {
					return
				}
			}
			for i := range block {
				if block[i].New.Line != nil && !yield(&block[i].New) {
					return
				}
			}
		}
	}
}
