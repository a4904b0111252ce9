package render

import (
	"bufio"
	"fmt"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/model"
)

func newNumbered(out *bufio.Writer, opts Options) printer {
	return &modelPrinter{out: out, opts: opts, rows: numberedRows}
}

func numberedRows(out *bufio.Writer, hunk *model.Hunk, opts Options) {
	if describe.Flags(hunk.Lines, model.LineAdded) {
		out.WriteString("__new hunk__\n")
		for i := range hunk.Lines {
			line, mark := &hunk.Lines[i], model.LineContext
			if line.Significant {
				mark = model.LineAdded
			}
			if line.Type != model.LineRemoved {
				fmt.Fprintf(out, "%d %s%s\n", line.NewNo, mark, escape.Text(line.Text))
			}
		}
	}
	if describe.Flags(hunk.Lines, model.LineRemoved) {
		out.WriteString("__old hunk__\n")
		for i := range hunk.Lines {
			if line := &hunk.Lines[i]; line.Type == model.LineContext {
				fmt.Fprintf(out, " %s\n", escape.Text(line.Text))
			} else if line.Type == model.LineRemoved && line.Significant {
				removedRow(out, line, opts)
			}
		}
	}
}
