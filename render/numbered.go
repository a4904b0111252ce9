package render

import (
	"bufio"
	"fmt"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/internal/escape"
)

func newNumbered(out *bufio.Writer, opts Options) printer {
	return &modelPrinter{out: out, opts: opts, rows: numberedRows}
}

func numberedRows(out *bufio.Writer, hunk *siftdiff.Hunk, opts Options) {
	if flags(hunk.Lines, siftdiff.LineAdded) {
		out.WriteString("__new hunk__\n")
		for i := range hunk.Lines {
			line, mark := &hunk.Lines[i], siftdiff.LineContext
			if line.Significant {
				mark = siftdiff.LineAdded
			}
			if line.Type != siftdiff.LineRemoved {
				fmt.Fprintf(out, "%d %s%s\n", line.NewNo, mark, escape.Text(line.Text))
			}
		}
	}
	if flags(hunk.Lines, siftdiff.LineRemoved) {
		out.WriteString("__old hunk__\n")
		for i := range hunk.Lines {
			if line := &hunk.Lines[i]; line.Type == siftdiff.LineContext {
				fmt.Fprintf(out, " %s\n", escape.Text(line.Text))
			} else if line.Type == siftdiff.LineRemoved && line.Significant {
				removedRow(out, line, opts)
			}
		}
	}
}
