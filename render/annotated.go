package render

import (
	"bufio"
	"fmt"

	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/model"
)

func newAnnotated(out *bufio.Writer, opts Options) printer {
	return &modelPrinter{out: out, opts: opts, rows: annotatedRows}
}

func annotatedRows(out *bufio.Writer, hunk *model.Hunk, opts Options) {
	for i := range hunk.Lines {
		switch line := &hunk.Lines[i]; {
		case !line.Significant:
		case line.Type == model.LineAdded:
			fmt.Fprintf(out, "[Line %d] +%s\n", line.NewNo, escape.Text(line.Text))
		default:
			removedRow(out, line, opts)
		}
	}
}
