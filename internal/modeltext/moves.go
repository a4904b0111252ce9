package modeltext

import (
	"slices"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/model"
)

// A move is one end of some code that moved together.
type move struct {
	side  model.LineType
	lines []*model.Line
	// here are its lines, and there those of its other end, which is in the file at path.
	here, there []model.Range
	path        string
}

const (
	// A move goes on past this many lines that were edited, or that the line diff left in place.
	maxMoveGap = 6
	// Reformatting on the way may add this many lines at the other end.
	maxMoveSlack = 3
	// More ranges than this start another remark.
	maxMoveRanges = 6
)

// An editedTest reports whether any of some lines at a move's other end changed without moving.
type editedTest func(path string, lines model.Range) bool

// movesAmong groups the moved lines of one side. Its ranges take in blank and reformatted lines between them.
func movesAmong(lines []*model.Line, side model.LineType, editedThere editedTest) (moves []*move) {
	var current *move
	interrupted := false
	for _, line := range lines {
		switch {
		case line.Type != side && line.Type != model.LineContext:
		case line.Move == nil:
			isFiller := isBlank(line) || (isNoise(line) && !IsChangedComment(line))
			interrupted = interrupted || !isFiller
		case current != nil && current.take(line, interrupted, editedThere):
			interrupted = false
		default:
			here, there := describe.LineNumber(line), line.Move.Line
			current, interrupted = &move{
				side: side, lines: []*model.Line{line}, path: line.Move.Path,
				here: []model.Range{{Start: here, End: here}}, there: []model.Range{{Start: there, End: there}},
			}, false
			moves = append(moves, current)
		}
	}
	// A comment alone is not worth a remark that says that code moved.
	return slices.DeleteFunc(moves, func(m *move) bool {
		return !slices.ContainsFunc(m.lines, func(line *model.Line) bool { return line.Significant })
	})
}

// take adds a line to the move if it goes on from its end.
func (m *move) take(line *model.Line, interrupted bool, editedThere editedTest) bool {
	here, there := &m.here[len(m.here)-1], &m.there[len(m.there)-1]
	number, otherNumber := describe.LineNumber(line), line.Move.Line
	step, otherStep := number-here.End, otherNumber-there.End
	follows := line.Move.Path == m.path && step <= maxMoveGap+1 && otherStep >= 0 && otherStep <= step+maxMoveSlack
	if !follows {
		return false
	}
	skipped := model.Range{Start: there.End + 1, End: otherNumber - 1}
	interruptedThere := otherStep > 1 && (interrupted || (editedThere != nil && editedThere(m.path, skipped)))
	if (interrupted || interruptedThere) && max(len(m.here), len(m.there)) == maxMoveRanges {
		return false
	}
	m.lines = append(m.lines, line)
	m.here, m.there = reachTo(m.here, number, interrupted), reachTo(m.there, otherNumber, interruptedThere)
	return true
}

func reachTo(ranges []model.Range, number int, afterGap bool) []model.Range {
	if afterGap {
		return append(ranges, model.Range{Start: number, End: number})
	}
	ranges[len(ranges)-1].End = number
	return ranges
}

// words gives "lines 4-9 moved from old lines 30-35" or "old lines 30-35 moved to lines 4-9".
func (m *move) words(there []model.Range) string {
	if m.side == model.LineRemoved {
		return linesOn(m.side, m.here) + " moved to " + linesOn(model.LineAdded, there)
	}
	return linesOn(m.side, m.here) + " moved from " + linesOn(model.LineRemoved, there)
}

// leaves reports whether the other end is in another file than this one.
func (m *move) leaves(file *model.File) bool {
	otherSide := file.OldPath
	if m.side == model.LineRemoved {
		otherSide = file.NewPath
	}
	return m.path != "" && m.path != otherSide
}
