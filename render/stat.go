package render

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/model"
	"github.com/siftdiff/siftdiff/render/internal/layout"
)

// statPrinter puts the counts first, so that columns line up without waiting for the longest path.
type statPrinter struct {
	out    *bufio.Writer
	opts   Options
	folder layout.Folder
	folded foldCount
}

func newStat(out *bufio.Writer, opts Options) printer { return &statPrinter{out: out, opts: opts} }

func (p *statPrinter) file(file *model.File) error {
	stats := file.Stats()
	count := func(color ink, sign string, n int) string {
		if n == 0 {
			color = inkFaint
		}
		return p.opts.paint(color, fmt.Sprintf("%6s", sign+strconv.Itoa(n)))
	}
	fmt.Fprint(p.out, count(inkGreen, "+", stats.SignificantInsertions), " ", count(inkRed, "-", stats.SignificantDeletions), "  ", escape.Path(file.Path()))
	rows := p.folder.Rows(file)
	p.folded.add(rows)
	if remarks := statRemarks(file, countFolded(rows)); len(remarks) > 0 {
		fmt.Fprint(p.out, "  ", p.opts.paint(inkYellow, "("+strings.Join(remarks, "; ")+")"))
	}
	p.out.WriteByte('\n')
	return nil
}

func (p *statPrinter) finish(totals *model.Diff) error {
	for _, list := range useLists(totals, false) {
		fmt.Fprintln(p.out, list.title())
	}
	if outcome, isWarning := searchOutcome(totals); outcome != "" {
		fmt.Fprintln(p.out, p.opts.paint(outcomeInk(isWarning), outcome))
	}
	if totals.Stats.FilesChanged > 0 && !p.opts.NoTotals {
		if p.folded.lines() > 0 {
			fmt.Fprintln(p.out, "folded, "+p.folded.String())
		}
		fmt.Fprintln(p.out, totalsText(totals))
	}
	return nil
}

// statRemarks says all that the counts of significant lines leave out.
func statRemarks(file *model.File, folded foldCount) []string {
	remarks := fileRemarks(file)
	if folded.repeated > 0 {
		remarks = append(remarks, describe.Plural(folded.repeated, "repeated line")+" folded")
	}
	if folded.moved > 0 {
		remarks = append(remarks, describe.Plural(folded.moved, "moved line")+" folded")
	}
	if hidden := hiddenLines(file.Stats()); hidden > 0 {
		remarks = append(remarks, describe.Plural(hidden, "noise line")+" hidden")
	}
	return append(remarks, noteTexts(file)...)
}
