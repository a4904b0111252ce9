package project

import (
	"iter"
	"sort"

	"github.com/siftdiff/siftdiff/internal/lineno"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// markNovelAtoms flags the lines of each novel token. A novel token may lie on a
// line that the line diff calls equal, and that line cannot be flagged. There are
// three ways to that, and each has another line to flag.
func (s *Side) markNovelAtoms() {
	var crossed, betweenCopies crossings
	var lastBlamed lineno.Run[lineno.Parsed]
	for i := range int32(len(s.Atoms)) {
		if !s.IsNovel(i) || s.IsSpareSeparator(i) {
			continue
		}
		atom := &s.Atoms[i]
		s.markAtom(atom, kindsOf(atom.Class))
		if s.Changed(atom.Line) || atom.Class == syntax.ClassLayout {
			continue
		}

		twin, offset := s.twinOf(atom)
		if s.isReadAnew(atom, twin) {
			s.blameOpeningLines(atom)
		}
		if s.other.isInsideText(twin, offset) {
			// Every token of one comment would blame the same blocks.
			if text := s.other.linesOfTextAt(twin, offset); text != lastBlamed {
				s.blameEnclosingText(atom, offset, text)
				lastBlamed = text
			}
		} else if changedCopy := s.copyOnChangedLine(twin); changedCopy != none {
			s.markAtom(&s.Atoms[changedCopy], kindsOf(atom.Class))
			betweenCopies.add(i, changedCopy, len(s.Atoms))
		} else {
			crossed.add(i, s.other.Partner[s.other.NextAligned(twin)], len(s.Atoms))
		}
	}
	for atom := range s.keptIn(crossed) {
		s.markCrossed(atom)
	}
	for atom := range s.keptIn(betweenCopies) {
		if s.passedEqualLine(atom) {
			s.markCrossed(atom)
		}
	}
}

// twinOf finds the same column of the equal line on the other side, and the atom there if any.
func (s *Side) twinOf(atom *syntax.Atom) (twin int32, offset int) {
	column := int(atom.Start) - s.LineStart(atom.Line)
	offset = s.other.LineStart(s.Twin(atom.Line)) + column
	twin = s.other.Nth(s.other.RankFrom(offset))
	found := &s.other.Atoms[twin]
	holdsOffset := int(found.Start) <= offset && offset < int(found.End)
	if !holdsOffset || found.Class == syntax.ClassLayout {
		return none, offset
	}
	return twin, offset
}

// isReadAnew reports that the same bytes of an unchanged line have another normal spelling on the other side.
func (s *Side) isReadAnew(atom *syntax.Atom, twin int32) bool {
	if twin == none {
		return false
	}
	there := &s.other.Atoms[twin]
	return atom.Text != there.Text && s.Source[atom.Start:atom.End] == s.other.Source[there.Start:there.End]
}

// blameOpeningLines flags the changed lines that open the constructs around a token, since they decide how it is read.
//
//	-1. Install
//	+  1. Install
//	    > Note     is no longer in the item
func (s *Side) blameOpeningLines(atom *syntax.Atom) {
	for around := s.Nodes[atom.Node].Parent; around > 0; around = s.Nodes[around].Parent {
		first := s.Nodes[around].First
		s.markAtom(&s.Atoms[first], Code)
		if partner := s.Partner[first]; partner != none {
			s.other.markAtom(&s.other.Atoms[partner], Code)
		}
	}
}

// isInsideText reports that an offset lies in a comment, which is no atom, or
// within an atom of several lines, such as a string.
func (s *Side) isInsideText(atom int32, offset int) bool {
	if atom == none {
		return true
	}
	return s.Atoms[atom].Line != s.Atoms[atom].LastLine && int(s.Atoms[atom].Start) != offset
}

// linesOfTextAt gives the lines of an atom or, without one, of the comment at an offset.
func (s *Side) linesOfTextAt(atom int32, offset int) lineno.Run[lineno.Parsed] {
	var first, last lineno.Parsed
	if atom != none {
		first, last = s.Atoms[atom].Line, s.Atoms[atom].LastLine
	} else if t := s.triviumAt(offset); t != nil {
		first, last = t.FirstLine, t.LastLine
	} else {
		first = s.LineOf(offset)
		last = first
	}
	return lineno.Run[lineno.Parsed]{Start: first, End: last + 1}
}

// triviaFrom lists the trivia that end after an offset.
func (s *Side) triviaFrom(offset int) []syntax.Trivium {
	return s.Trivia[sort.Search(len(s.Trivia), func(t int) bool { return int(s.Trivia[t].End) > offset }):]
}

func (s *Side) triviumAt(offset int) *syntax.Trivium {
	if rest := s.triviaFrom(offset); len(rest) > 0 && int(rest[0].Start) <= offset {
		return &rest[0]
	}
	return nil
}

// blameEnclosingText handles a token whose bytes are part of a comment or a
// string on the other side. It flags the changes in that text:
//
//	+/*
//	 pay()
//	+*/
func (s *Side) blameEnclosingText(atom *syntax.Atom, offset int, text lineno.Run[lineno.Parsed]) {
	from, to := s.other.BlocksIn(text.Start, text.End-1)
	if from >= to && to > 0 && s.becameComment(atom, offset) {
		// The comment itself is unchanged, so a line above it decided what it means,
		// as "a: |" does for an indented "# c" in YAML.
		from = to - 1
	}
	for block := from; block < to; block++ {
		s.p.MarkBlock(block, kindsOf(atom.Class))
	}
}

// becameComment reports code that the other side reads as a comment. A directive
// does that too, but for the sake of a neighbour in its group, which is flagged itself.
func (s *Side) becameComment(atom *syntax.Atom, offset int) bool {
	t := s.other.triviumAt(offset)
	return t != nil && t.Class == syntax.ClassComment && atom.Class != syntax.ClassDirective
}

// copyOnChangedLine handles repeated code, of which the tree and the line diff
// call different copies new. It follows the copies to the one on a changed line.
//
//	 retry()    the tree calls this one new
//	+retry()
func (s *Side) copyOnChangedLine(twin int32) (changedCopy int32) {
	for range s.Atoms {
		if twin == none || s.other.IsNovel(twin) {
			break
		}
		atom := &s.Atoms[s.other.Partner[twin]]
		if s.Changed(atom.Line) {
			return s.other.Partner[twin]
		}
		twin, _ = s.twinOf(atom)
	}
	return none
}

// passedEqualLine reports a token that the line diff removes on one side of an equal line and adds on the other.
// Between two copies, that shows that they are no mere repetition:
//
//	 if (c) {
//	-  const { a } = b    the tree keeps this closing brace
//	-  run()
//	 }                    and calls this one novel
//	+run()
func (s *Side) passedEqualLine(atom int32) bool {
	here, there := s.BlockOf(s.Atoms[atom].Line), s.other.BlockOf(s.other.Atoms[s.Partner[atom]].Line)
	return here != none && there != none && here != there
}

// crossings are runs of atoms that changed places with a novel one. Each entry is
// how many more runs cover its atom than the one before.
type crossings []int32

func (c *crossings) add(from, to int32, atoms int) {
	if *c == nil {
		*c = make(crossings, atoms+1)
	}
	(*c)[min(from, to)]++
	(*c)[max(from, to)]--
}

// keptIn lists the atoms of the runs that have a partner.
func (s *Side) keptIn(runs crossings) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		covering := int32(0)
		for atom, more := range runs {
			covering += more
			if covering > 0 && s.Partner[atom] != none && !yield(int32(atom)) {
				return
			}
		}
	}
}

// markCrossed handles a swap in which the tree moved a token and kept others,
// while the line diff did the reverse. It flags what the line diff moved.
//
//	-long(1, 2, 3)    the tree keeps this
//	 short()          and calls this novel
//	+long(1, 2, 3)
func (s *Side) markCrossed(atom int32) {
	here, there := &s.Atoms[atom], &s.other.Atoms[s.Partner[atom]]
	s.markAtom(here, kindsOf(here.Class))
	s.other.markAtom(there, kindsOf(here.Class))
	s.Marks[here.Line].Displaced, s.other.Marks[there.Line].Displaced = true, true
}
