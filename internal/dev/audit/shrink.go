package audit

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// Shrinking asks the judge often, so a run that fails throughout gives up on it.
const (
	maxShrinkSteps = 600
	maxShrunk      = 40
)

// report prints the smallest mutant that it can find with the same outcome.
func (a *auditor) report(ctx context.Context, what string, m mutant, result outcome) (err error) {
	if a.shrunk++; a.shrunk > maxShrunk {
		a.logf("%s in %s: %+v", what, m.path, m.changes)
		return nil
	}
	if m, err = a.shrink(ctx, m, result); err != nil {
		return err
	}
	before, after := m.text, m.mutated()
	if m.backwards {
		before, after = after, before
	}
	a.logf("%s from %s\n%s", what, m.path, reproducer(before, after))
	return nil
}

func reproducer(before, after string) string {
	return fmt.Sprintf("  old: %q\n  new: %q", before, after)
}

// shrink drops noise edits, and then runs of lines that no edit touches.
func (a *auditor) shrink(ctx context.Context, m mutant, want outcome) (_ mutant, err error) {
	steps := 0
	adopt := func(smaller mutant) bool {
		if steps++; steps > maxShrinkSteps || err != nil {
			return false
		}
		if smaller.program, err = a.judge.read(ctx, m.path, smaller.text); err != nil || !smaller.program.valid {
			return false
		}
		var got outcome
		if got, err = a.try(ctx, smaller); err != nil || got != want {
			return false
		}
		m = smaller
		return true
	}
	for i := len(m.noise) - 1; i >= 0; i-- {
		smaller := m
		smaller.noise = slices.Delete(slices.Clone(m.noise), i, i+1)
		adopt(smaller)
	}
	for _, size := range []int{64, 32, 16, 8, 4, 2, 1, 7, 6, 5, 4, 3, 2, 1} {
		lines := slices.Collect(strings.Lines(m.text))
		for end := len(lines); end > 0; {
			start := max(end-size, 0)
			cut := edit{start: len(strings.Join(lines[:start], "")), end: len(strings.Join(lines[:end], ""))}
			smaller, ok := m.without(cut)
			adopted := ok && adopt(smaller)
			if adopted || size > 7 {
				end = start
			} else {
				end--
			}
		}
	}
	return m, err
}

// without removes whole lines from the mutant's text, unless an edit lies in them.
func (m mutant) without(cut edit) (_ mutant, ok bool) {
	m.text, m.changes, m.noise = apply(m.text, cut), slices.Clone(m.changes), slices.Clone(m.noise)
	for _, edits := range [][]edit{m.changes, m.noise} {
		for i, e := range edits {
			if size := cut.end - cut.start; e.start >= cut.end {
				edits[i] = edit{e.start - size, e.end - size, e.text}
			} else if e.end >= cut.start {
				return m, false
			}
		}
	}
	return m, true
}
