package siftdiff

import (
	"slices"

	"github.com/siftdiff/siftdiff/internal/project"
	"github.com/siftdiff/siftdiff/linediff"
)

// enclosingSymbol names the declaration around a hunk's first significant change
// that lies in one or, in a hunk of noise, around its first change that does.
func enclosingSymbol(hunk *Hunk, verdict *project.Result) string {
	significant := hunk.Significant()
	isFunctionOrType := func(s *project.Scope) bool { return !s.IsData }
	isLongValue := func(s *project.Scope) bool { return s.LastLine > s.FirstLine }
	for _, test := range []func(*project.Scope) bool{isFunctionOrType, isLongValue} {
		for i := range hunk.Lines {
			row := &hunk.Lines[i]
			if row.Type == LineContext || row.Significant != significant {
				continue
			}
			side, line := &verdict.New, row.NewNo-1
			if row.Type == LineRemoved {
				side, line = &verdict.Old, row.OldNo-1
				// A line that was edited goes by its new name.
				if row.Counterpart > 0 {
					side, line = &verdict.New, row.Counterpart-1
				}
			}
			if scope := side.ScopeAt(line, line, test); scope != nil {
				return scope.Name
			}
		}
	}
	return ""
}

func (c *comparison) listSymbols(verdict *project.Result) {
	for _, change := range verdict.Symbols {
		symbol := SymbolChange{Change: SymbolBody}
		var extents [2]Range
		describe := func(scope *project.Scope) (nameLine int, extent Range) {
			symbol.Name, symbol.Kind = scope.Name, scope.Kind
			return scope.NameLine + 1, Range{Start: scope.FirstLine + 1, End: scope.LastLine + 1}
		}
		if change.Old >= 0 {
			symbol.OldLine, extents[0] = describe(&verdict.Old.Scopes[change.Old])
		}
		if change.New >= 0 {
			symbol.NewLine, extents[1] = describe(&verdict.New.Scopes[change.New])
		}
		switch {
		case change.Old < 0:
			symbol.Change = SymbolAdded
		case change.New < 0:
			symbol.Change = SymbolRemoved
		case change.Signature:
			symbol.Change = SymbolSignature
		}
		c.Symbols, c.extents = append(c.Symbols, symbol), append(c.extents, extents)
	}
}

// functionContext is the context of a block, widened to the functions that hold its significant lines.
func functionContext(block linediff.Block, verdict *project.Result, opts Options) (above, below int) {
	above, below = contextLines(opts), contextLines(opts)
	ignored, significant := ignoredKinds(opts), false
	type run struct {
		side       *project.Side
		start, end int
	}
	runs := []run{{&verdict.Old, block.OldStart, block.OldEnd}, {&verdict.New, block.NewStart, block.NewEnd}}
	for _, r := range runs {
		for line := r.start; line < r.end && !significant; line++ {
			significant = r.side.Line(line).Kinds&^ignored != 0
		}
	}
	if !significant {
		return above, below
	}
	// Context is counted in old lines, so the old side's function is the one to find.
	old := runs[0]
	isFunction := func(s *project.Scope) bool { return s.Callable }
	edges := [][2]int{{old.start, old.start}, {old.end - 1, old.end - 1}}
	if old.start == old.end {
		edges = [][2]int{{old.start - 1, old.start}}
		if scope := verdict.New.ScopeAt(block.NewStart-1, block.NewStart, isFunction); scope != nil {
			edges = append(edges, [2]int{old.start - 1, old.start - 1})
		}
		if scope := verdict.New.ScopeAt(block.NewEnd-1, block.NewEnd, isFunction); scope != nil {
			edges = append(edges, [2]int{old.start, old.start})
		}
	}
	for _, edge := range slices.Compact(edges) {
		if scope := verdict.Old.ScopeAt(edge[0], edge[1], isFunction); scope != nil {
			above, below = max(above, old.start-scope.FirstLine), max(below, scope.LastLine+1-old.end)
		}
	}
	return above, below
}
