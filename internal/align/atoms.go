package align

import (
	"slices"
	"sort"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

func (s *Side) indexAtoms(nodePartner []int32) {
	s.NodePartner = nodePartner
	s.Partner, s.novelBefore = make([]int32, len(s.Atoms)), make([]int32, len(s.Atoms)+1)
	s.keptNamesBefore = make([]int32, len(s.Atoms)+1)
	for i := range s.Atoms {
		node := s.Atoms[i].Node
		s.keptNamesBefore[i+1] = s.keptNamesBefore[i]
		s.Partner[i], s.novelBefore[i+1] = None, s.novelBefore[i]+1
		if partner := nodePartner[node]; partner != None {
			s.Partner[i] = s.Other.Nodes[partner].First
			if syntax.SameNode(s.Tree, node, s.Other.Tree, partner) {
				s.novelBefore[i+1]--
				if s.Nodes[node].Flags&syntax.IsNamed != 0 {
					s.keptNamesBefore[i+1]++
				}
			}
		}
	}
	s.nextAligned = make([]int32, len(s.Atoms))
	next := s.EndAtom()
	for i := s.EndAtom(); i >= 0; i-- {
		if s.Partner[i] != None {
			next = i
		}
		s.nextAligned[i] = next
	}
	s.inSource = s.SourceOrder()
}

// EndAtom is the last atom, which stands for the end of the text.
func (s *Side) EndAtom() int32 { return int32(len(s.Atoms) - 1) }

// IsNovel reports whether an atom was added, removed or replaced.
func (s *Side) IsNovel(atom int32) bool { return s.novelBefore[atom+1] > s.novelBefore[atom] }

// NovelIn counts the novel atoms in a range, end excluded.
func (s *Side) NovelIn(from, to int32) int32 { return s.novelBefore[to] - s.novelBefore[from] }

// NovelShare is the same in percent of a range that is not empty.
func (s *Side) NovelShare(from, to int32) int32 { return 100 * s.NovelIn(from, to) / (to - from) }

// Some tokens of new code match removed code by chance. From these shares of novel tokens a list is new all the same.
const (
	newListShare      = 75
	namelessListShare = 50 // if only punctuation and keywords match
)

// IsNewList reports a list that was added or removed as a whole.
func (s *Side) IsNewList(node int32) bool {
	if isUnpairedList := s.Nodes[node].Flags&syntax.IsAtom == 0 && s.NodePartner[node] == None; !isUnpairedList {
		return false
	}
	from, to := s.Nodes[node].First, s.AtomEnd(node)
	share, keepsAName := s.NovelShare(from, to), s.keptNamesBefore[to] > s.keptNamesBefore[from]
	return share >= newListShare || (share >= namelessListShare && !keepsAName)
}

// NextAligned is the first atom from this one on that has a partner.
func (s *Side) NextAligned(atom int32) int32 { return s.nextAligned[atom] }

// SameParent reports whether a node that has a partner is in the same list as it.
func (s *Side) SameParent(node int32) bool {
	return s.NodePartner[s.Nodes[node].Parent] == s.Other.Nodes[s.NodePartner[node]].Parent
}

// IsSorted reports that the normal form put some atoms, such as imports, in another order than the source.
func (s *Side) IsSorted() bool { return s.inSource != nil }

// Nth is the atom at a rank in source order.
func (s *Side) Nth(rank int32) int32 {
	if s.inSource != nil {
		return s.inSource[rank]
	}
	return rank
}

// RankFrom is the rank of the first atom that ends after an offset, or of the end of the text.
func (s *Side) RankFrom(offset int) int32 {
	return int32(sort.Search(len(s.Atoms)-1, func(rank int) bool { return int(s.Atoms[s.Nth(int32(rank))].End) > offset }))
}

// NameAtom is the first atom of a symbol's name.
func (s *Side) NameAtom(symbol *syntax.Symbol) int32 { return s.Nth(s.RankFrom(symbol.NameStart)) }

// TriviaBefore lists the comments and optional tokens between an atom and the one before it.
func (s *Side) TriviaBefore(atom int32) []syntax.Trivium {
	return s.Trivia[s.Atoms[atom].TriviaStart:s.Atoms[atom].TriviaEnd]
}

// IsSpareSeparator reports a comma that counts only because a novel element follows it. Either
// it was there as an optional one, [a,] to [a, b], or it now ends the line of what was the last element.
func (s *Side) IsSpareSeparator(atom int32) bool {
	startsInsertion := atom > 0 && s.Partner[atom-1] != None && s.Partner[atom] == None && s.Partner[atom+1] == None
	if !startsInsertion {
		return false
	}
	for _, t := range s.Other.TriviaBefore(s.Partner[atom-1] + 1) {
		if t.Class == syntax.ClassStyle && s.Other.Source[t.Start:t.End] == s.Atoms[atom].Text {
			return true
		}
	}
	return s.FollowsFormerLastElement(atom)
}

// FollowsFormerLastElement reports a comma at the end of a line, after an element
// that is the last of the same list on the other side, and before more of that list.
func (s *Side) FollowsFormerLastElement(comma int32) bool {
	followsNothing := slices.Contains([]string{"(", "[", "{", ","}, s.Atoms[max(comma-1, 0)].Text) // "[, a]" has a hole.
	if s.Atoms[comma].Text != "," || followsNothing || s.Atoms[comma+1].Line == s.Atoms[comma].Line {
		return false
	}
	node := s.Atoms[comma].Node
	list, element := s.Nodes[node].Parent, node-1
	if element == list || s.Nodes[list].Next == node+1 {
		return false
	}
	for s.Nodes[element].Parent != list {
		element = s.Nodes[element].Parent
	}
	there := s.NodePartner[element]
	if there == None || !s.SameParent(element) || s.Other.AtomEnd(there)-1 != s.Partner[comma-1] {
		return false
	}
	if endsList := s.Other.AtomEnd(there) == s.Other.AtomEnd(s.NodePartner[list]); endsList {
		// Where a statement needs no terminator, a stray comma takes in the next one: "puts a," in Ruby and "a = b," in Lua.
		next := s.Other.AtomEnd(there)
		endsInBracket := int(next) < len(s.Other.Atoms) && slices.Contains([]string{"{", "}", ")", "]", ">"}, s.Other.Atoms[next].Text)
		return s.LanguageOf(node).Inert&syntax.Newlines != 0 && endsInBracket
	}
	switch s.Other.Atoms[s.Other.AtomEnd(there)].Text {
	case ")", "]", "}", ";", "from": // SELECT a FROM t
		return true
	}
	return false
}
