package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"iter"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/render"
	"github.com/siftdiff/siftdiff/source"
)

// show is the body of every command that compares a set. It checks the flags
// before it calls open, and closes the set.
func (f *diffFlags) show(cmd *cobra.Command, open func(context.Context, source.Options) (*source.Set, error)) error {
	if err := f.resolve(cmd.OutOrStdout()); err != nil {
		return err
	}
	set, err := open(cmd.Context(), f.source)
	if err != nil {
		return err
	}
	if err = set.Filter(f.include, f.exclude); err == nil {
		f.render.SHA256 = set.SHA256
		progress := newProgressLine(cmd.ErrOrStderr(), progressDelay)
		progress.watch(set.Pairs)
		err = f.print(cmd, set.Span, progress, siftdiff.Stream(cmd.Context(), set.Pairs, f.compare))
	}
	return cmp.Or(err, set.Close())
}

// print renders files as they come, through the pager if there is one.
func (f *diffFlags) print(cmd *cobra.Command, span *siftdiff.CommitSpan, progress *progressLine, files iter.Seq2[siftdiff.File, error]) (err error) {
	out := f.newOutput(cmd, progress)
	defer func() { err = cmp.Or(out.Close(), err) }()
	renderer, err := f.budget.newWriter(cmd, out, f.format, f.render)
	if err != nil {
		return err
	}
	totals, significant := siftdiff.NewDiff(nil), false
	totals.Span = span
	var writeErr error
	for file, err := range files {
		if err != nil {
			return err
		}
		totals.Count(&file)
		significant = significant || file.Significant
		if (f.format == render.Ranges || f.format == render.Patch) && (file.Error != "" || len(file.Notes) > 0) {
			progress.stop()
			warnOfRemarks(cmd.ErrOrStderr(), &file)
		}
		// The exit status must be true even if nobody reads the output.
		if writeErr = renderer.File(&file); writeErr != nil && (significant || !f.exitCode) {
			break
		}
	}
	if progress.stop(); writeErr == nil {
		writeErr = renderer.Finish(totals)
	}
	if f.exitCode && significant && (writeErr == nil || errors.Is(writeErr, syscall.EPIPE)) {
		return errSignificant
	}
	return writeErr
}

// warnOfRemarks prints what a format without room for remarks would lose.
func warnOfRemarks(stderr io.Writer, file *siftdiff.File) {
	if file.Error != "" {
		warn(stderr, file.Path()+": left out: "+file.Error)
	}
	for _, note := range file.Notes {
		warn(stderr, file.Path()+": "+note.String())
	}
}
