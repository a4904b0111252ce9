package audit

import (
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff"
)

// A mutant is two texts to compare, both made from one valid sample. The mutated side has the
// change and the noise. The other side has the setting: edited neighbours, or moved code.
// So the judge need only read the mutated side to tell what the change means in its setting.
type mutant struct {
	sample
	change edit
	// noise holds edits that alone were found to mean nothing.
	noise []edit
	// neighbours are real edits, on other lines than the change.
	neighbours []edit
	// move, if there is one, holds the change in one of its runs.
	move *move
	// backwards makes the mutated side the old one.
	backwards bool
}

func (m *mutant) hasSetting() bool { return len(m.neighbours) > 0 || m.move != nil }

func (m *mutant) removesBlankLine() bool {
	own := wholeLines(m.text, m.change)
	before := m.text[own.start:own.end]
	after := m.text[own.start:m.change.start] + m.change.text + m.text[m.change.end:own.end]
	return strings.Count(after, "\n") < strings.Count(before, "\n") && strings.Trim(before, " \n") == strings.Trim(after, " \n")
}

func (m *mutant) mutated() string { return apply(m.text, append([]edit{m.change}, m.noise...)...) }

func (m *mutant) other() string {
	if m.move != nil {
		return m.move.apply(m.text)
	}
	return apply(m.text, m.neighbours...)
}

func (m *mutant) sides() (before, after string) {
	if m.backwards {
		return m.mutated(), m.other()
	}
	return m.other(), m.mutated()
}

// ownRows are the changed rows on the lines that the change touches, in a mutant with a setting.
func (m *mutant) ownRows(file *siftdiff.File) (rows []siftdiff.Line) {
	onOther := m.change.start
	if m.move != nil {
		onOther = m.move.follow(onOther)
	}
	for _, n := range m.neighbours {
		if n.start <= m.change.start && n.end <= m.change.start {
			onOther += len(n.text) - (n.end - n.start)
		}
	}
	removed := linesOf(m.other()[:onOther], m.text[m.change.start:m.change.end])
	added := linesOf(m.text[:m.change.start], m.change.text)
	if m.backwards {
		removed, added = added, removed
	}
	if m.move != nil {
		before, after := m.sides()
		removed, added = withEqualLinesBelow(before, removed), withEqualLinesBelow(after, added)
	}
	for _, hunk := range file.Hunks {
		for _, row := range hunk.Lines {
			if row.Type != siftdiff.LineContext && (holds(removed, row.OldNo) || holds(added, row.NewNo)) {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

// withEqualLinesBelow widens a range, since nobody can tell which of two blank lines is the new one.
func withEqualLinesBelow(text string, r siftdiff.Range) siftdiff.Range {
	lines := strings.Split(text, "\n")
	for r.End < len(lines) && lines[r.End] == lines[r.End-1] {
		r.End++
	}
	return r
}

// linesOf gives the lines that a text takes up after a prefix.
func linesOf(prefix, text string) siftdiff.Range {
	first := 1 + strings.Count(prefix, "\n")
	return siftdiff.Range{Start: first, End: first + strings.Count(text, "\n")}
}

func holds(r siftdiff.Range, line int) bool { return r.Start <= line && line <= r.End }

// isFlagged reports whether a reviewer is pointed at the change. The setting's own flags do not
// count, and neither does a line that is passed off as moved.
func (m *mutant) isFlagged(file *siftdiff.File) bool {
	var rows []siftdiff.Line
	if m.hasSetting() {
		rows = m.ownRows(file)
	}
	// Among equal lines, the line diff may show the change on another one.
	if len(rows) == 0 {
		return len(file.OldRanges)+len(file.Ranges) > 0
	}
	return slices.ContainsFunc(rows, func(row siftdiff.Line) bool {
		return row.Significant && (m.move == nil || !isMoved(row))
	})
}

func isMoved(row siftdiff.Line) bool { return row.Kind == siftdiff.KindMoved || row.Move != nil }

// mutant makes a lone mutation, or one on top of noise, beside real edits or inside moved code.
// It never gives back the same text.
func (e *editor) mutant(s sample, noise []edit, moved *move) mutant {
	for {
		index := e.place()
		m := mutant{sample: s, change: e.mutation(index), backwards: e.random.IntN(4) == 0}
		isUsable := true
		switch percentile := e.random.IntN(100); {
		case percentile < 25:
			m.neighbours = e.neighbours(m.change)
			isUsable = len(m.neighbours) > 0
		case percentile < 30:
			far := e.rename(min(max(index+e.random.IntN(120)-60, 0), len(e.tokens)-1))
			m.neighbours, isUsable = []edit{far}, !wholeLines(s.text, m.change).touches(far)
		case percentile < 50 && moved != nil:
			m.move = moved
			m.change, isUsable = e.mutationIn(moved)
		case percentile >= 85 && len(noise) > 0:
			near := noise[e.random.IntN(len(noise))].start
			m.change = e.mutation(max(e.tokenAt(near)+e.random.IntN(12)-8, 0) % len(e.tokens))
			for _, n := range noise {
				if !n.touches(m.change) && !slices.ContainsFunc(m.noise, n.touches) {
					m.noise = append(m.noise, n)
				}
			}
		}
		if isUsable && m.change.text != s.text[m.change.start:m.change.end] {
			return m
		}
	}
}
