package moves

import (
	"slices"

	"github.com/siftdiff/siftdiff/internal/engine"
)

const (
	maxEdit      = 6 // lines skipped on each side to get past an edit
	maxShortEdit = 2 // the same, to reach a short line
	maxHole      = 4 // lines within a move that the diff calls unchanged
)

// chainThrough grows links both ways from two lines with one key. They are in order on both sides.
func (f *finder) chainThrough(i, j int) []link {
	seed, ok := f.linkAt(i, j, 1)
	if !ok {
		return nil
	}
	links := f.grow([]link{seed}, -1)
	slices.Reverse(links)
	links = f.grow(links, 1)
	for _, l := range links {
		f.added.code[l.new].visits++
	}
	return f.trimmed(links)
}

// grow appends links beyond the last one, going down or up by step.
func (f *finder) grow(links []link, step int) []link {
	for {
		next, ok := f.nextLink(links[len(links)-1], step)
		if !ok {
			return links
		}
		links = append(links, next)
	}
}

// nextLink finds the link that skips the fewest lines.
func (f *finder) nextLink(last link, step int) (link, bool) {
	i, j := last.old, last.new
	if step > 0 {
		i, j = last.oldEnd-1, last.newEnd-1
	}
	oldRoom, newRoom := f.removed.room(i, step), f.added.room(j, step)
	for skipped := 0; skipped <= oldRoom+newRoom-2; skipped++ {
		for oldSkip := max(0, skipped-newRoom+1); oldSkip <= min(skipped, oldRoom-1); oldSkip++ {
			newSkip := skipped - oldSkip
			l, ok := f.linkAt(i+(oldSkip+1)*step, j+(newSkip+1)*step, step)
			if !ok {
				continue
			}
			// A link at another depth is taken too, so that it cannot pass for a move of its own.
			isPlausible := l.shift == last.shift && max(oldSkip, newSkip) <= maxShortEdit
			if skipped == 0 || isPlausible || f.sizeOf(l) >= seedSize {
				return l, true
			}
		}
	}
	return link{}, false
}

// room counts the code lines beyond a line at which its chain may go on.
func (s *side) room(at, step int) (lines int) {
	for lines <= maxEdit && s.areNear(at, at+(lines+1)*step, maxHole) && !s.code[at+(lines+1)*step].claimed {
		lines++
	}
	return lines
}

func (f *finder) sizeOf(l link) (size int) {
	for i := l.new; i < l.newEnd; i++ {
		size += int(f.added.code[i].size)
	}
	return size
}

// trimmed drops the short lines at the ends that belong to a neighbour, such as
// the brace that closes the function above, or the annotation of the one below.
func (f *finder) trimmed(links []link) []link {
	isShort := func(l link) bool { return f.sizeOf(l) < seedSize }
	hasWord := func(l link) bool { return engine.HasWord(f.added.code[l.new].Text) }
	standsApart := func(above, below link) bool {
		oldGap := f.removed.code[below.old].Number - f.removed.code[above.oldEnd-1].Number - 1
		newGap := f.added.code[below.new].Number - f.added.code[above.newEnd-1].Number - 1
		isOneEdit := below.old-above.oldEnd <= 1 && below.new-above.newEnd <= 1 && above.shift == below.shift
		return oldGap > 0 && newGap > 0 && (!isOneEdit || oldGap != newGap)
	}
	for len(links) > 1 {
		first, last := links[0], links[len(links)-1]
		closesWhatIsAbove := !hasWord(first) && len(f.added.code[first.new].Indent()) >= len(f.added.code[links[1].new].Indent())
		switch {
		case closesWhatIsAbove, isShort(first) && standsApart(first, links[1]):
			links = links[1:]
		case isShort(last) && startsParagraph(&f.added, last.new) && hasWord(last):
			links = links[:len(links)-1]
		default:
			return links
		}
	}
	return links
}

// startsParagraph reports that the line above a code line is a comment, blank or unchanged.
func startsParagraph(s *side, at int) bool { return s.code[at].Number > s.code[at-1].Number+1 }
