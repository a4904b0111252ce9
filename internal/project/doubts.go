package project

import (
	"fmt"
	"slices"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// markDoubts flags every change in the parts that the trees cannot vouch for.
func (p *projection) markDoubts() {
	reported := false
	for _, s := range []*side{&p.after, &p.before} {
		for _, doubt := range s.Doubts {
			first, last := int32(doubt.FirstLine), int32(doubt.LastLine)
			from, to := s.blocksIn(first, last)
			for block := from; block < to; block++ {
				s.markDoubtedBlock(block, first, last)
			}
			if from >= to && len(p.Blocks) > 0 && !s.other.isDoubted(s.lines[min(doubt.CauseLine, len(s.raw))].twin) {
				// Only this side has the error, so a change elsewhere caused it.
				from = max(to-1, 0)
				to = from + 1
				p.markBlock(from, Text)
			}
			if from < to && !reported {
				reported = true
				which := "old line"
				if s.isNew {
					which = "line"
				}
				p.report(fmt.Sprintf("%s at %s %d: the code around it is compared by line", doubt.Cause, which, s.fileLine(doubt.CauseLine)+1))
			}
		}
	}
}

func (s *side) isDoubted(line int32) bool {
	if s.doubted == nil {
		s.doubted = make([]int32, len(s.lines)+1)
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

func (s *side) doubtsAChange() bool {
	return slices.ContainsFunc(s.Doubts, func(doubt syntax.Doubt) bool {
		from, to := s.blocksIn(int32(doubt.FirstLine), int32(doubt.LastLine))
		return from < to
	})
}

// markDoubtedBlock flags a block's doubted lines, and the lines that face them.
func (s *side) markDoubtedBlock(block, first, last int32) {
	start, end := s.extent(block)
	for line := max(start, first); line < min(end, last+1); line++ {
		s.mark(line, Text, s.textStart(line))
	}
	otherStart, otherEnd := s.other.extent(block)
	if start < first || end > last+1 {
		// Only a part of the block faces the doubt: that between its neighbours' partners.
		from, to := s.rankFrom(s.LineStart(int(first))), s.rankFrom(s.LineStart(min(int(last)+1, len(s.raw))))
		low, high := otherEnd, otherStart
		for rank := from; rank < to; rank++ {
			if partner := s.partner[s.nth(rank)]; partner != none {
				low, high = min(low, s.other.Atoms[partner].Line), max(high, s.other.Atoms[partner].LastLine+1)
			}
		}
		otherStart, otherEnd = max(otherStart, low), min(otherEnd, high)
	}
	for line := otherStart; line < otherEnd; line++ {
		s.other.mark(line, Text, s.other.textStart(line))
	}
}
