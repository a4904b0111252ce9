package project

import (
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// sameParent reports whether a node that has a partner is in the same list as it.
func (s *side) sameParent(node int32) bool {
	return s.nodePartner[s.Nodes[node].Parent] == s.other.Nodes[s.nodePartner[node]].Parent
}

// markRegrouped flags statements that indentation has put into another block.
func (s *side) markRegrouped() {
	if len(s.Language.Indented) == 0 {
		return
	}
	for node := int32(1); node < s.Nodes[0].Next; node++ {
		if s.nodePartner[node] == none || s.sameParent(node) {
			continue
		}
		if s.Nodes[node].Flags&syntax.IsIndented != 0 {
			for child := node + 1; child < s.Nodes[node].Next; child = s.Nodes[child].Next {
				s.markIndentation(child)
			}
		}
		s.markIndentation(node)
	}
}

func (s *side) markIndentation(node int32) {
	partner := s.nodePartner[node]
	if partner == none {
		return
	}
	here, there := &s.Atoms[s.Nodes[node].First], &s.other.Atoms[s.other.Nodes[partner].First]
	if s.partner[s.Nodes[node].First] != s.other.Nodes[partner].First || !s.startsLine(here) || s.sameBlockOwner(node, partner) {
		return
	}
	if !s.other.startsLine(there) || s.indent(here.Line) != s.other.indent(there.Line) {
		s.mark(here.Line, Code, int(here.Start))
		s.other.mark(there.Line, Code, int(there.Start))
		return
	}
	// The statement kept its indentation, so the lines above it changed theirs.
	for above := s.Nodes[node].First - 1; above >= 0 && !s.isNovel(above); above-- {
		here, there = &s.Atoms[above], &s.other.Atoms[s.partner[above]]
		if s.startsLine(here) && s.indent(here.Line) != s.other.indent(there.Line) {
			s.mark(here.Line, Code, int(here.Start))
			s.other.mark(there.Line, Code, int(there.Start))
			return
		}
		if s.Nodes[node].First-above > maxLookBack {
			return
		}
	}
}

const maxLookBack = 2000

// sameBlockOwner reports whether a node is still under the same header, though
// the search did not pair the lists in between. A node inside a statement is.
func (s *side) sameBlockOwner(node, partner int32) bool {
	here, there := s.header(node), s.other.header(partner)
	if here == inStatement || there == inStatement {
		return here == there
	}
	return here == none && there == none || here != none && there != none && s.partner[here] == there
}

const (
	inStatement = -2
	// A block follows its header closely, so a long list of elements need not be searched.
	maxHeaderParts = 16
)

// header is the first atom of the construct whose indented block holds a node,
// none at the top level, or inStatement if indentation does not place the node.
func (s *side) header(node int32) int32 {
	parent := s.Nodes[node].Parent
	if s.Nodes[parent].Flags&syntax.IsIndented == 0 {
		// A clause such as "else" is placed by its indentation too.
		for child, n := parent+1, 0; child <= node && n < maxHeaderParts; child, n = s.Nodes[child].Next, n+1 {
			if s.Nodes[child].Flags&syntax.IsIndented != 0 {
				return s.Nodes[parent].First
			}
		}
		if parent > 0 {
			return inStatement
		}
	}
	first := s.Nodes[parent].First
	for parent > 0 && s.Nodes[parent].First == first {
		parent = s.Nodes[parent].Parent
	}
	if parent == 0 {
		return none
	}
	return s.Nodes[parent].First
}

func (s *side) startsLine(atom *syntax.Atom) bool {
	if atom.Apart&syntax.Newlines != 0 {
		return true
	}
	return int(atom.Line) < len(s.raw) && s.textStart(atom.Line) == int(atom.Start)
}

// markUnexplained is the check by line. Wherever the trees differ, the smallest
// construct around that place which has a changed line must have a flagged one.
func (p *projection) markUnexplained() {
	flaggedBefore := make([]int32, len(p.Blocks)+1)
	for block := range int32(len(p.Blocks)) {
		if flaggedBefore[block+1] = flaggedBefore[block]; p.anyLine(block, (*side).flagged) {
			flaggedBefore[block+1]++
		}
	}
	for _, s := range p.sides() {
		var blamed [2]int32
		for node := int32(1); node < s.Nodes[0].Next; node++ {
			if !s.differs(node) {
				continue
			}
			from, to := s.blocksAround(node)
			if flaggedBefore[from] == flaggedBefore[to] && blamed != [2]int32{from, to} {
				blamed = [2]int32{from, to}
				for block := from; block < to; block++ {
					p.markBlock(block, Code)
				}
			}
		}
	}
}

// differs reports a change at a node that no line of its own shows.
func (s *side) differs(node int32) bool {
	n := &s.Nodes[node]
	switch {
	case n.Flags&syntax.IsAtom != 0 && s.isNovel(n.First):
		return !s.flagged(s.Atoms[n.First].Line)
	case s.nodePartner[node] == none:
		return s.novelBefore[n.First] == s.novelBefore[s.AtomEnd(node)]
	default:
		return !s.sameParent(node)
	}
}

// blocksAround finds the changes in the smallest list that holds a node on both sides and has any.
func (s *side) blocksAround(node int32) (from, to int32) {
	partner := s.nodePartner[node]
	for around := s.Nodes[node].Parent; ; around = s.Nodes[around].Parent {
		there := s.nodePartner[around]
		if there == none || partner != none && partner >= s.other.Nodes[there].Next {
			continue
		}
		from, to = s.blocksIn(s.linesOf(around))
		if otherFrom, otherTo := s.other.blocksIn(s.other.linesOf(there)); from >= to {
			from, to = otherFrom, otherTo
		} else if otherFrom < otherTo {
			from, to = min(from, otherFrom), max(to, otherTo)
		}
		if from < to || around == 0 {
			return from, max(from, to)
		}
	}
}

func (p *projection) anyLine(block int32, test func(*side, int32) bool) bool {
	for _, s := range p.sides() {
		for line, end := s.extent(block); line < end; line++ {
			if test(s, line) {
				return true
			}
		}
	}
	return false
}
