package changeset

import (
	"sort"

	"github.com/siftdiff/siftdiff/internal/changeset/moves"
	"github.com/siftdiff/siftdiff/internal/engine"
	"github.com/siftdiff/siftdiff/model"
)

// markMoves finds code that moved within or between the files.
func markMoves(window []engine.Result) {
	var removed, added []moves.Line
	for i := range window {
		removed, added = appendLines(removed, i, window[i].Removed), appendLines(added, i, window[i].Added)
	}
	movedTo, cameFrom := moves.Find(removed, added)
	for i := range window {
		file := &window[i]
		gone := fates{lines: file.Removed, ends: movedTo[:len(file.Removed)]}
		come := fates{lines: file.Added, ends: cameFrom[:len(file.Added)]}
		movedTo, cameFrom = movedTo[len(file.Removed):], cameFrom[len(file.Added):]
		gone.markRows(file.Hunks, model.LineRemoved, func(end int32) *model.Move {
			return &model.Move{Path: window[added[end].File].NewPath, Line: int(added[end].Number)}
		})
		come.markRows(file.Hunks, model.LineAdded, func(end int32) *model.Move {
			return &model.Move{Path: window[removed[end].File].OldPath, Line: int(removed[end].Number)}
		})
		for j, lines := range file.SymbolLines {
			symbol := &file.Symbols[j]
			if symbol.Change == model.SymbolBody && gone.onlyMovedIn(lines.Old, symbol.OldLine) && come.onlyMovedIn(lines.New, symbol.NewLine) {
				symbol.Change = model.SymbolMoved
			}
		}
	}
}

func appendLines(lines []moves.Line, file int, movable []engine.Movable) []moves.Line {
	for _, line := range movable {
		lines = append(lines, moves.Line{File: int32(file), Movable: line})
	}
	return lines
}

// fates are the movable lines of one side of a file, and the other end of each.
type fates struct {
	lines []engine.Movable
	ends  []int32
}

func (f fates) markRows(hunks []model.Hunk, side model.LineType, otherEnd func(end int32) *model.Move) {
	next := 0
	for _, hunk := range hunks {
		for i := 0; i < len(hunk.Lines) && next < len(f.lines); i++ {
			// A changed row has only one of the two numbers.
			row := &hunk.Lines[i]
			if row.Type != side || row.OldNo+row.NewNo != int(f.lines[next].Number) {
				continue
			}
			if end := f.ends[next]; end != moves.Stayed {
				row.Kind, row.Spans, row.Move = model.KindMoved, nil, otherEnd(end)
			}
			next++
		}
	}
}

// onlyMovedIn reports whether a declaration's name has moved and nothing else in it has changed.
func (f fates) onlyMovedIn(extent model.Range, nameLine int) (nameMoved bool) {
	first := sort.Search(len(f.lines), func(i int) bool { return int(f.lines[i].Number) >= extent.Start })
	for i := first; i < len(f.lines) && int(f.lines[i].Number) <= extent.End; i++ {
		if f.ends[i] == moves.Stayed {
			return false
		}
		nameMoved = nameMoved || int(f.lines[i].Number) == nameLine
	}
	return nameMoved
}
