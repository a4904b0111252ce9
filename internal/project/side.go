package project

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/siftdiff/siftdiff/astdiff"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

const (
	none = astdiff.Novel
	// nowhere, as a cause, keeps a line out of the list of changed symbols.
	nowhere = -1
)

// A side is one version of the file while it is being judged. Every rule is
// written for one side and its other, and so holds in both directions.
type side struct {
	*syntax.Tree
	p     *projection
	other *side
	isNew bool
	excerpt
	// lines has one more entry, an unchanged one, for the end of the file.
	lines []Line

	nodePartner []int32
	partner     []int32 // of each atom, equal or replaced
	novelBefore []int32 // how many atoms before each have no equal partner
	nextAligned []int32 // the first atom from each on that has a partner
	doubted     []int32 // how many doubts cover each line, once asked
	inSource    []int32 // atoms in source order, if that is not their own
}

func (s *side) extent(block int32) (start, end int32) {
	b := s.p.Blocks[block]
	if s.isNew {
		return int32(b.NewStart), int32(b.NewEnd)
	}
	return int32(b.OldStart), int32(b.OldEnd)
}

func (s *side) indexLines() {
	s.lines = make([]Line, len(s.raw)+1)
	at, twin := int32(0), int32(0)
	unchangedUpTo := func(end int32) {
		for ; at < end; at, twin = at+1, twin+1 {
			s.lines[at] = Line{Counterpart: none, block: none, twin: twin, cause: nowhere}
		}
	}
	for block := range int32(len(s.p.Blocks)) {
		start, end := s.extent(block)
		for unchangedUpTo(start); at < end; at++ {
			s.lines[at] = Line{Counterpart: none, block: block, twin: none, cause: nowhere}
		}
		_, twin = s.other.extent(block)
	}
	unchangedUpTo(int32(len(s.lines)))
}

func (s *side) twins() []int32 {
	twins := make([]int32, len(s.lines))
	for i := range s.lines {
		twins[i] = s.lines[i].twin
	}
	return twins
}

func (s *side) adopt(nodePartner []int32) {
	s.nodePartner = nodePartner
	s.partner, s.novelBefore = make([]int32, len(s.Atoms)), make([]int32, len(s.Atoms)+1)
	sorted := true
	for i := range s.Atoms {
		atom := &s.Atoms[i]
		sorted = sorted && (i == 0 || s.Atoms[i-1].Start <= atom.Start)
		s.partner[i], s.novelBefore[i+1] = none, s.novelBefore[i]+1
		if node := nodePartner[atom.Node]; node != none {
			s.partner[i] = s.other.Nodes[node].First
			if syntax.SameNode(s.Tree, atom.Node, s.other.Tree, node) {
				s.novelBefore[i+1]--
			}
		}
	}
	s.nextAligned = make([]int32, len(s.Atoms))
	for i, next := len(s.Atoms)-1, int32(len(s.Atoms)-1); i >= 0; i-- {
		if s.partner[i] != none {
			next = int32(i)
		}
		s.nextAligned[i] = next
	}
	if !sorted {
		s.inSource = make([]int32, len(s.Atoms))
		for i := range s.inSource {
			s.inSource[i] = int32(i)
		}
		slices.SortStableFunc(s.inSource, func(a, b int32) int { return cmp.Compare(s.Atoms[a].Start, s.Atoms[b].Start) })
	}
}

// partnersAscend confirms that the tokens left unchanged are the same sequence on both sides.
func (p *projection) partnersAscend() bool {
	previous := int32(none)
	for i, j := range p.before.partner {
		if j != none {
			if j <= previous || p.after.partner[j] != int32(i) {
				return false
			}
			previous = j
		}
	}
	return int(previous) == len(p.after.Atoms)-1
}

// isNovel reports whether an atom was added, removed or replaced.
func (s *side) isNovel(atom int32) bool { return s.novelBefore[atom+1] > s.novelBefore[atom] }

func (s *side) changed(line int32) bool { return s.lines[line].block != none }

func (s *side) significant(line int32) bool { return s.lines[line].Kinds&^s.p.Ignore != 0 }

// flagged reports a change to the program itself, whatever else the options make significant.
func (s *side) flagged(line int32) bool {
	return s.lines[line].Kinds&^(s.p.Ignore|Format|Style|Comment) != 0
}

func (s *side) blank(line int32) bool { return strings.TrimSpace(s.raw[line]) == "" }

// mark notes a change on a line, unless the line diff calls that line equal.
func (s *side) mark(line int32, kinds Kinds, cause int) {
	if l := &s.lines[line]; l.block != none {
		l.Kinds |= kinds
		if kinds&^(s.p.Ignore|Format|Style|Comment) != 0 && cause != nowhere && (l.cause == nowhere || int32(cause) < l.cause) {
			l.cause = int32(cause)
		}
	}
}

// markText marks the lines of a text and gives each its part as a span.
func (s *side) markText(start, end int, first, last int32, kinds Kinds) {
	for line := first; line <= last; line++ {
		if !s.changed(line) {
			continue
		}
		s.mark(line, kinds, start)
		if span := s.clip(start, end, line); span.End > span.Start {
			spans := &s.lines[line].Spans
			if kinds&^s.p.Ignore == 0 {
				spans = &s.lines[line].noiseSpans
			}
			*spans = append(*spans, span)
		}
	}
}

// clip is the part of a text that lies on a line, as offsets into the file's own line.
func (s *side) clip(start, end int, line int32) syntax.Extent {
	base := s.LineStart(int(line))
	span := syntax.Extent{Start: max(start-base, 0), End: min(end-base, len(s.Line(int(line))))}
	if line == 0 {
		span.Start, span.End = span.Start+s.BOM, span.End+s.BOM
	}
	return span
}

func (s *side) markAtom(atom *syntax.Atom, kinds Kinds) {
	if atom.Class != syntax.ClassLayout {
		s.markText(int(atom.Start), int(atom.End), atom.Line, atom.LastLine, kinds)
		return
	}
	for line := atom.Line; line <= atom.LastLine; line++ {
		s.mark(line, kinds, int(atom.Start))
	}
}

// markBlock marks a block's lines on both sides. Blank lines count only if there is nothing else.
func (p *projection) markBlock(block int32, kinds Kinds) {
	marked := false
	for _, blankToo := range []bool{false, true} {
		for _, s := range p.sides() {
			for line, end := s.extent(block); line < end; line++ {
				if blankToo || !s.blank(line) {
					s.mark(line, kinds, s.textStart(line))
					marked = true
				}
			}
		}
		if marked {
			return
		}
	}
}

func (s *side) indent(line int32) string {
	text := s.Line(int(line))
	return text[:len(text)-len(strings.TrimLeft(text, " \t"))]
}

func (s *side) textStart(line int32) int { return s.LineStart(int(line)) + len(s.indent(line)) }

// blocksIn is the range of blocks that change lines first to last, or insert between two of them.
func (s *side) blocksIn(first, last int32) (from, to int32) {
	search := func(after func(start, end int32) bool) int32 {
		return int32(sort.Search(len(s.p.Blocks), func(b int) bool { return after(s.extent(int32(b))) }))
	}
	return search(func(_, end int32) bool { return end > first }), search(func(start, _ int32) bool { return start > last })
}

// linesOf gives the first and last line of a node.
func (s *side) linesOf(node int32) (first, last int32) {
	if node == 0 {
		return 0, int32(len(s.raw))
	}
	a, z := &s.Atoms[s.Nodes[node].First], &s.Atoms[s.AtomEnd(node)-1]
	return min(a.Line, z.Line), max(a.LastLine, z.LastLine)
}

// nth is the atom at a rank in source order.
func (s *side) nth(rank int) int32 {
	if s.inSource != nil {
		return s.inSource[rank]
	}
	return int32(rank)
}

// rankFrom is the rank of the first atom that ends after an offset, or of the end of the file.
func (s *side) rankFrom(offset int) int {
	return sort.Search(len(s.Atoms)-1, func(rank int) bool { return int(s.Atoms[s.nth(rank)].End) > offset })
}

func kindsOf(class syntax.Class) Kinds {
	switch class {
	case syntax.ClassDirective:
		return Directive
	case syntax.ClassDocstring:
		return Docstring
	case syntax.ClassComment:
		return Comment
	case syntax.ClassStyle:
		return Style
	default:
		return Code
	}
}
