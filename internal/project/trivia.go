package project

import (
	"slices"

	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/linediff"
)

func (g gap) trivia() []syntax.Trivium {
	if g.novel() == 0 {
		return g.TriviaBefore(g.next)
	}
	var all []syntax.Trivium
	for atom := g.prev + 1; atom <= g.next; atom++ {
		all = append(all, g.TriviaBefore(atom)...)
	}
	return all
}

// changedTrivia lists the comment lines and optional tokens that only one of two gaps has.
func changedTrivia(a, b gap) (removed, added []syntax.Trivium) {
	before, after := a.trivia(), b.trivia()
	if len(before) == 0 || len(after) == 0 {
		return before, after
	}
	i, j := 0, 0
	keepUpTo := func(end int) {
		for ; i < end; i, j = i+1, j+1 {
			if equalCommentChanged(a, b, before[i], after[j]) {
				removed, added = append(removed, before[i]), append(added, after[j])
			}
		}
	}
	for _, block := range linediff.Values(a.texts(before), b.texts(after)).Blocks {
		keepUpTo(block.OldStart)
		removed, added = append(removed, before[i:block.OldEnd]...), append(added, after[j:block.NewEnd]...)
		i, j = block.OldEnd, block.NewEnd
	}
	keepUpTo(len(before))
	return removed, added
}

// equalCommentChanged reports a comment line that counts as changed though both gaps have its text.
func equalCommentChanged(a, b gap, x, y syntax.Trivium) bool {
	// Of a repeated line, such as a bare "//", the line diff chose another copy.
	otherCopy := a.Changed(x.Line) != b.Changed(y.Line)
	// The comment was indented anew, and the code below it was not.
	shiftedAlone := !a.Changed(a.nextLine()) && a.TextStart(x.Line) == int(x.Start) && a.Indent(x.Line) != b.Indent(y.Line)
	return !isOptionalToken(x) && (otherCopy || shiftedAlone)
}

func isOptionalToken(t syntax.Trivium) bool { return t.Class == syntax.ClassStyle }

func (s *Side) texts(trivia []syntax.Trivium) []string {
	texts := make([]string, len(trivia))
	for i, t := range trivia {
		texts[i] = s.Source[t.Start:t.End]
	}
	return texts
}

// markTrivia notes the comments and optional tokens that g has and other lacks.
// An optional token is code after all if the tokens beside it are grouped anew:
// (a + b) * c to a + b * c.
func markTrivia(g, other gap, changed []syntax.Trivium) {
	hasOptional := slices.ContainsFunc(changed, isOptionalToken)
	closes, opens := hasOptional && closesDiffer(g, other), hasOptional && opensDiffer(g, other)
	facesLayout := hasOptional && slices.ContainsFunc(other.Atoms[other.prev+1:other.next], isLayout)
	for _, t := range changed {
		kinds := kindsOf(t.Class)
		onPrevLine, onNextLine := !g.atStart() && t.Line == g.prevLine(), t.Line == g.nextLine()
		if isOptionalToken(t) {
			closesAnew := closes && t.Start < g.Atoms[g.prev+1].Start
			opensAnew := opens && (g.novel() == 0 || t.Start >= g.Atoms[g.next-1].End)
			// Such a token can be all that stands for white space which the language reads: {" "} in JSX.
			amidChange := !onPrevLine && !onNextLine && (g.novel() > 0 || facesLayout) && !g.closesOldCode(t)
			if closesAnew || opensAnew || amidChange {
				kinds = Code
			}
		}
		g.markText(int(t.Start), int(t.End), t.Line, t.Line, kinds)

		// A parenthesis had a line of its own, and the other side has one line for all.
		otherIsJoined := kinds == Code && g.novel() == 0 && other.onOneLine()
		switch {
		case onPrevLine:
			other.markPrev(kinds)
		case onNextLine || otherIsJoined:
			other.markNext(kinds)
		}
	}
}

func isLayout(atom syntax.Atom) bool { return atom.Class == syntax.ClassLayout }

// closesOldCode reports a formatter's ")" or ");" on a line of its own, above what is novel.
func (g gap) closesOldCode(t syntax.Trivium) bool {
	return t.Start < g.Atoms[g.prev+1].Start && g.Source[g.TextStart(t.Line)] == ')'
}
