// Package modeltext lays a diff out as text for a model, and reads such text back.
//
// Each file becomes a [Section] of passages. Package render prints them all, and
// package prompt chooses among them to fit a budget.
//
// A line in parentheses is a remark. A row starts with a number or a mark, and
// its text is escaped to one line, so no content can pass for anything but a row.
package modeltext

import (
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/cells"
	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/model"
)

// A Format is one of the formats for a model, by its name in package render.
type Format string

// The formats.
const (
	Prompt    Format = "prompt"
	Numbered  Format = "numbered"
	Annotated Format = "annotated"
)

// Gap is the text between two sections.
func (f Format) Gap() string {
	if f == Prompt {
		return ""
	}
	return "\n"
}

// Options are the format, and those of package render's options that apply to it.
type Options struct {
	Format                                                        Format
	OldNumbers, DropDeletions, ShowLabelled, Unfold, HideComments bool
}

// A Section is a file as a model sees it.
type Section struct {
	File *model.File
	// Header ends with the remarks on the file as a whole.
	Header   string
	Passages []*Passage
}

// A Passage is what a budget takes or leaves whole: a hunk, a run of rows, or a list in remarks.
type Passage struct {
	Rows []Row
	// Lean, if set, can stand in for the passage where its noise is too costly.
	Lean *Passage

	print func(out *strings.Builder, rows []Row, note string)
}

// A Row is a line of a file, or a remark that stands for some.
type Row struct {
	// Line is nil in a remark.
	Line *model.Line
	// Text is the line's text, not yet escaped, or the words of the remark.
	Text string
	// Folded are the changed lines that the remark stands for. They are in File if
	// that is set, and otherwise in the section's own.
	Folded []*model.Line
	File   *model.File

	// at is where a row of a hunk stands, so that any part of the hunk can have a true header.
	at position
}

// Text prints the passage.
func (p *Passage) Text() string { return p.Part(p.Rows, "") }

// Part prints some of the passage's rows so that they can be read alone, with a
// note under their heading. It is empty if the format shows none of them.
func (p *Passage) Part(rows []Row, note string) string {
	var out strings.Builder
	p.print(&out, rows, note)
	return out.String()
}

// The notes on a part of a passage.
const (
	PartOfHunk = "part of a larger hunk"
	PartOfLine = "part of a longer line"
)

// Incomplete starts the remark that says that a budget left something out.
const Incomplete = "(incomplete:"

// Sections lays out the files that the format shows, in the order in which it shows them.
func Sections(files []model.File, opts Options) []*Section {
	files = slices.Clone(files)
	for i := range files {
		files[i] = *cells.ForModel(&files[i])
	}
	if opts.Format == Prompt {
		return promptSections(files, opts)
	}
	var sections []*Section
	for i := range files {
		if section := numberedSection(&files[i], opts); section != nil {
			sections = append(sections, section)
		}
	}
	return sections
}

// hasNewsBeyondLines reports a file that is worth a header even if none of its lines is shown.
func hasNewsBeyondLines(file *model.File) bool {
	return len(file.Notes) > 0 || (file.Significant && len(describe.FileFacts(file)) > 0)
}

// onlyDeletes reports a passage that [Options.DropDeletions] leaves out.
func onlyDeletes(p *Passage, format Format) bool {
	adds := func(line *model.Line) bool {
		return line != nil && line.Type == model.LineAdded && (line.Significant || (format == Prompt && IsChangedComment(line)))
	}
	return !slices.ContainsFunc(p.Rows, func(row Row) bool { return adds(row.Line) || slices.ContainsFunc(row.Folded, adds) })
}
