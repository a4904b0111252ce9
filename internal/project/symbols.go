package project

import (
	"cmp"
	"slices"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A SymbolChange is a declaration with a significant change.
type SymbolChange struct {
	// Old and New index [Side.Scopes], and are -1 where the declaration is absent.
	Old, New int
	// Signature reports a change outside its body.
	Signature bool
}

// pairSymbols finds each new symbol's old self: the one with the same name,
// preferring, among overloads, the one whose name the change map pairs with it.
func (p *projection) pairSymbols() (oldOf, newOf []int32) {
	before, after := &p.before, &p.after
	oldOf, newOf = slices.Repeat([]int32{none}, len(after.Symbols)), slices.Repeat([]int32{none}, len(before.Symbols))
	for j := range after.Symbols {
		if atom := after.partner[after.nameAtom(&after.Symbols[j])]; atom != none {
			if i := before.SymbolAt(int(before.Atoms[atom].Start)); i >= 0 && newOf[i] == none && before.Symbols[i].Name == after.Symbols[j].Name {
				oldOf[j], newOf[i] = i, int32(j)
			}
		}
	}
	unpaired := map[string][]int32{}
	for i := range before.Symbols {
		if name := before.Symbols[i].Name; newOf[i] == none {
			unpaired[name] = append(unpaired[name], int32(i))
		}
	}
	for j := range after.Symbols {
		if name := after.Symbols[j].Name; oldOf[j] == none && len(unpaired[name]) > 0 {
			oldOf[j], newOf[unpaired[name][0]] = unpaired[name][0], int32(j)
			unpaired[name] = unpaired[name][1:]
		}
	}
	return oldOf, newOf
}

// touchedSymbols marks the innermost symbol at each significant change.
func (s *side) touchedSymbols() []bool {
	touched := make([]bool, len(s.Symbols))
	touch := func(offset int) {
		if at := s.SymbolAt(offset); at >= 0 {
			touched[at] = true
		}
	}
	for line := range s.lines {
		if cause := s.lines[line].cause; cause != nowhere {
			touch(int(cause))
		}
	}
	for i := range s.Atoms {
		if atom := &s.Atoms[i]; s.isNovel(int32(i)) && s.flagged(atom.Line) && !s.isSpareSeparator(int32(i)) {
			touch(int(atom.Start))
		}
	}
	return touched
}

func (p *projection) symbolChanges() []SymbolChange {
	before, after := &p.before, &p.after
	oldOf, newOf := p.pairSymbols()
	oldTouched, newTouched := before.touchedSymbols(), after.touchedSymbols()
	var changes []SymbolChange
	for i := range before.Symbols {
		if newOf[i] == none && oldTouched[i] && !before.isPartOfUnpaired(i, newOf) {
			changes = append(changes, SymbolChange{Old: i, New: none})
		}
	}
	for j, i := range oldOf {
		switch {
		case i == none && newTouched[j] && !after.isPartOfUnpaired(j, oldOf):
			changes = append(changes, SymbolChange{Old: none, New: j})
		case i != none && (oldTouched[i] || newTouched[j]):
			same := slices.EqualFunc(before.signature(&before.Symbols[i]), after.signature(&after.Symbols[j]),
				func(a, b syntax.Atom) bool { return a.Text == b.Text })
			changes = append(changes, SymbolChange{Old: int(i), New: j, Signature: !same})
		}
	}
	slices.SortStableFunc(changes, func(a, b SymbolChange) int { return cmp.Compare(a.New, b.New) })
	return changes
}

// isPartOfUnpaired reports a field or local function of a symbol that is itself added or removed.
func (s *side) isPartOfUnpaired(symbol int, partners []int32) bool {
	parent := s.Symbols[symbol].Parent
	return parent >= 0 && partners[parent] == none && (s.Symbols[symbol].IsData() || s.Symbols[parent].Callable())
}

func (s *side) signature(symbol *syntax.Symbol) []syntax.Atom {
	from := s.rankFrom(symbol.Start)
	return s.Atoms[from:max(from, s.rankFrom(symbol.BodyStart))]
}
