// Package review holds the workflows that a front end, such as the command,
// puts behind its own options. They print only to the writers and callbacks
// that they are given.
package review

import (
	"context"
	"encoding/json"
	"io"
	"iter"
	"slices"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/render"
)

// Output says how to print a diff.
type Output struct {
	Format render.Format
	Render render.Options
	Budget Budget
	// NameOnly prints the paths of the significant files in place of the format. Quiet prints nothing, and stops at the first of them.
	NameOnly, Quiet bool
	// NeedsVerdict goes on comparing after a write has failed, until it is known whether anything is significant.
	NeedsVerdict bool
	// Warn, if set, is told what the text has no room for. A message may hold a path from the diff, unescaped.
	Warn func(message string)
	// Compared, if set, is called after the last file, before the totals or a budgeted text are made.
	Compared func()
}

func (o Output) warn(message string) {
	if o.Warn != nil {
		o.Warn(message)
	}
}

// A diffWriter takes each file, then the totals.
type diffWriter interface {
	File(file *siftdiff.File) error
	Finish(totals *siftdiff.Diff) error
}

// PrintDiff prints a finished diff. Its results are those of [PrintSet].
func PrintDiff(ctx context.Context, w io.Writer, diff *siftdiff.Diff, output Output) (significant bool, err error) {
	output.warnOfReferences(diff)
	totals := siftdiff.Diff{Span: diff.Span, References: diff.References, Definitions: diff.Definitions, ReferencesIncomplete: diff.ReferencesIncomplete}
	return printFiles(ctx, w, &totals, output, func(yield func(siftdiff.File, error) bool) {
		for _, file := range diff.Files {
			if !yield(file, nil) {
				return
			}
		}
	})
}

// printFiles renders the files as they come, and counts them in totals.
func printFiles(ctx context.Context, w io.Writer, totals *siftdiff.Diff, output Output, files iter.Seq2[siftdiff.File, error]) (significant bool, err error) {
	writer, err := output.newWriter(ctx, w)
	if err != nil {
		return false, err
	}
	var writeErr error
	for file, err := range files {
		if err != nil {
			return false, err
		}
		totals.Count(&file)
		significant = significant || file.Significant
		output.warnOfRemarks(&file)
		writeErr = writer.File(&file)
		awaitsVerdict := output.NeedsVerdict && !significant
		if (writeErr != nil && !awaitsVerdict) || (output.Quiet && significant) {
			break
		}
	}
	if output.Compared != nil {
		output.Compared()
	}
	if writeErr != nil {
		return significant, writeErr
	}
	return significant, writer.Finish(totals)
}

func (o Output) newWriter(ctx context.Context, w io.Writer) (diffWriter, error) {
	switch {
	case o.Quiet:
		return nameWriter{io.Discard}, nil
	case o.NameOnly:
		return nameWriter{w}, nil
	case o.Budget.MaxTokens == 0:
		return render.New(w, o.Format, o.Render)
	}
	return &budgetWriter{ctx: ctx, out: w, output: o}, nil
}

// A nameWriter lists the significant files.
type nameWriter struct{ out io.Writer }

func (w nameWriter) File(file *siftdiff.File) (err error) {
	if file.Significant {
		_, err = io.WriteString(w.out, escape.Path(file.Path())+"\n")
	}
	return err
}

func (nameWriter) Finish(*siftdiff.Diff) error { return nil }

// warnOfRemarks passes on what a format without room for remarks would lose.
func (o Output) warnOfRemarks(file *siftdiff.File) {
	if o.Format != render.Ranges && o.Format != render.Patch {
		return
	}
	if file.Error != "" {
		o.warn(file.Path() + ": left out: " + file.Error)
	}
	for _, note := range file.Notes {
		o.warn(file.Path() + ": " + note.String())
	}
}

// warnOfReferences says that they are incomplete, or that the format cannot carry them.
func (o Output) warnOfReferences(diff *siftdiff.Diff) {
	if diff.ReferencesIncomplete != "" {
		o.warn(describe.ReferencesIncomplete + ": " + diff.ReferencesIncomplete)
	}
	hasNoRoom := slices.Contains([]render.Format{render.Numbered, render.Annotated, render.Patch, render.Ranges}, o.Format)
	if hasNoRoom && diff.References != nil {
		o.warn("the format " + string(o.Format) + " does not show references: choose prompt, json or a view")
	}
}

// WriteJSON prints a result, indented and with code in it left readable.
func WriteJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
