package render

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/model"
)

// statPrinter puts the counts first, so that columns line up without waiting for the longest path.
type statPrinter struct {
	out  *bufio.Writer
	opts Options
}

func newStat(out *bufio.Writer, opts Options) printer { return statPrinter{out, opts} }

func (p statPrinter) file(file *model.File) error {
	stats := file.Stats()
	count := func(color ink, sign string, n int) string {
		if n == 0 {
			color = inkFaint
		}
		return p.opts.paint(color, fmt.Sprintf("%6s", sign+strconv.Itoa(n)))
	}
	fmt.Fprint(p.out, count(inkGreen, "+", stats.SignificantInsertions), " ", count(inkRed, "-", stats.SignificantDeletions), "  ", escape.Path(file.Path()))
	if remarks := statRemarks(file); len(remarks) > 0 {
		fmt.Fprint(p.out, "  ", p.opts.paint(inkYellow, "("+strings.Join(remarks, "; ")+")"))
	}
	p.out.WriteByte('\n')
	return nil
}

func (p statPrinter) finish(totals *model.Diff) error {
	if totals.Stats.FilesChanged > 0 && !p.opts.NoTotals {
		fmt.Fprintln(p.out, totalsText(totals))
	}
	return nil
}

// statRemarks says all that the counts of significant lines leave out.
func statRemarks(file *model.File) []string {
	remarks := fileRemarks(file)
	if hidden := hiddenLines(file.Stats()); hidden > 0 {
		remarks = append(remarks, describe.Plural(hidden, "noise line")+" hidden")
	}
	return append(remarks, noteTexts(file)...)
}
