package project

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/align"
	"github.com/siftdiff/siftdiff/internal/lineno"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/model"
)

const none = align.None

// Nowhere, as a cause, keeps a line out of the list of changed symbols.
const Nowhere = -1

// A Side is one version and its marks.
type Side struct {
	*align.Side
	// Marks has an entry for each line, and one more for the end of the text.
	Marks []Marks

	p       *Projection
	other   *Side
	doubted []int32 // how many doubts cover each line, once asked
}

// Marks is what was found on one line. An unchanged line has none.
type Marks struct {
	// Spans cover the tokens that make the line significant, and NoiseSpans its
	// other changed tokens. They are in no order, and may overlap.
	Spans, NoiseSpans []model.Span
	// Cause is the offset of the first change to the program, or [Nowhere].
	Cause int32
	Kinds Kinds
	// Displaced says that the line diff moves the line past lines that the tree calls changed.
	Displaced bool
}

func newSide(p *Projection, aligned *align.Side) *Side {
	s := &Side{Side: aligned, p: p, Marks: make([]Marks, aligned.Lines()+1)}
	for i := range s.Marks {
		s.Marks[i].Cause = Nowhere
	}
	return s
}

// Significant reports a change of a kind that is not ignored.
func (s *Side) Significant(line lineno.Parsed) bool { return s.Marks[line].Kinds&^s.p.ignore != 0 }

// Flagged reports a change to the program itself, whatever else the options make significant.
func (s *Side) Flagged(line lineno.Parsed) bool { return s.p.changesProgram(s.Marks[line].Kinds) }

func (p *Projection) changesProgram(kinds Kinds) bool { return kinds&^(p.ignore|cosmetic) != 0 }

// AnyLine reports whether a line of a block, on either side, passes a test.
func (p *Projection) AnyLine(block int32, test func(*Side, lineno.Parsed) bool) bool {
	for _, s := range p.sides() {
		for line, end := s.Extent(block); line < end; line++ {
			if test(s, line) {
				return true
			}
		}
	}
	return false
}

// mark notes a change on a line, unless the line diff calls that line equal.
func (s *Side) mark(line lineno.Parsed, kinds Kinds, cause int) {
	if !s.Changed(line) {
		return
	}
	marks := &s.Marks[line]
	marks.Kinds |= kinds
	isFirstCause := marks.Cause == Nowhere || int32(cause) < marks.Cause
	if cause != Nowhere && isFirstCause && s.p.changesProgram(kinds) {
		marks.Cause = int32(cause)
	}
}

// markText marks the lines of a text and gives each its part as a span.
func (s *Side) markText(start, end int, first, last lineno.Parsed, kinds Kinds) {
	for line := first; line <= last; line++ {
		if !s.Changed(line) {
			continue
		}
		s.mark(line, kinds, start)
		span, exists := align.SpanOn(&s.Text, line, start, end)
		if !exists {
			continue
		}
		if marks := &s.Marks[line]; kinds&^s.p.ignore == 0 {
			marks.NoiseSpans = append(marks.NoiseSpans, span)
		} else {
			marks.Spans = append(marks.Spans, span)
		}
	}
}

func (s *Side) markAtom(atom *syntax.Atom, kinds Kinds) {
	if atom.Class != syntax.ClassLayout {
		s.markText(int(atom.Start), int(atom.End), atom.Line, atom.LastLine, kinds)
		return
	}
	for line := atom.Line; line <= atom.LastLine; line++ {
		s.mark(line, kinds, int(atom.Start))
	}
}

// MarkBlock marks a block's lines on both sides. Blank lines count only if there is nothing else.
func (p *Projection) MarkBlock(block int32, kinds Kinds) {
	onlyBlank := !p.AnyLine(block, (*Side).hasText)
	for _, s := range p.sides() {
		for line, end := s.Extent(block); line < end; line++ {
			if onlyBlank || s.hasText(line) {
				s.mark(line, kinds, s.TextStart(line))
			}
		}
	}
}

func (s *Side) hasText(line lineno.Parsed) bool {
	return strings.TrimSpace(s.Excerpt.Lines[line]) != "" && !s.Excerpt.IsIdle(line)
}

// markAlong flags a line for the sake of its neighbours, which is no reason to flag a notebook's outputs.
func (s *Side) markAlong(line lineno.Parsed, kinds Kinds, cause int) {
	if !s.Excerpt.IsIdle(line) {
		s.mark(line, kinds, cause)
	}
}
