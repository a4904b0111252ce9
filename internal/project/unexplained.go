package project

import "github.com/siftdiff/siftdiff/internal/syntax"

// markUnexplained catches what the other rules missed. Wherever the trees differ, the
// smallest construct around that place which has a changed line must have a flagged one.
func (p *Projection) markUnexplained() {
	flaggedBefore := make([]int32, p.blocks()+1) // how many blocks before each have a flagged line
	for block := range p.blocks() {
		flaggedBefore[block+1] = flaggedBefore[block]
		if p.AnyLine(block, (*Side).Flagged) {
			flaggedBefore[block+1]++
		}
	}
	for _, s := range p.sides() {
		var lastBlamed [2]int32
		for node := int32(1); node < s.Nodes[0].Next; node++ {
			if !s.differsUnseen(node) {
				continue
			}
			from, to := s.blocksAround(node)
			explained := flaggedBefore[to] > flaggedBefore[from]
			if explained || lastBlamed == [2]int32{from, to} {
				continue
			}
			lastBlamed = [2]int32{from, to}
			for block := from; block < to; block++ {
				p.MarkBlock(block, Code)
			}
		}
	}
}

// differsUnseen reports a change at a node that no line of its own shows.
func (s *Side) differsUnseen(node int32) bool {
	n := &s.Nodes[node]
	switch {
	case n.Flags&syntax.IsAtom != 0 && s.IsNovel(n.First):
		return !s.Flagged(s.Atoms[n.First].Line)
	case s.NodePartner[node] == none:
		return s.NovelIn(n.First, s.AtomEnd(node)) == 0 // a new list of old tokens
	default:
		return !s.SameParent(node)
	}
}

// blocksAround finds the changes in the smallest list that holds a node on both sides and has any.
func (s *Side) blocksAround(node int32) (from, to int32) {
	partner := s.NodePartner[node]
	for around := s.Nodes[node].Parent; ; around = s.Nodes[around].Parent {
		there := s.NodePartner[around]
		if there == none {
			continue
		}
		if partnerLeftIt := partner != none && partner >= s.other.Nodes[there].Next; partnerLeftIt {
			continue
		}
		from, to = s.BlocksIn(s.LinesOf(around))
		otherFrom, otherTo := s.other.BlocksIn(s.other.LinesOf(there))
		if from >= to {
			from, to = otherFrom, otherTo
		} else if otherFrom < otherTo {
			from, to = min(from, otherFrom), max(to, otherTo)
		}
		if from < to || around == 0 {
			return from, max(from, to)
		}
	}
}

// markPartingBlanks flags the blank lines among flagged ones, in a language whose blocks end at them.
// The tree has no token for such a line, and the edit beside it would take all the blame.
//
//	 First paragraph.
//	-
//	-Second paragraph.
//	+Now part of the first.
func (p *Projection) markPartingBlanks() {
	if !p.New.Language.BlankLinesPart {
		return
	}
	for block := range p.blocks() {
		if !p.AnyLine(block, (*Side).Flagged) {
			continue
		}
		for _, s := range p.sides() {
			for line, end := s.Extent(block); line < end; line++ {
				if !s.hasText(line) {
					s.mark(line, Code, Nowhere)
				}
			}
		}
	}
}
