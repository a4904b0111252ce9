package changeset

import (
	"path"
	"sort"
	"strings"

	"github.com/siftdiff/siftdiff/internal/changeset/moves"
	"github.com/siftdiff/siftdiff/internal/engine"
	"github.com/siftdiff/siftdiff/model"
)

// markMoves finds code that moved within or between the files.
func markMoves(window []engine.Result) {
	removed, added := make([]moves.File, len(window)), make([]moves.File, len(window))
	for i := range window {
		file := &window[i]
		removed[i] = moves.File{Lines: file.Removed, Type: fileType(file.OldPath)}
		added[i] = moves.File{Lines: file.Added, Type: fileType(file.NewPath)}
	}
	oldFates, newFates := moves.Find(removed, added)
	for i := range window {
		gone := fates{window: window, file: i, side: model.LineRemoved, lines: window[i].Removed, fates: oldFates[i]}
		come := fates{window: window, file: i, side: model.LineAdded, lines: window[i].Added, fates: newFates[i]}
		if !gone.anyLeft() && !come.anyLeft() {
			continue
		}
		gone.markRows(&come)
		come.markRows(&gone)
		for j, lines := range window[i].SymbolDetails {
			symbol := &window[i].Symbols[j]
			if symbol.Change == model.SymbolBody && gone.onlyMovedIn(lines.Old, symbol.OldLine) && come.onlyMovedIn(lines.New, symbol.NewLine) {
				symbol.Change = model.SymbolMoved
			}
		}
	}
}

func fileType(name string) string { return strings.ToLower(path.Ext(name)) }

// fates are the movable lines of one side of a file, and what became of each.
type fates struct {
	window []engine.Result
	file   int
	side   model.LineType
	lines  []engine.Movable
	fates  []moves.Fate
}

func (f *fates) anyLeft() bool {
	for _, fate := range f.fates {
		if fate.Outcome != moves.Stayed {
			return true
		}
	}
	return false
}

func (f *fates) markRows(otherSide *fates) {
	next := 0
	for _, hunk := range f.window[f.file].Hunks {
		for i := 0; i < len(hunk.Lines) && next < len(f.lines); i++ {
			// A changed row has only one of the two numbers.
			if row := &hunk.Lines[i]; row.Type == f.side && row.OldNo+row.NewNo == int(f.lines[next].Number) {
				f.markRow(row, next, otherSide)
				next++
			}
		}
	}
}

func (f *fates) markRow(row *model.Line, index int, otherSide *fates) {
	line, fate := &f.lines[index], f.fates[index]
	switch fate.Outcome {
	case moves.Moved:
		otherPath, other := f.otherEnd(fate)
		row.Move = &model.Move{Path: otherPath, Line: int(other.Number)}
		if !line.Noise {
			row.Kind, row.Spans, row.Counterpart = model.KindMoved, nil, 0
		}
	case moves.Edited:
		_, other := f.otherEnd(fate)
		if f.side == model.LineRemoved {
			row.Spans, _ = moves.ChangedTokens(line, other)
		} else {
			_, row.Spans = moves.ChangedTokens(other, line)
		}
		row.Spans, row.Counterpart = engine.MergeSpans(row.Text, row.Spans), 0
		if int(fate.File) == f.file {
			row.Counterpart = int(other.Number)
		}
	case moves.Stayed:
		if !line.Noise && line.Form != nil && otherSide.hasLeft(row.Counterpart) {
			// The tokens that it seemed to keep are those of a line that went elsewhere.
			row.Spans, row.Counterpart = engine.MergeSpans(row.Text, append(row.Spans, moves.AllTokens(line)...)), 0
		}
	}
}

func (f *fates) otherEnd(fate moves.Fate) (string, *engine.Movable) {
	file := &f.window[fate.File]
	if f.side == model.LineRemoved {
		return file.NewPath, &file.Added[fate.Index]
	}
	return file.OldPath, &file.Removed[fate.Index]
}

// indexFrom finds the first line with this number or a higher one.
func indexFrom(lines []engine.Movable, number int) int {
	return sort.Search(len(lines), func(i int) bool { return int(lines[i].Number) >= number })
}

// indexOfLine is -1 for a line that is not listed.
func indexOfLine(lines []engine.Movable, number int) int {
	if i := indexFrom(lines, number); i < len(lines) && int(lines[i].Number) == number {
		return i
	}
	return -1
}

func (f *fates) hasLeft(number int) bool {
	i := indexOfLine(f.lines, number)
	return i >= 0 && f.fates[i].Outcome != moves.Stayed
}

// onlyMovedIn reports whether a declaration's name has moved and nothing else in it has changed.
func (f *fates) onlyMovedIn(extent model.Range, nameLine int) (nameMoved bool) {
	for i := indexFrom(f.lines, extent.Start); i < len(f.lines) && int(f.lines[i].Number) <= extent.End; i++ {
		line, hasMoved := &f.lines[i], f.fates[i].Outcome == moves.Moved
		if !hasMoved && !line.Noise && line.Body() != "" {
			return false
		}
		nameMoved = nameMoved || (hasMoved && int(line.Number) == nameLine)
	}
	return nameMoved
}
