package render

import (
	"bufio"
	"io"

	"github.com/siftdiff/siftdiff/internal/input"
	"github.com/siftdiff/siftdiff/internal/modeltext"
	"github.com/siftdiff/siftdiff/model"
)

// A modelPrinter prints one of the formats for a model.
type modelPrinter struct {
	out     *bufio.Writer
	opts    modeltext.Options
	started bool
	// held are the files of a prompt that wait for the rest, since it orders them and says each repeat once.
	held      []model.File
	heldBytes int
}

// maxHeldBytes is far more than any model reads. Past it, a prompt starts afresh with the next file.
const maxHeldBytes = 64 << 20

func newModelPrinter(format Format) func(*bufio.Writer, Options) printer {
	return func(out *bufio.Writer, opts Options) printer {
		return &modelPrinter{out: out, opts: modeltext.Options{
			Format: modeltext.Format(format), OldNumbers: opts.OldNumbers, DropDeletions: opts.DropDeletions,
			ShowLabelled: opts.ShowLabelled, Unfold: opts.Unfold, HideComments: opts.HideComments,
		}}
	}
}

func (p *modelPrinter) file(file *model.File) error {
	const bytesPerLine = 400 // beside its text, once it is laid out
	p.held = append(p.held, *file)
	for _, hunk := range file.Hunks {
		for i := range hunk.Lines {
			p.heldBytes += len(hunk.Lines[i].Text) + bytesPerLine
		}
	}
	if p.opts.Format != modeltext.Prompt || p.heldBytes > maxHeldBytes {
		p.printHeld(&model.Diff{})
	}
	return nil
}

func (p *modelPrinter) finish(totals *model.Diff) error {
	appendix := p.printHeld(totals)
	if p.opts.Format == modeltext.Prompt {
		text, _ := appendix.Text(func(string) bool { return true })
		p.out.WriteString(text)
	}
	return nil
}

// printHeld returns the appendix that may follow the files.
func (p *modelPrinter) printHeld(totals *model.Diff) *modeltext.Appendix {
	appendix := modeltext.NewAppendix(totals)
	for _, section := range modeltext.Sections(p.held, p.opts) {
		if p.started {
			p.out.WriteString(p.opts.Format.Gap())
		}
		p.started = true
		p.out.WriteString(section.Header)
		appendix.Follows(section.Header, section.File, nil)
		for _, passage := range section.Passages {
			text := passage.Text()
			p.out.WriteString(text)
			appendix.Follows(text, section.File, passage.Rows)
		}
	}
	p.held, p.heldBytes = nil, 0
	return appendix
}

func preparePrompt(opts *model.Options) { opts.ContextSkipsBlanks = true }

// ReadRanges reads [Prompt], [Numbered] or [Annotated] text back, for a caller
// that kept nothing else. Each file gets its path, its ranges, and hunks that hold
// the flagged rows alone and, from a Prompt, the changed comments and the lines
// that remarks name. In the other two, removed rows count only if they have
// [Options.OldNumbers]. A notice of what a token budget left out sets Truncated,
// and the Error of each file that it names. References are passed over. Text of more than maxBytes is
// refused; 0 means 256 MiB.
func ReadRanges(r io.Reader, maxBytes int) (*model.Diff, error) {
	text, err := input.ReadText(r, maxBytes)
	if err != nil {
		return nil, err
	}
	return modeltext.Read(text)
}
