package moves

import (
	"github.com/siftdiff/siftdiff/internal/engine"
	"github.com/siftdiff/siftdiff/internal/lineno"
	"github.com/siftdiff/siftdiff/linediff"
)

// addFollowers runs once every chain has its code, so that none takes what belongs to another.
func (f *finder) addFollowers() {
	for _, c := range f.chains {
		f.pairEdits(c.links)
	}
	for _, c := range f.chains {
		first, last := c.links[0], c.links[len(c.links)-1]
		for i := max(first.old-1, 0); i < last.oldEnd; i++ {
			from := f.removed.code[i].place
			if fate := *f.removed.fateOf(from); fate.Outcome != Stayed {
				to := place{fate.File, fate.Index}
				f.takeCommentsAbove(from, to)
				if fate.Outcome == Moved {
					f.spread(from, to, -1, c.shift, i > first.old)
					f.spread(from, to, 1, c.shift, true)
				}
			}
		}
	}
}

// takeCommentsAbove pairs the unchanged lines of the comments above two lines of code.
func (f *finder) takeCommentsAbove(from, to place) {
	oldPlaces, oldTexts := f.removed.commentsAbove(from)
	newPlaces, newTexts := f.added.commentsAbove(to)
	if len(oldTexts) == 0 || len(newTexts) == 0 {
		return
	}
	i, j := 0, 0
	pairUpTo := func(end int) {
		for ; i < end; i, j = i+1, j+1 {
			if f.pairFollowers(oldPlaces[i], newPlaces[j], shift{}) {
				f.spread(oldPlaces[i], newPlaces[j], -1, shift{}, false)
				f.spread(oldPlaces[i], newPlaces[j], 1, shift{}, true)
			}
		}
	}
	for _, block := range linediff.Values(oldTexts, newTexts).Blocks {
		pairUpTo(block.OldStart)
		i, j = block.OldEnd, block.NewEnd
	}
	pairUpTo(len(oldTexts))
}

// commentsAbove lists, upwards, the comment lines between a line and the code above it. It leaves
// out those without a word, such as "*/", which are the same in any comment.
func (s *side) commentsAbove(code place) (places []place, texts []string) {
	below := s.at(code)
	for p := (place{code.file, code.index - 1}); ; p.index-- {
		m := s.at(p)
		if m == nil || m.Form == nil || isCode(m) || below.Number-m.Number > maxHole+1 {
			return places, texts
		}
		if below = m; engine.HasWord(m.Text) {
			places, texts = append(places, p), append(texts, m.Form.Comments)
		}
	}
}

// spread takes along the equal comments and blank lines that go on from two moved lines.
// A move does not start with a blank line, so that its first line is one to point at.
func (f *finder) spread(from, to place, step int32, by shift, takesBlanks bool) {
	for {
		oldNumber, newNumber := f.removed.at(from).Number, f.added.at(to).Number
		from.index, to.index = from.index+step, to.index+step
		before, after := f.removed.at(from), f.added.at(to)
		if before == nil || after == nil || (!takesBlanks && before.Body() == "") {
			return
		}
		adjoins := before.Number == oldNumber+lineno.Number(step) && after.Number == newNumber+lineno.Number(step)
		if !adjoins || !f.pairFollowers(from, to, by) {
			return
		}
	}
}

// pairFollowers marks two lines without code as moved, if they are equal and free.
func (f *finder) pairFollowers(from, to place, by shift) bool {
	before, after := f.removed.at(from), f.added.at(to)
	oldFate, newFate := f.removed.fateOf(from), f.added.fateOf(to)
	if isCode(before) || isCode(after) || oldFate.Outcome != Stayed || newFate.Outcome != Stayed {
		return false
	}
	var same bool
	if before.Form != nil && after.Form != nil {
		same = before.Form.Comments == after.Form.Comments
	} else {
		areBlank := before.Body() == "" && after.Body() == ""
		same = areBlank && sameEnding(before, after) && (before.Text == after.Text || shiftBetween(before, after) == by)
	}
	if same {
		*oldFate, *newFate = to.as(Moved), from.as(Moved)
	}
	return same
}
