package syntax

import (
	"context"
	"math"
	"strings"

	"github.com/siftdiff/siftdiff/internal/outline"
)

// CanBeCut reports whether a source may have seams. One with text that the grammar misreads has none, as a cut could hide that.
func (l *Language) CanBeCut(path, source string) bool {
	return (l.Outline != nil || l.Seams != nil || len(l.Cuttable) > 0) && l.IsSafe(path, source)
}

// FindSeams calls mark, in order, for each start of a line at which siblings can be cut out of a source.
func (l *Language) FindSeams(path, source string, mark func(offset int, seam outline.Seam)) {
	if l.Outline != nil {
		outline.Seams(l.Outline, source, mark)
		return
	}
	if l.Seams != nil {
		l.Seams(source, func(offset, list int) { mark(offset, outline.SeamAmongChildren(int32(list), 0, false)) })
		return
	}
	// A reader costs little beside the rules and the search, so it may read the whole file.
	raw, release := borrowRawTree()
	defer release()
	_ = l.readSeams(raw, path, source, mark) // A text that cannot be read has no seams, and its parse will say why.
}

const (
	// maxNodesForSeams bounds the memory of that reading.
	maxNodesForSeams = 2_000_000
	// minBytesToCutInside keeps the rules of small leaves from being asked whether they embed a language.
	minBytesToCutInside = 300
)

func (l *Language) readSeams(raw *rawTree, path, source string, mark func(int, outline.Seam)) (err error) {
	defer endInterruption(&err)
	opts := Options{Path: path, MaxDepth: math.MaxInt, maxSteps: maxNodesForSeams * stepsPerNodeRead}
	if err := l.parseRaw(context.Background(), raw, Text{Source: source, Whole: source}, opts); err != nil {
		return err
	}
	latest := 0
	markSeamsIn(Raw{raw, 0}, func(offset int, seam outline.Seam) {
		if offset > latest {
			latest = offset
			mark(offset, seam)
		}
	})
	return nil
}

func markSeamsIn(list Raw, mark func(int, outline.Seam)) {
	var previous Raw
	for child := range list.Children() {
		if list.symbol().cuttable && child.Named() {
			markSeamBetween(previous, child, mark)
		}
		switch {
		case !child.IsLeaf():
			markSeamsIn(child, mark)
		case child.End()-child.Start() >= minBytesToCutInside && child.symbol().rule != nil:
			markSeamsOfPart(child, mark)
		}
		previous = child
	}
}

// markSeamBetween marks the line after a sibling and the comments that trail it, unless the next sibling starts sooner.
func markSeamBetween(previous, next Raw, mark func(int, outline.Seam)) {
	isOpener := !previous.Named() && !previous.Prev().Exists()
	if isOpener || !next.StartsLine() {
		return
	}
	source := next.Source()
	_, end := trimmed(source, previous.Start(), previous.End())
	for index := previous.node().next; index < next.index; index = next.tree.nodes[index].next {
		if comment := next.at(index); !strings.Contains(source[end:max(end, comment.Start())], "\n") {
			_, end = trimmed(source, comment.Start(), comment.End())
		}
	}
	rest, _, endsLine := strings.Cut(source[end:max(end, next.Start())], "\n")
	if !endsLine || strings.TrimSpace(rest) != "" {
		return
	}
	seamAt := end + len(rest) + len("\n")
	if seamAt >= previous.End() { // Otherwise the blank lines below are a part of that sibling.
		mark(seamAt, outline.SeamAmongChildren(next.node().parent, len(next.LinePrefix()), previous.Text() == ","))
	}
}

func markSeamsOfPart(leaf Raw, mark func(int, outline.Seam)) {
	inner := leaf.symbol().rule(leaf).Inner
	if inner == nil || inner.Language == nil || inner.Pieces != nil {
		return
	}
	p := newPart(inner, leaf.Source(), Extent{leaf.Start(), leaf.End()})
	if path := p.pathIn(leaf.Path()); p.isVerbatim() && inner.Language.CanBeCut(path, p.source) {
		inner.Language.FindSeams(path, p.source, func(offset int, seam outline.Seam) {
			mark(leaf.Start()+offset, seam.InPart(leaf.Start()))
		})
	}
}
