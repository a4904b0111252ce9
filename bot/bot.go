// Package bot takes a diff through a model's review. It makes the prompts, asks the
// model, and keeps the suggestions that concern real changes. Package host posts them.
package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/comment"
	"github.com/siftdiff/siftdiff/filter"
	"github.com/siftdiff/siftdiff/model"
	"github.com/siftdiff/siftdiff/prompt"
	"github.com/siftdiff/siftdiff/render"
)

// DefaultMaxTokens is the size at which a change is split, unless [Options] give another.
const DefaultMaxTokens = 30_000

// A Model answers a prompt, which starts with [prompt.Instructions].
type Model func(ctx context.Context, prompt string) (answer string, err error)

// Options tunes a review. The zero value is ready to use.
type Options struct {
	// MaxTokens bounds each prompt, not counting the instructions. Count is as in [prompt.Options].
	MaxTokens int
	Count     func(text string) int
	// MaxPrompts, unless 0, is the most often that the model is asked.
	MaxPrompts int
	Render     render.Options
	// Filter has the scope [filter.ScopeComments] unless it names another, since the prompt shows changed comments.
	Filter filter.Options
}

// A Result is all that the model's answers hold.
type Result struct {
	Kept    []filter.Kept    `json:"kept"`
	Dropped []filter.Dropped `json:"dropped"`
	// Prompts is how often the model was asked.
	Prompts int `json:"prompts"`
	// Unreviewed names the files with changes that the model did not see, or whose answer is not all there.
	Unreviewed []Unreviewed `json:"unreviewed"`
	// Incomplete reports that an answer is missing, or was cut off or not all understood.
	Incomplete bool `json:"incomplete,omitempty"`
	// Notices say what was repaired in an answer, and what else fell short. Show them to the user.
	Notices []string `json:"notices,omitempty"`
}

// Remarks are the kept suggestions, for posting.
func (r Result) Remarks() []comment.Remark {
	remarks := make([]comment.Remark, len(r.Kept))
	for i, kept := range r.Kept {
		remarks[i] = kept.Remark()
	}
	return remarks
}

// Review asks the model once for each prompt that the diff needs, in turn, and not at all if there is nothing to
// see. Compare with the options that [render.Prompt] prepares, and find the references if the source allows.
//
// A prompt without a readable answer loses no other: the result is true also beside the error.
func Review(ctx context.Context, diff *model.Diff, ask Model, opts Options) (Result, error) {
	opts.Filter.Scope = cmp.Or(opts.Filter.Scope, filter.ScopeComments)
	result := Result{Kept: []filter.Kept{}, Dropped: []filter.Dropped{}, Unreviewed: unshown(diff, opts.Render)}
	prompts, err := opts.prompts(diff)
	if err != nil {
		return result, err
	}
	if diff.ReferencesIncomplete != "" && len(prompts) > 0 {
		result.Notices = append(result.Notices, "the references are incomplete: "+diff.ReferencesIncomplete)
	}
	var failure error
	for i, part := range prompts {
		switch {
		case ctx.Err() != nil:
			result.leaveOut(part, "the review was interrupted")
		case opts.MaxPrompts > 0 && i >= opts.MaxPrompts:
			result.leaveOut(part, fmt.Sprintf("it is past the limit of %d prompts", opts.MaxPrompts))
		default:
			name := "the answer"
			if len(prompts) > 1 {
				name = fmt.Sprintf("answer %d of %d", i+1, len(prompts))
			}
			if err := result.take(ctx, diff, ask, part, name, opts.Filter); err != nil {
				result.leaveOut(part, "the model gave no readable answer")
				result.Incomplete, failure = true, cmp.Or(failure, fmt.Errorf("%s: %w", name, err))
			}
		}
	}
	return result, cmp.Or(ctx.Err(), failure)
}

// Validate reports the first option that has no meaning.
func (o Options) Validate() error {
	if o.MaxPrompts < 0 {
		return errors.New("the limit on prompts is negative")
	}
	return cmp.Or(o.forPrompts().Validate(), o.Filter.Validate())
}

func (o Options) forPrompts() prompt.Options {
	return prompt.Options{Format: render.Prompt, Render: o.Render, MaxTokens: cmp.Or(o.MaxTokens, DefaultMaxTokens), Count: o.Count}
}

// prompts leaves out those that would only name files, such as a lock file.
func (o Options) prompts(diff *model.Diff) ([]prompt.Prompt, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	isOnlyNamed := map[string]bool{}
	for i := range diff.Files {
		file := &diff.Files[i]
		isOnlyNamed[file.Path()] = whyOnlyNamed(file, o.Render) != ""
	}
	hasUses := slices.ContainsFunc(diff.References, func(r model.Reference) bool { return len(r.Uses) > 0 })
	prompts, err := prompt.Split(diff, o.forPrompts())
	return slices.DeleteFunc(prompts, func(p prompt.Prompt) bool {
		return !hasUses && !slices.ContainsFunc(p.Paths, func(path string) bool { return !isOnlyNamed[path] })
	}), err
}

// take asks for one answer, and adds what it holds.
func (r *Result) take(ctx context.Context, diff *model.Diff, ask Model, part prompt.Prompt, name string, opts filter.Options) error {
	r.Prompts++
	answer, err := ask(ctx, prompt.Instructions+part.Text)
	if err != nil {
		return err
	}
	if strings.TrimSpace(answer) == "" { // A model that finds nothing says "[]".
		return errors.New("it is empty")
	}
	input, err := filter.Read(strings.NewReader(answer), filter.FormatSuggestions)
	if err != nil {
		return err
	}
	judged, err := filter.Apply(diff, input.Suggestions, opts)
	r.Kept, r.Dropped = append(r.Kept, judged.Kept...), append(r.Dropped, judged.Dropped...)
	for _, notice := range slices.Concat(input.Notices, judged.Notices) {
		r.Notices = append(r.Notices, name+": "+notice)
	}
	if input.Incomplete {
		r.Incomplete = true
		r.leaveOut(part, "the model's answer was cut off, or not all understood")
	}
	return err
}
