package engine

import (
	"strings"

	"github.com/siftdiff/siftdiff/linediff"
	"github.com/siftdiff/siftdiff/model"
)

// judgeByLine gives the verdict on a file that was not compared by syntax.
func judgeByLine(file *model.File, opts Options) {
	lenient := opts.IgnoreWhitespace && hasBothSides(file) && !isLinkOrSubmodule(file)
	for _, hunk := range file.Hunks {
		start := 0
		for i := range hunk.Lines {
			row := &hunk.Lines[i]
			if row.Type == model.LineContext {
				start = i + 1
				continue
			}
			row.Kind, row.Significant = model.KindText, true
			endsBlock := i+1 == len(hunk.Lines) || hunk.Lines[i+1].Type == model.LineContext
			if lenient && endsBlock {
				ignoreWhitespace(hunk.Lines[start : i+1])
			}
		}
	}
}

// ignoreWhitespace makes noise of the rows of one change block that differ only in white space.
func ignoreWhitespace(block []model.Line) {
	var texts [2][]string
	var rows [2][]*model.Line
	for i := range block {
		row, side := &block[i], 0
		if row.Type == model.LineAdded {
			side = 1
		}
		row.Kind, row.Significant = model.KindFormat, false
		words := strings.FieldsFunc(row.Text, func(r rune) bool { return r == ' ' || r == '\t' || r == '\r' })
		if len(words) > 0 {
			texts[side], rows[side] = append(texts[side], strings.Join(words, "")), append(rows[side], row)
		}
	}
	for _, b := range linediff.Values(texts[0], texts[1]).Blocks {
		for _, changed := range [][]*model.Line{rows[0][b.OldStart:b.OldEnd], rows[1][b.NewStart:b.NewEnd]} {
			for _, row := range changed {
				row.Kind, row.Significant = model.KindText, true
			}
		}
	}
}
