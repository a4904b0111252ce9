package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/siftdiff/siftdiff/internal/review"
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
	progress := newProgressLine(cmd.ErrOrStderr(), progressDelay)
	comparison := review.Comparison{Options: f.compare, Include: f.include, Exclude: f.exclude, References: f.references, Progress: progress.fileCounter()}
	err = f.print(cmd, progress, func(out io.Writer, output review.Output) (bool, error) {
		return review.PrintSet(cmd.Context(), out, set, comparison, output)
	})
	return cmp.Or(err, set.Close())
}

// print gives write the terminal, or the pager if there is one, and turns its verdict into the exit status.
func (f *diffFlags) print(cmd *cobra.Command, progress *progressLine, write func(io.Writer, review.Output) (significant bool, err error)) (err error) {
	out := f.newOutput(cmd, progress)
	var significant bool
	defer func() {
		if err = cmp.Or(out.Close(), err); err == nil && !significant && !f.quiet && f.ifInsignificant != nil {
			f.ifInsignificant()
		}
	}()
	budget := review.Budget(f.budget)
	budget.CounterLog = cmd.ErrOrStderr()
	significant, err = write(out, review.Output{
		Format: f.format, Render: f.render, Budget: budget, NameOnly: f.nameOnly, Quiet: f.quiet,
		NeedsVerdict: f.exitCode, // The exit status must be true even if nobody reads the output.
		Warn: func(message string) {
			progress.stop()
			warn(cmd.ErrOrStderr(), message)
		},
		Compared: progress.stop,
	})
	failed := err != nil && !errors.Is(err, syscall.EPIPE)
	if f.exitCode && significant && !failed {
		return errSignificant
	}
	return err
}
