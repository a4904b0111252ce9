package project

import (
	"github.com/siftdiff/siftdiff/internal/lineno"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A gap is what lies, on one side, between two consecutive atoms that have
// partners: novel atoms, trivia and white space. Gaps come in pairs.
//
//	old: f(a /* x */ )       new: f(a, b)
//	       ^prev     ^next          ^prev^next
type gap struct {
	*Side
	prev, next int32
}

func (g gap) atStart() bool { return g.prev < 0 }

func (g gap) atEnd() bool { return g.next == g.EndAtom() }

// novel counts the atoms inside the gap.
func (g gap) novel() int32 { return g.next - g.prev - 1 }

// prevLine and nextLine are the lines on which the gap starts and ends.
func (g gap) prevLine() lineno.Parsed {
	if g.atStart() {
		return 0
	}
	return g.Atoms[g.prev].LastLine
}

func (g gap) nextLine() lineno.Parsed { return g.Atoms[g.next].Line }

func (g gap) onOneLine() bool { return g.prevLine() == g.nextLine() }

// markPrev and markNext mark the line on which the gap starts or ends.
func (g gap) markPrev(kinds Kinds) { g.mark(g.prevLine(), kinds, int(g.Atoms[g.prev].End)-1) }

func (g gap) markNext(kinds Kinds) { g.mark(g.nextLine(), kinds, int(g.Atoms[g.next].Start)) }

func (g gap) touchesChange() bool {
	next := &g.Atoms[g.next]
	first := min(g.prevLine(), next.Line)
	if next.TriviaStart < next.TriviaEnd {
		first = min(first, g.Trivia[next.TriviaStart].Line)
	}
	for line := first; line <= next.LastLine; line++ {
		if g.Changed(line) {
			return true
		}
	}
	return false
}

func hasNovelAtoms(a, b gap) bool { return a.novel() > 0 || b.novel() > 0 }

// markGaps compares what lies between the tokens that both sides share.
func (p *Projection) markGaps() {
	a, b := gap{Side: p.Old, next: -1}, gap{Side: p.New, next: -1}
	for !a.atEnd() {
		a.prev, b.prev = a.next, b.next
		a.next = a.NextAligned(a.prev + 1)
		b.next = a.Partner[a.next]
		if !hasNovelAtoms(a, b) && !a.touchesChange() && !b.touchesChange() {
			continue
		}
		markLostTokens(a, b)
		markLostTokens(b, a)
		markRespelling(a, b)
		oldTrivia, newTrivia := changedTrivia(a, b)
		markTrivia(a, b, oldTrivia)
		markTrivia(b, a, newTrivia)
		if p.ignore&Format == 0 && !hasNovelAtoms(a, b) {
			markSpacing(a, b)
		}
		if !markGainedComma(a, b) && !markGainedComma(b, a) {
			markRegroupingLayout(a, b)
			markLineEnds(a, b)
		}
	}
}

// markLostTokens flags the line of other that lacks tokens which g has. Such a
// line has no novel token of its own: f(a, b) to f(a).
func markLostTokens(g, other gap) {
	if g.novel() == 0 {
		markLostToReplacement(g, other)
		return
	}
	first, last := &g.Atoms[g.prev+1], &g.Atoms[g.next-1]
	if onlyLayout := g.novel() == 1 && first.Class == syntax.ClassLayout; onlyLayout {
		// White space that the language reads is gone: "a =1" to "a = 1" in Swift.
		for line := other.prevLine(); line <= other.nextLine(); line++ {
			other.mark(line, Code, Nowhere)
		}
		return
	}
	if g.IsSpareSeparator(g.prev + 1) {
		first = &g.Atoms[g.prev+2]
	}
	joinsPrev := !g.atStart() && first.Line == g.prevLine()
	joinsNext := !g.atEnd() && last.LastLine == g.nextLine()
	otherIsWithinALine := !other.atStart() && other.onOneLine()
	switch {
	case joinsPrev && joinsNext && other.novel() > 0:
		// The other side's own novel tokens show the place.
	case joinsPrev:
		other.markPrev(kindsOf(first.Class))
	case joinsNext || otherIsWithinALine:
		other.markNext(kindsOf(last.Class))
	}
}

// markLostToReplacement flags a line that lost a token, where the search took a
// token of another line and construct for its replacement:
//
//	-[1]
//	+[
//	+[2]]
func markLostToReplacement(g, other gap) {
	replacedElsewhere := g.IsNovel(g.next) && !g.SameParent(g.Atoms[g.next].Node)
	leftItsLine := !g.atStart() && g.onOneLine() && !other.onOneLine()
	if replacedElsewhere && leftItsLine {
		other.markPrev(kindsOf(g.Atoms[g.next].Class))
	}
}

// markRespelling notes tokens that are the same but are written or ordered differently.
func markRespelling(a, b gap) {
	if a.IsNovel(a.next) {
		return
	}
	x, y := &a.Atoms[a.next], &b.Atoms[b.next]
	hasSpelling := x.Class != syntax.ClassLayout && x.Class != syntax.ClassReflowed
	respelled := hasSpelling && a.Spelling(x) != b.Spelling(y) // 'a' to "a"
	if respelled || isReordered(a, b) {
		a.markAtom(x, Style)
		b.markAtom(y, Style)
	}
}

// isReordered reports that the token after two gaps has changed places among
// siblings whose order means nothing: "use a::{b, c}" to "use a::{c, b}".
func isReordered(a, b gap) bool {
	if !a.IsSorted() && !b.IsSorted() {
		return false
	}
	x, y := &a.Atoms[a.next], &b.Atoms[b.next]
	swappedWithPrev := !a.atStart() && (a.Atoms[a.prev].Start < x.Start) != (b.Atoms[b.prev].Start < y.Start)
	inAnotherBlock := a.BlockOf(x.Line) != b.BlockOf(y.Line)
	return (swappedWithPrev || inAnotherBlock) && a.isUnordered(x.Node)
}

func (s *Side) isUnordered(node int32) bool {
	for node > 0 && s.Nodes[node].Flags&syntax.IsUnordered == 0 {
		node = s.Nodes[node].Parent
	}
	return node > 0
}
