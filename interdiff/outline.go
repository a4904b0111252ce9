package interdiff

import (
	"bytes"
	"strings"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/linediff"
	"github.com/siftdiff/siftdiff/model"
)

// hostContext is the number of unchanged lines that a host shows around a change.
const hostContext = 3

// outline gives the hunks that a host shows for a change of revision 2, which may be nil.
func outline(change *siftdiff.Pair) *model.RevisionDiff {
	if change == nil {
		return &model.RevisionDiff{}
	}
	revision := &model.RevisionDiff{OldPath: change.OldPath, NewPath: change.NewPath}
	switch change.Status {
	case siftdiff.StatusAdded:
		revision.OldPath = ""
	case siftdiff.StatusDeleted:
		revision.NewPath = ""
	}
	switch {
	case lacksContent(change):
		for _, hunk := range change.Hunks {
			var types strings.Builder
			for _, line := range hunk.Lines {
				types.WriteString(string(line.Type))
			}
			revision.Hunks = append(revision.Hunks, model.PlainHunk{OldStart: hunk.OldStart, NewStart: hunk.NewStart, Types: types.String()})
		}
	case bytes.IndexByte(change.Old, 0) < 0 && bytes.IndexByte(change.New, 0) < 0:
		revision.Hunks = plainHunks(linediff.Split(string(change.Old)), linediff.Split(string(change.New)))
	}
	return revision
}

func plainHunks(before, after []string) (hunks []model.PlainHunk) {
	for _, hunk := range linediff.Hunks(linediff.Lines(before, after, linediff.Options{}).Blocks, len(before), hostContext) {
		var types strings.Builder
		add := func(lineType model.LineType, count int) { types.WriteString(strings.Repeat(string(lineType), count)) }
		next := hunk.OldStart
		for _, block := range hunk.Blocks {
			add(model.LineContext, block.OldStart-next)
			add(model.LineRemoved, block.OldEnd-block.OldStart)
			add(model.LineAdded, block.NewEnd-block.NewStart)
			next = block.OldEnd
		}
		add(model.LineContext, hunk.OldEnd-next)
		// A side without lines starts at 0, as in "@@ -0,0 +1 @@".
		hunks = append(hunks, model.PlainHunk{OldStart: min(hunk.OldStart+1, len(before)), NewStart: min(hunk.NewStart+1, len(after)), Types: types.String()})
	}
	return hunks
}
