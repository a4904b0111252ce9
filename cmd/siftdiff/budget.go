package main

import (
	"cmp"
	"errors"
	"io"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/internal/tokencmd"
	"github.com/siftdiff/siftdiff/prompt"
	"github.com/siftdiff/siftdiff/render"
)

// counterPatience leaves a token counter time to load its vocabulary.
const counterPatience = time.Minute

type budgetFlags struct {
	maxTokens int
	split     bool
	counter   string
}

func (b *budgetFlags) register(flags *pflag.FlagSet) {
	flags.IntVar(&b.maxTokens, "max-tokens", 0, "fit numbered or annotated into `N` tokens, and name what is left out")
	flags.BoolVar(&b.split, "split", false, "leave nothing out: print JSON with several prompts that each fit --max-tokens")
	flags.StringVar(&b.counter, "token-counter", "", "count tokens with the shell `COMMAND`: a JSON string in, a number out, for each line")
}

func (b *budgetFlags) validate(format render.Format) error {
	switch {
	case b.maxTokens != 0:
		return prompt.Options{Format: format, MaxTokens: b.maxTokens}.Validate()
	case b.split || b.counter != "":
		return errors.New("--split and --token-counter need --max-tokens")
	}
	return nil
}

// A diffWriter takes each file, then the totals.
type diffWriter interface {
	File(file *siftdiff.File) error
	Finish(totals *siftdiff.Diff) error
}

func (b *budgetFlags) newWriter(cmd *cobra.Command, out io.Writer, format render.Format, opts render.Options) (diffWriter, error) {
	if b.maxTokens == 0 {
		return render.New(out, format, opts)
	}
	return &budgetWriter{flags: b, cmd: cmd, out: out, opts: prompt.Options{Format: format, Render: opts, MaxTokens: b.maxTokens}}, nil
}

// A budgetWriter holds the files back, as the last may be the most important.
type budgetWriter struct {
	flags *budgetFlags
	cmd   *cobra.Command
	out   io.Writer
	opts  prompt.Options
	diff  siftdiff.Diff
}

func (w *budgetWriter) File(file *siftdiff.File) error {
	if file.Significant || len(file.Notes) > 0 {
		w.diff.Files = append(w.diff.Files, *file)
	}
	return nil
}

func (w *budgetWriter) Finish(*siftdiff.Diff) error {
	if w.flags.split {
		prompts, err := withCounter(w, prompt.Split)
		if err != nil {
			return err
		}
		return printJSON(w.out, map[string][]prompt.Prompt{"prompts": prompts})
	}
	fitted, err := withCounter(w, prompt.Fit)
	if err != nil {
		return err
	}
	for _, omission := range fitted.Omitted {
		if omission.Unnamed {
			warn(w.cmd.ErrOrStderr(), omission.Path+": left out to fit --max-tokens")
		}
	}
	_, err = io.WriteString(w.out, fitted.Text)
	return err
}

func withCounter[T any](w *budgetWriter, build func(*siftdiff.Diff, prompt.Options) (T, error)) (result T, err error) {
	if w.flags.counter == "" {
		return build(&w.diff, w.opts)
	}
	counter, err := tokencmd.Start(w.cmd.Context(), w.flags.counter, counterPatience, w.cmd.ErrOrStderr())
	if err != nil {
		return result, err
	}
	w.opts.Count = counter.Count
	result, err = build(&w.diff, w.opts)
	return result, cmp.Or(counter.Close(), err)
}
