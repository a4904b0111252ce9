package project

import "github.com/siftdiff/siftdiff/internal/syntax"

// markRegroupingLayout flags a changed line break or space where the tokens
// beside it are grouped anew: "f -1" to "f - 1" in Elixir.
func markRegroupingLayout(a, b gap) {
	apartDiffers := func(x, y int32) bool {
		differences := a.Atoms[x].Apart ^ b.Atoms[y].Apart
		return differences != 0 && differences&^a.LanguageOf(a.Atoms[x].Node).Inert != 0
	}
	// Without novel atoms between them, the two ends of a gap share one stretch of white space.
	endsTouch := !hasNovelAtoms(a, b)
	// Across novel tokens, comparing the trivia may pair optional tokens of different lines.
	openersDiffer := !endsTouch && a.optionalOpeners() != b.optionalOpeners()
	closes := apartDiffers(a.prev+1, b.prev+1) && closesDiffer(a, b)
	opens := (apartDiffers(a.next, b.next) || openersDiffer) && opensDiffer(a, b)
	if endsTouch && (closes || opens) {
		closes, opens = true, true
	}
	for _, g := range [...]gap{a, b} {
		if closes && !g.atStart() {
			g.markPrev(Code)
		}
		if opens {
			g.markNext(Code)
		}
	}
}

// optionalOpeners counts the optional tokens that directly precede the gap's end on its line.
func (g gap) optionalOpeners() (count int) {
	for _, t := range g.TriviaBefore(g.next) {
		if isOptionalToken(t) && t.Line == g.nextLine() {
			count++
		}
	}
	return count
}

// closesDiffer reports whether other lists end, or go on, where the two gaps start.
func closesDiffer(a, b gap) bool {
	closes := func(g gap) uint64 {
		return g.listsAround(g.prev, func(list int32) bool { return g.AtomEnd(list) == g.prev+1 })
	}
	return !a.atStart() && closes(a) != closes(b)
}

// opensDiffer reports whether other lists start, or go on, where the two gaps end.
func opensDiffer(a, b gap) bool {
	opens := func(g gap) uint64 {
		return g.listsAround(g.next, func(list int32) bool { return g.Nodes[list].First == g.next })
	}
	return opens(a) != opens(b)
}

// listsAround hashes the kinds of the lists that an atom bounds, and of the first that it does not.
func (s *Side) listsAround(atom int32, bounds func(list int32) bool) (hash uint64) {
	for list := s.Nodes[s.Atoms[atom].Node].Parent; ; list = s.Nodes[list].Parent {
		hash = syntax.Mix(hash, uint64(s.Nodes[list].Kind))
		if list == 0 || !bounds(list) {
			return hash
		}
	}
}

// markSpacing notes changed white space, which must be told apart from other
// noise on the same line only where it counts as significant.
func markSpacing(a, b gap) {
	// Space around a comment or an optional token is part of that change: "f(a /* x */)" to "f(a)".
	explainedByTrivia := a.hasTriviaWithinLine() || b.hasTriviaWithinLine()
	rewrapped := (a.Atoms[a.next].Apart^b.Atoms[b.next].Apart)&syntax.Newlines != 0
	if a.spacing() != b.spacing() && (rewrapped || !explainedByTrivia) {
		a.mark(a.nextLine(), Format, Nowhere)
		b.mark(b.nextLine(), Format, Nowhere)
	}
}

func (g gap) hasTriviaWithinLine() bool { return g.onOneLine() && len(g.TriviaBefore(g.next)) > 0 }

// spacing is the white space directly before the gap's end.
func (g gap) spacing() string {
	next := &g.Atoms[g.next]
	startsLine := g.atStart() || !g.onOneLine()
	switch {
	case startsLine && !g.atEnd():
		return "\n" + g.Indent(next.Line)
	case !startsLine && !g.hasTriviaWithinLine():
		return g.Source[min(g.Atoms[g.prev].End, next.Start):next.Start]
	default:
		return ""
	}
}
