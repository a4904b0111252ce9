package review

import (
	"cmp"
	"context"
	"io"
	"time"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/internal/tokencmd"
	"github.com/siftdiff/siftdiff/prompt"
	"github.com/siftdiff/siftdiff/render"
)

// counterPatience leaves a token counter time to load its vocabulary.
const counterPatience = time.Minute

// A Budget limits a text for a model. The zero value sets no limit.
type Budget struct {
	MaxTokens int
	// Split leaves nothing out: it prints JSON with several prompts that each fit.
	Split bool
	// Counter, if set, is a shell command that counts tokens. Its own messages go to CounterLog.
	Counter    string
	CounterLog io.Writer
}

// A budgetWriter holds the files back, as the last may be the most important.
type budgetWriter struct {
	ctx    context.Context
	out    io.Writer
	output Output
	diff   siftdiff.Diff
}

func (w *budgetWriter) File(file *siftdiff.File) error {
	// Only the format prompt shows comments, and so a file in which nothing else changed.
	if file.Significant || len(file.Notes) > 0 || w.output.Format == render.Prompt {
		w.diff.Files = append(w.diff.Files, *file)
	}
	return nil
}

func (w *budgetWriter) Finish(totals *siftdiff.Diff) error {
	w.diff.References, w.diff.Definitions, w.diff.ReferencesIncomplete = totals.References, totals.Definitions, totals.ReferencesIncomplete
	if w.output.Budget.Split {
		prompts, err := withCounter(w, prompt.Split)
		if err != nil {
			return err
		}
		return WriteJSON(w.out, map[string][]prompt.Prompt{"prompts": prompts})
	}
	fitted, err := withCounter(w, prompt.Fit)
	if err != nil {
		return err
	}
	for _, omission := range fitted.Omitted {
		if omission.Unnamed {
			w.output.warn(omission.Path + ": left out to fit --max-tokens")
		}
	}
	_, err = io.WriteString(w.out, fitted.Text)
	return err
}

func withCounter[T any](w *budgetWriter, build func(*siftdiff.Diff, prompt.Options) (T, error)) (result T, err error) {
	budget := w.output.Budget
	opts := prompt.Options{Format: w.output.Format, Render: w.output.Render, MaxTokens: budget.MaxTokens}
	if budget.Counter == "" {
		return build(&w.diff, opts)
	}
	counter, err := tokencmd.Start(w.ctx, budget.Counter, counterPatience, budget.CounterLog)
	if err != nil {
		return result, err
	}
	opts.Count = counter.Count
	result, err = build(&w.diff, opts)
	return result, cmp.Or(counter.Close(), err)
}
