package render

import (
	"bufio"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/model"
	"github.com/siftdiff/siftdiff/render/internal/layout"
)

type inlinePrinter struct{ terminal }

func newInline(out *bufio.Writer, opts Options) printer {
	return &inlinePrinter{newTerminal(out, opts, opts.Width)}
}

func (p *inlinePrinter) file(file *model.File) error {
	p.folded(file, p.oneColumn)
	return nil
}

func (t *terminal) oneColumn(passage layout.Passage) {
	for cell := range passage.Cells() {
		numbers := t.number(describe.LineNumber(cell.Line))
		if !oneSided(t.current) {
			numbers = t.number(cell.OldNo) + " " + t.number(cell.NewNo)
		}
		t.introduce(t.full, len(numbers), cell)
		t.code(t.full, numbers, cell)
		t.full.print(t.out)
	}
}

func oneSided(file *model.File) bool {
	return file.Status == model.StatusAdded || file.Status == model.StatusDeleted
}
