package project

import (
	"github.com/siftdiff/siftdiff/internal/lineno"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// markDoubts flags every change in the parts that the trees cannot vouch for.
func (p *Projection) markDoubts() {
	for _, s := range []*Side{p.New, p.Old} {
		for _, doubt := range s.Doubts {
			if costALine := s.markDoubt(doubt); costALine && p.FirstDoubt == nil {
				p.FirstDoubt = &SideDoubt{Doubt: doubt, Side: s.Side}
			}
		}
		if len(s.Doubts) <= len(s.other.Doubts) {
			continue
		}
		for i, doubt := range s.Doubts {
			if isLastOfPart := i+1 == len(s.Doubts) || s.Doubts[i+1].PartStart != doubt.PartStart; isLastOfPart {
				s.markSuspects(doubt)
			}
		}
	}
}

// markSuspects flags whole the blocks that may have caused an error which only this side has: those with a change of code
// or of brackets. The parser reports a lost "}" far below, and the search pairs the brackets in between off by one.
func (s *Side) markSuspects(doubt syntax.Doubt) {
	start, end := s.BlocksIn(doubt.PartStart, doubt.LastLine)
	if doubt.PartStart == 0 {
		start = 0 // Even lines that were removed above the first.
	}
	for block := start; block < end; block++ {
		if s.bracketBalance(block) == s.other.bracketBalance(block) && !s.p.AnyLine(block, (*Side).Flagged) {
			continue
		}
		for _, side := range s.p.sides() {
			for line, end := side.Extent(block); line < end; line++ {
				side.markAlong(line, Text, side.TextStart(line))
			}
		}
	}
}

// bracketBalance is the number of brackets that a block opens, less those that it closes.
func (s *Side) bracketBalance(block int32) (balance int) {
	start, end := s.Extent(block)
	for rank, last := s.RankFrom(s.LineStart(start)), s.RankFrom(s.LineStart(end)); rank < last; rank++ {
		switch s.Atoms[s.Nth(rank)].Text {
		case "(", "[", "{":
			balance++
		case ")", "]", "}":
			balance--
		}
	}
	return balance
}

func (s *Side) markDoubt(doubt syntax.Doubt) (marked bool) {
	from, to := s.BlocksIn(doubt.FirstLine, doubt.LastLine)
	for block := from; block < to; block++ {
		s.markDoubtedBlock(block, doubt.FirstLine, doubt.LastLine)
	}
	if from < to {
		return true
	}
	if s.p.blocks() == 0 || s.other.isDoubted(s.Twin(min(doubt.CauseLine, s.Lines()))) {
		return false
	}
	// Only this side has the error, so a change elsewhere caused it, most likely the nearest above.
	s.p.MarkBlock(max(to-1, 0), Text)
	return true
}

func (s *Side) isDoubted(line lineno.Parsed) bool {
	if s.doubted == nil {
		s.doubted = make([]int32, len(s.Marks)+1)
		for _, doubt := range s.Doubts {
			s.doubted[doubt.FirstLine]++
			s.doubted[doubt.LastLine+1]--
		}
		for i := 1; i < len(s.doubted); i++ {
			s.doubted[i] += s.doubted[i-1]
		}
	}
	return line != none && s.doubted[line] > 0
}

// markDoubtedBlock flags a block's doubted lines, and the lines that face them.
func (s *Side) markDoubtedBlock(block int32, first, last lineno.Parsed) {
	start, end := s.Extent(block)
	for line := max(start, first); line < min(end, last+1); line++ {
		s.mark(line, Text, s.TextStart(line))
	}
	otherStart, otherEnd := s.other.Extent(block)
	if partlyDoubted := start < first || end > last+1; partlyDoubted {
		// Only the lines that hold the partners of doubted tokens face the doubt.
		low, high := otherEnd, otherStart
		from, to := s.RankFrom(s.LineStart(first)), s.RankFrom(s.LineStart(min(last+1, s.Lines())))
		for rank := from; rank < to; rank++ {
			if partner := s.Partner[s.Nth(rank)]; partner != none {
				low, high = min(low, s.other.Atoms[partner].Line), max(high, s.other.Atoms[partner].LastLine+1)
			}
		}
		otherStart, otherEnd = max(otherStart, low), min(otherEnd, high)
	}
	for line := otherStart; line < otherEnd; line++ {
		s.other.markAlong(line, Text, s.other.TextStart(line))
	}
}
