package layout

import (
	"iter"

	"github.com/siftdiff/siftdiff/model"
)

// A Passage is rows that a view in plain text prints together, or folds into one line.
type Passage struct {
	Rows   []Row
	Hidden bool
	// Heading is set on the first passage of a hunk that is shown or is a move.
	Heading *model.Hunk

	unfolded bool
}

// Passages cuts up a file's rows. One that is hidden may span several hunks.
func Passages(rows []Row, unfold bool) iter.Seq[Passage] {
	return func(yield func(Passage) bool) {
		var last *model.Hunk
		hidden := func(row *Row) bool { return row.Folded && !unfold }
		together := func(first, row *Row) bool {
			return inOnePart(first, row) && (hidden(row) || first.Hunk == row.Hunk)
		}
		for own := range runsOf(rows, together) {
			passage := Passage{Rows: own, Hidden: hidden(&own[0]), unfolded: unfold}
			if (!passage.Hidden || own[0].Move != nil) && own[0].Hunk != last {
				last, passage.Heading = own[0].Hunk, own[0].Hunk
			}
			if !yield(passage) {
				return
			}
		}
	}
}

// Cells orders the passage for one column. Noise that serves as context comes in
// its new form only, unless the old one is needed to read a significant line.
func (p Passage) Cells() iter.Seq[*Cell] {
	if p.unfolded {
		return Unified(p.Rows)
	}
	needsOld := func(row *Row) bool { return row.Old.significant() || row.Old.tied }
	changes := func(row *Row) bool { return row.Significant() || row.Old.tied || row.New.tied }
	return unified(runsOf(p.Rows, func(first, row *Row) bool { return changes(first) == changes(row) }), needsOld)
}
