package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/siftdiff/siftdiff/bot"
	"github.com/siftdiff/siftdiff/internal/review"
	"github.com/siftdiff/siftdiff/render"
	"github.com/siftdiff/siftdiff/source"
)

const reviewHelp = `Have a model review a change, and print as JSON the suggestions that concern real changes.
TARGET is a pull request's URL, as for siftdiff pr, or revisions and paths, as for siftdiff git.

The shell COMMAND gets the instructions and the prompt on its standard input, and prints the answer.
It runs once for each part of a large change, and not at all if there is nothing to review.
It does not inherit the hosts' tokens. Files that the model did not see are named.

Nothing is written to a host without --post, which works as siftdiff post does.`

type reviewFlags struct {
	postFlags
	ask        string
	posts      bool
	maxPrompts int
	revisions  source.Revisions
}

func newReviewCommand() *cobra.Command {
	var f reviewFlags
	cmd := &cobra.Command{
		Use:   "review TARGET --ask COMMAND [--post]",
		Short: "Have a model review a change, and post its comments",
		Long:  reviewHelp,
		Example: "  siftdiff review main... --ask 'llm -m MODEL'\n" +
			"  siftdiff review https://github.com/acme/app/pull/7 --ask ./ask-model --post --summary",
		RunE: f.review,
	}
	flags := cmd.Flags()
	flags.StringVar(&f.ask, "ask", "", "the shell `COMMAND` that answers a prompt")
	flags.BoolVar(&f.posts, "post", false, "post what is kept on the pull request")
	f.registerPosting(cmd)
	flags.IntVar(&f.maxPrompts, "max-prompts", 0, "ask at most `N` times, and name what is left (default no limit)")
	registerRevisions(cmd, &f.revisions, &f.source)
	f.registerHost(cmd)
	f.register(cmd)
	f.rewordFlags(flags)
	return cmd
}

// rewordFlags fits the flags of pr to a command that prints no diff.
func (f *reviewFlags) rewordFlags(flags *pflag.FlagSet) {
	reword := func(name, byDefault, usage string) {
		flag := flags.Lookup(name)
		flag.DefValue, flag.Usage = byDefault, usage
	}
	f.references, f.budget.MaxTokens = true, bot.DefaultMaxTokens
	reword("references", "true", "show the model the unchanged lines that use a changed symbol; for a pull request this needs the mirror")
	reword("max-tokens", strconv.Itoa(bot.DefaultMaxTokens), "split the change into prompts of `N` tokens, not counting the instructions")
	reword("exit-code", "false", "exit 1 if anything is kept")
	for _, name := range []string{"format", "split", "name-only", "color", "theme", "width", "tab-width", "no-pager"} {
		flags.Lookup(name).Hidden = true
	}
}

func (f *reviewFlags) validate(cmd *cobra.Command, args []string, isURL bool) error {
	switch {
	case strings.TrimSpace(f.ask) == "":
		return errors.New("--ask is missing: give the shell command that answers a prompt")
	case isURL && len(args) > 1:
		return errors.New("name one pull request by its URL, or revisions; see siftdiff review --help")
	case f.posts && (!isURL || f.request.From != ""):
		return errors.New("--post and --dry-run need the URL of a pull request")
	case f.summary && !f.posts:
		return errors.New("--summary needs --post")
	case f.nameOnly || (f.format != "" && f.format != render.JSON && f.format != render.Prompt):
		return errors.New("review gives the model the format prompt and prints JSON: it has no other format")
	}
	misplaced, needs := []string{"since", "from", "to", "baseline", "host", "api-url"}, "a URL"
	if isURL {
		misplaced, needs = []string{"directory", "staged", "cached", "untracked"}, "revisions"
	}
	for _, name := range misplaced {
		if cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s needs %s as the target", name, needs)
		}
	}
	f.format = render.Prompt
	return cmp.Or(f.resolve(io.Discard), f.options().Validate())
}

func (f *reviewFlags) options() bot.Options {
	return bot.Options{MaxPrompts: f.maxPrompts, Render: f.render, Filter: f.filter}
}

func (f *reviewFlags) review(cmd *cobra.Command, args []string) error {
	isURL := len(args) > 0 && strings.Contains(args[0], "://")
	f.posts = f.posts || f.dryRun
	if err := f.validate(cmd, args, isURL); err != nil {
		return err
	}
	progress := newProgressLine(cmd.ErrOrStderr(), progressDelay)
	request := review.AskRequest{
		Model: bot.Command(f.ask, cmd.ErrOrStderr()), Options: f.options(), Budget: review.Budget(f.budget),
		Warn: func(message string) {
			progress.stop()
			warn(cmd.ErrOrStderr(), message)
		},
	}
	request.Budget.CounterLog = cmd.ErrOrStderr()
	compare := f.compareRevisions
	if isURL {
		compare = f.comparePull
	}
	err := compare(cmd, args, progress, &request)
	if progress.stop(); err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	if f.quiet {
		out = io.Discard
	}
	result, err := review.Ask(cmd.Context(), out, request)
	switch failed := err != nil && !errors.Is(err, syscall.EPIPE); {
	case failed || !f.exitCode:
		return err
	case len(result.Kept) > 0:
		return errSignificant
	case result.Incomplete:
		return errors.New("nothing is kept, but not all of the model's answer was understood")
	default:
		return nil
	}
}

func (f *reviewFlags) comparePull(cmd *cobra.Command, args []string, progress *progressLine, request *review.AskRequest) error {
	if f.config.NoMirror && !cmd.Flags().Changed("references") {
		f.references = false
	}
	service, from, err := f.connect(args[0], progress)
	if err != nil {
		return err
	}
	if f.posts {
		request.To = new(f.destination(service, from))
	}
	request.Diff, err = service.Diff(cmd.Context(), from)
	return err
}

func (f *reviewFlags) compareRevisions(cmd *cobra.Command, args []string, progress *progressLine, request *review.AskRequest) (err error) {
	if f.revisions.Revs, f.revisions.Paths, err = revisionsAndPaths(cmd, f.revisions.Dir, args); err != nil {
		return err
	}
	set, err := source.Git(cmd.Context(), f.revisions, f.source)
	if err != nil {
		return err
	}
	comparison := review.Comparison{Options: f.compare, Include: f.include, Exclude: f.exclude, References: f.references, Progress: progress.fileCounter()}
	request.Diff, err = review.CompareSet(cmd.Context(), set, comparison, request.Warn)
	return cmp.Or(err, set.Close())
}
