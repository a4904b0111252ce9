// Package render prints a [model.Diff], for people and for programs.
//
// Diffed content is untrusted: in no format can a path or a line forge a header
// or a row, and only a patch holds control characters unescaped.
package render

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/siftdiff/siftdiff/internal/cells"
	"github.com/siftdiff/siftdiff/model"
)

// A Format is a way to print a diff.
type Format string

// The formats.
const (
	Side      Format = "side"      // old and new in two columns, with the noise folded
	Inline    Format = "inline"    // the same in one column
	Compare   Format = "compare"   // git's line diff beside what is left of it
	HTML      Format = "html"      // one page that works offline
	Markdown  Format = "markdown"  // a pull request comment or a job summary
	Stat      Format = "stat"      // one line of counts for each file
	JSON      Format = "json"      // everything, noise included
	Prompt    Format = "prompt"    // for a model: one block in reading order, with repeats and moves folded
	Numbered  Format = "numbered"  // for a model: numbered hunks with context
	Annotated Format = "annotated" // for a model: significant lines only
	Patch     Format = "patch"     // the significant changes, for git apply
	Ranges    Format = "ranges"    // path:start-end of the significant added lines
)

// Options tunes the output. The zero value is ready to use.
type Options struct {
	// Color adds terminal colours to the formats for people.
	Color bool
	// Theme chooses those colours.
	Theme Theme
	// Width is the number of columns that [Side], [Inline] and [Compare] fill. If
	// it is 0, Inline does not wrap and the other two take 160.
	Width int
	// TabWidth is the distance between tab stops; 0 means 4.
	TabWidth int
	// Unfold shows what would be folded: moves and repeats, the noise and all listed
	// uses in a view for people, and deleted files in a [Prompt].
	Unfold bool
	// NoTotals leaves out the last line of [Side], [Inline] and [Stat], for a diff
	// that is printed in several calls.
	NoTotals bool
	// Terminal says that a person reads the output as it is. Control characters
	// are then escaped even in a patch, which may keep it from applying.
	Terminal bool
	// OldNumbers starts removed rows of [Numbered] and [Annotated] with "[Old N] ".
	// In a [Prompt], it gives the old lines of a repeated edit beside the new ones.
	OldNumbers bool
	// DropDeletions leaves deleted files, and hunks that only delete, out of the
	// formats for a model.
	DropDeletions bool
	// ShowLabelled prints the lines of lock, vendored, minified and generated
	// files, and of those that are [model.File.Collapsed]. Otherwise each is one line.
	ShowLabelled bool
	// HideComments leaves the changed comments that are far from any significant line out of a [Prompt].
	HideComments bool
	// SHA256 makes binary patches for a repository that names objects by SHA-256.
	SHA256 bool
}

// Validate reports the first option that has no meaning.
func (o Options) Validate() error {
	const maxWidth, maxTabWidth = 10000, 32
	switch {
	case o.Theme != ThemeAny && o.Theme != ThemeDark && o.Theme != ThemeLight:
		return fmt.Errorf("unknown theme %q: choose from dark, light", o.Theme)
	case o.Width < 0 || o.Width > maxWidth:
		return fmt.Errorf("width %d is not from 0 to %d", o.Width, maxWidth)
	case o.TabWidth < 0 || o.TabWidth > maxTabWidth:
		return fmt.Errorf("tab width %d is not from 0 to %d", o.TabWidth, maxTabWidth)
	}
	return nil
}

func (o Options) tabWidth() int { return cmp.Or(o.TabWidth, 4) }

// A printer writes one format. The writer keeps its first error, so a printer need not check.
type printer interface {
	file(file *model.File) error
	// finish gets the span, the counts and the references, but no files.
	finish(totals *model.Diff) error
}

type formatEntry struct {
	name       Format
	newPrinter func(out *bufio.Writer, opts Options) printer
	// isForPeople says that a notebook is shown with its sources decoded. The formats for a model see to that themselves.
	isForPeople bool
	// prepare, if set, asks the comparison for what the format needs.
	prepare func(opts *model.Options)
}

var formats = []formatEntry{
	{name: Side, newPrinter: newSide, isForPeople: true, prepare: highlight},
	{name: Inline, newPrinter: newInline, isForPeople: true, prepare: highlight},
	{name: Compare, newPrinter: newCompare, isForPeople: true, prepare: highlight},
	{name: HTML, newPrinter: newHTML, isForPeople: true, prepare: highlight},
	{name: Markdown, newPrinter: newMarkdown, isForPeople: true},
	{name: Stat, newPrinter: newStat},
	{name: JSON, newPrinter: newJSON},
	{name: Prompt, newPrinter: newModelPrinter(Prompt), prepare: preparePrompt},
	{name: Numbered, newPrinter: newModelPrinter(Numbered)},
	{name: Annotated, newPrinter: newModelPrinter(Annotated)},
	{name: Patch, newPrinter: newPatch, prepare: preparePatch},
	{name: Ranges, newPrinter: newRanges},
}

func highlight(opts *model.Options) { opts.Highlight = true }

// Formats lists the formats.
func Formats() []Format {
	names := make([]Format, len(formats))
	for i, entry := range formats {
		names[i] = entry.name
	}
	return names
}

func (f Format) entry() (formatEntry, error) {
	var names []string
	for _, entry := range formats {
		if entry.name == f {
			return entry, nil
		}
		names = append(names, string(entry.name))
	}
	return formatEntry{}, fmt.Errorf("unknown format %q: choose from %s", f, strings.Join(names, ", "))
}

// Validate reports a format that does not exist.
func (f Format) Validate() error {
	_, err := f.entry()
	return err
}

// Prepare returns opts with what the format needs from the comparison, such as
// the bytes of binary files for a patch.
func (f Format) Prepare(opts model.Options) model.Options {
	if entry, _ := f.entry(); entry.prepare != nil {
		entry.prepare(&opts)
	}
	return opts
}

// Write prints a whole diff.
func Write(w io.Writer, format Format, diff *model.Diff, opts Options) error {
	renderer, err := New(w, format, opts)
	if err != nil {
		return err
	}
	for i := range diff.Files {
		if err := renderer.File(&diff.Files[i]); err != nil {
			return err
		}
	}
	return renderer.Finish(diff)
}

// A Renderer prints a diff one file at a time. It serves one goroutine.
type Renderer struct {
	out         *bufio.Writer
	printer     printer
	isForPeople bool
}

// New returns a renderer. Give it each file, then call [Renderer.Finish].
func New(w io.Writer, format Format, opts Options) (*Renderer, error) {
	entry, err := format.entry()
	if err := cmp.Or(err, opts.Validate()); err != nil {
		return nil, err
	}
	out := bufio.NewWriterSize(w, 32<<10)
	return &Renderer{out, entry.newPrinter(out, opts), entry.isForPeople}, nil
}

// File prints a file, at once if the format allows.
func (r *Renderer) File(file *model.File) error {
	if r.isForPeople {
		file = cells.ForPeople(file)
	}
	if err := r.printer.file(file); err != nil {
		return err
	}
	return r.out.Flush()
}

// Finish ends the output. It reads all of totals but its Files; see [model.Diff.Count].
func (r *Renderer) Finish(totals *model.Diff) error {
	if err := r.printer.finish(totals); err != nil {
		return err
	}
	return r.out.Flush()
}
