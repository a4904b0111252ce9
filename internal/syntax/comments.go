package syntax

import (
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/directive"
)

// An Extent is a run of bytes of the source, end excluded.
type Extent struct{ Start, End int }

// A Group is a run of comments with no token or blank line between them. A
// comment that follows code on its line is a group of its own.
type Group struct {
	Comments []Raw
	// Next is the token after the group, if any.
	Next Raw
	// Adjacent reports that no blank line or other comment lies before Next.
	Adjacent bool
	// Last reports that no other comment lies before Next.
	Last bool
}

// Extent covers the whole group.
func (g Group) Extent() Extent {
	start, end := trimmed(g.Comments[0].Source(), g.Comments[0].Start(), g.Comments[len(g.Comments)-1].End())
	return Extent{start, end}
}

// Text is the whole group as written.
func (g Group) Text() string {
	e := g.Extent()
	return g.Comments[0].Source()[e.Start:e.End]
}

// flushComments adds the comments that wait before the token at offset next.
func (b *builder) flushComments(token Raw, next int) {
	for rest := b.comments; len(rest) > 0; {
		size, following := 1, next
		_, end := trimmed(b.Source, rest[0].Start(), rest[0].End())
		for ownLine := b.startsOwnLine(rest[0]); size < len(rest); size++ {
			start, nextEnd := trimmed(b.Source, rest[size].Start(), rest[size].End())
			breaks := b.breaksBetween(end, start)
			leavesCodeLine := breaks == 1 && !ownLine // The group trails code, so it ends with that line.
			if breaks > 1 || leavesCodeLine {
				following = start
				break
			}
			end = nextEnd
		}
		b.passSeams(rest[0].Start(), end)
		last := size == len(rest)
		detached := b.breaksBetween(end, following) > 1
		b.addGroup(Group{Comments: rest[:size], Next: token, Adjacent: last && !detached, Last: last}, following, detached)
		rest = rest[size:]
	}
	b.comments = b.comments[:0]
}

func (b *builder) startsOwnLine(comment Raw) bool {
	start, _ := trimmed(b.Source, comment.Start(), comment.End())
	return startsLine(b.Source, start)
}

func (b *builder) breaksBetween(start, end int) int {
	return strings.Count(b.Source[start:max(start, end)], "\n")
}

func (b *builder) addGroup(group Group, following int, detached bool) {
	extent, text := group.Extent(), group.Text()
	hidden := hiddenCharacters(text)
	if hidden.breaksLine {
		b.doubt(extent.Start, len(b.Source), "unusual line break in a comment", extent.Start)
	}
	shapes, code := b.judge(group)
	if hidden.invisible {
		shapes = slices.Repeat([]directive.Shape{directive.Tag}, len(shapes))
	}
	if slices.Max(shapes) != directive.None {
		b.addPlacedGroup(group, shapes, code, following, detached)
		return
	}
	for _, comment := range group.Comments {
		code = b.addPickedCode(comment, code)
	}
}

// addPlacedGroup adds a group in which some comments are directives, whose place is part of their meaning.
func (b *builder) addPlacedGroup(group Group, shapes []directive.Shape, code []Extent, following int, detached bool) {
	extent := group.Extent()
	ownLine := startsLine(b.Source, extent.Start)
	switch {
	case !ownLine:
		b.markLineStart(extent.Start)
	case extent.Start > 0 && len(b.Atoms) == 0 && len(b.Trivia) == 0 && shapes[0] != directive.None:
		b.layout("not at the start", 0, extent.Start)
	}
	var mayReachCode, governs bool
	var lastEnd int
	for i, comment := range group.Comments {
		if shapes[i] == directive.None {
			code = b.addPickedCode(comment, code)
			continue
		}
		start, end := trimmed(b.Source, comment.Start(), comment.End())
		firstAtom := len(b.Atoms)
		b.addDirective(start, end, true)
		if ownLine && shapes[i].WantsTop() {
			b.Atoms[firstAtom].edge |= b.topEdgeOf(comment)
		}
		mayReachCode, lastEnd = mayReachCode || shapes[i] != directive.Heading, end
		governs = governs || directive.GovernsNextLine(comment.Text())
	}
	if !ownLine {
		return
	}
	isApart := detached || lastEnd < extent.End // by a blank line, or by prose
	if mayReachCode && isApart && following < len(b.Source) {
		b.layout(gapBelowDirective(detached), lastEnd, following)
	}
	if governs {
		b.governs = b.LineOf(following)
	}
}

func gapBelowDirective(detached bool) string {
	if detached {
		return "detached"
	}
	return "above prose"
}

// addPickedCode adds a comment as trivia, apart from the code in it. It returns the code that is left.
func (b *builder) addPickedCode(comment Raw, code []Extent) []Extent {
	at, end := trimmed(b.Source, comment.Start(), comment.End())
	for ; len(code) > 0 && code[0].Start < end; code = code[1:] {
		from, to := max(at, code[0].Start), min(end, code[0].End)
		if from < to {
			if to == end && b.Language.Directives.KeepsTrailingSpace {
				to = comment.End() - len(strings.TrimLeft(b.Source[end:comment.End()], " \t"))
			}
			b.trivia(at, from, ClassComment)
			b.addDirective(from, to, false)
			at = to
		}
		if code[0].End > end {
			break
		}
	}
	if at < end {
		b.trivia(at, end, ClassComment)
	}
	return code
}

// addDirective adds an atom for each line. With tidy set, it leaves out trailing
// space and the indentation of a "*" margin, but tells a first column from any other.
func (b *builder) addDirective(start, end int, tidy bool) {
	for line, last := b.lineAt(start), b.lineAt(max(start, end-1)); line <= last; line++ {
		lineStart := b.LineStart(line)
		from, to := max(start, lineStart), min(end, lineStart+len(b.Line(line)))
		atom := Atom{Class: ClassDirective, Colour: ColourComment}
		if tidy {
			textFrom, textTo := trimmed(b.Source, from, to)
			if to = textTo; strings.HasPrefix(b.Source[textFrom:textTo], "*") {
				from = textFrom
			}
			if start == lineStart {
				atom.edge = edgeFirstColumn
			}
		}
		atom.Text = b.Source[from:max(from, to)]
		b.looseAtom(kindDirective, IsNamed, atom, from, max(from, to))
	}
}

const (
	edgeLineStart uint8 = 1 << iota
	edgeLineEnd
	edgeFirstColumn
	edgeFirstLine
	edgeSecondLine
)

// markLineStart pins the first token of the line that a trailing directive
// governs: a token that leaves or joins the line is then a change.
func (b *builder) markLineStart(offset int) {
	line, first := b.LineOf(offset), len(b.Atoms)
	if b.pinnedLine == line+1 {
		return
	}
	b.pinnedLine = line + 1
	for at := first - 1; at >= 0 && b.Atoms[at].LastLine == line; at-- {
		if b.Atoms[at].Class != ClassLayout {
			first = at
		}
	}
	if first < len(b.Atoms) {
		b.Atoms[first].edge |= edgeLineStart
	}
}

// followGovernedLine pins the last token of the line below a directive, once next has left it.
func (b *builder) followGovernedLine(next *Atom) {
	if next.Line <= b.governs {
		return
	}
	last := len(b.Atoms) - 1
	for b.Atoms[last].Class == ClassLayout {
		last-- // The directive itself ends the search.
	}
	b.Atoms[last].edge |= edgeLineEnd
	b.governs = -1
}
