package engine

import (
	"slices"

	"github.com/siftdiff/siftdiff/internal/align"
	"github.com/siftdiff/siftdiff/internal/lineno"
	"github.com/siftdiff/siftdiff/internal/project"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// lineTokens is what the tokens of a changed line tell about it.
type lineTokens struct {
	// counterpart is the line of the other side that holds its first surviving token.
	counterpart lineno.Parsed
	// nesting and prints are as in [Movable], and are set for a significant line.
	nesting int16
	prints  []uint32
}

func tokensByLine(s *project.Side) []lineTokens {
	lines := slices.Repeat([]lineTokens{{counterpart: lineno.None}}, len(s.Marks))
	var prints []uint32
	addPrint := func(line lineno.Parsed, text string) {
		if s.Significant(line) {
			// A line's prints are consecutive, so all lines share a few arrays.
			own := len(lines[line].prints)
			prints = append(prints, uint32(syntax.Mix(syntax.HashText(text), 0)>>32))
			lines[line].prints = slices.Clip(prints[len(prints)-own-1:])
		}
	}
	trivia := s.Trivia
	for rank := range int32(len(s.Atoms)) {
		i := s.Nth(rank)
		atom := &s.Atoms[i]
		for ; len(trivia) > 0 && trivia[0].Start < atom.Start; trivia = trivia[1:] {
			if t := trivia[0]; t.Class != syntax.ClassStyle {
				addPrint(t.Line, s.Source[t.Start:t.End])
			}
		}
		if atom.Class == syntax.ClassLayout || rank == s.EndAtom() {
			continue
		}
		if s.Changed(atom.Line) {
			line := &lines[atom.Line]
			survives := s.Partner[i] != align.None && !s.Marks[atom.Line].Displaced
			if survives && line.counterpart == lineno.None {
				line.counterpart = s.Other.Atoms[s.Partner[i]].Line
			}
			if len(line.prints) == 0 && s.Significant(atom.Line) {
				line.nesting = nestingOf(s.Tree, atom.Node)
			}
		}
		if atom.Line == atom.LastLine {
			addPrint(atom.Line, atom.Text)
			continue
		}
		for line := atom.Line; line <= atom.LastLine; line++ {
			addPrint(line, s.Source[max(int(atom.Start), s.LineStart(line)):min(int(atom.End), s.LineStart(line+1))])
		}
	}
	return lines
}

func nestingOf(tree *syntax.Tree, node int32) (nesting int16) {
	for ; len(tree.Language.Indented) > 0 && node > 0; node = tree.Nodes[node].Parent {
		if tree.Nodes[node].Flags&syntax.IsIndented != 0 {
			nesting++
		}
	}
	return nesting
}
