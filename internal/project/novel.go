package project

import (
	"sort"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// markNovelAtoms flags the lines of each novel token or, where the line diff
// calls them equal, the lines that caused it.
func (s *side) markNovelAtoms() {
	var crossed []int32 // differences of how many crossings cover each atom
	var blamed [2]int32
	for i := range int32(len(s.Atoms)) {
		if !s.isNovel(i) {
			continue
		}
		atom := &s.Atoms[i]
		if s.isSpareSeparator(i) {
			continue
		}
		s.markAtom(atom, kindsOf(atom.Class))
		if s.changed(atom.Line) || atom.Class == syntax.ClassLayout {
			continue
		}
		twin, offset := s.twinOf(atom)
		switch {
		case twin == none || s.other.Atoms[twin].Line != s.other.Atoms[twin].LastLine && int(s.other.Atoms[twin].Start) != offset:
			// The same bytes are inside a comment or string there.
			if first, last := s.other.linesOfTextAt(twin, offset); blamed != [2]int32{first, last + 1} {
				blamed = [2]int32{first, last + 1}
				block, end := s.other.blocksIn(first, last)
				if block >= end && end > 0 && s.becameComment(atom, offset) {
					block = end - 1 // What a line means depends on the lines above it.
				}
				for ; block < end; block++ {
					s.p.markBlock(block, kindsOf(atom.Class))
				}
			}
		case !s.followSlide(twin, kindsOf(atom.Class)):
			// The tree moved this token and kept others; the line diff did the reverse.
			if crossed == nil {
				crossed = make([]int32, len(s.Atoms)+1)
			}
			there := s.other.nextPartner(twin)
			crossed[min(i, there)]++
			crossed[max(i, there)]--
		}
	}
	depth := int32(0)
	for i, difference := range crossed {
		if depth += difference; depth > 0 && s.partner[i] != none {
			here, there := &s.Atoms[i], &s.other.Atoms[s.partner[i]]
			s.markAtom(here, kindsOf(here.Class))
			s.other.markAtom(there, kindsOf(here.Class))
			s.lines[here.Line].displaced, s.other.lines[there.Line].displaced = true, true
		}
	}
}

// twinOf finds the same column of the equal line on the other side, and the atom there if any.
func (s *side) twinOf(atom *syntax.Atom) (twin int32, offset int) {
	offset = s.other.LineStart(int(s.lines[atom.Line].twin)) + int(atom.Start) - s.LineStart(int(atom.Line))
	twin = s.other.nth(s.other.rankFrom(offset))
	if found := &s.other.Atoms[twin]; int(found.Start) > offset || int(found.End) <= offset || found.Class == syntax.ClassLayout {
		return none, offset
	}
	return twin, offset
}

// linesOfTextAt gives the lines of an atom or, without one, of the comment at an offset.
func (s *side) linesOfTextAt(atom int32, offset int) (first, last int32) {
	if atom != none {
		return s.Atoms[atom].Line, s.Atoms[atom].LastLine
	}
	if t := s.triviumAt(offset); t != nil {
		return t.FirstLine, t.LastLine
	}
	line := int32(s.LineOf(offset))
	return line, line
}

func (s *side) triviumAt(offset int) *syntax.Trivium {
	at := sort.Search(len(s.Trivia), func(t int) bool { return int(s.Trivia[t].End) > offset })
	if at < len(s.Trivia) && int(s.Trivia[at].Start) <= offset {
		return &s.Trivia[at]
	}
	return nil
}

// becameComment reports code that the other side reads as a comment. A directive
// does that too, but for the sake of a neighbour in its group, which is flagged itself.
func (s *side) becameComment(atom *syntax.Atom, offset int) bool {
	t := s.other.triviumAt(offset)
	return t != nil && t.Class == syntax.ClassComment && atom.Class != syntax.ClassDirective
}

// followSlide handles repeated code, of which the tree and the line diff call
// different copies new. It follows the copies to the one on a changed line.
func (s *side) followSlide(twin int32, kinds Kinds) (found bool) {
	for steps := 0; twin != none && !s.other.isNovel(twin) && steps < len(s.Atoms); steps++ {
		atom := &s.Atoms[s.other.partner[twin]]
		if s.changed(atom.Line) {
			s.markAtom(atom, kinds)
			return true
		}
		twin, _ = s.twinOf(atom)
	}
	return false
}

// nextPartner is the partner of the first atom from this one on that has one.
func (s *side) nextPartner(atom int32) int32 { return s.partner[s.nextAligned[atom]] }

// isSpareSeparator reports a comma that was there before as an optional trailing
// one, and counts now only because an element follows it.
func (s *side) isSpareSeparator(atom int32) bool {
	if atom == 0 || s.partner[atom] != none || s.partner[atom-1] == none || s.partner[atom+1] != none {
		return false
	}
	for _, t := range s.other.triviaBefore(s.partner[atom-1] + 1) {
		if t.Class == syntax.ClassStyle && s.other.Source[t.Start:t.End] == s.Atoms[atom].Text {
			return true
		}
	}
	return false
}

func (s *side) triviaBefore(atom int32) []syntax.Trivium {
	return s.Trivia[s.Atoms[atom].TriviaStart:s.Atoms[atom].TriviaEnd]
}
