package project

import (
	"slices"

	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/linediff"
)

// A gap is what lies, on one side, between two consecutive atoms that have
// partners: novel atoms, trivia and white space. prev is -1 at the start of the file.
type gap struct {
	*side
	prev, next int32
}

func (g gap) novel() int32 { return g.next - g.prev - 1 }

// prevLine and nextLine are the lines on which the gap starts and ends.
func (g gap) prevLine() int32 {
	if g.prev < 0 {
		return 0
	}
	return g.Atoms[g.prev].LastLine
}

func (g gap) nextLine() int32 { return g.Atoms[g.next].Line }

func (g gap) atEnd() bool { return int(g.next) == len(g.Atoms)-1 }

// markGaps compares what lies between the tokens that both sides share.
func (p *projection) markGaps() {
	a, b := gap{side: &p.before, next: -1}, gap{side: &p.after, next: -1}
	for !a.atEnd() {
		a.prev, b.prev = a.next, b.next
		a.next = a.nextAligned[a.prev+1]
		b.next = a.partner[a.next]
		if a.novel() == 0 && b.novel() == 0 && !a.touchesChange() && !b.touchesChange() {
			continue
		}
		markLostTokens(a, b)
		markLostTokens(b, a)
		markRespelling(a, b)
		oldTrivia, newTrivia := changedTrivia(a, b)
		markTrivia(a, b, oldTrivia)
		markTrivia(b, a, newTrivia)
		if p.Ignore&Format == 0 && a.novel() == 0 && b.novel() == 0 {
			markSpacing(a, b)
		}
		markRegroupingLayout(a, b)
	}
}

// markRegroupingLayout flags a changed line break or space where the tokens beside it are grouped anew.
func markRegroupingLayout(a, b gap) {
	differs := func(x, y int32) bool { return (a.Atoms[x].Apart^b.Atoms[y].Apart)&^a.Language.Inert != 0 }
	closes := differs(a.prev+1, b.prev+1) && closesDiffer(a, b)
	touching := a.novel() == 0 && b.novel() == 0
	// Across novel tokens, comparing the trivia may pair optional tokens of different lines.
	opens := (differs(a.next, b.next) || !touching && a.optionalOpeners() != b.optionalOpeners()) && opensDiffer(a, b)
	for _, g := range []gap{a, b} {
		if g.prev >= 0 && (closes || opens && touching) {
			g.mark(g.prevLine(), Code, int(g.Atoms[g.prev].End)-1)
		}
		if opens || closes && touching {
			g.mark(g.nextLine(), Code, int(g.Atoms[g.next].Start))
		}
	}
}

// optionalOpeners counts the optional tokens that directly precede the gap's end on its line.
func (g gap) optionalOpeners() (count int) {
	for _, t := range g.triviaBefore(g.next) {
		if t.Class == syntax.ClassStyle && t.Line == g.nextLine() {
			count++
		}
	}
	return count
}

func (g gap) touchesChange() bool {
	next := &g.Atoms[g.next]
	first := g.prevLine()
	if next.TriviaStart < next.TriviaEnd {
		first = min(first, g.Trivia[next.TriviaStart].Line)
	}
	for line := min(first, next.Line); line <= next.LastLine; line++ {
		if g.changed(line) {
			return true
		}
	}
	return false
}

// markLostTokens flags the line of other that lacks tokens which g has.
func markLostTokens(g, other gap) {
	if g.novel() == 0 {
		if g.isNovel(g.next) && !g.sameParent(g.Atoms[g.next].Node) && g.prev >= 0 && g.prevLine() == g.nextLine() && other.prevLine() != other.nextLine() {
			// What looks like a replacement left this line for another construct.
			other.mark(other.prevLine(), kindsOf(g.Atoms[g.next].Class), int(other.Atoms[other.prev].End)-1)
		}
		return
	}
	first, last := &g.Atoms[g.prev+1], &g.Atoms[g.next-1]
	if g.novel() == 1 && first.Class == syntax.ClassLayout {
		for line := other.prevLine(); line <= other.nextLine(); line++ {
			other.mark(line, Code, nowhere)
		}
		return
	}
	if g.isSpareSeparator(g.prev + 1) {
		first = &g.Atoms[g.prev+2]
	}
	joinsPrev := g.prev >= 0 && first.Line == g.prevLine()
	joinsNext := !g.atEnd() && last.LastLine == g.nextLine()
	switch {
	case joinsPrev && joinsNext && other.novel() > 0:
		// The other side's own novel tokens show the place.
	case joinsPrev:
		other.mark(other.prevLine(), kindsOf(first.Class), int(other.Atoms[other.prev].End)-1)
	case joinsNext, other.prev >= 0 && other.prevLine() == other.nextLine():
		other.mark(other.nextLine(), kindsOf(last.Class), int(other.Atoms[other.next].Start))
	}
}

// markRespelling notes tokens that are the same but are written or ordered differently.
func markRespelling(a, b gap) {
	x, y := &a.Atoms[a.next], &b.Atoms[b.next]
	if a.isNovel(a.next) {
		return
	}
	respelled := x.Class != syntax.ClassLayout && x.Class != syntax.ClassReflowed && a.Spelling(x) != b.Spelling(y)
	swapped := a.prev >= 0 && (a.Atoms[a.prev].Start < x.Start) != (b.Atoms[b.prev].Start < y.Start)
	reordered := (a.inSource != nil || b.inSource != nil) && (swapped || a.lines[x.Line].block != b.lines[y.Line].block) && a.isUnordered(x.Node)
	if respelled || reordered {
		a.markAtom(x, Style)
		b.markAtom(y, Style)
	}
}

func (s *side) isUnordered(node int32) bool {
	for node > 0 && s.Nodes[node].Flags&syntax.IsUnordered == 0 {
		node = s.Nodes[node].Parent
	}
	return node > 0
}

func (g gap) trivia() []syntax.Trivium {
	if g.novel() == 0 {
		return g.triviaBefore(g.next)
	}
	var all []syntax.Trivium
	for atom := g.prev + 1; atom <= g.next; atom++ {
		all = append(all, g.triviaBefore(atom)...)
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
			x, y := before[i].Line, after[j].Line
			// A repeated line that only one side shows as changed is the line diff's choice of copy.
			otherCopy := a.changed(x) != b.changed(y)
			shiftedAlone := !a.changed(a.nextLine()) && a.textStart(x) == int(before[i].Start) && a.indent(x) != b.indent(y)
			if before[i].Class != syntax.ClassStyle && (otherCopy || shiftedAlone) {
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

func (s *side) texts(trivia []syntax.Trivium) []string {
	texts := make([]string, len(trivia))
	for i, t := range trivia {
		texts[i] = s.Source[t.Start:t.End]
	}
	return texts
}

// markTrivia notes changed comments and optional tokens. An optional token is
// code after all if the tokens beside it are grouped anew.
func markTrivia(g, other gap, changed []syntax.Trivium) {
	hasStyle := slices.ContainsFunc(changed, func(t syntax.Trivium) bool { return t.Class == syntax.ClassStyle })
	closes, opens := hasStyle && closesDiffer(g, other), hasStyle && opensDiffer(g, other)
	for _, t := range changed {
		kinds := kindsOf(t.Class)
		onPrev, onNext := g.prev >= 0 && t.Line == g.prevLine(), t.Line == g.nextLine()
		if t.Class == syntax.ClassStyle {
			afterPrev, beforeNext := t.Start < g.Atoms[g.prev+1].Start, g.novel() == 0 || t.Start >= g.Atoms[g.next-1].End
			if closes && afterPrev || opens && beforeNext || g.novel() > 0 && !onPrev && !onNext {
				kinds = Code
			}
		}
		g.markText(int(t.Start), int(t.End), t.Line, t.Line, kinds)
		switch {
		case onPrev:
			other.mark(other.prevLine(), kinds, int(other.Atoms[other.prev].End)-1)
		case onNext, kinds == Code && g.novel() == 0 && other.prevLine() == other.nextLine():
			other.mark(other.nextLine(), kinds, int(other.Atoms[other.next].Start))
		}
	}
}

// closesDiffer reports whether other lists end, or go on, where the two gaps start.
func closesDiffer(a, b gap) bool {
	closes := func(g gap) uint64 {
		return g.listsAround(g.prev, func(list int32) bool { return g.AtomEnd(list) == g.prev+1 })
	}
	return a.prev >= 0 && closes(a) != closes(b)
}

// opensDiffer reports whether other lists start, or go on, where the two gaps end.
func opensDiffer(a, b gap) bool {
	opens := func(g gap) uint64 {
		return g.listsAround(g.next, func(list int32) bool { return g.Nodes[list].First == g.next })
	}
	return opens(a) != opens(b)
}

// listsAround hashes the kinds of the lists that an atom bounds, and of the first that it does not.
func (s *side) listsAround(atom int32, bounds func(list int32) bool) (hash uint64) {
	for list := s.Nodes[s.Atoms[atom].Node].Parent; ; list = s.Nodes[list].Parent {
		if hash = syntax.Mix(hash, uint64(s.Nodes[list].Kind)); list == 0 || !bounds(list) {
			return hash
		}
	}
}

// markSpacing notes changed white space, which must be told apart from other
// noise on the same line only where it counts as significant.
func markSpacing(a, b gap) {
	spacing := func(g gap) string {
		next := &g.Atoms[g.next]
		switch trivia := g.triviaBefore(g.next); {
		case g.prev < 0 || g.prevLine() != next.Line:
			if !g.atEnd() {
				return "\n" + g.indent(next.Line)
			}
		case len(trivia) == 0:
			return g.Source[min(g.Atoms[g.prev].End, next.Start):next.Start]
		}
		return ""
	}
	hasTriviaInLine := func(g gap) bool { return g.prevLine() == g.nextLine() && len(g.triviaBefore(g.next)) > 0 }
	if spacing(a) != spacing(b) && (!hasTriviaInLine(a) && !hasTriviaInLine(b) || a.Atoms[a.next].Apart&syntax.Newlines != b.Atoms[b.next].Apart&syntax.Newlines) {
		a.mark(a.nextLine(), Format, nowhere)
		b.mark(b.nextLine(), Format, nowhere)
	}
}
