// Package links finds the added declaration that a removed one was renamed or moved to.
// Its cost is linear: a declaration is compared with a bounded number of others.
package links

import (
	"slices"

	"github.com/siftdiff/siftdiff/internal/engine"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A Declaration is an added or removed symbol.
type Declaration struct {
	// Name includes the enclosing declarations.
	Name, Kind string
	Body       engine.SymbolBody
	// Place is the line of its name or, for a removed one, the line that this was edited into, if any.
	Place Place
}

// A Place is a line of the new side of a file.
type Place struct{ File, Line int }

// None marks a declaration without a link.
const None = -1

// A rule says how alike two declarations must be. The more their names and places tell, the less their bodies need to.
type rule struct {
	minWords   int // in each body: "return nil" is the body of many
	minSimilar int // in percent
	bonus      int // to the similarity, among rivals
}

var (
	sameName       = rule{minWords: 3, minSimilar: 50, bonus: 100}
	sameOwnName    = rule{minWords: 6, minSimilar: 50, bonus: 50} // under another owner
	renamedInPlace = rule{minWords: 3, minSimilar: 70, bonus: 25}
	renamed        = rule{minWords: 6, minSimilar: 80}
)

// maxRivals is how many removed declarations may share a clue that still counts.
const maxRivals = 8

// Find gives, for each added declaration, the index of its removed one or [None].
// Two are linked only if each fits the other better than any rival does.
func Find(removed, added []Declaration) (from []int) {
	from = slices.Repeat([]int{None}, len(added))
	if len(removed) == 0 || len(added) == 0 {
		return from
	}
	before := make([]profile, len(removed))
	withClue := map[clue][]int{}
	for i := range removed {
		before[i] = profileOf(&removed[i])
		for _, c := range before[i].clues() {
			withClue[c] = append(withClue[c], i)
		}
	}
	oldBest, newBest := make([]best, len(removed)), make([]best, len(added))
	for j := range added {
		after := profileOf(&added[j])
		var candidates []int
		for _, c := range after.clues() {
			if rivals := withClue[c]; len(rivals) <= maxRivals {
				candidates = append(candidates, rivals...)
			}
		}
		slices.Sort(candidates)
		for _, i := range slices.Compact(candidates) {
			fit := fitOf(&before[i], &after)
			oldBest[i].offer(j, fit)
			newBest[j].offer(i, fit)
		}
	}
	for j, b := range newBest {
		if b.isClear && oldBest[b.index].isClear && oldBest[b.index].index == j {
			from[j] = b.index
		}
	}
	return from
}

// best is the best fit so far. It is clear if there is one, and no other is as good.
type best struct {
	index, fit int
	isClear    bool
}

func (b *best) offer(index, fit int) {
	if fit > b.fit {
		*b = best{index: index, fit: fit, isClear: true}
	} else if fit == b.fit {
		b.isClear = false
	}
}

// fitOf is 0 for two declarations that are not one.
func fitOf(before, after *profile) int {
	r := renamed
	switch {
	case familyOf(before.Kind) != familyOf(after.Kind):
		return 0
	case before.Name == after.Name:
		r = sameName
	case before.ownName == after.ownName:
		r = sameOwnName
	case before.Place.Line > 0 && before.Place == after.Place:
		r = renamedInPlace
	}
	if similar := similarity(before.pairs, after.pairs); min(before.Body.Words, after.Body.Words) >= r.minWords && similar >= r.minSimilar {
		return similar + r.bonus
	}
	return 0
}

// familyOf groups the kinds that a declaration may change between, as a function does that becomes a method.
func familyOf(kind string) string {
	switch symbol := (syntax.Symbol{Kind: kind}); {
	case symbol.Callable():
		return "function"
	case symbol.IsData():
		return "variable"
	default:
		return "type"
	}
}
