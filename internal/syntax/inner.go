package syntax

import (
	"cmp"
	"sort"
	"strings"

	"github.com/siftdiff/siftdiff/internal/fallback"
	"github.com/siftdiff/siftdiff/internal/lineno"
	"github.com/siftdiff/siftdiff/model"
)

// An Inner says how to read a part of a file that is in another language, such as a script in HTML.
type Inner struct {
	// Language may be nil, and the part is then compared by line.
	Language *Language
	// Before and After make a whole program of a fragment, as "(" and "\n)" do of an expression. They leave no atoms.
	Before, After string
	// Path, if set, is the file name that the inner rules see.
	Path string
	// Pieces, if set, are the part's text where that is not the node's own, as in a JSON string. They ascend.
	Pieces []Piece
}

// A Piece is some text of an [Inner], and where the file has it. If their lengths differ, as for an escape, it is never split.
type Piece struct {
	Text string
	Extent
}

// Embed is the action that puts the normal form of another language in a node's place.
func Embed(inner Inner) Action { return Action{Op: OpEmbed, Inner: &inner} }

// maxEmbedding is how many languages may lie around a part.
const maxEmbedding = 4

// A part is the text of an [Inner] as its language reads it, and the way back to the file.
type part struct {
	*Inner
	source string // with Before and After
	own    Extent // in source, without them
	place  Extent // in the file
	// pieceEnds has, for each piece, the offset in source at which it ends.
	pieceEnds []int
}

func newPart(inner *Inner, file string, place Extent) *part {
	p := &part{Inner: inner, place: place}
	text := file[place.Start:place.End]
	if inner.Pieces != nil {
		var joined strings.Builder
		for _, piece := range inner.Pieces {
			joined.WriteString(piece.Text)
			p.pieceEnds = append(p.pieceEnds, len(inner.Before)+joined.Len())
		}
		text = joined.String()
	}
	p.own = Extent{len(inner.Before), len(inner.Before) + len(text)}
	p.source = inner.Before + text + inner.After
	if inner.Language != nil && !inner.Language.KeepsFinalNewline && !strings.HasSuffix(p.source, "\n") {
		p.source += "\n"
	}
	return p
}

func (p *part) pathIn(file string) string { return cmp.Or(p.Path, file) }

func (p *part) isFragment() bool { return p.Before != "" || p.After != "" }

// isVerbatim reports a whole program that stands in the file as it is.
func (p *part) isVerbatim() bool { return !p.isFragment() && p.Pieces == nil }

// inFile finds a run of the part's source in the file. What lies outside the part is clipped.
func (p *part) inFile(start, end int) (fileStart, fileEnd int) {
	start = min(max(start, p.own.Start), p.own.End)
	end = min(max(end, start), p.own.End)
	if len(p.Pieces) == 0 {
		return p.place.Start + start - p.own.Start, p.place.Start + end - p.own.Start
	}
	if start == p.own.End {
		last := p.Pieces[len(p.Pieces)-1].End
		return last, last
	}
	first := p.byteInFile(start)
	if start == end {
		return first.Start, first.Start
	}
	return first.Start, p.byteInFile(end - 1).End
}

func (p *part) byteInFile(offset int) Extent {
	index := sort.SearchInts(p.pieceEnds, offset+1)
	piece := p.Pieces[index]
	if isEscape := len(piece.Text) != piece.End-piece.Start; isEscape {
		return piece.Extent
	}
	at := piece.End - (p.pieceEnds[index] - offset)
	return Extent{at, at + 1}
}

// embed adds the normal form of a part. Whatever goes wrong in it costs only that part.
func (b *builder) embed(n Raw, inner *Inner, start, end int) {
	b.gap(n, start, start)
	b.prevTokenEnd = end
	p := newPart(inner, b.Source, Extent{start, end})
	b.countPart(p.source)
	tree, err := b.parsePart(p)
	if err != nil {
		b.raw.budget.poll() // The caller may have given up, or the whole file be out of steps.
		b.addLinesOf(p, err)
		return
	}
	b.graft(p, tree)
	tree.Release()
}

var (
	errNoInnerLanguage = fallback.New(model.FallbackNoGrammar, "no grammar for the text")
	errBrokenFragment  = fallback.New(model.FallbackParseError, CouldNotParse)
)

// parsePart gives a tree that is neither sorted nor linked.
func (b *builder) parsePart(p *part) (_ *Tree, err error) {
	if p.Language == nil || b.opts.embedding == maxEmbedding {
		return nil, errNoInnerLanguage
	}
	defer endInterruption(&err)
	opts := b.opts
	opts.Path, opts.embedding = p.pathIn(opts.Path), opts.embedding+1
	raw, release := borrowRawTree()
	defer release()
	opts.maxSteps = max(b.raw.budget.steps, 1)
	defer func() { b.raw.budget.steps -= raw.budget.granted - raw.budget.steps }()

	tree, err := p.Language.build(b.ctx, raw, b.textOf(p), opts)
	if err == nil && p.isFragment() && (len(tree.Doubts) > 0 || p.leaks(raw)) {
		tree.Release()
		return nil, errBrokenFragment
	}
	return tree, err
}

// textOf hands the seams that lie in a part over to its language.
func (b *builder) textOf(p *part) Text {
	text := textOf(p.source)
	text.firstSeam = b.firstSeam + b.seams
	if !p.isVerbatim() {
		return text
	}
	var whole strings.Builder
	at := p.place.Start
	for i := b.seams; i < len(b.Seams) && b.LineStart(b.Seams[i]) < p.place.End; i++ {
		seamAt := b.LineStart(b.Seams[i])
		text.Seams, text.LeftOut = append(text.Seams, text.LineOf(seamAt-p.place.Start)), append(text.LeftOut, b.LeftOut[i])
		whole.WriteString(b.Source[at:seamAt])
		whole.WriteString(b.LeftOut[i])
		at = seamAt
	}
	if len(text.Seams) > 0 {
		text.Whole = whole.String() + p.source[at-p.place.Start:]
	}
	return text
}

// leaks reports a fragment that is valid only by joining what surrounds it, as "a) + (b" is in parentheses.
func (p *part) leaks(raw *rawTree) bool {
	start, end := trimmed(p.source, p.own.Start, p.own.End)
	for n := range (Raw{raw, 0}).Descendants() {
		overlaps := n.Start() < end && n.End() > start
		liesInside := n.Start() >= p.own.Start && n.End() <= p.own.End
		surrounds := n.Start() <= start && n.End() >= end && !n.IsLeaf()
		if overlaps && !liesInside && !surrounds {
			return true
		}
	}
	return false
}

// addLinesOf compares a part that has no tree exactly, a line at a time, and reports why.
func (b *builder) addLinesOf(p *part, why error) {
	at := p.own.Start
	for line := range strings.Lines(p.source[p.own.Start:p.own.End]) {
		start, end := p.inFile(at, at+len(line))
		b.atom(kindUncovered, IsNamed, Atom{Text: line}, start, end)
		at += len(line)
	}
	cause := why.Error()
	if fallback.ReasonOf(why) == model.FallbackParseError {
		cause = CouldNotParse // A reader's own words count the lines of the part.
	}
	first, last := b.linesInFile(p, p.own.Start, p.own.End)
	b.Doubts = append(b.Doubts, Doubt{FirstLine: first, LastLine: last, PartStart: first, Cause: cause, CauseLine: first, reason: fallback.ReasonOf(why)})
}

func (b *builder) linesInFile(p *part, start, end int) (first, last lineno.Parsed) {
	start, end = p.inFile(start, end)
	return b.LineOf(start), b.LineOf(max(start, end-1))
}
