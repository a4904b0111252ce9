// Command bot is a small review bot. Given a git range, it prints a prompt. Given
// a model's answer too, it prints the comments to post.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/comment"
	"github.com/siftdiff/siftdiff/filter"
	"github.com/siftdiff/siftdiff/prompt"
	"github.com/siftdiff/siftdiff/references"
	"github.com/siftdiff/siftdiff/render"
	"github.com/siftdiff/siftdiff/source"
)

type bot struct {
	dir, host      string
	maxTokens      int
	stdout, stderr io.Writer
}

func main() {
	b := bot{stdout: os.Stdout, stderr: os.Stderr}
	flag.StringVar(&b.dir, "C", "", "the repository's `directory`")
	flag.StringVar(&b.host, "host", "github", "github, gitlab, bitbucket or azure")
	flag.IntVar(&b.maxTokens, "max-tokens", 30000, "the most tokens of diff in the prompt")
	flag.Parse()
	if err := b.run(context.Background(), flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "bot:", err)
		os.Exit(2)
	}
}

func (b bot) run(ctx context.Context, args []string) error {
	if len(args) != 1 && len(args) != 2 {
		return errors.New("usage: bot [flags] BASE...HEAD [ANSWER.json]")
	}
	diff, err := b.compare(ctx, args[0])
	if err != nil {
		return err
	}
	if len(args) == 1 {
		return b.printPrompt(diff)
	}
	answer, err := os.Open(args[1])
	if err != nil {
		return err
	}
	defer answer.Close()
	return b.printComments(diff, answer)
}

func (b bot) compare(ctx context.Context, revisions string) (*siftdiff.Diff, error) {
	set, err := source.Git(ctx, source.Revisions{Dir: b.dir, Revs: []string{revisions}}, source.Options{})
	if err != nil {
		return nil, err
	}
	defer set.Close()
	diff, err := siftdiff.CompareAll(ctx, set.Pairs, render.Prompt.Prepare(siftdiff.Options{}))
	if err != nil {
		return nil, err
	}
	diff.Span = set.Span // A comment names the commit that it is made on.
	return diff, references.Find(ctx, diff, set.Tree)
}

// printPrompt prints nothing if only layout and style changed: there is no need to call a model.
func (b bot) printPrompt(diff *siftdiff.Diff) error {
	fitted, err := prompt.Fit(diff, prompt.Options{Format: render.Prompt, MaxTokens: b.maxTokens})
	if err != nil || fitted.Text == "" {
		return err
	}
	for _, omission := range fitted.Omitted {
		fmt.Fprintf(b.stderr, "not fully reviewed: %q\n", omission.Path)
	}
	_, err = io.WriteString(b.stdout, prompt.Instructions+fitted.Text)
	return err
}

// A post is one request to the host's API.
type post struct {
	Endpoint string          `json:"endpoint"`
	Body     json.RawMessage `json:"body"`
}

func (b bot) printComments(diff *siftdiff.Diff, answer io.Reader) error {
	input, err := filter.Read(answer, filter.FormatSuggestions)
	if err != nil {
		return fmt.Errorf("the answer: %w", err)
	}
	result, err := filter.Apply(diff, input.Suggestions, filter.Options{Scope: filter.ScopeComments})
	if err != nil {
		return err
	}
	for _, dropped := range result.Dropped {
		fmt.Fprintf(b.stderr, "dropped %q line %d: %s\n", dropped.Suggestion.Path, dropped.Suggestion.Start, dropped.Reason)
	}
	placer, err := comment.NewPlacer(diff, comment.Host(b.host))
	if err != nil {
		return err
	}
	posts := json.NewEncoder(b.stdout)
	for _, kept := range result.Kept {
		placed := placer.Place(kept.Remark())
		if err := posts.Encode(post{placed.Endpoint, placed.Request}); err != nil {
			return err
		}
	}
	return nil
}
