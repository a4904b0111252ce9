package render

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/internal/escape"
)

type inlinePrinter struct {
	out  *bufio.Writer
	opts Options
}

func newInline(out *bufio.Writer, opts Options) printer { return inlinePrinter{out, opts} }

func (p inlinePrinter) file(file *siftdiff.File) error {
	title := p.opts.paint(inkBold, escape.Path(file.Path()))
	if remarks := statRemarks(file); len(remarks) > 0 {
		title += " " + p.opts.paint(inkYellow, "("+strings.Join(remarks, "; ")+")")
	}
	fmt.Fprintln(p.out, title)
	for i := range file.Hunks {
		if hunk := &file.Hunks[i]; hunk.Significant() {
			fmt.Fprintln(p.out, p.opts.paint(inkCyan, escape.Text(hunk.Header)))
			for j := range hunk.Lines {
				p.row(&hunk.Lines[j])
			}
		}
	}
	p.out.WriteByte('\n')
	return nil
}

func (p inlinePrinter) row(line *siftdiff.Line) {
	number, text := p.opts.paint(inkFaint, fmt.Sprintf("%5d", lineNumber(line))), escape.Text(line.Text)
	switch {
	case line.Significant && line.Type == siftdiff.LineAdded:
		fmt.Fprintln(p.out, number, p.opts.paint(inkGreen, "+"+text))
	case line.Significant:
		fmt.Fprintln(p.out, number, p.opts.paint(inkRed, "-"+text))
	case line.Type != siftdiff.LineRemoved:
		fmt.Fprintln(p.out, number, " "+text)
	}
}

func (p inlinePrinter) finish(totals *siftdiff.Diff) error {
	writeTotals(p.out, totals)
	return nil
}
