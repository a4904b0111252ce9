package prompt

import (
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/modeltext"
	"github.com/siftdiff/siftdiff/model"
)

// A section is a file as a model sees it.
type section struct {
	*modeltext.Section
	cost   int // of the header and the gap above it
	pieces []*piece
}

// A piece is the unit of cutting: a passage or a part of one, or a file that shows none.
type piece struct {
	section *section
	passage *modeltext.Passage // nil if the header is all
	rows    []modeltext.Row
	text    string
	cost    int
	// shares are what it tells of each file. Only the list of a repeat's places has several.
	shares []share
}

// A share is the changed lines of one file that a piece shows or names.
type share struct {
	file *model.File
	// comments are set only in the format that promises to show them.
	significant, comments []*model.Line
	// isHeader says that the piece is the file's header alone.
	isHeader bool
}

// cutIntoPieces returns the pieces that the format shows, in order.
func cutIntoPieces(diff *model.Diff, opts Options) (all []*piece) {
	for _, laidOut := range modeltext.Sections(diff.Files, opts.layout()) {
		s := &section{Section: laidOut, cost: opts.Count(opts.gap() + laidOut.Header)}
		for _, passage := range s.Passages {
			s.pieces = append(s.pieces, s.piece(passage, passage.Rows, passage.Text(), opts))
		}
		if len(s.pieces) == 0 {
			s.pieces = []*piece{{section: s, shares: []share{wholeFile(s.File)}}}
		}
		all = append(all, s.pieces...)
	}
	return all
}

func (s *section) piece(passage *modeltext.Passage, rows []modeltext.Row, text string, opts Options) *piece {
	p := &piece{section: s, passage: passage, rows: rows, text: text, cost: opts.Count(text)}
	for _, row := range rows {
		file, lines := s.File, row.Folded
		if row.File != nil {
			file = row.File
		}
		if row.Line != nil {
			lines = []*model.Line{row.Line}
		}
		if len(p.shares) == 0 || p.shares[len(p.shares)-1].file != file {
			p.shares = append(p.shares, share{file: file})
		}
		own := &p.shares[len(p.shares)-1]
		for _, line := range lines {
			if line.Significant {
				own.significant = append(own.significant, line)
			} else if opts.layout().Format == modeltext.Prompt && modeltext.IsChangedComment(line) {
				own.comments = append(own.comments, line)
			}
		}
	}
	return p
}

func wholeFile(file *model.File) share {
	whole := share{file: file, isHeader: true}
	for _, hunk := range file.Hunks {
		for i := range hunk.Lines {
			if hunk.Lines[i].Significant {
				whole.significant = append(whole.significant, &hunk.Lines[i])
			}
		}
	}
	return whole
}

// lean returns the piece without its noise, or nil if it has none to spare.
func (p *piece) lean(opts Options) *piece {
	if p.passage == nil || p.passage.Lean == nil {
		return nil
	}
	return p.section.piece(p.passage.Lean, p.passage.Lean.Rows, p.passage.Lean.Text(), opts)
}

// A draft is a prompt that lacks only the references.
type draft struct {
	Prompt
	pieces []*piece
	notice string
}

// assemble joins pieces, which are in order, and a closing notice.
func assemble(pieces []*piece, notice string, opts Options) draft {
	var text strings.Builder
	startBlock := func(block string) {
		if text.Len() > 0 && block != "" {
			text.WriteString(opts.gap())
		}
		text.WriteString(block)
	}
	paths, isListed := []string{}, map[*model.File]bool{}
	for i, p := range pieces {
		if i == 0 || pieces[i-1].section != p.section {
			startBlock(p.section.Header)
		}
		text.WriteString(p.text)
		for _, told := range slices.Concat([]share{{file: p.section.File}}, p.shares) {
			if !isListed[told.file] {
				paths, isListed[told.file] = append(paths, told.file.Path()), true
			}
		}
	}
	startBlock(notice)
	return draft{Prompt{Text: text.String(), Tokens: opts.Count(text.String()), Paths: paths}, pieces, notice}
}
