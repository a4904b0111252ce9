package engine

import (
	"slices"

	"github.com/siftdiff/siftdiff/internal/align"
	"github.com/siftdiff/siftdiff/internal/project"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/model"
)

// changedSymbols lists the declarations with a significant change: the removed ones, then the new side's in order.
func (v *verdict) changedSymbols(scopes scopePair, t texts) (changes []model.SymbolChange, details []SymbolDetail) {
	add := func(change model.ChangeType, before, after *scope) {
		symbol, detail := model.SymbolChange{Change: change}, SymbolDetail{}
		if before != nil {
			symbol.Name, symbol.Kind = before.Name, before.Kind
			symbol.OldLine, detail.Old = int(before.nameLine.Number()), before.extent()
		}
		if after != nil {
			symbol.Name, symbol.Kind = after.Name, after.Kind
			symbol.NewLine, detail.New = int(after.nameLine.Number()), after.extent()
		}
		symbol.OldEnd, symbol.NewEnd = detail.Old.End, detail.New.End
		if detail.Old.Start < symbol.OldLine {
			symbol.OldStart = detail.Old.Start
		}
		if detail.New.Start < symbol.NewLine {
			symbol.NewStart = detail.New.Start
		}
		if before == nil {
			detail.Body = bodyOf(v.pair.New, after.Symbol, t.after)
		} else if after == nil {
			detail.Body = bodyOf(v.pair.Old, before.Symbol, t.before)
		}
		changes, details = append(changes, symbol), append(details, detail)
	}
	before, after := v.pair.Old, v.pair.New
	oldOf, newOf := pairSymbols(before, after)
	oldTouched, newTouched := touchedSymbols(v.marks.Old), touchedSymbols(v.marks.New)
	for i, j := range newOf {
		if j == align.None && oldTouched[i] && !isPartOfUnpaired(before.Symbols, i, newOf) {
			add(model.SymbolRemoved, &scopes.before[i], nil)
		}
	}
	for j, i := range oldOf {
		switch {
		case i == align.None:
			if newTouched[j] && !isPartOfUnpaired(after.Symbols, j, oldOf) {
				add(model.SymbolAdded, nil, &scopes.after[j])
			}
		case !oldTouched[i] && !newTouched[j]:
		case sameTexts(signature(before, &before.Symbols[i]), signature(after, &after.Symbols[j])):
			add(model.SymbolBody, &scopes.before[i], &scopes.after[j])
		default:
			add(model.SymbolSignature, &scopes.before[i], &scopes.after[j])
		}
	}
	return changes, details
}

func (s *scope) extent() model.Range {
	return model.Range{Start: int(s.first.Number()), End: int(s.last.Number())}
}

// pairSymbols finds each new symbol's old self: the one with the same name,
// preferring, among overloads, the one whose name the change map pairs with it.
func pairSymbols(before, after *align.Side) (oldOf, newOf []int32) {
	oldOf, newOf = slices.Repeat([]int32{align.None}, len(after.Symbols)), slices.Repeat([]int32{align.None}, len(before.Symbols))
	for j := range after.Symbols {
		oldName := after.Partner[after.NameAtom(&after.Symbols[j])]
		if oldName == align.None {
			continue
		}
		i := before.SymbolAt(int(before.Atoms[oldName].Start))
		if i >= 0 && newOf[i] == align.None && before.Symbols[i].Name == after.Symbols[j].Name {
			oldOf[j], newOf[i] = i, int32(j)
		}
	}
	unpaired := map[string][]int32{}
	for i := range before.Symbols {
		if name := before.Symbols[i].Name; newOf[i] == align.None {
			unpaired[name] = append(unpaired[name], int32(i))
		}
	}
	for j := range after.Symbols {
		if name := after.Symbols[j].Name; oldOf[j] == align.None && len(unpaired[name]) > 0 {
			oldOf[j], newOf[unpaired[name][0]] = unpaired[name][0], int32(j)
			unpaired[name] = unpaired[name][1:]
		}
	}
	return oldOf, newOf
}

// touchedSymbols marks the innermost symbol at each significant change.
func touchedSymbols(s *project.Side) []bool {
	touched := make([]bool, len(s.Symbols))
	touch := func(offset int) {
		for at, end := s.SymbolsAt(offset); at < end; at++ {
			touched[at] = true
		}
	}
	for line := range s.Marks {
		if cause := s.Marks[line].Cause; cause != project.Nowhere {
			touch(int(cause))
		}
	}
	for i := range int32(len(s.Atoms)) {
		if atom := &s.Atoms[i]; s.IsNovel(i) && s.Flagged(atom.Line) && !s.IsSpareSeparator(i) {
			touch(int(atom.Start))
		}
	}
	return touched
}

// isPartOfUnpaired reports a field or local function of a symbol that is itself added or removed.
func isPartOfUnpaired(symbols []syntax.Symbol, symbol int, partners []int32) bool {
	parent := symbols[symbol].Parent
	if parent < 0 || partners[parent] != align.None {
		return false
	}
	return symbols[symbol].IsData() || symbols[parent].Callable()
}

func signature(s *align.Side, symbol *syntax.Symbol) []syntax.Atom {
	from := s.RankFrom(symbol.Start)
	return s.Atoms[from:max(from, s.RankFrom(symbol.BodyStart))]
}

func sameTexts(a, b []syntax.Atom) bool {
	return slices.EqualFunc(a, b, func(x, y syntax.Atom) bool { return x.Text == y.Text })
}
