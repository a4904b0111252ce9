package engine

import (
	"context"

	"github.com/siftdiff/siftdiff/internal/align"
	"github.com/siftdiff/siftdiff/internal/excerpt"
	"github.com/siftdiff/siftdiff/internal/lineno"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/model"
)

// colour gives rows their tokens. Context that the verdict's excerpt left out is
// parsed by itself, so that colours can never change a verdict.
func (v *verdict) colour(ctx context.Context, hunks []model.Hunk) {
	var removed, shown, leftOut []*model.Line
	var leftOutLines []lineno.File
	for _, hunk := range hunks {
		for i := range hunk.Lines {
			row := &hunk.Lines[i]
			if row.Type == model.LineRemoved {
				removed = append(removed, row)
			} else if _, isParsed := v.pair.New.Excerpt.ParsedLine(fileLineOf(row)); isParsed {
				shown = append(shown, row)
			} else if row.Text != "" {
				leftOut, leftOutLines = append(leftOut, row), append(leftOutLines, fileLineOf(row))
			}
		}
	}
	paint(removed, v.pair.Old.Tree, v.pair.Old.Excerpt)
	paint(shown, v.pair.New.Tree, v.pair.New.Excerpt)
	if len(leftOut) == 0 {
		return
	}
	around := v.parser.after.Around(leftOutLines)
	// Past a limit, these rows merely stay plain.
	if tree, err := v.parser.parse(ctx, &around); err == nil {
		paint(leftOut, tree, &around)
		tree.Release()
	}
}

// paint colours rows from the tree of an excerpt that holds them.
func paint(rows []*model.Line, tree *syntax.Tree, e *excerpt.Excerpt) {
	if len(rows) == 0 {
		return
	}
	rowAt := make([]*model.Line, tree.Lines()+1)
	for _, row := range rows {
		line, _ := e.ParsedLine(fileLineOf(row))
		rowAt[line] = row
	}
	paintText := func(start, end uint32, first, last lineno.Parsed, colour syntax.Colour) {
		for line := first; line <= last && colour != syntax.ColourNone; line++ {
			if rowAt[line] == nil {
				continue
			}
			if span, exists := align.SpanOn(&tree.Text, line, int(start), int(end)); exists {
				rowAt[line].Tokens = append(rowAt[line].Tokens, model.Token{Span: span, Class: model.TokenClass(colour)})
			}
		}
	}
	order, trivia := tree.SourceOrder(), tree.Trivia
	for rank := range tree.Atoms {
		atom := &tree.Atoms[rank]
		if order != nil {
			atom = &tree.Atoms[order[rank]]
		}
		for ; len(trivia) > 0 && trivia[0].Start < atom.Start; trivia = trivia[1:] {
			if t := trivia[0]; t.Class != syntax.ClassStyle {
				paintText(t.Start, t.End, t.Line, t.Line, syntax.ColourComment)
			}
		}
		paintText(atom.Start, atom.End, atom.Line, atom.LastLine, atom.Colour)
	}
}
