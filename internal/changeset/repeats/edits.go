package repeats

import (
	"cmp"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/model"
)

// An edit is a wording that some changes have chosen.
type edit struct {
	replacement
	// rank orders edits by first use, from 1. IDs follow it, and so does the order in which they apply.
	rank int
	// folds are all that used it, and places counts those that still stand.
	folds  []*fold
	places int
	id     int
}

func editFor(edits map[wording]*edit, w wording) *edit {
	if edits[w] == nil {
		edits[w] = &edit{replacement: w.replacement}
	}
	return edits[w]
}

// A fold is a pair that its edits explain.
type fold struct {
	*pair
	edits     []*edit
	withdrawn bool
}

func markEdits(blocks []changeBlock, found *catalogue) {
	pairs := editedPairs(blocks)
	if len(pairs) < minPlaces {
		return
	}
	narrowToStems(pairs)
	pairs = dropRare(pairs)
	joinInseparable(pairs)
	chosen := map[wording]*edit{}
	for _, sites := range sitesByChange(pairs) {
		if len(sites) >= minPlaces {
			chooseEdits(sites, chosen)
		}
	}
	folds, edits := exactFolds(pairs)
	withdrawRare(edits)
	for _, e := range edits {
		if e.places >= minPlaces {
			// A copy lets go of the file that the text is a part of.
			e.id = found.add(model.Repeat{Old: strings.Clone(e.old), New: strings.Clone(e.new), Count: e.places})
		}
	}
	for _, f := range folds {
		if !f.withdrawn {
			f.mark()
		}
	}
}

func editedPairs(blocks []changeBlock) (pairs []pair) {
	var lines aligner
	var texts comparer
	for _, block := range blocks {
		lines.pairLines(block, func(before, after *model.Line) {
			// No edit could say that the line's ending changed too.
			if before.EOL != after.EOL || (!isOpen(before) && !isOpen(after)) {
				return
			}
			p := pair{before, after, texts.compare(before.Text, after.Text)}
			if p.changes != nil && !p.isChance() {
				p.joinBrackets()
				pairs = append(pairs, p)
			}
		})
	}
	return pairs
}

func countChanges(pairs []pair) map[replacement]int {
	counts := make(map[replacement]int)
	for i := range pairs {
		for _, c := range pairs[i].changes {
			counts[pairs[i].textOf(c)]++
		}
	}
	return counts
}

// dropRare leaves out the pairs with a change that is no repeat, which are nearly all of most diffs.
func dropRare(pairs []pair) []pair {
	counts := countChanges(pairs)
	return slices.DeleteFunc(pairs, func(p pair) bool {
		return slices.ContainsFunc(p.changes, func(c change) bool { return counts[p.textOf(c)] < minPlaces })
	})
}

// joinInseparable makes one change of two neighbours if one of them never occurs without
// the other. From "log.warn" to "logger.warning" is then one repeat, not two.
func joinInseparable(pairs []pair) {
	alone, together := countChanges(pairs), map[replacement]int{}
	for i := range pairs {
		p := &pairs[i]
		for j := 1; j < len(p.changes); j++ {
			together[p.textOf(p.changes[j-1].through(p.changes[j]))]++
		}
	}
	for i := range pairs {
		p := &pairs[i]
		joined, previous := p.changes[:1], p.changes[0]
		for _, c := range p.changes[1:] {
			both := together[p.textOf(previous.through(c))]
			if both >= min(alone[p.textOf(previous)], alone[p.textOf(c)]) {
				joined[len(joined)-1] = joined[len(joined)-1].through(c)
			} else {
				joined = append(joined, c)
			}
			previous = c
		}
		p.changes = joined
	}
}

// sitesByChange groups equal changes. No group's choice bears on another's, so their order does not matter.
func sitesByChange(pairs []pair) map[replacement][]site {
	groups := map[replacement][]site{}
	for i := range pairs {
		for j, c := range pairs[i].changes {
			text := pairs[i].textOf(c)
			groups[text] = append(groups[text], site{&pairs[i], j})
		}
	}
	return groups
}

// exactFolds keeps the pairs whose edits give the new line. The edits are in order of rank.
func exactFolds(pairs []pair) (folds []*fold, edits []*edit) {
	for i := range pairs {
		f := &fold{pair: &pairs[i]}
		if slices.ContainsFunc(f.changes, func(c change) bool { return c.edit == nil }) {
			continue
		}
		for _, c := range f.changes {
			if c.edit.rank == 0 {
				edits = append(edits, c.edit)
				c.edit.rank = len(edits)
			}
			f.edits = append(f.edits, c.edit)
		}
		slices.SortFunc(f.edits, func(a, b *edit) int { return cmp.Compare(a.rank, b.rank) })
		if f.edits = slices.Compact(f.edits); !f.isExact() {
			continue
		}
		for _, e := range f.edits {
			e.folds, e.places = append(e.folds, f), e.places+1
		}
		folds = append(folds, f)
	}
	return folds, edits
}

// isExact is the promise of a fold. Every step before it only makes guesses.
func (f *fold) isExact() bool {
	text := f.before.Text
	for _, e := range f.edits {
		// Edits that feed each other could make the text grow without bound.
		if len(text)+strings.Count(text, e.old)*(len(e.new)-len(e.old)) > 2*maxLineBytes {
			return false
		}
		text = strings.ReplaceAll(text, e.old, e.new)
	}
	return text == f.after.Text
}

// withdrawRare undoes the folds that need an edit with too few places, which may leave other edits with too few.
func withdrawRare(edits []*edit) {
	rare := slices.DeleteFunc(slices.Clone(edits), func(e *edit) bool { return e.places >= minPlaces })
	for ; len(rare) > 0; rare = rare[1:] {
		for _, f := range rare[0].folds {
			if f.withdrawn {
				continue
			}
			f.withdrawn = true
			for _, e := range f.edits {
				if e.places--; e.places == minPlaces-1 {
					rare = append(rare, e)
				}
			}
		}
	}
}

func (f *fold) mark() {
	ids := make([]int, len(f.edits))
	for i, e := range f.edits {
		ids[i] = e.id
	}
	f.before.Repeats, f.after.Repeats = ids, slices.Clone(ids)
	f.before.Counterpart, f.after.Counterpart = f.after.NewNo, f.before.OldNo
}
