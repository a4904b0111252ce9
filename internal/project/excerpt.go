package project

import (
	"sort"

	"github.com/siftdiff/siftdiff/internal/outline"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/linediff"
)

// A cut is a run of unchanged statements that is left out of both sides. Most of
// a file is far from any change, and parsing it would be most of the cost.
type cut struct{ oldStart, newStart, length int }

// A file of fewer lines is parsed whole, and a shorter run is not worth a cut.
const (
	minLinesToCut = 60
	minCutLines   = 3
)

// An excerpt is the part of one side that is parsed.
type excerpt struct {
	raw []string
	// seams are the lines of raw above which something was left out, and skipped
	// is how many lines that makes so far.
	seams, skipped []int
	whole          string
}

// findCuts returns the longest runs that both sides can lose.
func (p *projection) findCuts(before, after syntax.Text) (cuts []cut) {
	if p.WholeFile || p.Language.Outline == nil || min(len(p.Before), len(p.After)) < minLinesToCut {
		return nil
	}
	if !p.Language.IsSafe(p.Parse.Path, before.Source) || !p.Language.IsSafe(p.Parse.Path, after.Source) {
		return nil
	}
	oldSeams, newSeams := p.seamsOf(before), p.seamsOf(after)
	margin := 1
	if p.Colours {
		margin = max(margin, p.Context)
	}
	lastSeen := map[[2]outline.Seam]int{}
	unchanged := func(start, end, shift int) {
		start, end = start+margin, end-margin
		clear(lastSeen)
		for line := start; line <= end; line++ {
			if pair := [2]outline.Seam{oldSeams[line], newSeams[line+shift]}; pair[0] != (outline.Seam{}) && pair[1] != (outline.Seam{}) {
				lastSeen[pair] = line
			}
		}
		for line := start; line < end; line++ {
			if oldSeams[line] == (outline.Seam{}) {
				continue
			}
			if last := lastSeen[[2]outline.Seam{oldSeams[line], newSeams[line+shift]}]; last-line >= minCutLines {
				cuts = append(cuts, cut{line, line + shift, last - line})
				line = last
			}
		}
	}
	oldAt, newAt := 0, 0
	for _, block := range p.Input.Blocks {
		unchanged(oldAt, block.OldStart, newAt-oldAt)
		oldAt, newAt = block.OldEnd, block.NewEnd
	}
	unchanged(oldAt, len(p.Before), newAt-oldAt)
	return cuts
}

func (p *projection) seamsOf(text syntax.Text) []outline.Seam {
	seams, line := make([]outline.Seam, text.Lines()+1), 0
	outline.Seams(p.Language.Outline, text.Source, func(offset int, seam outline.Seam) {
		for text.LineStart(line) < offset {
			line++
		}
		seams[line] = seam
	})
	return seams
}

func newExcerpt(lines []string, whole string, cuts []cut, start func(cut) int) excerpt {
	if len(cuts) == 0 {
		return excerpt{raw: lines, whole: whole}
	}
	e, at := excerpt{whole: whole}, 0
	for _, c := range cuts {
		e.raw = append(e.raw, lines[at:start(c)]...)
		at = start(c) + c.length
		e.seams, e.skipped = append(e.seams, len(e.raw)), append(e.skipped, at-len(e.raw))
	}
	e.raw = append(e.raw, lines[at:]...)
	return e
}

// excerptBlocks renumbers blocks for the excerpts.
func excerptBlocks(blocks []linediff.Block, cuts []cut) []linediff.Block {
	shifted, skipped := make([]linediff.Block, len(blocks)), 0
	for i, b := range blocks {
		for ; len(cuts) > 0 && cuts[0].oldStart < b.OldStart; cuts = cuts[1:] {
			skipped += cuts[0].length
		}
		shifted[i] = linediff.Block{OldStart: b.OldStart - skipped, OldEnd: b.OldEnd - skipped, NewStart: b.NewStart - skipped, NewEnd: b.NewEnd - skipped}
	}
	return shifted
}

// fileLine turns a line of the excerpt into a line of the file.
func (e *excerpt) fileLine(line int) int {
	line = min(line, max(len(e.raw)-1, 0))
	if above := sort.SearchInts(e.seams, line+1); above > 0 {
		return line + e.skipped[above-1]
	}
	return line
}

// excerptLine is the reverse of fileLine. It reports false for a line that was left out.
func (e *excerpt) excerptLine(line int) (int, bool) {
	above := sort.Search(len(e.seams), func(i int) bool { return e.seams[i]+e.skipped[i] > line })
	if above > 0 {
		line -= e.skipped[above-1]
	}
	return line, above == len(e.seams) || line < e.seams[above]
}

// patched is the old excerpt with some blocks applied.
func (p *projection) patched(applied []bool) excerpt {
	e, at, seams := excerpt{whole: p.after.whole, raw: make([]string, 0, len(p.after.raw))}, 0, p.before.seams
	keepUpTo := func(end int) {
		for ; len(seams) > 0 && seams[0] < end; seams = seams[1:] {
			e.seams = append(e.seams, seams[0]-at+len(e.raw))
		}
		e.raw = append(e.raw, p.before.raw[at:end]...)
	}
	for i, block := range p.Blocks {
		if applied[i] {
			keepUpTo(block.OldStart)
			e.raw, at = append(e.raw, p.after.raw[block.NewStart:block.NewEnd]...), block.OldEnd
		}
	}
	keepUpTo(len(p.before.raw))
	return e
}
