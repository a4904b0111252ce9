package engine

import (
	"iter"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lineno"
	"github.com/siftdiff/siftdiff/linediff"
	"github.com/siftdiff/siftdiff/model"
)

// extents gives each block the context that the options ask for or, if that is more, what atLeast does.
func (t texts) extents(opts Options, atLeast func(linediff.Block) (above, below int)) []linediff.Hunk {
	context, index := min(opts.contextLines(), len(t.before)), -1
	return linediff.HunksAround(t.blocks, len(t.before), func(block linediff.Block) (above, below int) {
		if index++; atLeast != nil {
			above, below = atLeast(block)
		}
		if !opts.ContextSkipsBlanks {
			return max(above, context), max(below, context)
		}
		return max(above, reach(t.unchangedBefore(index), context, slices.Backward)),
			max(below, reach(t.unchangedBefore(index+1), context, slices.All))
	})
}

// unchangedBefore returns the lines between a block and the one before it. Past the last block, those are the file's last lines.
func (t texts) unchangedBefore(block int) []string {
	start, end := 0, len(t.before)
	if block > 0 {
		start = t.blocks[block-1].OldEnd
	}
	if block < len(t.blocks) {
		end = t.blocks[block].OldStart
	}
	return t.before[start:end]
}

// reach counts the lines that it takes, in one direction, to pass wanted lines that are not blank.
func reach(lines []string, wanted int, direction func([]string) iter.Seq2[int, string]) (taken int) {
	for _, line := range direction(lines) {
		if wanted == 0 {
			break
		}
		if taken++; strings.TrimSpace(line) != "" {
			wanted--
		}
	}
	return taken
}

func rowsIn(extent linediff.Hunk) int {
	rows := extent.OldEnd - extent.OldStart
	for _, block := range extent.Blocks {
		rows += block.NewEnd - block.NewStart
	}
	return rows
}

// buildHunks makes rows that have no verdict yet.
func buildHunks(extents []linediff.Hunk, t texts) (hunks []model.Hunk) {
	for _, extent := range extents {
		rows := make([]model.Line, 0, rowsIn(extent))
		add := func(lineType model.LineType, lines []string) {
			for _, line := range lines {
				rows = append(rows, model.NewLine(lineType, line))
			}
		}
		at := extent.OldStart
		for _, block := range extent.Blocks {
			add(model.LineContext, t.before[at:block.OldStart])
			add(model.LineRemoved, t.before[block.OldStart:block.OldEnd])
			add(model.LineAdded, t.after[block.NewStart:block.NewEnd])
			at = block.OldEnd
		}
		add(model.LineContext, t.before[at:extent.OldEnd])
		hunks = append(hunks, model.NewHunk(extent.OldStart+1, extent.NewStart+1, rows))
	}
	return hunks
}

// plainHunks outlines the shortest line diff, as a code host shows it, unless that is our own.
func (t texts) plainHunks() (hunks []model.PlainHunk) {
	if slices.Equal(t.plain, t.blocks) {
		return nil
	}
	for _, hunk := range buildHunks(linediff.Hunks(t.plain, len(t.before), defaultContext), t) {
		var types strings.Builder
		for _, row := range hunk.Lines {
			types.WriteString(string(row.Type))
		}
		hunks = append(hunks, model.PlainHunk{OldStart: hunk.OldStart, NewStart: hunk.NewStart, Types: types.String()})
	}
	return hunks
}

// fileLineOf is a row's line in the old file if it was removed, and otherwise in the new one.
func fileLineOf(row *model.Line) lineno.File {
	if row.Type == model.LineRemoved {
		return lineno.Number(row.OldNo).File()
	}
	return lineno.Number(row.NewNo).File()
}
