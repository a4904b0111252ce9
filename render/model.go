package render

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/model"
)

// modelPrinter writes what the two formats for a model share. A remark is a
// line in parentheses, which no row can be mistaken for.
type modelPrinter struct {
	out     *bufio.Writer
	opts    Options
	rows    func(out *bufio.Writer, hunk *model.Hunk, opts Options)
	started bool
}

func (p *modelPrinter) file(file *model.File) error {
	hunks, shown := modelHunks(file, p.opts)
	if !shown {
		return nil
	}
	collapsed := file.Label != "" && !p.opts.ShowLabelled && len(hunks) > 0
	if p.header(file, collapsed); collapsed {
		return nil
	}
	for _, hunk := range hunks {
		p.hunk(file, hunk)
	}
	return nil
}

func (*modelPrinter) finish(*model.Diff) error { return nil }

// modelHunks returns the hunks that a model sees, and whether it sees the file at all.
func modelHunks(file *model.File, opts Options) (hunks []*model.Hunk, shown bool) {
	if opts.DropDeletions && file.Status == model.StatusDeleted {
		return nil, false
	}
	for i := range file.Hunks {
		hunk := &file.Hunks[i]
		if describe.Flags(hunk.Lines, model.LineAdded) || !opts.DropDeletions && hunk.Significant() {
			hunks = append(hunks, hunk)
		}
	}
	return hunks, len(hunks) > 0 || len(file.Notes) > 0 || file.Significant && len(describe.FileFacts(file)) > 0
}

func (p *modelPrinter) header(file *model.File, collapsed bool) {
	if p.started {
		p.out.WriteByte('\n')
	}
	p.started = true
	facts, summary := describe.FileFacts(file), ""
	if collapsed {
		stats := file.Stats()
		summary = fmt.Sprintf(" (%s file, not shown: +%d -%d)", escape.Text(string(file.Label)), stats.Insertions, stats.Deletions)
	}
	fmt.Fprintf(p.out, "## file: %s%s\n", describe.Path(file.Path()), summary)
	// A hunk that starts at -0,0 says "added" already.
	if obvious := len(facts) == 1 && file.Status == model.StatusAdded && len(file.Hunks) > 0; len(facts) > 0 && !obvious {
		p.remark(strings.Join(facts, "; "))
	}
	for _, note := range file.Notes {
		p.remark(describe.Note(note))
	}
}

func (p *modelPrinter) hunk(file *model.File, hunk *model.Hunk) {
	fmt.Fprintf(p.out, "\n%s\n", escape.Text(hunk.Header))
	if remarks := slices.Concat(moveRemarks(file, hunk), endingRemarks(hunk)); len(remarks) > 0 {
		p.remark(strings.Join(remarks, "; "))
	}
	p.rows(p.out, hunk, p.opts)
}

func (p *modelPrinter) remark(text string) { fmt.Fprintf(p.out, "(%s)\n", text) }

// moveRemarks names each run of lines that moved together, and its other end.
func moveRemarks(file *model.File, hunk *model.Hunk) []string {
	var remarks []string
	for rest := hunk.Lines; len(rest) > 0; {
		first, n := &rest[0], 1
		if first.Move != nil && first.Significant {
			for n < len(rest) && continuesMove(&rest[n-1], &rest[n]) {
				n++
			}
			remarks = append(remarks, moveRemark(file, first, n))
		}
		rest = rest[n:]
	}
	return remarks
}

func continuesMove(previous, line *model.Line) bool {
	const slack = 3 // Reformatting on the way may add or drop a line.
	return line.Type == previous.Type && line.Move != nil && line.Move.Path == previous.Move.Path &&
		line.Move.Line >= previous.Move.Line && line.Move.Line <= previous.Move.Line+slack
}

func moveRemark(file *model.File, first *model.Line, count int) string {
	here := fmt.Sprintf("line %d", describe.LineNumber(first))
	if count > 1 {
		here = fmt.Sprintf("lines %d-%d", describe.LineNumber(first), describe.LineNumber(first)+count-1)
	}
	remark, samePath := fmt.Sprintf("%s moved from old line %d", here, first.Move.Line), file.OldPath
	if first.Type == model.LineRemoved {
		remark, samePath = fmt.Sprintf("old %s moved to line %d", here, first.Move.Line), file.NewPath
	}
	if path := first.Move.Path; path != samePath && path != "" {
		remark += " of " + describe.Path(path)
	}
	return remark
}

// endingRemarks explains flagged rows that look alike because only their line endings differ.
func endingRemarks(hunk *model.Hunk) []string {
	var remarks []string
	for _, block := range describe.ChangeBlocks(hunk.Lines) {
		firstAdded := slices.IndexFunc(block, func(line model.Line) bool { return line.Type == model.LineAdded })
		for i := 0; i < firstAdded && firstAdded+i < len(block); i++ {
			before, after := &block[i], &block[firstAdded+i]
			if before.EOL == after.EOL || !after.Significant || before.Text != after.Text {
				continue
			}
			if remark := "line ending changed from " + endingName(before.EOL) + " to " + endingName(after.EOL); !slices.Contains(remarks, remark) {
				remarks = append(remarks, remark)
			}
		}
	}
	return remarks
}

func endingName(eol model.EOL) string {
	switch eol {
	case model.EOLCRLF:
		return "CRLF"
	case model.EOLNone:
		return "none"
	default:
		return "LF"
	}
}

func removedRow(out *bufio.Writer, line *model.Line, opts Options) {
	if opts.OldNumbers {
		fmt.Fprintf(out, "[Old %d] ", line.OldNo)
	}
	fmt.Fprintf(out, "-%s\n", escape.Text(line.Text))
}
