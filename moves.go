package siftdiff

import (
	"sort"

	"github.com/siftdiff/siftdiff/internal/moves"
)

// A comparison is a compared file, with what finding moves needs to know about it.
type comparison struct {
	File
	removed, added candidates
	// extents has the old and new lines of each of File.Symbols.
	extents [][2]Range
	// heldBytes estimates the memory that it keeps alive.
	heldBytes int
}

// candidates are the lines that may have moved, and their rows in the hunks.
type candidates struct {
	lines []moves.Line
	rows  []*Line
}

func (c *candidates) add(other candidates, file int) {
	for _, line := range other.lines {
		line.File = int32(file)
		c.lines = append(c.lines, line)
	}
	c.rows = append(c.rows, other.rows...)
}

// markMoves finds code that moved within or between the files, and completes them.
func markMoves(files []comparison) {
	var removed, added candidates
	for i := range files {
		removed.add(files[i].removed, i)
		added.add(files[i].added, i)
	}
	movedTo, cameFrom := moves.Find(removed.lines, added.lines)
	point := func(rows []*Line, ends []int32, others []moves.Line, path func(*comparison) string) {
		for i, end := range ends {
			if end != moves.Stayed {
				rows[i].Kind, rows[i].Spans = KindMoved, nil
				rows[i].Move = &Move{Path: path(&files[others[end].File]), Line: int(others[end].Number)}
			}
		}
	}
	point(removed.rows, movedTo, added.lines, func(c *comparison) string { return c.NewPath })
	point(added.rows, cameFrom, removed.lines, func(c *comparison) string { return c.OldPath })
	for i := range files {
		files[i].markMovedSymbols()
		files[i].Summarize()
	}
}

func (c *comparison) markMovedSymbols() {
	for i, extent := range c.extents {
		symbol := &c.Symbols[i]
		if symbol.Change == SymbolBody && c.removed.onlyMovedIn(extent[0], symbol.OldLine) && c.added.onlyMovedIn(extent[1], symbol.NewLine) {
			symbol.Change = SymbolMoved
		}
	}
}

// onlyMovedIn reports whether a declaration's name has moved and nothing else in it has changed.
func (c *candidates) onlyMovedIn(extent Range, nameLine int) (nameMoved bool) {
	first := sort.Search(len(c.lines), func(i int) bool { return int(c.lines[i].Number) >= extent.Start })
	for i := first; i < len(c.lines) && int(c.lines[i].Number) <= extent.End; i++ {
		if c.rows[i].Kind != KindMoved {
			return false
		}
		nameMoved = nameMoved || int(c.lines[i].Number) == nameLine
	}
	return nameMoved
}
