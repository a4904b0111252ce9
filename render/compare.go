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
type comparePrinter struct{ terminal }

func newCompare(out *bufio.Writer, opts Options) printer {
	return &comparePrinter{terminal: newTerminal(out, opts, cmp.Or(opts.Width, defaultWidth))}
}

func (p *comparePrinter) file(file *model.File) error {
	rows := p.folder.Rows(file)
	p.tally.add(file, rows)
	if p.heading(file, nil, len(rows) > 0); len(rows) == 0 {
		return nil
	}
	stats := file.Stats()
	p.left.say(inkBold, "", "git diff: "+describe.Plural(stats.Insertions+stats.Deletions, "line"))
	ours := "AST diff: " + describe.Plural(stats.SignificantInsertions+stats.SignificantDeletions, "line")
	if folded := countFolded(rows).lines(); folded > 0 && !p.opts.Unfold {
		ours += fmt.Sprintf(", %d of them folded", folded)
	}
	p.right.say(inkBold, "", ours)
	p.printColumns()
	for own := range layout.ByHunk(rows) {
		p.hunk(own)
	}
	p.out.WriteByte('\n')
	return nil
}

func (p *comparePrinter) hunk(rows []layout.Row) {
	hunk := rows[0].Hunk
	folded := map[*model.Line]bool{}
	shown := false
	for i := range rows {
		row := &rows[i]
		if row.Folded && row.Significant() && !p.opts.Unfold {
			folded[row.Old.Line], folded[row.New.Line] = true, true
		}
		shown = shown || row.Move != nil || (row.Significant() && (!row.Folded || p.opts.Unfold))
	}
	p.left.say(inkCyan, "", escape.Text(strings.TrimSpace(strings.TrimSuffix(hunk.Header, hunk.Symbol))))
	if shown && hunk.Symbol != "" {
		p.right.say(inkCyan+";"+inkBold, "", escape.Text(hunk.Symbol))
	}
	p.printColumns()
	for cell := range layout.Unified(rows) {
		p.introduce(p.right, p.digits, cell)
		p.printColumns()

		number, tone := p.number(describe.LineNumber(cell.Line)), p.palette.ofType(cell.Type)
		p.beginLine(p.left, tone, number, string(cell.Type), cell.Text)
		p.left.write(tone.syntax[0], escape.Text(cell.Text))
		p.left.end()
		switch {
		case cell.Noise():
			p.right.say(inkFaint, p.number(0)+" ~ ", "hidden: "+describe.Noise(cell.Line))
		case folded[cell.Line]:
			p.right.say(inkMagenta, p.number(0)+" ⋯ ", "folded: "+foldName(cell))
		case shown:
			p.code(p.right, number, cell)
		}
		p.printColumns()
	}
}

func (p *comparePrinter) finish(totals *model.Diff) error {
	if p.tally.files.all == 0 {
		return nil
	}
	p.references(totals)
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
	p.sayFolded()
	if totals.Truncated {
		p.say(inkYellow, "", incomplete)
	}
	return nil
}
