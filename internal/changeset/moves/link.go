package moves

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/engine"
	"github.com/siftdiff/siftdiff/model"
)

// A link pairs runs of code lines that are equal, ends excluded. They differ in length if wrapped anew.
type link struct {
	old, oldEnd, new, newEnd int
	shift                    shift
	// changed says that the lines, though equal, have another meaning amid the rest of their chain.
	changed bool
}

// A shift is how much deeper a line stands than it did: in its tree or, without one, by its indentation.
type shift struct {
	depth        int32
	lost, gained string
}

func shiftBetween(from, to *engine.Movable) shift {
	if from.Form != nil && to.Form != nil {
		return shift{depth: to.Form.Depth - from.Form.Depth}
	}
	lost, gained := from.Indent(), to.Indent()
	for lost != "" && gained != "" && lost[len(lost)-1] == gained[len(gained)-1] {
		lost, gained = lost[:len(lost)-1], gained[:len(gained)-1]
	}
	return shift{lost: lost, gained: gained}
}

// linkAt links code lines i and j. If the code was wrapped anew, it takes in the lines that follow in the direction of step.
func (f *finder) linkAt(i, j, step int) (link, bool) {
	from, to := &f.removed.code[i], &f.added.code[j]
	if from.claimed || !to.isFree() || (from.Form == nil) != (to.Form == nil) {
		return link{}, false
	}
	l := link{old: i, oldEnd: i + 1, new: j, newEnd: j + 1}
	switch {
	case from.Form == nil:
		if from.key != to.key {
			return link{}, false
		}
		l.shift = shiftBetween(from.Movable, to.Movable)
		swapsTabsAndSpaces := l.shift.lost != "" && l.shift.gained != ""
		return l, !swapsTabsAndSpaces && sameEnding(from.Movable, to.Movable)
	case from.file == to.file && (from.Block == to.Block || from.Counterpart == to.Number):
		return link{}, false // It is where it was.
	case from.key == to.key:
		// Another spelling may have tied the line to its neighbour, as a final backslash does.
		sameTies := from.Body() == to.Body() || (from.Form.Tree == to.Form.Tree && endsInBackslash(from) == endsInBackslash(to))
		if !sameTies || from.Form.Comments != to.Form.Comments {
			return link{}, false
		}
	default:
		lastOld, lastNew, same := f.readRewrapped(i, j, step)
		if !same {
			return link{}, false
		}
		l = link{old: min(i, lastOld), oldEnd: max(i, lastOld) + 1, new: min(j, lastNew), newEnd: max(j, lastNew) + 1}
		if commentsOn(f.removed.code[l.old:l.oldEnd]) != commentsOn(f.added.code[l.new:l.newEnd]) {
			return link{}, false
		}
	}
	l.shift = shiftBetween(f.removed.code[l.old].Movable, f.added.code[l.new].Movable)
	return l, true
}

func endsInBackslash(l *line) bool { return strings.HasSuffix(l.Body(), `\`) }

func sameEnding(a, b *engine.Movable) bool {
	return a.EOL == b.EOL || a.EOL == model.EOLNone || b.EOL == model.EOLNone
}

func commentsOn(lines []line) (all string) {
	for i := range lines {
		all += lines[i].Form.Comments
	}
	return all
}

const maxRewrap = 12 // lines

// readRewrapped reads equal trees from lines i and j until a line ends on both sides at once.
func (f *finder) readRewrapped(i, j, step int) (lastOld, lastNew int, same bool) {
	cut := strings.CutPrefix
	if step < 0 {
		cut = strings.CutSuffix
	}
	lastOld, lastNew = i, j
	before, after := f.removed.code[i].Form.Tree, f.added.code[j].Form.Tree
	for range maxRewrap {
		if before == after {
			return lastOld, lastNew, true
		}
		if len(before) < len(after) {
			if after, same = cut(after, before); !same || !f.removed.wrapsOnto(lastOld, step) {
				break
			}
			lastOld += step
			before = f.removed.code[lastOld].Form.Tree
		} else {
			if before, same = cut(before, after); !same || !f.added.wrapsOnto(lastNew, step) {
				break
			}
			lastNew += step
			after = f.added.code[lastNew].Form.Tree
		}
	}
	return 0, 0, false
}

func (s *side) wrapsOnto(at, step int) bool {
	return s.areNear(at, at+step, 0) && s.code[at+step].isFree() && s.code[at+step].Form != nil
}

// areNear reports that two code lines are in one file, with at most so many lines that cannot move between them.
func (s *side) areNear(a, b, unlisted int) bool {
	a, b = min(a, b), max(a, b)
	if a < 0 || b >= len(s.code) {
		return false
	}
	above, below := &s.code[a], &s.code[b]
	return above.file == below.file && below.unlistedAbove()-above.unlistedAbove() <= unlisted
}
