package prompt

import (
	"bytes"
	"strings"

	"github.com/siftdiff/siftdiff/model"
	"github.com/siftdiff/siftdiff/render"
)

// A section is a file as a model sees it.
type section struct {
	file   *model.File
	header string
	cost   int // of the header and the blank line above it
	pieces []*piece
}

// A piece is the unit of cutting: one hunk, or a file that shows none.
type piece struct {
	section *section
	hunk    *model.Hunk // nil if the header is all
	text    string
	cost    int
}

// A printer renders one hunk at a time.
type printer struct {
	out      bytes.Buffer
	renderer *render.Renderer
}

func newPrinter(opts Options) (*printer, error) {
	p := &printer{}
	var err error
	p.renderer, err = render.New(&p.out, opts.Format, opts.Render)
	return p, err
}

// print renders file with the given hunks in place of its own. The body is empty if none is shown.
func (p *printer) print(file *model.File, hunks ...model.Hunk) (header, body string) {
	part := *file
	part.Hunks = hunks
	p.out.Reset()
	_ = p.renderer.File(&part) // A buffer takes every write.
	text := strings.TrimPrefix(p.out.String(), "\n")
	// No path or content can forge a hunk's header.
	if at := strings.Index(text, "\n\n@@"); at >= 0 {
		return text[:at+1], text[at+1:]
	}
	return text, ""
}

// cutIntoPieces returns the pieces that the format shows, in order.
func cutIntoPieces(diff *model.Diff, opts Options) ([]*piece, error) {
	p, err := newPrinter(opts)
	if err != nil {
		return nil, err
	}
	var all []*piece
	for i := range diff.Files {
		file := &diff.Files[i]
		header, body := p.print(file, file.Hunks...)
		if header == "" {
			continue
		}
		s := &section{file: file, header: header, cost: opts.Count("\n" + header)}
		if body == "" {
			s.pieces = []*piece{{section: s}}
		} else {
			for j := range file.Hunks {
				if _, text := p.print(file, file.Hunks[j]); text != "" {
					s.pieces = append(s.pieces, &piece{section: s, hunk: &file.Hunks[j], text: text, cost: opts.Count(text)})
				}
			}
		}
		all = append(all, s.pieces...)
	}
	return all, nil
}

// assemble makes a prompt of pieces, which are in the diff's order, and a closing notice.
func assemble(pieces []*piece, notice string, opts Options) Prompt {
	var text strings.Builder
	startBlock := func(block string) {
		if text.Len() > 0 && block != "" {
			text.WriteByte('\n')
		}
		text.WriteString(block)
	}
	paths := []string{}
	for i, p := range pieces {
		if i == 0 || pieces[i-1].section != p.section {
			startBlock(p.section.header)
			paths = append(paths, p.section.file.Path())
		}
		text.WriteString(p.text)
	}
	startBlock(notice)
	return Prompt{Text: text.String(), Tokens: opts.Count(text.String()), Paths: paths}
}

// significantLines returns a file that has the pieces' Ranges, OldRanges and Impact.
func significantLines(pieces ...*piece) model.File {
	summary := model.File{Status: model.StatusModified}
	for _, p := range pieces {
		if p.hunk == nil {
			return *p.section.file
		}
		summary.Hunks = append(summary.Hunks, *p.hunk)
	}
	summary.Summarize()
	return summary
}
