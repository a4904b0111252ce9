package render

import (
	"slices"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/linediff"
	"github.com/siftdiff/siftdiff/model"
	"github.com/siftdiff/siftdiff/render/internal/layout"
)

// patchHunks returns hunks that make only the change blocks that a patch must
// hold. Every other block stays as the old text.
func patchHunks(file *model.File) []model.Hunk {
	var result []model.Hunk
	growth := 0 // lines gained by the hunks so far
	for i := range file.Hunks {
		hunk := &file.Hunks[i]
		oldFirst := hunk.OldStart
		if hunk.OldLines == 0 {
			oldFirst++
		}
		lines := hunk.Lines
		if file.Status != model.StatusAdded && file.Status != model.StatusDeleted {
			lines = withoutNoiseBlocks(lines)
		}
		if growth == hunk.NewStart-hunk.OldStart && len(lines) > 0 && &lines[0] == &hunk.Lines[0] && min(hunk.OldLines, hunk.NewLines) > 0 {
			// Nothing was left out here or above, so the hunk stands as it is.
			result, growth = append(result, *hunk), growth+hunk.NewLines-hunk.OldLines
			continue
		}
		counted := 0
		for _, part := range changedParts(lines, layout.ContextOf(hunk)) {
			oldFirst += part.OldStart - counted // What lies between parts is context.
			made := model.NewHunk(oldFirst, oldFirst+growth, slices.Clone(lines[part.OldStart:part.OldEnd]))
			if made.Symbol = hunk.Symbol; made.Symbol != "" {
				made.Header += " " + made.Symbol
			}
			result = append(result, made)
			oldFirst, counted, growth = oldFirst+made.OldLines, part.OldEnd, growth+made.NewLines-made.OldLines
		}
	}
	return result
}

func withoutNoiseBlocks(lines []model.Line) []model.Line {
	var kept []model.Line
	done := 0
	for start, block := range describe.ChangeBlocks(lines) {
		if slices.ContainsFunc(block, func(line model.Line) bool { return line.Significant || line.Companion }) {
			continue
		}
		kept, done = append(kept, lines[done:start]...), start+len(block)
		for _, line := range block {
			if line.Type == model.LineRemoved {
				line.Type = model.LineContext
				kept = append(kept, line)
			}
		}
	}
	if done == 0 {
		return lines
	}
	return append(kept, lines[done:]...)
}

// changedParts cuts rows down to their changes and context, as indexes on the old side of each part.
func changedParts(lines []model.Line, context int) []linediff.Hunk {
	var blocks []linediff.Block
	for start, block := range describe.ChangeBlocks(lines) {
		end := start + len(block)
		blocks = append(blocks, linediff.Block{OldStart: start, OldEnd: end, NewStart: start, NewEnd: end})
	}
	return linediff.Hunks(blocks, len(lines), context)
}
