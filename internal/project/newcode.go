package project

import (
	"github.com/siftdiff/siftdiff/internal/lineno"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// newSymbolShare is the share of novel tokens, in percent, from which a declaration with a new name counts as new.
const newSymbolShare = 50

// markNewCode shows new and removed code whole, with its comments and blank lines.
func (s *Side) markNewCode() {
	for node := int32(1); node < s.Nodes[0].Next; node++ {
		if s.IsNewList(node) {
			s.markWhole(s.LinesOf(node))
			node = s.Nodes[node].Next - 1
		}
	}
	for i := range s.Symbols {
		if symbol := &s.Symbols[i]; s.isNewSymbol(symbol) {
			firstAtom := s.Nth(s.RankFrom(symbol.Start))
			s.markWhole(s.firstLineOfCommentAbove(firstAtom), s.LineOf(symbol.End-1))
		}
	}
}

func (s *Side) isNewSymbol(symbol *syntax.Symbol) bool {
	from, to, name := s.RankFrom(symbol.Start), s.RankFrom(symbol.End), s.NameAtom(symbol)
	if from >= to || !s.IsNovel(name) {
		return false
	}
	// A field has so few tokens that a new name alone would make it look new: "id int" to "key int".
	isRenamedData := symbol.IsData() && s.Partner[name] != none && s.NovelIn(from, to) == 1
	return s.NovelShare(from, to) >= newSymbolShare && !isRenamedData
}

// markWhole flags lines, and those of the other side whose tokens now stand in them.
func (s *Side) markWhole(first, last lineno.Parsed) {
	for line := first; line <= last; line++ {
		if s.Flagged(line) || !s.Changed(line) {
			continue
		}
		s.markAlong(line, Code, Nowhere)
		for rank := s.RankFrom(s.LineStart(line)); rank < s.EndAtom() && s.Atoms[s.Nth(rank)].Line <= line; rank++ {
			if partner := s.Partner[s.Nth(rank)]; partner != none {
				s.other.mark(s.other.Atoms[partner].Line, Code, Nowhere)
			}
		}
	}
}

// firstLineOfCommentAbove goes up from an atom through the comments and directives that touch it.
func (s *Side) firstLineOfCommentAbove(atom int32) lineno.Parsed {
	line := s.Atoms[atom].Line
	for ; ; atom-- {
		trivia := s.TriviaBefore(atom)
		for i := len(trivia) - 1; i >= 0; i-- {
			t := trivia[i]
			touches := t.Line == line || t.LastLine >= line-1
			if t.Class != syntax.ClassComment || !touches || s.followsCode(t) {
				return line
			}
			line = t.Line
		}
		directiveTouches := atom > 0 && s.Atoms[atom-1].Class == syntax.ClassDirective && s.Atoms[atom-1].Line >= line-1
		if !directiveTouches {
			return line
		}
		line = min(line, s.Atoms[atom-1].Line)
	}
}
