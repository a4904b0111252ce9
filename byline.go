package siftdiff

import (
	"strings"

	"github.com/siftdiff/siftdiff/linediff"
)

// judgeByLine gives the verdict on a file that was not compared by syntax.
func (f *comparison) judgeByLine(opts Options) {
	lenient := opts.IgnoreWhitespace && f.OldPath != "" && f.NewPath != "" && !isLinkOrSubmodule(&f.File)
	for _, hunk := range f.Hunks {
		start := 0
		for i := range hunk.Lines {
			row := &hunk.Lines[i]
			if row.Type == LineContext {
				start = i + 1
				continue
			}
			row.Kind, row.Significant = KindText, true
			if lenient && (i+1 == len(hunk.Lines) || hunk.Lines[i+1].Type == LineContext) {
				ignoreWhitespace(hunk.Lines[start : i+1])
			}
		}
	}
}

// ignoreWhitespace makes noise of the rows of one change block that differ only in white space.
func ignoreWhitespace(block []Line) {
	var texts [2][]string
	var rows [2][]*Line
	for i := range block {
		row, side := &block[i], 0
		if row.Type == LineAdded {
			side = 1
		}
		row.Kind, row.Significant = KindFormat, false
		words := strings.FieldsFunc(row.Text, func(r rune) bool { return r == ' ' || r == '\t' || r == '\r' })
		if len(words) > 0 {
			texts[side], rows[side] = append(texts[side], strings.Join(words, "")), append(rows[side], row)
		}
	}
	for _, b := range linediff.Values(texts[0], texts[1]).Blocks {
		for _, changed := range [][]*Line{rows[0][b.OldStart:b.OldEnd], rows[1][b.NewStart:b.NewEnd]} {
			for _, row := range changed {
				row.Kind, row.Significant = KindText, true
			}
		}
	}
}
