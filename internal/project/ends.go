package project

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// markLineEnds flags a line whose own tokens stay, but whose punctuation at one
// end decides how they combine with a changed neighbour. The neighbour is flagged
// anyway, and the search is free to pair the punctuation with the neighbour's.
//
//	-top: 0;
//	+top: 0
//	+left: 0;
func markLineEnds(a, b gap) {
	if !hasNovelAtoms(a, b) && !a.IsNovel(a.next) {
		return // The rules for layout and optional tokens see all of such a gap.
	}
	tailChanged := !a.atStart() && otherPunctuation(a.tail(), b.tail()) && !a.goesOnPlainly() && !b.goesOnPlainly()
	takesInLine := tailChanged && (a.continuesIntoUnchangedLine() || b.continuesIntoUnchangedLine())
	if takesInLine || (tailChanged && (closesDiffer(a, b) || a.gaveTailToNewCode(b) || b.gaveTailToNewCode(a))) {
		a.markPrev(Code)
		b.markPrev(Code)
	}
	headChanged := !a.atEnd() && otherPunctuation(a.head(), b.head())
	if headChanged && (opensDiffer(a, b) || a.gaveHeadToNewCode(b) || b.gaveHeadToNewCode(a)) {
		a.markNext(Code)
		b.markNext(Code)
	}
}

// markGainedComma notes the comma that a line needs once an element is appended below it.
func markGainedComma(g, other gap) (found bool) {
	if g.novel() == 0 || !g.IsSpareSeparator(g.prev+1) || !g.FollowsFormerLastElement(g.prev+1) {
		return false
	}
	if otherPunctuation(g.tail(), other.tail()) {
		g.markAtom(&g.Atoms[g.prev+1], Style)
		other.markPrev(Style)
	}
	return true
}

// goesOnPlainly reports novel code that starts with an operator which can start nothing.
// It shows by itself that it continues the line above:
//
//   - | "a";
//   - | "a"
//   - | "b";
func (g gap) goesOnPlainly() bool {
	switch g.Atoms[g.prev+1].Text {
	case "|", "||", "&&", ".", "?.", "?", "??":
		return g.novel() > 0
	}
	return false
}

// continuesIntoUnchangedLine reports a backslash after which the tokens of an unchanged line are read anew.
func (g gap) continuesIntoUnchangedLine() bool {
	return g.novel() > 0 && strings.HasSuffix(g.tail().text, `\`) && !g.Changed(g.Atoms[g.prev+1].Line)
}

// gaveTailToNewCode reports that what ended the line on the other side now ends new code below it:
// "while (a);" to "while (a)" and "b();".
func (g gap) gaveTailToNewCode(other gap) bool {
	return g.splitsLineOf(other) && g.Atoms[g.next-1].LastLine == g.nextLine()
}

// gaveHeadToNewCode is the same for what started the line: ", c" to ", b" and "c".
func (g gap) gaveHeadToNewCode(other gap) bool {
	return g.splitsLineOf(other) && !g.atStart() && g.Atoms[g.prev+1].Line == g.prevLine()
}

// splitsLineOf reports novel code and a line break between two tokens that are neighbours on the other side.
func (g gap) splitsLineOf(other gap) bool {
	return g.novel() > 0 && !g.onOneLine() && other.novel() == 0 && other.onOneLine()
}

// maxPunctuation is the most bytes, spaces included, that are read at the end of a line.
const maxPunctuation = 160

// A lineEnd is the text between a token and one end of its line, without white space or a comment.
type lineEnd struct {
	text          string
	isPunctuation bool
}

func otherPunctuation(a, b lineEnd) bool {
	return a.isPunctuation && b.isPunctuation && a.text != b.text
}

func lineEndOf(text string) lineEnd {
	if len(text) > maxPunctuation || holdsWord(text) {
		return lineEnd{}
	}
	return lineEnd{text: withoutSpace(text), isPunctuation: true}
}

func holdsWord(text string) bool {
	for i := range len(text) {
		if syntax.IsWordByte(text[i]) {
			return true
		}
	}
	return false
}

// tail is what follows the gap's first token on its line.
func (g gap) tail() lineEnd {
	line := g.prevLine()
	if g.Atoms[g.prev].Class == syntax.ClassLayout || !g.Changed(line) {
		return lineEnd{}
	}
	start, end := int(g.Atoms[g.prev].End), g.LineStart(line+1)
	for _, t := range g.triviaFrom(start) {
		if t.Line > line || int(t.Start) > start+maxPunctuation {
			break
		}
		if !isOptionalToken(t) {
			end = int(t.Start)
			break
		}
	}
	return lineEndOf(g.Source[start:max(start, end)])
}

// head is what precedes the gap's last token on its line.
func (g gap) head() lineEnd {
	next := &g.Atoms[g.next]
	if next.Class == syntax.ClassLayout || !g.Changed(next.Line) {
		return lineEnd{}
	}
	return lineEndOf(g.Source[g.LineStart(next.Line):next.Start])
}
