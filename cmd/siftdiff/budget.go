package main

import (
	"errors"

	"github.com/spf13/pflag"

	"github.com/siftdiff/siftdiff/internal/review"
	"github.com/siftdiff/siftdiff/prompt"
	"github.com/siftdiff/siftdiff/render"
)

type budgetFlags review.Budget

func (b *budgetFlags) register(flags *pflag.FlagSet) {
	flags.IntVar(&b.MaxTokens, "max-tokens", 0, "fit a format for a model into `N` tokens, and name what is left out")
	flags.BoolVar(&b.Split, "split", false, "leave nothing out: print JSON with several prompts that each fit --max-tokens")
	flags.StringVar(&b.Counter, "token-counter", "", "count tokens with the shell `COMMAND`: a JSON string in, a number out, for each line")
}

func (b *budgetFlags) validate(format render.Format) error {
	switch {
	case b.MaxTokens != 0:
		return prompt.Options{Format: format, MaxTokens: b.MaxTokens}.Validate()
	case b.Split || b.Counter != "":
		return errors.New("--split and --token-counter need --max-tokens")
	}
	return nil
}
