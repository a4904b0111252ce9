package render

import (
	"bufio"
	"cmp"
	"fmt"
	"strings"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/model"
	"github.com/siftdiff/siftdiff/render/internal/layout"
)

// comparePrinter gives each line of git's diff a row, and says beside it what became of it.
type comparePrinter struct {
	terminal
	tally tally
}

func newCompare(out *bufio.Writer, opts Options) printer {
	return &comparePrinter{terminal: newTerminal(out, opts, cmp.Or(opts.Width, defaultWidth))}
}

func (p *comparePrinter) file(file *model.File) error {
	rows := layout.Rows(file)
	p.tally.add(file, rows)
	if p.heading(file, nil, len(rows) > 0); len(rows) == 0 {
		return nil
	}
	stats := file.Stats()
	p.left.say(inkBold, "", "git diff: "+describe.Plural(stats.Insertions+stats.Deletions, "line"))
	p.right.say(inkBold, "", "AST diff: "+describe.Plural(stats.SignificantInsertions+stats.SignificantDeletions, "line"))
	p.printColumns()
	for own := range layout.ByHunk(rows) {
		p.hunk(own)
	}
	p.out.WriteByte('\n')
	return nil
}

func (p *comparePrinter) hunk(rows []layout.Row) {
	hunk := rows[0].Hunk
	shown := hunk.Significant()
	p.left.say(inkCyan, "", escape.Text(strings.TrimSpace(strings.TrimSuffix(hunk.Header, hunk.Symbol))))
	if shown && hunk.Symbol != "" {
		p.right.say(inkCyan+";"+inkBold, "", escape.Text(hunk.Symbol))
	}
	p.printColumns()
	for cell := range layout.Unified(rows) {
		p.move(p.right, p.digits, cell)
		p.printColumns()

		number, tone := p.number(describe.LineNumber(cell.Line)), p.palette.ofType(cell.Type)
		p.beginLine(p.left, tone, number, string(cell.Type), cell.Text)
		p.left.write(tone.syntax[0], escape.Text(cell.Text))
		p.left.end()
		if cell.Noise() {
			p.right.say(inkFaint, p.number(0)+" ~ ", "hidden: "+kindName(cell.Kind))
		} else if shown {
			p.code(p.right, number, cell)
		}
		p.printColumns()
	}
}

func (p *comparePrinter) finish(totals *model.Diff) error {
	if p.tally.files.all == 0 {
		return nil
	}
	p.endList()
	for i, row := range p.tally.table() {
		color := ink("")
		if i == 0 {
			color = inkBold
		}
		p.say(color, "", fmt.Sprintf("%-5s %10s %10s %7s", row[0], row[1], row[2], row[3]))
	}
	if len(p.tally.noise) > 0 {
		p.say(inkFaint, "", "hidden, "+p.tally.noise.String())
	}
	if totals.Truncated {
		p.say(inkYellow, "", incomplete)
	}
	return nil
}
