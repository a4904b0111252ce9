package render

import (
	"bufio"
	"cmp"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/render/internal/layout"
)

type sidePrinter struct{ terminal }

func newSide(out *bufio.Writer, opts Options) printer {
	return &sidePrinter{newTerminal(out, opts, cmp.Or(opts.Width, defaultWidth))}
}

func (p *sidePrinter) file(file *siftdiff.File) error {
	if oneSided(file) {
		p.folded(file, p.oneColumn)
	} else {
		p.folded(file, p.twoColumns)
	}
	return nil
}

func (p *sidePrinter) twoColumns(rows []layout.Row) {
	for i := range rows {
		before, after := &rows[i].Old, &rows[i].New
		p.move(p.left, p.digits, before)
		p.move(p.right, p.digits, after)
		printBeside(p.out, p.left, p.right, p.rule)
		if before.Line != nil {
			p.code(p.left, p.number(before.OldNo), before)
		}
		if after.Line != nil {
			p.code(p.right, p.number(after.NewNo), after)
		}
		printBeside(p.out, p.left, p.right, p.rule)
	}
}
