package realign

import (
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/align"
	"github.com/siftdiff/siftdiff/internal/lineno"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/linediff"
)

// ByTree gives the blocks of a line diff that agrees with the change map: no line that
// the trees call removed or added is shown as unchanged. It pays for that with blank lines
// and brackets only, so a part where it would cost a line with a name stays as it is.
//
//	-namespace A {
//	-  class B {
//	-  }
//	-}             the shortest diff keeps this line, as the end of the class
//	+namespace A;
//	+class B {
//	+}
func ByTree(pair *align.Pair) (blocks []lineno.Block[lineno.Parsed], differs bool) {
	r := realigner{old: readSide(pair.Old), new: readSide(pair.New)}
	rest := pair.Excerpts.Blocks
	var part linediff.Block
	isDisputed := false
	for line := lineno.Parsed(0); line <= pair.Old.Lines(); line++ {
		twin := pair.Old.Twin(line)
		if twin == align.None {
			continue
		}
		if !r.isSettled(line, twin) {
			isDisputed = isDisputed || r.old.lines[line].isNovel || r.new.lines[twin].isNovel
			continue
		}
		part.OldEnd, part.NewEnd = int(line), int(twin)
		count := 0
		for count < len(rest) && rest[count].Old.End <= line {
			count++
		}
		own := rest[:count]
		if rest = rest[count:]; isDisputed && count > 0 {
			own = r.redo(part, own)
		}
		blocks = append(blocks, own...)
		part, isDisputed = linediff.Block{OldStart: int(line) + 1, NewStart: int(twin) + 1}, false
	}
	return blocks, !slices.Equal(blocks, pair.Excerpts.Blocks)
}

type realigner struct{ old, new side }

type side struct {
	*align.Side
	lines []lineInTree
	// keys are the lines as the new diff compares them, once asked for.
	keys []string
}

// A lineInTree is what the change map says of a line.
type lineInTree struct {
	// partner is the line that holds the partners of all its tokens, or [align.None].
	partner  lineno.Parsed
	hasToken bool
	// hasName says that it holds more than keywords and punctuation. A comment is more.
	hasName bool
	// isNovel says that it holds a novel token, or is a blank line within novel code.
	isNovel bool
	// isInToken says that a token of several lines, such as a string, covers a part of it.
	isInToken bool
	// bordersSeam says that the excerpt lacks the line above or below, so that it must stay unchanged.
	bordersSeam bool
}

func readSide(aligned *align.Side) side {
	s := side{Side: aligned, lines: slices.Repeat([]lineInTree{{partner: align.None}}, int(aligned.Lines())+1)}
	for atom := range s.EndAtom() {
		if s.Atoms[atom].Class != syntax.ClassLayout {
			s.readToken(atom)
		}
	}
	for _, t := range s.Trivia {
		s.lines[t.Line].hasName = s.lines[t.Line].hasName || t.Class != syntax.ClassStyle
	}
	s.readNewCode()
	for _, seam := range s.Seams {
		s.lines[max(seam-1, 0)].bordersSeam, s.lines[seam].bordersSeam = true, true
	}
	return s
}

func (s *side) readToken(index int32) {
	atom := &s.Atoms[index]
	if atom.Line < atom.LastLine {
		for line := atom.Line; line <= atom.LastLine; line++ {
			s.lines[line].isInToken = true
		}
		return
	}
	line, partner := &s.lines[atom.Line], lineno.Parsed(align.None)
	if !s.IsNovel(index) {
		partner = s.Other.Atoms[s.Partner[index]].Line
	}
	if line.hasToken && line.partner != partner {
		partner = align.None
	}
	line.partner, line.hasToken = partner, true
	line.hasName = line.hasName || (s.Nodes[atom.Node].Flags&syntax.IsNamed != 0 && !s.onlyCloses(atom.Line))
	// A comma comes and goes with the element below it: "a," is unchanged if "b," is appended.
	line.isNovel = line.isNovel || (s.IsNovel(index) && atom.Text != ",")
}

// onlyCloses reports a line that stands for a closing bracket, though the tree has a name for it.
func (s *side) onlyCloses(line lineno.Parsed) bool {
	const longestEndTag = 80
	text := s.Line(line)
	if len(text) > longestEndTag {
		return false
	}
	switch text = strings.TrimSpace(text); text {
	case "end", "fi", "done", "esac", ")", "]", "}":
		return true
	}
	return strings.HasPrefix(text, "</") && strings.Count(text, "<") == 1 && strings.HasSuffix(text, ">")
}

// readNewCode takes the blank lines within new code for a part of it.
func (s *side) readNewCode() {
	for node := int32(1); node < s.Nodes[0].Next; node++ {
		if !s.IsNewList(node) {
			continue
		}
		first, last := s.LinesOf(node)
		for line := first + 1; line < last; line++ {
			s.lines[line].isNovel = s.lines[line].isNovel || strings.TrimSpace(s.Line(line)) == ""
		}
		node = s.Nodes[node].Next - 1
	}
}

// isSettled reports two lines that the line diff pairs, and that stay a pair.
func (r *realigner) isSettled(line, twin lineno.Parsed) bool {
	here, there := &r.old.lines[line], &r.new.lines[twin]
	isEnd := line == r.old.Lines()
	treesAgree := here.partner == twin && there.partner == line
	// Between a new "/*" and "*/" the line itself is indeed unchanged.
	becameText := here.hasToken != there.hasToken || here.isInToken || there.isInToken
	return isEnd || treesAgree || becameText || here.bordersSeam
}

// redo diffs the lines between two settled ones anew, or else returns their blocks as they are.
func (r *realigner) redo(part linediff.Block, blocks []lineno.Block[lineno.Parsed]) []lineno.Block[lineno.Parsed] {
	var pins []linediff.Pin
	for line := part.OldStart; line < part.OldEnd; line++ {
		partner := int(r.old.lines[line].partner)
		if partner < part.NewStart || partner >= part.NewEnd {
			continue
		}
		if r.old.lines[line].hasName && !r.inOneFunction(line, partner) {
			// The trees match code that went into another function. The brackets between them show that it moved.
			return blocks
		}
		if int(r.new.lines[partner].partner) == line {
			pins = append(pins, linediff.Pin{Old: line, New: partner})
		}
	}
	var redone []lineno.Block[lineno.Parsed]
	for _, b := range diffAround(r.old.keysOfLines(), r.new.keysOfLines(), part, pins) {
		redone = append(redone, lineno.Block[lineno.Parsed]{Old: runOf(b.OldStart, b.OldEnd), New: runOf(b.NewStart, b.NewEnd)})
	}
	lines, bytes := r.textToRead(redone)
	if formerLines, formerBytes := r.textToRead(blocks); lines > formerLines || bytes > formerBytes {
		return blocks
	}
	return redone
}

// inOneFunction reports whether two lines are in the same function, whatever it is called now, or in none.
func (r *realigner) inOneFunction(oldLine, newLine int) bool {
	here, there := r.old.functionAt(oldLine), r.new.functionAt(newLine)
	if here == align.None || there == align.None {
		return here == there
	}
	return r.old.Partner[here] == there
}

// functionAt is the atom that names the outermost function around a line, or [align.None].
func (s *side) functionAt(line int) int32 {
	name := int32(align.None)
	for at := s.SymbolAt(s.TextStart(lineno.Parsed(line))); at >= 0; at = s.Symbols[at].Parent {
		if s.Symbols[at].Callable() {
			name = s.NameAtom(&s.Symbols[at])
		}
	}
	return name
}

func runOf(start, end int) lineno.Run[lineno.Parsed] {
	return lineno.Run[lineno.Parsed]{Start: lineno.Parsed(start), End: lineno.Parsed(end)}
}

// keysOfLines gives each novel line a text that no line of the other side has.
func (s *side) keysOfLines() []string {
	if s.keys != nil {
		return s.keys
	}
	unmatched := "\nold"
	if s.IsNew {
		unmatched = "\nnew"
	}
	s.keys = slices.Clone(s.Excerpt.Lines)
	for line := range s.keys {
		if s.lines[line].isNovel && !s.lines[line].isInToken {
			s.keys[line] = unmatched
		}
	}
	return s.keys
}

// textToRead measures the removed lines that hold a name. The added ones grow and shrink with them.
func (r *realigner) textToRead(blocks []lineno.Block[lineno.Parsed]) (lines, bytes int) {
	for _, block := range blocks {
		for line := block.Old.Start; line < block.Old.End; line++ {
			if r.old.lines[line].hasName || r.old.lines[line].isInToken {
				lines, bytes = lines+1, bytes+len(strings.TrimSpace(r.old.Line(line)))
			}
		}
	}
	return lines, bytes
}
