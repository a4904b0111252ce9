package project

import "github.com/siftdiff/siftdiff/internal/syntax"

// markRegrouped flags statements that indentation has put into another block.
func (s *Side) markRegrouped() {
	if !s.GroupsByIndentation() {
		return
	}
	for node := int32(1); node < s.Nodes[0].Next; node++ {
		if s.NodePartner[node] == none || s.SameParent(node) {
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

// maxLookBack bounds, in atoms, the search for the line that was indented anew.
const maxLookBack = 2000

// markIndentation flags the line whose indentation gave a node another header.
func (s *Side) markIndentation(node int32) {
	partner := s.NodePartner[node]
	if partner == none {
		return
	}
	first, otherFirst := s.Nodes[node].First, s.other.Nodes[partner].First
	here, there := &s.Atoms[first], &s.other.Atoms[otherFirst]
	if s.Partner[first] != otherFirst || !s.startsLine(here) || s.sameBlockOwner(node, partner) {
		return
	}
	markBoth := func() {
		s.mark(here.Line, Code, int(here.Start))
		s.other.mark(there.Line, Code, int(there.Start))
	}
	indentDiffers := func() bool { return s.Indent(here.Line) != s.other.Indent(there.Line) }
	if !s.other.startsLine(there) || indentDiffers() {
		markBoth()
		return
	}
	// The statement kept its indentation, so a line above it changed its own.
	ownIndent := len(s.Indent(here.Line))
	for above := first - 1; above >= max(first-maxLookBack-1, 0); above-- {
		if s.IsNovel(above) {
			if mayBeItsHeader := len(s.Indent(s.Atoms[above].Line)) < ownIndent; mayBeItsHeader {
				return
			}
			continue
		}
		here, there = &s.Atoms[above], &s.other.Atoms[s.Partner[above]]
		if s.startsLine(here) && indentDiffers() {
			markBoth()
			return
		}
	}
}

// sameBlockOwner reports whether a node is still under the same header, though
// the search did not pair the lists in between. A node inside a statement is.
func (s *Side) sameBlockOwner(node, partner int32) bool {
	here, there := s.header(node), s.other.header(partner)
	if bothHaveOne := here >= 0 && there >= 0; bothHaveOne {
		return s.Partner[here] == there
	}
	return here == there
}

const (
	// These stand for the header of a node that has none.
	topLevel    = -1
	inStatement = -2 // indentation does not place the node

	// A block follows its header closely, so a long list of elements need not be searched.
	maxHeaderParts = 16
)

// header is the first atom of the construct whose indented block holds a node.
func (s *Side) header(node int32) int32 {
	parent := s.Nodes[node].Parent
	// A key stands for the statement that it starts, which the search may have paired with another.
	for parent > 0 && s.Nodes[parent].Flags&syntax.IsIndented == 0 && s.Nodes[parent].First == s.Nodes[node].First {
		node, parent = parent, s.Nodes[parent].Parent
	}
	if s.Nodes[parent].Flags&syntax.IsIndented == 0 {
		// A clause such as "else" follows a block, and is placed by its indentation too.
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
		return topLevel
	}
	return s.Nodes[parent].First
}

func (s *Side) startsLine(atom *syntax.Atom) bool {
	if atom.Apart&syntax.Newlines != 0 {
		return true
	}
	return atom.Line < s.Lines() && s.TextStart(atom.Line) == int(atom.Start)
}
