package align

import (
	"slices"
	"sort"

	"github.com/siftdiff/siftdiff/internal/lineno"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/model"
)

// A line is either in a block or has a twin.
type lineInDiff struct {
	block int32
	twin  lineno.Parsed
}

func (s *Side) indexLines() {
	s.lines = make([]lineInDiff, s.Lines()+1)
	var at, twin lineno.Parsed
	unchangedUpTo := func(end lineno.Parsed) {
		for ; at < end; at, twin = at+1, twin+1 {
			s.lines[at] = lineInDiff{block: None, twin: twin}
		}
	}
	for block := range int32(len(s.blocks)) {
		start, end := s.Extent(block)
		unchangedUpTo(start)
		for ; at < end; at++ {
			s.lines[at] = lineInDiff{block: block, twin: None}
		}
		_, twin = s.Other.Extent(block)
	}
	unchangedUpTo(s.Lines() + 1)
}

// Blocks counts the blocks of the line diff.
func (s *Side) Blocks() int32 { return int32(len(s.blocks)) }

// Extent gives this side's lines of a block, end excluded.
func (s *Side) Extent(block int32) (start, end lineno.Parsed) {
	if s.IsNew {
		return s.blocks[block].New.Start, s.blocks[block].New.End
	}
	return s.blocks[block].Old.Start, s.blocks[block].Old.End
}

// BlockOf is the block that changes a line, or [None].
func (s *Side) BlockOf(line lineno.Parsed) int32 { return s.lines[line].block }

// Changed reports whether the line diff shows a line as removed or added.
func (s *Side) Changed(line lineno.Parsed) bool { return s.lines[line].block != None }

// Twin is the line of the other side that the line diff calls equal, or [None].
func (s *Side) Twin(line lineno.Parsed) lineno.Parsed { return s.lines[line].twin }

// BlocksIn is the range of blocks that change lines first to last, or insert between two of them.
func (s *Side) BlocksIn(first, last lineno.Parsed) (from, to int32) {
	firstBlock := func(holds func(start, end lineno.Parsed) bool) int32 {
		return int32(sort.Search(len(s.blocks), func(block int) bool { return holds(s.Extent(int32(block))) }))
	}
	from = firstBlock(func(_, end lineno.Parsed) bool { return end > first })
	to = firstBlock(func(start, _ lineno.Parsed) bool { return start > last })
	return from, to
}

// DoubtsAChange reports whether the tree cannot vouch for some changed line.
func (s *Side) DoubtsAChange() bool {
	return slices.ContainsFunc(s.Doubts, func(doubt syntax.Doubt) bool {
		from, to := s.BlocksIn(doubt.FirstLine, doubt.LastLine)
		return from < to
	})
}

// LinesOf gives the first and last line of a node.
func (s *Side) LinesOf(node int32) (first, last lineno.Parsed) {
	if node == 0 {
		return 0, s.Lines()
	}
	// Among unordered nodes, the first atom may stand below the last.
	firstAtom, lastAtom := &s.Atoms[s.Nodes[node].First], &s.Atoms[s.AtomEnd(node)-1]
	return min(firstAtom.Line, lastAtom.Line), max(firstAtom.LastLine, lastAtom.LastLine)
}

// Number is a line as we print it.
func (s *Side) Number(line lineno.Parsed) lineno.Number { return s.Excerpt.FileLine(line).Number() }

// SpanOn is the part of a text that lies on a line, as offsets into the file's own line.
func SpanOn(text *syntax.Text, line lineno.Parsed, start, end int) (span model.Span, exists bool) {
	base := text.LineStart(line)
	span = model.Span{Start: max(start-base, 0), End: min(end-base, len(text.Line(line)))}
	if line == 0 {
		span.Start, span.End = span.Start+text.BOM, span.End+text.BOM
	}
	return span, span.End > span.Start
}
