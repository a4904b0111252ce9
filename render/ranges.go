package render

import (
	"bufio"
	"fmt"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/internal/escape"
)

type rangesPrinter struct{ out *bufio.Writer }

func newRanges(out *bufio.Writer, _ Options) printer { return rangesPrinter{out} }

func (p rangesPrinter) file(file *siftdiff.File) error {
	path := escape.Path(file.Path())
	for _, r := range file.Ranges {
		fmt.Fprintf(p.out, "%s:%d-%d\n", path, r.Start, r.End)
	}
	return nil
}

func (rangesPrinter) finish(*siftdiff.Diff) error { return nil }
