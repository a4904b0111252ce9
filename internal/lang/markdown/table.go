//go:build !siftdiff_no_markdown && (!siftdiff_only || siftdiff_markdown)

package markdown

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	tables "github.com/yuin/goldmark/v2/extension/ast"
)

func (r *reader) addTable(table *tables.Table) {
	header := table.FirstChild()
	margin := r.marginOf(header.Pos())
	// goldmark takes any line of a paragraph for a row. For GitHub, one that leaves its quote or is set far in ends the table.
	keepOddMargin := func(start int) {
		own := r.marginOf(start)
		isAligned := len(own) == len(margin) && strings.Count(own, ">") == strings.Count(margin, ">")
		isAtEdge := table.Parent() == r.root && len(own) < len("    ")
		if strings.Contains(own, "\t") || (!isAligned && !isAtEdge) {
			r.mark(kindExact, start-len(own), start+1)
		}
	}
	// Below a paragraph, parsers disagree on a header that is set further in than the row of dashes.
	alignments := r.Skip(r.LineEnd(header.Pos())+1, marginBytes)
	if strings.Contains(margin, "\t") || len(margin) >= len(r.marginOf(alignments))+len("    ") {
		r.mark(kindExact, header.Pos()-len(margin), header.Pos()+1)
	}
	r.addRow(header)
	keepOddMargin(alignments)
	r.add(kindAlignments, alignments, r.textEnd(alignments))
	if body := header.NextSibling(); body != nil {
		for row := range body.Children() {
			keepOddMargin(row.Pos())
			r.addRow(row)
		}
	}
}

// addRow keeps the pipes between cells. Cells past the last column are not shown, but stay as they are written.
func (r *reader) addRow(row ast.Node) {
	r.open(kindRow, row.Pos())
	end := r.textEnd(r.At)
	for cell := range row.Children() {
		lines := linesOf(cell)
		if len(lines) == 0 {
			break // The row has too few cells.
		}
		if pipe := r.Skip(r.At, blanks); r.ByteAt(pipe) == '|' {
			as := kindMarker
			if cell == row.FirstChild() && lines[0].Len() > 0 {
				as = kindOptional
			}
			r.add(as, pipe, pipe+1)
		}
		r.addText(cell)
	}
	if rest := r.Skip(r.At, blanks); rest < end {
		as := kindExact
		if isLastPipe := r.Source[rest:end] == "|" && r.ByteAt(rest-1) != '\\' && rest > row.Pos(); isLastPipe {
			as = kindOptional
		}
		r.add(as, rest, end)
	}
	r.close()
}
