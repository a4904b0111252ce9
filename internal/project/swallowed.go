package project

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lineno"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// markSwallowingComments flags a comment that takes in what is code on the other
// side, though nobody wrote a comment marker before that code. The code is flagged
// there as removed, but the mistake is on the line of the comment.
func (s *Side) markSwallowingComments() {
	for block := range s.p.blocks() {
		comments := s.commentsIn(block)
		if start, end := s.other.Extent(block); len(comments) == 0 || start == end {
			continue
		}
		there := s.other.commentEndsIn(block)
		for _, t := range comments {
			text := s.Source[t.Start:t.End]
			shorter, found := there.joinedTo(text)
			if !found && t.Line < t.LastLine {
				shorter, found = there.byStem[stem(text)]
				found = found && s.runsOverCode(t, shorter)
			}
			if found {
				s.markText(int(t.Start), int(t.End), t.Line, t.Line, Code)
				s.other.mark(shorter, Code, Nowhere)
			} else if s.opensOverCode(t, block) {
				s.markText(int(t.Start), int(t.End), t.Line, t.Line, Code)
			}
		}
	}
}

// opensOverCode reports a comment of several lines that starts after code, where the other side has more code.
// That code may have been edited as well, so its text is no guide:
//
//	-top: 0;
//	-left: 1px; /* c */
//	+top: 0;/*
//	+left: 2px; /* c */
func (s *Side) opensOverCode(t syntax.Trivium, block int32) bool {
	if !s.followsCode(t) || t.Line == t.LastLine {
		return false
	}
	for line, end := s.other.Extent(block); line < end; line++ {
		if s.other.holdsNovelCode(line) {
			return true
		}
	}
	return false
}

// markCommentsLeftOpen flags a block that changes code and, on one side alone, ends inside a comment.
//
//	 /*
//	- */
//	-package a;
//	+package b;
//	 /** The first comment now ends here. */
func (p *Projection) markCommentsLeftOpen() {
	for block := range p.blocks() {
		if p.Old.endsInComment(block) != p.New.endsInComment(block) && p.AnyLine(block, (*Side).holdsNovelCode) {
			p.MarkBlock(block, Code)
		}
	}
}

func (s *Side) endsInComment(block int32) bool {
	_, end := s.Extent(block)
	below := s.triviaFrom(s.LineStart(end))
	return len(below) > 0 && below[0].Class == syntax.ClassComment && below[0].FirstLine < end
}

// A commentEdge is a comment's line, as its stem, and the next line with text.
type commentEdge struct{ stem, below string }

// markMovedSwallowingComments is for a comment that lost its end or its line break while it moved with its code,
// so that the two versions share no block.
func (s *Side) markMovedSwallowingComments() {
	aboveCode, joined := map[commentEdge]lineno.Parsed{}, map[string]lineno.Parsed{}
	for _, t := range s.other.Trivia {
		if t.Class != syntax.ClassComment || t.Line != t.LastLine {
			continue
		}
		if edge, below := s.other.edgeOf(t); s.other.holdsNovelCode(below) {
			aboveCode[edge] = t.Line
			joined[withoutSpace(s.other.Source[t.Start:t.End]+edge.below)] = t.Line
		}
	}
	for block := int32(0); block < s.p.blocks() && len(aboveCode) > 0; block++ {
		for _, t := range s.commentsIn(block) {
			edge, below := s.edgeOf(t)
			ended, found := aboveCode[edge]
			if lostItsEnd := found && below <= t.LastLine && t.Line < t.LastLine; !lostItsEnd {
				ended, found = joined[withoutSpace(s.Source[t.Start:t.End])]
			}
			if found {
				s.markText(int(t.Start), int(t.End), t.Line, t.Line, Code)
				s.other.mark(ended, Code, Nowhere)
			}
		}
	}
}

// edgeOf gives no line below for a comment that does not end its own.
func (s *Side) edgeOf(t syntax.Trivium) (edge commentEdge, below lineno.Parsed) {
	if !s.endsItsLine(t) {
		return edge, s.Lines()
	}
	for below = t.Line + 1; below < s.Lines(); below++ {
		if s.hasText(below) {
			return commentEdge{stem(s.Source[t.Start:t.End]), strings.TrimSpace(s.Line(below))}, below
		}
	}
	return edge, below
}

// followsCode finds the start of the comment in "a = 1 // about a".
func (s *Side) followsCode(t syntax.Trivium) bool {
	return t.Line == t.FirstLine && s.TextStart(t.Line) != int(t.Start)
}

func (s *Side) endsItsLine(t syntax.Trivium) bool {
	return strings.TrimLeft(s.Source[t.End:s.LineStart(t.Line+1)], " \t\r\n") == ""
}

// commentsIn lists the lines of comments in a block.
func (s *Side) commentsIn(block int32) (comments []syntax.Trivium) {
	start, end := s.Extent(block)
	for _, t := range s.triviaFrom(s.LineStart(start)) {
		if t.Line >= end {
			break
		}
		if t.Class == syntax.ClassComment {
			comments = append(comments, t)
		}
	}
	return comments
}

// commentEnds finds the lines of a block by the text that a longer comment would have.
type commentEnds struct {
	// byJoin has each comment together with the removed code below it, and each line of such code alone.
	byJoin map[string]lineno.Parsed
	// byStem has the last line of each comment.
	byStem map[string]lineno.Parsed
}

func (s *Side) commentEndsIn(block int32) commentEnds {
	ends := commentEnds{byJoin: map[string]lineno.Parsed{}, byStem: map[string]lineno.Parsed{}}
	for _, t := range s.commentsIn(block) {
		if t.Line != t.LastLine || !s.endsItsLine(t) {
			continue
		}
		text := s.Source[t.Start:t.End]
		// Of several comments with one stem, such as "/**/", one that stands above novel code matters most.
		isAboveCode := s.holdsNovelCode(t.Line + 1)
		if _, isKnown := ends.byStem[stem(text)]; isAboveCode || !isKnown {
			ends.byStem[stem(text)] = t.Line
		}
		if isAboveCode {
			ends.byJoin[withoutSpace(text+s.Line(t.Line+1))] = t.Line
		}
	}
	for line, end := s.Extent(block); line < end; line++ {
		// In YAML a dedent makes a comment of "# c", the last line of a string.
		if s.holdsNovelCode(line) && !syntax.IsWordByte(s.Source[s.TextStart(line)]) {
			ends.byJoin[withoutSpace(s.Line(line))] = line
		}
	}
	return ends
}

// maxJoinedWords is how far into a comment the end of a joined line is sought.
const maxJoinedWords = 40

// joinedTo finds the line whose line break a comment lacks:
//
//	-a() // c
//	-b()
//	+a() // c b()
func (ends commentEnds) joinedTo(comment string) (line lineno.Parsed, found bool) {
	if len(ends.byJoin) == 0 {
		return 0, false
	}
	var start []byte
	words := strings.Fields(comment)
	for _, word := range words[:min(len(words), maxJoinedWords)] {
		start = append(start, word...)
		if line, found = ends.byJoin[string(start)]; found {
			break
		}
	}
	return line, found
}

// runsOverCode reports whether a comment, which on the other side ends on the line shorter, goes on over code.
func (s *Side) runsOverCode(t syntax.Trivium, shorter lineno.Parsed) bool {
	language := s.LanguageOf(s.Atoms[s.Nth(s.RankFrom(int(t.Start)))].Node)
	if splice := strings.TrimSpace(language.Continuation); splice != "" && strings.HasSuffix(s.Source[t.Start:t.End], splice) {
		// "// C:\" takes in the next line, which is harmless only if that is blank or a comment too.
		below := strings.TrimSpace(s.Line(t.Line + 1))
		return below != "" && below[0] != s.Source[t.Start]
	}
	// "/* c */" lost its end, and the code below it is gone.
	return s.other.holdsNovelCode(shorter+1) && !s.holdsNovelCode(t.LastLine) && !s.holdsNovelCode(t.LastLine+1)
}

// holdsNovelCode reports a changed line with a novel token on it.
func (s *Side) holdsNovelCode(line lineno.Parsed) bool {
	if line >= s.Lines() || s.Marks[line].Kinds&Code == 0 || !s.hasText(line) {
		return false
	}
	for rank := s.RankFrom(s.LineStart(line)); rank < s.EndAtom() && s.Atoms[s.Nth(rank)].Line <= line; rank++ {
		if atom := s.Nth(rank); s.IsNovel(atom) && s.Atoms[atom].Class != syntax.ClassLayout {
			return true
		}
	}
	return false
}

// stem is a comment's line without the punctuation at its end.
func stem(comment string) string {
	end := len(comment)
	for end > 0 && !syntax.IsWordByte(comment[end-1]) {
		end--
	}
	return comment[:end]
}

func withoutSpace(text string) string { return strings.Join(strings.Fields(text), "") }
