package render

import (
	"cmp"
	"fmt"
	"html"
	"math"
	"slices"
	"sort"
	"strconv"

	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/model"
)

// htmlSymbols links each changed symbol to its first significant line, or to the file if it has none.
func htmlSymbols(file *model.File, ids lineIDs) (links []string) {
	before, after := newSymbolSide(file.OldRanges, file.Symbols, oldExtent), newSymbolSide(file.Ranges, file.Symbols, newExtent)
	for symbol, change := range listedSymbols(file) {
		target := pathID(file.Path())
		was, is := oldExtent(symbol), newExtent(symbol)
		removed, added := before.firstChange(was), after.firstChange(is)
		if added > 0 && (removed == 0 || added-is.Start <= removed-was.Start) {
			target = ids.new + strconv.Itoa(added)
		} else if removed > 0 {
			target = ids.old + strconv.Itoa(removed)
		}
		class := symbol.Change
		if symbol.From != nil {
			class = model.SymbolMoved
		}
		links = append(links, fmt.Sprintf(`<a href="#%s" class="symbol" title="%s">%s <small class="%s">%s</small></a>`, target,
			html.EscapeString(escape.Text(symbol.Kind)), html.EscapeString(escape.Text(symbol.Name)), html.EscapeString(string(class)), html.EscapeString(change)))
	}
	return links
}

func oldExtent(s *model.SymbolChange) model.Range { return extent(s.OldStart, s.OldLine, s.OldEnd) }
func newExtent(s *model.SymbolChange) model.Range { return extent(s.NewStart, s.NewLine, s.NewEnd) }

func extent(start, nameLine, end int) model.Range {
	if nameLine > 0 && end == 0 {
		end = math.MaxInt32 // A stored diff need not say where a symbol ends.
	}
	return model.Range{Start: cmp.Or(start, nameLine), End: end}
}

// A symbolSide has one side's significant lines, and the extents of its changed symbols. Both are in order.
type symbolSide struct{ significant, extents []model.Range }

func newSymbolSide(significant []model.Range, symbols []model.SymbolChange, extentOf func(*model.SymbolChange) model.Range) symbolSide {
	side := symbolSide{significant: significant}
	for i := range symbols {
		side.extents = append(side.extents, extentOf(&symbols[i]))
	}
	slices.SortFunc(side.extents, func(a, b model.Range) int { return cmp.Compare(a.Start, b.Start) })
	return side
}

// firstChange returns a symbol's first significant line, or 0. It prefers one outside
// the changed symbols within: a class leads to its own change, and its method to the method's.
func (s symbolSide) firstChange(symbol model.Range) int {
	first := s.significantIn(symbol.Start, symbol.End)
	own := first
	after := sort.Search(len(s.extents), func(i int) bool { return s.extents[i].Start > symbol.Start })
	for _, inner := range s.extents[after:] {
		if own < inner.Start {
			break
		}
		own = s.significantIn(max(own, inner.End+1), symbol.End)
	}
	return cmp.Or(own, first)
}

// significantIn returns the first significant line from start to end, or 0.
func (s symbolSide) significantIn(start, end int) int {
	i := sort.Search(len(s.significant), func(i int) bool { return s.significant[i].End >= start })
	if i == len(s.significant) || max(s.significant[i].Start, start) > end {
		return 0
	}
	return max(s.significant[i].Start, start)
}
