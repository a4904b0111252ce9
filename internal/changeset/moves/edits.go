package moves

import (
	"slices"

	"github.com/siftdiff/siftdiff/internal/engine"
	"github.com/siftdiff/siftdiff/linediff"
	"github.com/siftdiff/siftdiff/model"
)

// Two lines are versions of one if they share so much of their tokens, in percent.
const (
	minSharedInside = 30 // between two moved lines
	minSharedAtEdge = 50
)

// pairEdits finds the two versions of each line that changed inside a chain or at its edge.
func (f *finder) pairEdits(links []link) {
	first, last := links[0], links[len(links)-1]
	f.pairAtEdge(first.old, first.new, -1)
	f.pairAtEdge(last.oldEnd-1, last.newEnd-1, 1)
	for n, l := range links {
		if l.changed {
			f.pairBetween(l.old, l.oldEnd, l.new, l.newEnd)
		}
		if n > 0 {
			f.pairBetween(links[n-1].oldEnd, l.old, links[n-1].newEnd, l.new)
		}
	}
}

func (f *finder) pairAtEdge(i, j, step int) {
	if f.isEditedBeyond(i, j, step) {
		f.markEdited(&f.removed.code[i+step], &f.added.code[j+step])
	}
}

// isEditedBeyond looks at the lines past a chain's end, such as the head of a function that was also renamed.
func (f *finder) isEditedBeyond(i, j, step int) bool {
	if !f.removed.areNear(i, i+step, 0) || !f.added.areNear(j, j+step, 0) {
		return false
	}
	before, after := &f.removed.code[i+step], &f.added.code[j+step]
	isTaken := func(l *line) bool { return l.claimed || (l.editedInPlace && l.Counterpart != 0) }
	return !isTaken(before) && !isTaken(after) && f.shared(before, after) >= minSharedAtEdge
}

// pairBetween gives each removed line the most similar added one that is left, in order.
func (f *finder) pairBetween(i, oldEnd, j, newEnd int) {
	for ; i < oldEnd && j < newEnd; i++ {
		before := &f.removed.code[i]
		best, bestShare := -1, minSharedInside-1
		for candidate := j; candidate < newEnd; candidate++ {
			if share := f.shared(before, &f.added.code[candidate]); share > bestShare {
				best, bestShare = candidate, share
			}
		}
		nextFitsBetter := best >= 0 && i+1 < oldEnd && f.shared(&f.removed.code[i+1], &f.added.code[best]) > bestShare
		if best >= 0 && !nextFitsBetter {
			f.markEdited(before, &f.added.code[best])
			j = best + 1
		}
	}
}

func (f *finder) markEdited(before, after *line) {
	*f.removed.fateOf(before.place), *f.added.fateOf(after.place) = after.as(Edited), before.as(Edited)
}

// shared is the share of two lines' tokens that both have, in percent. It is 0 unless both have a tree and are free.
func (f *finder) shared(before, after *line) int {
	isFree := func(s *side, l *line) bool {
		return l.Form != nil && len(l.Form.Tokens) > 0 && !l.Noise && s.fateOf(l.place).Outcome == Stayed
	}
	if !isFree(&f.removed, before) || !isFree(&f.added, after) {
		return 0
	}
	all := len(before.Form.Tokens) + len(after.Form.Tokens)
	removed, added := ChangedTokens(before.Movable, after.Movable)
	return 100 * (all - len(removed) - len(added)) / all
}

// ChangedTokens compares the two ends of an [Edited] line.
func ChangedTokens(before, after *engine.Movable) (removed, added []model.Span) {
	oldSpans, oldTexts := tokensOf(before)
	newSpans, newTexts := tokensOf(after)
	for _, block := range linediff.Values(oldTexts, newTexts).Blocks {
		removed, added = append(removed, oldSpans[block.OldStart:block.OldEnd]...), append(added, newSpans[block.NewStart:block.NewEnd]...)
	}
	return removed, added
}

// AllTokens gives the span of each of a line's tokens and comments, in order.
func AllTokens(m *engine.Movable) []model.Span {
	spans := make([]model.Span, len(m.Form.Tokens))
	for i, token := range m.Form.Tokens {
		spans[i] = model.Span{Start: min(int(token.Start), len(m.Text)), End: min(int(token.End), len(m.Text))}
	}
	slices.SortFunc(spans, func(a, b model.Span) int { return a.Start - b.Start })
	return spans
}

func tokensOf(m *engine.Movable) (spans []model.Span, texts []string) {
	spans = AllTokens(m)
	texts = make([]string, len(spans))
	for i, span := range spans {
		texts[i] = m.Text[span.Start:span.End]
	}
	return spans, texts
}
