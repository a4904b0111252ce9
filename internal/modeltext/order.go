package modeltext

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/model"
)

const none = -1

// An item is a line of a hunk in reading order: each removed line stands just
// before the added line that it became. So the items near a change are the
// lines near it on both sides, even in the middle of a block that was reformatted.
type item struct {
	*model.Line
	// partner is the index of the item that is its counterpart, if that is in the same change block.
	partner int
	// at is where it stands on each side.
	at position
}

// A position is the number of the next line on each side.
type position struct{ old, new int }

func (at position) after(line *model.Line) position {
	if line.Type != model.LineAdded {
		at.old++
	}
	if line.Type != model.LineRemoved {
		at.new++
	}
	return at
}

// startOf undoes the rule that a side without lines starts at the line before the hunk.
func startOf(hunk *model.Hunk) position {
	at := position{hunk.OldStart, hunk.NewStart}
	if hunk.OldLines == 0 {
		at.old++
	}
	if hunk.NewLines == 0 {
		at.new++
	}
	return at
}

func readingOrder(hunk *model.Hunk) []item {
	items, done := make([]item, 0, len(hunk.Lines)), 0
	addUnchanged := func(end int) {
		for ; done < end; done++ {
			items = append(items, item{Line: &hunk.Lines[done], partner: none})
		}
	}
	for start, block := range describe.ChangeBlocks(hunk.Lines) {
		addUnchanged(start)
		items, done = appendInterleaved(items, block), start+len(block)
	}
	addUnchanged(len(hunk.Lines))
	at := startOf(hunk)
	for i := range items {
		items[i].at, at = at, at.after(items[i].Line)
	}
	return items
}

func appendInterleaved(items []item, block []model.Line) []item {
	var removed, added []*model.Line
	for i := range block {
		if block[i].Type == model.LineRemoved {
			removed = append(removed, &block[i])
		} else {
			added = append(added, &block[i])
		}
	}
	became, cameFrom := counterparts(removed, added), counterparts(added, removed)
	// No added line may pass a removed line that became it, or an earlier one.
	latest := append(slices.Clone(became), len(added))
	for r := len(removed) - 1; r >= 0; r-- {
		if latest[r] == none {
			latest[r] = latest[r+1]
		}
	}

	removedAt, addedAt := make([]int, len(removed)), make([]int, 0, len(added))
	addNext := func() {
		items = append(items, item{Line: added[len(addedAt)], partner: none})
		addedAt = append(addedAt, len(items)-1)
	}
	owed := none // the last added line that a removed line so far became
	for r, line := range removed {
		for a := len(addedAt); a < latest[r]; a++ {
			isOfEarlierLine := a <= owed || (cameFrom[a] != none && cameFrom[a] < r)
			if became[r] == none && !isOfEarlierLine {
				break
			}
			addNext()
		}
		items = append(items, item{Line: line, partner: none})
		removedAt[r], owed = len(items)-1, max(owed, became[r])
	}
	for len(addedAt) < len(added) {
		addNext()
	}
	link := func(at, others, othersAt []int) {
		for i, other := range others {
			if other != none {
				items[at[i]].partner = othersAt[other]
			}
		}
	}
	link(removedAt, became, addedAt)
	link(addedAt, cameFrom, removedAt)
	return items
}

// counterparts finds each line's counterpart among others. A moved line has its own way to say where it went.
func counterparts(lines, others []*model.Line) []int {
	indexes := make([]int, len(lines))
	for i, line := range lines {
		at, found := slices.BinarySearchFunc(others, line.Counterpart, func(other *model.Line, number int) int {
			return cmp.Compare(describe.LineNumber(other), number)
		})
		if indexes[i] = none; found && line.Move == nil && others[at].Move == nil {
			indexes[i] = at
		}
	}
	return indexes
}

// replacements yields each run of removed rows with the added rows that follow it.
func replacements(rows []Row) iter.Seq2[[]Row, []Row] {
	endOfRun := func(start int, side model.LineType) int {
		for start < len(rows) && rows[start].Line != nil && rows[start].Line.Type == side {
			start++
		}
		return start
	}
	return func(yield func(removed, added []Row) bool) {
		for start := 0; start < len(rows); {
			middle := endOfRun(start, model.LineRemoved)
			end := endOfRun(middle, model.LineAdded)
			if start < middle && middle < end && !yield(rows[start:middle], rows[middle:end]) {
				return
			}
			start = max(end, start+1)
		}
	}
}

// removedFirst sorts the rows of one change block as a diff does.
func removedFirst(rows []Row) {
	rank := func(row Row) int {
		line := row.Line
		if line == nil {
			line = row.Folded[0]
		}
		if line.Type == model.LineRemoved {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(rows, func(a, b Row) int { return rank(a) - rank(b) })
}

func isBlank(line *model.Line) bool { return strings.TrimSpace(line.Text) == "" }

func isNoise(line *model.Line) bool { return line.Type != model.LineContext && !line.Significant }

// IsChangedComment reports a line that is noise, and whose words changed.
func IsChangedComment(line *model.Line) bool {
	isWords := line.Kind == model.KindComment || line.Kind == model.KindDocstring
	return isNoise(line) && isWords && !isBlank(line)
}

// contextOf is the number of lines of context that were asked for, or else usual.
func contextOf(hunk *model.Hunk, usual int) int { return max(cmp.Or(hunk.Context, usual), 0) }
