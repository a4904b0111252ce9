package render

import (
	"bufio"
	"cmp"

	"github.com/siftdiff/siftdiff/model"
	"github.com/siftdiff/siftdiff/render/internal/layout"
)

type sidePrinter struct{ terminal }

func newSide(out *bufio.Writer, opts Options) printer {
	return &sidePrinter{newTerminal(out, opts, cmp.Or(opts.Width, defaultWidth))}
}

func (p *sidePrinter) file(file *model.File) error {
	if oneSided(file) {
		p.folded(file, p.oneColumn)
	} else {
		p.folded(file, p.twoColumns)
	}
	return nil
}

func (p *sidePrinter) twoColumns(passage layout.Passage) {
	for i := range passage.Rows {
		before, after := &passage.Rows[i].Old, &passage.Rows[i].New
		// A lone line takes the room that wrapping on the other side has left.
		spare := len(p.left.lines) - len(p.right.lines)
		if hasRoom := (before.Line == nil && spare > 0) || (after.Line == nil && spare < 0); !hasRoom {
			p.printColumns()
		}
		p.introduce(p.left, p.digits, before)
		p.introduce(p.right, p.digits, after)
		if len(before.Introduces)+len(after.Introduces) > 0 {
			p.printColumns() // The two lines of an edit stay level.
		}
		if before.Line != nil {
			p.code(p.left, p.number(before.OldNo), before)
		}
		if after.Line != nil {
			p.code(p.right, p.number(after.NewNo), after)
		}
	}
	p.printColumns()
}
