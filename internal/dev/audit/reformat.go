package audit

import (
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/linediff"
)

const (
	maxReformattedBytes = 16 << 10
	plantAttempts       = 16
	// A formatter may leave most files as they are, but not this many for each that is wanted.
	maxIdleFiles = 50
)

func (a *auditor) reformat(ctx context.Context) error {
	formatter, exists := a.judge.(formatter)
	if exists == a.language.unformatted {
		return errors.New("it needs either a judge that formats, or the mark unformatted")
	}
	if !exists {
		return nil
	}
	figures, total, visited := &a.figures.Reformat, a.share(a.Reformats), 0
	figures.Wanted = total
	wanted := func() bool { return figures.Files < total && visited < maxIdleFiles*total }
	return a.eachSample(ctx, ofSize(a.corpus, minSampleBytes, maxReformattedBytes), wanted, func(s sample) error {
		visited++
		formatted, err := formatter.format(ctx, s.path, s.text, []int{50, 60, 120, 140}[a.random.IntN(4)])
		if err != nil || formatted == "" || formatted == s.text {
			return err
		}
		program, err := a.judge.read(ctx, s.path, formatted)
		if err != nil || !program.valid {
			return err
		}
		file, err := a.compare(ctx, s.path, s.text, formatted)
		if err != nil {
			return err
		}
		figures.Files++
		if isBySyntax(&file) {
			figures.BySyntax++
		}
		if program != s.program && !file.Significant {
			figures.Hidden++
			a.logf("hidden change by the formatter in %s\n%s", s.path, reproducer(s.text, formatted))
		}
		after := sample{s.path, formatted, program}
		if err := a.countNoise(ctx, s, after, &file); err != nil {
			return err
		}
		return a.plant(ctx, s, after, significantLines(&file))
	})
}

func significantLines(file *siftdiff.File) int {
	stats := file.Stats()
	return stats.SignificantInsertions + stats.SignificantDeletions
}

// countNoise leaves aside each flagged block that, applied alone, the judge reads as another valid program.
func (a *auditor) countNoise(ctx context.Context, before, after sample, file *siftdiff.File) error {
	figures, oldLines := &a.figures.Reformat, linediff.Split(before.text)
	for _, b := range blocksOf(file) {
		if len(b.flagged) > 0 && before.program != after.program {
			alone := strings.Join(slices.Concat(oldLines[:b.oldStart], b.added, oldLines[b.oldStart+b.removed:]), "")
			program, err := a.judge.read(ctx, before.path, alone)
			if err != nil {
				return err
			}
			if program.valid && program != before.program {
				figures.Aside += b.removed + len(b.added)
				continue
			}
		}
		figures.Lines += b.removed + len(b.added)
		figures.Flagged += len(b.flagged)
		if a.Needless && len(b.flagged) > 0 {
			a.logf("needless flag after formatting %s:%d %s\n%s", before.path, b.oldStart+1, file.Fallback, strings.Join(b.flagged[:min(len(b.flagged), 12)], "\n"))
		}
	}
	return nil
}

// A block is a run of changed rows.
type block struct {
	oldStart, removed int // counting from 0
	added, flagged    []string
}

func blocksOf(file *siftdiff.File) (blocks []block) {
	for _, hunk := range file.Hunks {
		oldLine, inBlock := hunk.OldStart-min(hunk.OldLines, 1), false
		for _, row := range hunk.Lines {
			if row.Type != siftdiff.LineContext && !inBlock {
				blocks = append(blocks, block{oldStart: oldLine})
			}
			if row.Type != siftdiff.LineAdded {
				oldLine++
			}
			if inBlock = row.Type != siftdiff.LineContext; !inBlock {
				continue
			}
			b := &blocks[len(blocks)-1]
			if row.Type == siftdiff.LineAdded {
				b.added = append(b.added, row.Text+row.EOL.Bytes())
			} else {
				b.removed++
			}
			if row.Significant {
				b.flagged = append(b.flagged, "  "+string(row.Type)+row.Text)
			}
		}
	}
	return blocks
}

// realChange finds a change to one token with which the judge sees another valid program.
func (a *auditor) realChange(ctx context.Context, s sample) (change edit, found bool, err error) {
	editor := newEditor(a.language, a.random, s.text)
	for attempt := range plantAttempts {
		index := editor.place()
		if attempt%2 == 1 { // A judge that compiles refuses most new names.
			index = editor.tokenAt(editor.seekByte(index, "123456789").start)
		}
		if change = editor.rename(index); renamesTag(s.text, change) {
			continue
		}
		program, err := a.judge.read(ctx, s.path, apply(s.text, change))
		if err != nil || (program.valid && program != s.program) {
			return change, err == nil, err
		}
	}
	return change, false, nil
}

// renamesTag finds "<li7", which is more than one change: an unknown element keeps the white space of all that it holds.
func renamesTag(text string, change edit) bool {
	before := strings.TrimRightFunc(text[:change.start], func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
	return strings.HasSuffix(before, "<") || strings.HasSuffix(before, "</")
}

// plant makes a real change to the formatted text, whose line must be flagged.
func (a *auditor) plant(ctx context.Context, before, after sample, flaggedAnyway int) error {
	change, found, err := a.realChange(ctx, after)
	if !found {
		return err
	}
	planted := apply(after.text, change)
	file, err := a.compare(ctx, after.path, before.text, planted)
	if err != nil {
		return err
	}
	figures := &a.figures.Reformat
	figures.Planted++
	// The token's line on each side is due.
	further := max(significantLines(&file)-flaggedAnyway-2, 0)
	figures.Beside += further
	line := 1 + strings.Count(planted[:change.start], "\n")
	if a.Needless && further > 0 {
		a.logf("%d further lines flagged for %q on line %d after formatting %s %s\n%s", further, change.text, line, after.path, file.Fallback, reproducer(before.text, planted))
	}
	if !slices.ContainsFunc(file.Ranges, func(r siftdiff.Range) bool { return holds(r, line) }) {
		figures.Hidden++
		a.logf("hidden token on line %d after formatting %s\n%s", line, after.path, reproducer(before.text, planted))
	}
	return nil
}
