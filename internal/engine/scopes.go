package engine

import (
	"sort"

	"github.com/siftdiff/siftdiff/internal/align"
	"github.com/siftdiff/siftdiff/internal/lineno"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/linediff"
	"github.com/siftdiff/siftdiff/model"
)

// A scope is a declaration and its lines in the file.
type scope struct {
	*syntax.Symbol
	first, last, nameLine lineno.File
}

// scopes are the declarations of one side, in the order of its tree's symbols.
type scopes []scope

type scopePair struct{ before, after scopes }

func scopesOf(s *align.Side) scopes {
	all := make(scopes, len(s.Symbols))
	for i := range s.Symbols {
		symbol := &s.Symbols[i]
		lastAtom := &s.Atoms[s.Nth(max(s.RankFrom(symbol.End)-1, 0))]
		all[i] = scope{
			Symbol: symbol, first: s.Excerpt.FileLine(s.LineOf(symbol.Start)),
			last: s.Excerpt.FileLine(lastAtom.LastLine), nameLine: s.Excerpt.FileLine(s.LineOf(symbol.NameStart)),
		}
	}
	return all
}

// around returns the innermost declaration that holds the lines and passes the test, or nil.
func (all scopes) around(first, last lineno.File, test func(*scope) bool) *scope {
	at := int32(sort.Search(len(all), func(i int) bool { return all[i].first > first })) - 1
	for ; at >= 0; at = all[at].Parent {
		if all[at].last >= last && test(&all[at]) {
			return &all[at]
		}
	}
	return nil
}

// touching lists the declarations that hold or border a changed line, without
// those that are no place to be inside.
func (all scopes) touching(blocks []linediff.Block) (listed []model.Scope) {
	inFunctionOrType := make([]bool, len(all))
	for i := range all {
		s := &all[i]
		inFunctionOrType[i] = s.Parent >= 0 && (inFunctionOrType[s.Parent] || !all[s.Parent].IsData())
		if isMinorValue := s.IsData() && (s.last == s.first || inFunctionOrType[i]); isMinorValue {
			continue
		}
		next := sort.Search(len(blocks), func(j int) bool { return fileBlock(blocks[j]).New.End >= s.first })
		if next < len(blocks) && fileBlock(blocks[next]).New.Start <= s.last+1 {
			listed = append(listed, model.Scope{Name: s.Name, Range: s.extent(), Function: s.Callable()})
		}
	}
	return listed
}

// nameFor names the declaration around a hunk's first significant change that
// lies in one or, in a hunk of noise, around its first change that does.
func (p scopePair) nameFor(hunk *model.Hunk) string {
	significant := hunk.Significant()
	isFunctionOrType := func(s *scope) bool { return !s.IsData() }
	isLongValue := func(s *scope) bool { return s.last > s.first }
	for _, test := range []func(*scope) bool{isFunctionOrType, isLongValue} {
		for i := range hunk.Lines {
			row := &hunk.Lines[i]
			if row.Type == model.LineContext || row.Significant != significant {
				continue
			}
			if found := p.aroundRow(row, test); found != nil {
				return found.Name
			}
		}
	}
	return ""
}

func (p scopePair) aroundRow(row *model.Line, test func(*scope) bool) *scope {
	side, line := p.after, fileLineOf(row)
	if row.Type == model.LineRemoved {
		side = p.before
		if row.Counterpart > 0 {
			// A line that was edited goes by its new name.
			side, line = p.after, lineno.Number(row.Counterpart).File()
		}
	}
	return side.around(line, line, test)
}

// functionsAround counts the lines above and below a block that belong to the
// functions at its edges. Context is counted in old lines, so those functions are the old side's.
func (p scopePair) functionsAround(block lineno.Block[lineno.File]) (above, below int) {
	isFunction := func(s *scope) bool { return s.Callable() }
	start, end := block.Old.Start, block.Old.End
	takeIn := func(first, last lineno.File) {
		if function := p.before.around(first, last, isFunction); function != nil {
			above, below = max(above, int(start-function.first)), max(below, int(function.last+1-end))
		}
	}
	if start < end {
		takeIn(start, start)
		takeIn(end-1, end-1)
		return above, below
	}
	// An insertion lies inside an old function, or adds to the end or the start of one.
	takeIn(start-1, start)
	if p.after.around(block.New.Start-1, block.New.Start, isFunction) != nil {
		takeIn(start-1, start-1)
	}
	if p.after.around(block.New.End-1, block.New.End, isFunction) != nil {
		takeIn(start, start)
	}
	return above, below
}
