// Package prompt fits a diff into a model's token budget: the most important
// changes in one prompt with [Fit], or all of them in several with [Split].
package prompt

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/siftdiff/siftdiff/internal/modeltext"
	"github.com/siftdiff/siftdiff/model"
	"github.com/siftdiff/siftdiff/render"
)

// Options tunes a prompt. The zero value is ready to use.
type Options struct {
	// Format is [render.Prompt], [render.Annotated] or, by default, [render.Numbered].
	// Compare with the options that its Prepare method gives.
	Format render.Format
	Render render.Options
	// MaxTokens bounds the whole text of each prompt; 0 means no bound.
	MaxTokens int
	// Count counts the tokens of a text; [Estimate] if nil. It is called a few
	// times for each hunk, and on each finished prompt.
	Count func(text string) int
}

// Validate reports the first option that has no meaning.
func (o Options) Validate() error {
	if !slices.Contains([]render.Format{"", render.Prompt, render.Numbered, render.Annotated}, o.Format) {
		return fmt.Errorf("%q is not for a model: a token budget needs the format numbered or annotated, or prompt", o.Format)
	}
	if o.MaxTokens < 0 {
		return fmt.Errorf("budget of %d tokens is negative", o.MaxTokens)
	}
	return o.Render.Validate()
}

func (o Options) layout() modeltext.Options {
	return modeltext.Options{
		Format: modeltext.Format(o.Format), OldNumbers: o.Render.OldNumbers, DropDeletions: o.Render.DropDeletions,
		ShowLabelled: o.Render.ShowLabelled, Unfold: o.Render.Unfold, HideComments: o.Render.HideComments,
	}
}

func (o Options) gap() string { return modeltext.Format(o.Format).Gap() }

func (o Options) withDefaults() Options {
	o.Format, o.MaxTokens = cmp.Or(o.Format, render.Numbered), cmp.Or(o.MaxTokens, math.MaxInt32)
	if o.Count == nil {
		o.Count = Estimate
	}
	return o
}

// ErrBudgetTooSmall reports a budget that cannot hold even a file's header, or
// the notice that something was left out.
var ErrBudgetTooSmall = errors.New("the token budget is too small")

// A Prompt is a diff, or a part of one, as text for a model.
type Prompt struct {
	Text string `json:"text"`
	// Tokens is the count of Text.
	Tokens int `json:"tokens"`
	// Paths are the files whose changes Text shows, in whole or in part, or names as places of a repeat.
	Paths []string `json:"paths"`
	// Omitted is what [Fit] left out. The prompt is complete if it is empty.
	Omitted []Omission `json:"omitted,omitempty"`
}

// An Omission is a file of which something was left out.
type Omission struct {
	Path string `json:"path"`
	// Ranges and OldRanges are the significant lines of the hunks that were left out.
	// Both are empty if only comments or remarks were.
	Ranges    []model.Range `json:"ranges"`
	OldRanges []model.Range `json:"old_ranges"`
	// Unnamed reports that the text only counts the file, for want of room for all names.
	Unnamed bool `json:"unnamed,omitempty"`
}
