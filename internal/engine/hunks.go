package engine

import (
	"github.com/siftdiff/siftdiff/internal/lineno"
	"github.com/siftdiff/siftdiff/linediff"
	"github.com/siftdiff/siftdiff/model"
)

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

// fileLineOf is a row's line in the old file if it was removed, and otherwise in the new one.
func fileLineOf(row *model.Line) lineno.File {
	if row.Type == model.LineRemoved {
		return lineno.Number(row.OldNo).File()
	}
	return lineno.Number(row.NewNo).File()
}
