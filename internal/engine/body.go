package engine

import (
	"iter"

	"github.com/siftdiff/siftdiff/internal/align"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A SymbolBody is the text of a declaration's body, by which it is known under another name.
// It is taken from the file, since the tree may leave unchanged statements out.
type SymbolBody struct {
	// Words counts the tokens that are more than punctuation, up to a number that is plenty.
	Words int

	lines      []string
	start, end int // in the first line and the last
}

const plentyOfWords = 8

func bodyOf(s *align.Side, symbol *syntax.Symbol, file []string) (body SymbolBody) {
	from, to := s.RankFrom(symbol.BodyStart), s.RankFrom(symbol.End)
	for to > from && s.Atoms[s.Nth(to-1)].LastLine >= s.Lines() {
		to-- // Layout may reach past the last line.
	}
	if from >= to {
		return body
	}
	for rank := from; rank < to && body.Words < plentyOfWords; rank++ {
		switch atom := &s.Atoms[s.Nth(rank)]; {
		case atom.IsSeam():
			body.Words = plentyOfWords
		case atom.Class != syntax.ClassLayout && HasWord(atom.Text):
			body.Words++
		}
	}
	first, last := &s.Atoms[s.Nth(from)], &s.Atoms[s.Nth(to-1)]
	head, _ := align.SpanOn(&s.Text, first.Line, int(first.Start), int(first.End))
	tail, _ := align.SpanOn(&s.Text, last.LastLine, int(last.Start), int(last.End))
	body.lines = file[s.Excerpt.FileLine(first.Line) : s.Excerpt.FileLine(last.LastLine)+1]
	body.start, body.end = head.Start, tail.End
	return body
}

// Texts yields the body line by line.
func (b *SymbolBody) Texts() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i, text := range b.lines {
			if i == len(b.lines)-1 {
				text = text[:min(b.end, len(text))]
			}
			if i == 0 {
				text = text[min(b.start, len(text)):]
			}
			if !yield(text) {
				return
			}
		}
	}
}
