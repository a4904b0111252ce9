package repeats

import (
	"cmp"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/model"
)

// Edits are whole tokens but for one case. A wide rename from "Account" to "Customer"
// also reaches "AccountID" and "newAccount", each too rare to fold or too many to list.
const (
	minStemBytes = 3
	minStemWords = 3  // longer words that hold it; fewer are better said one by one
	maxStems     = 16 // bounds the work on each changed word

	// A rename is wide if it has this many places in all, or this many within longer words.
	widePlaces      = 100
	wideInnerPlaces = 16
)

// narrowToStems cuts the changed words of such renames down to the renamed part.
func narrowToStems(pairs []pair) {
	stemOf := findStems(pairs)
	if len(stemOf) == 0 {
		return
	}
	for i := range pairs {
		p := &pairs[i]
		narrowed := make([]change, 0, len(p.changes))
		for _, c := range p.changes {
			word := p.textOf(c)
			if stem, found := stemOf[word]; found {
				narrowed = appendStems(narrowed, c, word.old, stem)
			} else {
				narrowed = append(narrowed, c)
			}
		}
		if len(narrowed) <= maxChanges {
			p.changes = narrowed
		}
	}
}

// appendStems adds a change for each occurrence of the stem in a changed word.
func appendStems(changes []change, whole change, word string, stem replacement) []change {
	oldAt, newAt := whole.old.Start, whole.new.Start
	for {
		before, after, found := strings.Cut(word, stem.old)
		if !found {
			return changes
		}
		oldAt, newAt = oldAt+len(before), newAt+len(before)
		changes = append(changes, change{
			old: model.Span{Start: oldAt, End: oldAt + len(stem.old)},
			new: model.Span{Start: newAt, End: newAt + len(stem.new)},
		})
		word, oldAt, newAt = after, oldAt+len(stem.old), newAt+len(stem.new)
	}
}

// findStems maps each changed word that a wide rename explains to that rename.
func findStems(pairs []pair) map[replacement]replacement {
	words, places := changedWords(pairs)
	stems := slices.DeleteFunc(slices.Clone(words), func(word replacement) bool {
		return len(word.old) < minStemBytes || !isName(word.old) || isDigit(word.old[0])
	})
	slices.SortStableFunc(stems, func(a, b replacement) int { return cmp.Compare(places[b], places[a]) })
	stems = stems[:min(len(stems), maxStems)]
	// "Account" goes before "AccountID", which it explains.
	slices.SortStableFunc(stems, func(a, b replacement) int { return cmp.Compare(len(a.old), len(b.old)) })

	stemOf := map[replacement]replacement{}
	for _, stem := range stems {
		var longer []replacement
		inner := 0
		for _, word := range words {
			holdsStem := len(word.old) > len(stem.old) && strings.Contains(word.old, stem.old)
			if holdsStem && stemOf[word] == (replacement{}) && strings.ReplaceAll(word.old, stem.old, stem.new) == word.new {
				longer, inner = append(longer, word), inner+places[word]
			}
		}
		isWide := places[stem]+inner >= widePlaces || inner >= wideInnerPlaces
		if isWide && len(longer) >= minStemWords {
			for _, word := range longer {
				stemOf[word] = stem
			}
		}
	}
	return stemOf
}

// changedWords lists the changes of one word to another, in order of first occurrence, and counts each.
func changedWords(pairs []pair) (words []replacement, places map[replacement]int) {
	places = map[replacement]int{}
	for i := range pairs {
		for _, c := range pairs[i].changes {
			if word := pairs[i].textOf(c); isOneWord(word.old) && isOneWord(word.new) {
				if places[word]++; places[word] == 1 {
					words = append(words, word)
				}
			}
		}
	}
	return words, places
}
