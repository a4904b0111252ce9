package project

import "github.com/siftdiff/siftdiff/internal/syntax"

// Some tokens of new code match removed code by chance. These are the shares of
// novel tokens, in percent, from which a construct still counts as new.
const (
	newListShare   = 75
	newSymbolShare = 50
)

// markNewCode shows new and removed code whole, with its comments and blank lines.
func (s *side) markNewCode() {
	for node := int32(1); node < s.Nodes[0].Next; node++ {
		n := &s.Nodes[node]
		if n.Flags&syntax.IsAtom != 0 || s.nodePartner[node] != none || s.novelShare(n.First, s.AtomEnd(node)) < newListShare {
			continue
		}
		first, last := s.linesOf(node)
		s.markWhole(first, last)
		node = n.Next - 1
	}
	for i := range s.Symbols {
		symbol := &s.Symbols[i]
		from, to := int32(s.rankFrom(symbol.Start)), int32(s.rankFrom(symbol.End))
		if from < to && s.isNovel(s.nameAtom(symbol)) && s.novelShare(from, to) >= newSymbolShare && !s.isRenamedData(symbol) {
			s.markWhole(s.firstLineOfCommentAbove(s.nth(int(from))), int32(s.LineOf(symbol.End-1)))
		}
	}
}

func (s *side) novelShare(from, to int32) int32 {
	return 100 * (s.novelBefore[to] - s.novelBefore[from]) / (to - from)
}

func (s *side) nameAtom(symbol *syntax.Symbol) int32 { return s.nth(s.rankFrom(symbol.NameStart)) }

// A field has so few tokens that a new name alone would make it look new.
func (s *side) isRenamedData(symbol *syntax.Symbol) bool {
	return symbol.IsData() && s.partner[s.nameAtom(symbol)] != none && s.novelBefore[s.rankFrom(symbol.End)]-s.novelBefore[s.rankFrom(symbol.Start)] == 1
}

// markWhole flags lines, and those of the other side whose tokens now stand in them.
func (s *side) markWhole(first, last int32) {
	for line := first; line <= last; line++ {
		if s.flagged(line) || !s.changed(line) {
			continue
		}
		s.mark(line, Code, nowhere)
		for rank := s.rankFrom(s.LineStart(int(line))); rank < len(s.Atoms)-1 && s.Atoms[s.nth(rank)].Line <= line; rank++ {
			if partner := s.partner[s.nth(rank)]; partner != none {
				s.other.mark(s.other.Atoms[partner].Line, Code, nowhere)
			}
		}
	}
}

// firstLineOfCommentAbove goes up from an atom through the comment lines that touch it.
func (s *side) firstLineOfCommentAbove(atom int32) int32 {
	line := s.Atoms[atom].Line
	for ; ; atom-- {
		trivia := s.triviaBefore(atom)
		for i := len(trivia) - 1; i >= 0; i-- {
			t := trivia[i]
			touches := t.Line == line || t.LastLine >= line-1
			if t.Class != syntax.ClassComment || !touches || t.Line == t.FirstLine && s.textStart(t.Line) != int(t.Start) {
				return line
			}
			line = t.Line
		}
		if atom == 0 || s.Atoms[atom-1].Class != syntax.ClassDirective || s.Atoms[atom-1].Line < line-1 {
			return line
		}
		line = min(line, s.Atoms[atom-1].Line)
	}
}
