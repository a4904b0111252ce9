package modeltext

import (
	"fmt"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/model"
)

// numberedFileMark starts a file in the formats numbered and annotated.
const numberedFileMark = "## file: "

// numberedSection lays a file out as numbered or annotated. It is nil if the file is not shown.
func numberedSection(file *model.File, opts Options) *Section {
	if opts.DropDeletions && file.Status == model.StatusDeleted {
		return nil
	}
	section, cutter := &Section{File: file}, hunkCutter{file: file, opts: opts, scopes: newScopeTree(file)}
	for i := range file.Hunks {
		section.Passages = append(section.Passages, cutter.cut(&file.Hunks[i])...)
	}
	if opts.DropDeletions {
		section.Passages = slices.DeleteFunc(section.Passages, func(p *Passage) bool { return onlyDeletes(p, opts.Format) })
	}
	if len(section.Passages) == 0 && !hasNewsBeyondLines(file) {
		return nil
	}

	var header strings.Builder
	header.WriteString(numberedFileMark + describe.Path(file.Path()))
	if file.Label != "" && !opts.ShowLabelled && len(section.Passages) > 0 {
		header.WriteString(" (" + notShown(file, escape.Text(string(file.Label))+" file") + ")")
		section.Passages = nil
	}
	header.WriteByte('\n')
	facts := describe.FileFacts(file)
	// A hunk that starts at -0,0 says "added" already.
	if len(facts) == 1 && file.Status == model.StatusAdded && len(file.Hunks) > 0 {
		facts = nil
	}
	writeFileRemarks(&header, file, facts)
	section.Header = header.String()
	return section
}

func notShown(file *model.File, what string) string {
	stats := file.Stats()
	return fmt.Sprintf("%s, not shown: +%d -%d", what, stats.Insertions, stats.Deletions)
}

// A hunkPrinter prints rows of one file as a hunk.
type hunkPrinter struct {
	file   *model.File
	opts   Options
	symbol string
}

func (p hunkPrinter) print(out *strings.Builder, rows []Row, note string) {
	if !flags(rows, model.LineAdded) && !flags(rows, model.LineRemoved) {
		return
	}
	lines := make([]model.Line, len(rows))
	for i, row := range rows {
		lines[i].Type = row.Line.Type
	}
	header := model.NewHunk(rows[0].at.old, rows[0].at.new, lines).Header
	if p.symbol != "" {
		header += " " + escape.Text(p.symbol)
	}
	out.WriteString("\n" + header + "\n")
	writeRemark(out, note)
	writeList(out, "", "; ", slices.Concat(p.moveRemarks(rows), endingRemarks(rows)))
	if p.opts.Format == Annotated {
		p.annotatedRows(out, rows)
	} else {
		p.numberedRows(out, rows)
	}
}

func flags(rows []Row, side model.LineType) bool {
	return slices.ContainsFunc(rows, func(row Row) bool { return row.Line.Significant && row.Line.Type == side })
}

func (p hunkPrinter) moveRemarks(rows []Row) (remarks []string) {
	lines := make([]*model.Line, len(rows))
	for i, row := range rows {
		lines[i] = row.Line
	}
	for _, side := range []model.LineType{model.LineRemoved, model.LineAdded} {
		for _, m := range movesAmong(lines, side, nil) {
			start := m.there[0].Start
			remark := m.words([]model.Range{{Start: start, End: start}})
			if m.leaves(p.file) {
				remark += " of " + describe.Path(m.path)
			}
			remarks = append(remarks, remark)
		}
	}
	return remarks
}

// numberedRows prints each side as a true run of its file, with noise as context.
func (p hunkPrinter) numberedRows(out *strings.Builder, rows []Row) {
	var comments []*model.Line
	for _, row := range rows {
		if IsChangedComment(row.Line) {
			comments = append(comments, row.Line)
		}
	}
	newComments, oldComments := Ranges(comments, model.LineAdded), Ranges(comments, model.LineRemoved)
	if len(comments) > 0 {
		writeRemark(out, "comments changed: "+linesOnBothSides(newComments, oldComments))
	}
	if flags(rows, model.LineAdded) || len(newComments) > 0 {
		out.WriteString("__new hunk__\n")
		for _, row := range rows {
			mark := model.LineContext
			if row.Line.Significant {
				mark = model.LineAdded
			}
			if row.Line.Type != model.LineRemoved {
				fmt.Fprintf(out, "%d %s%s\n", row.Line.NewNo, mark, escape.Text(row.Text))
			}
		}
	}
	if flags(rows, model.LineRemoved) || len(oldComments) > 0 {
		out.WriteString("__old hunk__\n")
		for _, row := range rows {
			switch {
			case row.Line.Type == model.LineAdded:
			case row.Line.Significant:
				p.removedRow(out, row)
			default:
				fmt.Fprintf(out, " %s\n", escape.Text(row.Text))
			}
		}
	}
}

func (p hunkPrinter) annotatedRows(out *strings.Builder, rows []Row) {
	// Without this, the "total +=" that was joined with a changed line would look new.
	isFlagged := map[int]bool{}
	for _, row := range rows {
		isFlagged[row.Line.NewNo] = row.Line.Significant && row.Line.Type == model.LineAdded
	}
	var joined []*model.Line
	for _, row := range rows {
		if row.Line.Type == model.LineRemoved && isNoise(row.Line) && isFlagged[row.Line.Counterpart] {
			joined = append(joined, row.Line)
		}
	}
	if len(joined) > 0 {
		writeRemark(out, "the old statement also has "+linesOn(model.LineRemoved, Ranges(joined, model.LineRemoved)))
	}
	for _, row := range rows {
		switch {
		case !row.Line.Significant:
		case row.Line.Type == model.LineAdded:
			fmt.Fprintf(out, "[Line %d] +%s\n", row.Line.NewNo, escape.Text(row.Text))
		default:
			p.removedRow(out, row)
		}
	}
}

func (p hunkPrinter) removedRow(out *strings.Builder, row Row) {
	if p.opts.OldNumbers {
		fmt.Fprintf(out, "[Old %d] ", row.Line.OldNo)
	}
	fmt.Fprintf(out, "-%s\n", escape.Text(row.Text))
}
