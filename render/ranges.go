package render

import (
	"bufio"
	"fmt"

	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/model"
)

type rangesPrinter struct{ out *bufio.Writer }

func newRanges(out *bufio.Writer, _ Options) printer { return rangesPrinter{out} }

func (p rangesPrinter) file(file *model.File) error {
	path := escape.Path(file.Path())
	for _, r := range file.Ranges {
		fmt.Fprintf(p.out, "%s:%d-%d\n", path, r.Start, r.End)
	}
	return nil
}

func (rangesPrinter) finish(*model.Diff) error { return nil }
