package moves

import (
	"slices"

	"github.com/siftdiff/siftdiff/internal/engine"
)

// A chain is judged links.
type chain struct {
	links []link
	// shift is that of the chain as a whole.
	shift shift
	// weight is 0 for a match by chance, whose lines stay free for other chains.
	weight int
	// isMove is false for lines that were edited or indented where they stand.
	isMove bool
}

// Short runs are equal by chance. These are the least sizes of a move.
const (
	amidSize  = 16 // of two lines or more, amid other changes
	aloneSize = 8  // the same, if nothing else happened at one of its ends

	// Without a tree, only the lines between two edits count.
	textLines    = 3
	textSize     = 16
	longTextSize = 40 // of fewer lines, such as a paragraph on one
)

func (f *finder) judge(links []link) chain {
	if len(links) == 0 {
		return chain{}
	}
	c := chain{links: links, shift: f.mainShift(links)}
	f.markChanged(&c)
	f.markIndentedAnew(&c)
	lines, size, sizeInPlace := 0, 0, 0
	for _, l := range links {
		if l.changed {
			continue
		}
		lines, size = lines+max(l.oldEnd-l.old, l.newEnd-l.new), size+f.sizeOf(l)
		if f.removed.code[l.old].editedInPlace && f.added.code[l.new].editedInPlace {
			sizeInPlace += f.sizeOf(l)
		}
	}
	if f.isSubstantial(&c, lines, size) {
		// Two users who swap their settings have each been edited.
		isSwapOfValues := sizeInPlace == size
		c.weight, c.isMove = size, !isSwapOfValues && !f.isIndentedInPlace(&c)
	}
	return c
}

// mainShift is the shift that most lines have, where each counts for the outermost line
// that it is indented under: if a function's body shifts and its head does not, the body changed.
func (f *finder) mainShift(links []link) shift {
	isUniform := true
	for _, l := range links {
		isUniform = isUniform && l.shift == links[0].shift
	}
	main := links[0].shift
	if isUniform {
		return main
	}
	// Without a tree any indentation may matter, so lines that kept theirs show that the others were edited.
	isText := f.removed.code[links[0].old].Form == nil
	if isText && slices.ContainsFunc(links, func(l link) bool { return l.shift == shift{} }) {
		return shift{}
	}
	indentOf := func(l link) int { return len(f.removed.code[l.old].Indent()) }
	votes, outermost := map[shift]int{}, links[0]
	for _, l := range links {
		if indentOf(l) <= indentOf(outermost) {
			outermost = l
		}
		if votes[outermost.shift]++; votes[outermost.shift] > votes[main] {
			main = outermost.shift
		}
	}
	return main
}

// markChanged finds the links that are nested or grouped otherwise than they were.
func (f *finder) markChanged(c *chain) {
	for n := range c.links {
		l := &c.links[n]
		l.changed = l.shift != c.shift
		if n == 0 || l.changed || c.links[n-1].changed || !f.touch(c.links[n-1], *l) {
			continue
		}
		oldAbove, newAbove := f.removed.code[l.old-1].Form, f.added.code[l.new-1].Form
		before, after := f.removed.code[l.old].Form, f.added.code[l.new].Form
		if before != nil && oldAbove != nil {
			l.changed = oldAbove.Trail() != newAbove.Trail() || before.Lead() != after.Lead()
		}
	}
}

// markIndentedAnew finds the cause of another nesting: a line whose indentation changed while its neighbour's did not.
// The trees alone may blame the neighbour, as "a:" if "b:" below it is dedented.
func (f *finder) markIndentedAnew(c *chain) {
	if !slices.ContainsFunc(c.links, func(l link) bool { return l.changed || l.shift.depth != 0 }) {
		return
	}
	keptIndent := func(l link) bool { return f.removed.code[l.old].Indent() == f.added.code[l.new].Indent() }
	for n := 1; n < len(c.links); n++ {
		above, below := &c.links[n-1], &c.links[n]
		if aboveKept, belowKept := keptIndent(*above), keptIndent(*below); aboveKept != belowKept {
			above.changed, below.changed = above.changed || belowKept, below.changed || aboveKept
		}
	}
}

// touch reports that no code lies between two links, on either side.
func (f *finder) touch(above, below link) bool {
	return above.oldEnd == below.old && above.newEnd == below.new &&
		f.removed.areNear(below.old-1, below.old, 0) && f.added.areNear(below.new-1, below.new, 0)
}

func (f *finder) isSubstantial(c *chain, lines, size int) bool {
	first, last := c.links[0], c.links[len(c.links)-1]
	from, to := &f.removed.code[first.old], &f.added.code[first.new]
	if from.Form == nil {
		return f.hasSubstantialText(c.links)
	}
	whole := link{old: first.old, oldEnd: last.oldEnd, new: first.new, newEnd: last.newEnd}
	if lines > 1 && size >= amidSize {
		return true
	}
	if lines > 1 && size >= aloneSize && f.hasLoneEnd(f.withEditedEdges(whole)) {
		return true
	}
	// Anything less has moved only if it changed places with its own siblings.
	isAmongSiblings := from.file == to.file && from.Form.Header == to.Form.Header && from.Form.Header != engine.UnknownHeader
	return isAmongSiblings && !from.editedInPlace && !to.editedInPlace && f.hasLoneEnd(whole)
}

func (f *finder) hasLoneEnd(l link) bool {
	return f.removed.standsAlone(l.old, l.oldEnd) || f.added.standsAlone(l.new, l.newEnd)
}

func (f *finder) withEditedEdges(l link) link {
	if f.isEditedBeyond(l.old, l.new, -1) {
		l.old, l.new = l.old-1, l.new-1
	}
	if f.isEditedBeyond(l.oldEnd-1, l.newEnd-1, 1) {
		l.oldEnd, l.newEnd = l.oldEnd+1, l.newEnd+1
	}
	return l
}

func (f *finder) hasSubstantialText(links []link) bool {
	lines, size := 0, 0
	for n, l := range links {
		followsEdit := n > 0 && (links[n-1].oldEnd != l.old || links[n-1].newEnd != l.new)
		if followsEdit || l.changed {
			lines, size = 0, 0
		}
		if l.changed || f.sizeOf(l) == 0 {
			continue
		}
		if lines, size = lines+1, size+f.sizeOf(l); size >= longTextSize || (size >= textSize && lines >= textLines) {
			return true
		}
	}
	return false
}

// standsAlone reports that code lines, end excluded, neither replace other code nor have changed code beside them.
func (s *side) standsAlone(first, end int) bool {
	isBeside := func(at, next int) bool { return s.areNear(at, next, 0) && !s.code[next].Noise }
	return !s.code[first].facesCode && !isBeside(first, first-1) && !isBeside(end-1, end)
}

// isIndentedInPlace reports lines without a tree that only changed their indentation, which may be all that matters.
func (f *finder) isIndentedInPlace(c *chain) bool {
	first, last := c.links[0], c.links[len(c.links)-1]
	from, to := &f.removed.code[first.old], &f.added.code[first.new]
	blocksOverlap := from.Block <= f.added.code[last.newEnd-1].Block && to.Block <= f.removed.code[last.oldEnd-1].Block
	isIndented := c.shift.lost != "" || c.shift.gained != ""
	return isIndented && from.file == to.file && blocksOverlap
}
