package audit

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff"
)

// Shrinking asks the judge often, so a run that fails throughout gives up on it.
const (
	maxShrinkSteps = 600
	maxShrunk      = 40
)

// report prints the smallest mutant that it can find with the same outcome.
func (a *auditor) report(ctx context.Context, what string, m mutant, result outcome) (err error) {
	if a.shrunk++; a.shrunk > maxShrunk {
		a.logf("%s in %s: %+v", what, m.path, m.change)
		return nil
	}
	if m, err = a.shrink(ctx, m, result); err != nil {
		return err
	}
	_, file, err := a.try(ctx, m)
	if err != nil {
		return err
	}
	var line strings.Builder
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	err = encoder.Encode(m.asCase(&file, result))
	a.logf("%s from %s\n  %s", what, m.path, strings.TrimSpace(line.String()))
	return err
}

// A verdictCase is a line for a file in testdata/verdicts.
type verdictCase struct {
	Path           string `json:"path"`
	Old            string `json:"old"`
	New            string `json:"new"`
	Verdict        string `json:"verdict"`
	MustFlagOld    []int  `json:"must_flag_old,omitempty"`
	MustFlagNew    []int  `json:"must_flag_new,omitempty"`
	MustNotBeMoved bool   `json:"must_not_be_moved,omitempty"`
}

func (m *mutant) asCase(file *siftdiff.File, result outcome) verdictCase {
	c := verdictCase{Path: filepath.Base(m.path), Verdict: "significant", MustNotBeMoved: m.move != nil}
	if c.Old, c.New = m.sides(); result == needless {
		c.Verdict = "noise"
	}
	if m.hasSetting() {
		for _, row := range m.ownRows(file) {
			if row.Type == siftdiff.LineAdded {
				c.MustFlagNew = append(c.MustFlagNew, row.NewNo)
			} else {
				c.MustFlagOld = append(c.MustFlagOld, row.OldNo)
			}
		}
	}
	return c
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
		if got, _, err = a.try(ctx, smaller); err != nil || got != want {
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

// without removes whole lines from the mutant's text, unless an edit or a border of the move lies in them.
func (m mutant) without(cut edit) (_ mutant, ok bool) {
	follow := func(offset int) int {
		if offset >= cut.end {
			return offset - (cut.end - cut.start)
		}
		ok = ok && offset <= cut.start
		return offset
	}
	followAll := func(edits []edit) (moved []edit) {
		for _, e := range edits {
			ok = ok && (e.start >= cut.end || e.end <= cut.start)
			moved = append(moved, edit{follow(e.start), follow(e.end), e.text})
		}
		return moved
	}
	own := wholeLines(m.text, m.change)
	ok = own.start >= cut.end || own.end < cut.start
	m.text, m.change = apply(m.text, cut), followAll([]edit{m.change})[0]
	m.noise, m.neighbours = followAll(m.noise), followAll(m.neighbours)
	if m.move != nil {
		m.move = &move{follow(m.move.start), follow(m.move.middle), follow(m.move.end)}
		ok = ok && m.move.holds(m.text, m.change)
	}
	return m, ok
}
