package audit

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff"
)

const mutantsPerFile = 40

// A mutant is a valid text and edits to it, none of which touch.
type mutant struct {
	sample
	// changes holds one edit or two; noise holds edits that alone were found to mean nothing.
	changes, noise []edit
	// backwards compares the mutated text with the original.
	backwards bool
}

func (m *mutant) mutated() string { return apply(m.text, slices.Concat(m.changes, m.noise)...) }

// An outcome is what became of a mutant.
type outcome uint8

const (
	flagged  outcome = iota
	needless         // flagged, though the judge sees the same program
	harmless         // not flagged, and the judge agrees
	hidden
)

func (a *auditor) mutate(ctx context.Context) error {
	figures, total := &a.figures.Mutate, a.share(a.Mutants)
	wanted := func() bool { return figures.Mutants < total }
	return a.eachSample(ctx, cmp.Or(a.MaxBytes, DefaultMaxBytes), wanted, func(s sample) error {
		figures.Files++
		editor := newEditor(a.language, a.random, s.text)
		var noise []edit
		for range min(mutantsPerFile, total-figures.Mutants) {
			m := editor.mutant(s, noise)
			file, err := a.compareMutant(ctx, m)
			if err != nil {
				return err
			}
			result, err := a.outcomeOf(ctx, m, &file)
			if err != nil {
				return err
			}
			figures.Mutants++
			if isBySyntax(&file) {
				figures.BySyntax++
			}
			switch {
			case result == hidden:
				figures.Hidden++
				err = a.report(ctx, "hidden mutant", m, result)
			case result == needless:
				err = a.report(ctx, "needless flag", m, result)
			case result == harmless && len(m.changes) == 1:
				figures.Noise++
				if len(m.noise) == 0 {
					noise = append(noise, m.changes[0])
				}
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// mutant makes a lone mutation, one on top of noise, one beside a real change,
// or two token changes on neighbouring lines. It never gives back the same text.
func (e *editor) mutant(s sample, noise []edit) mutant {
	for {
		index := e.place()
		m := mutant{sample: s, changes: []edit{e.mutation(index)}, backwards: e.random.IntN(4) == 0}
		switch sort := e.random.IntN(10); {
		case sort == 0:
			line := e.tokens[index].line
			below := e.seek(index, func(t token) bool { return t.line > line }) + e.random.IntN(8)
			m.changes = []edit{e.tokenChange(index), e.tokenChange(below % len(e.tokens))}
		case sort == 1:
			m.changes = append(m.changes, e.rename(min(max(index+e.random.IntN(120)-60, 0), len(e.tokens)-1)))
		case sort < 4 && len(noise) > 0:
			near := noise[e.random.IntN(len(noise))].start
			m.changes[0] = e.mutation(max(e.seek(0, func(t token) bool { return t.end > near })+e.random.IntN(12)-8, 0) % len(e.tokens))
			for _, n := range noise {
				if !n.touches(m.changes[0]) && !slices.ContainsFunc(m.noise, n.touches) {
					m.noise = append(m.noise, n)
				}
			}
		}
		isIdle := func(c edit) bool { return c.text == s.text[c.start:c.end] }
		if !slices.ContainsFunc(m.changes, isIdle) && (len(m.changes) == 1 || !wholeLines(s.text, m.changes[0]).touches(m.changes[1])) {
			return m
		}
	}
}

// wholeLines widens an edit's extent to the lines that it touches, without the last line feed.
func wholeLines(text string, e edit) edit {
	rest, _, _ := strings.Cut(text[e.end:], "\n")
	return edit{start: strings.LastIndexByte(text[:e.start], '\n') + 1, end: e.end + len(rest)}
}

func (a *auditor) try(ctx context.Context, m mutant) (outcome, error) {
	file, err := a.compareMutant(ctx, m)
	if err != nil {
		return flagged, err
	}
	return a.outcomeOf(ctx, m, &file)
}

func (a *auditor) compareMutant(ctx context.Context, m mutant) (siftdiff.File, error) {
	if m.backwards {
		return a.compare(ctx, m.path, m.mutated(), m.text)
	}
	return a.compare(ctx, m.path, m.text, m.mutated())
}

// outcomeOf spares the judge a flagged mutant, which cannot be hidden.
func (a *auditor) outcomeOf(ctx context.Context, m mutant, file *siftdiff.File) (outcome, error) {
	original, mutated := file.OldRanges, file.Ranges
	if m.backwards {
		original, mutated = mutated, original
	}
	if len(m.changes) == 2 {
		return a.tryBoth(ctx, m, original, mutated)
	}
	isFlagged := len(original)+len(mutated) > 0
	if isFlagged && !a.Needless {
		return flagged, nil
	}
	program, err := a.judge.read(ctx, m.path, m.mutated())
	switch same := program == m.program; {
	case isFlagged && same:
		return needless, err
	case isFlagged:
		return flagged, err
	case same:
		return harmless, err
	}
	return hidden, err
}

// tryBoth wants, for each real change of the two, a flagged line besides the other's lines.
func (a *auditor) tryBoth(ctx context.Context, m mutant, original, mutated []siftdiff.Range) (outcome, error) {
	for i, change := range m.changes {
		other := m.changes[1-i]
		first := 1 + strings.Count(m.text[:other.start], "\n")
		removed := siftdiff.Range{Start: first, End: first + strings.Count(m.text[other.start:other.end], "\n")}
		if change.start < other.start {
			first += strings.Count(change.text, "\n") - strings.Count(m.text[change.start:change.end], "\n")
		}
		added := siftdiff.Range{Start: first, End: first + strings.Count(other.text, "\n")}
		if exceeds(original, removed) || exceeds(mutated, added) {
			continue
		}
		programs, err := a.readAll(ctx, m.path, apply(m.text, change), apply(m.text, other), m.mutated())
		if err != nil {
			return flagged, err
		}
		// One change may undo the other, put it into a comment, or complete it, as when a brace moves to the next line.
		alone, without, with := programs[0], programs[1], programs[2]
		completes := with.valid && (with == alone || !alone.valid)
		cancels := with == m.program || with == without || completes
		if alone != m.program && !cancels {
			return hidden, nil
		}
	}
	return flagged, nil
}

func exceeds(ranges []siftdiff.Range, within siftdiff.Range) bool {
	return slices.ContainsFunc(ranges, func(r siftdiff.Range) bool { return r.Start < within.Start || r.End > within.End })
}
