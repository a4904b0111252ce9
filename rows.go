package siftdiff

import (
	"cmp"
	"runtime"
	"slices"

	"github.com/siftdiff/siftdiff/linediff"
)

func buildHunk(extent linediff.Hunk, before, after []string) Hunk {
	size := extent.OldEnd - extent.OldStart
	for _, b := range extent.Blocks {
		size += b.NewEnd - b.NewStart
	}
	lines := make([]Line, 0, size)
	add := func(lineType LineType, raws []string) {
		for _, raw := range raws {
			lines = append(lines, NewLine(lineType, raw))
		}
	}
	at := extent.OldStart
	for _, b := range extent.Blocks {
		add(LineContext, before[at:b.OldStart])
		add(LineRemoved, before[b.OldStart:b.OldEnd])
		add(LineAdded, after[b.NewStart:b.NewEnd])
		at = b.OldEnd
	}
	add(LineContext, before[at:extent.OldEnd])
	return NewHunk(extent.OldStart+1, extent.NewStart+1, lines)
}

// startFile starts a File with all that is known before the contents are compared.
func startFile(p *Pair) File {
	file := File{
		OldPath: cmp.Or(p.OldPath, p.NewPath), NewPath: p.Path(),
		Status: cmp.Or(p.Status, StatusModified), Similarity: p.Similarity,
		Binary: p.Binary, Engine: EngineLine, Label: p.Label, Annotations: p.Annotations,
	}
	if p.OldMode != ModeFile || p.NewMode != ModeFile {
		file.OldMode, file.NewMode = p.OldMode, p.NewMode
	}
	switch file.Status {
	case StatusAdded:
		file.OldPath, file.OldMode = "", ""
	case StatusDeleted:
		file.NewPath, file.NewMode = "", ""
	}
	return file
}

func ignores(o Options, kind Kind) bool {
	if o.Ignore == nil {
		return kind.Impact() == ImpactReadability
	}
	return slices.Contains(o.Ignore, kind)
}

func contextLines(o Options) int { return max(cmp.Or(o.Context, 3), 0) }

func jobCount(o Options) int { return cmp.Or(o.Jobs, runtime.GOMAXPROCS(0)) }
