package main

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/filter"
	"github.com/siftdiff/siftdiff/host"
	"github.com/siftdiff/siftdiff/internal/review"
)

const postHelp = `Post a model's answer, or a linter's report, as comments on a pull request.
It is filtered as by siftdiff filter, and what became of each entry is printed as JSON.

A comment that the token's account has made already is not repeated, even if a later push moved its lines.
One that the host refuses goes on its file, or on the pull request. If the head has moved since
the diff was made, nothing is posted. After a failure, run the command again to post what is left.

siftdiff pr --help lists the URLs and the tokens. The token must be allowed to comment.`

// postFlags are those of post, which review has too.
type postFlags struct {
	prFlags
	filter          filter.Options
	summary, dryRun bool
}

func newPostCommand() *cobra.Command {
	var f postFlags
	var diffName, baselineName string
	cmd := &cobra.Command{
		Use:   "post URL --diff DIFF.json [ANSWER | -] [--summary] [--dry-run]",
		Short: "Post the suggestions that concern real changes on a pull request",
		Long:  postHelp,
		Example: "  siftdiff post https://github.com/acme/app/pull/7 --diff diff.json answer.json --summary\n" +
			"  siftdiff post https://github.com/acme/app/pull/7 --summary",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) < 1 || len(args) > 2 {
				return errors.New("name one pull request by its URL, and at most one answer; see siftdiff post --help")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			return f.post(cmd, args[0], postInputs{diff: diffName, answer: append(args, "")[1], baseline: baselineName})
		},
	}
	cmd.Flags().StringVar(&diffName, "diff", "", "the `FILE` that --format json wrote, or - for standard input; a summary alone needs none")
	f.registerPosting(cmd)
	cmd.Flags().StringVar(&f.filter.Root, "root", "", "take paths exactly: relative to the absolute `DIR`, or under it")
	cmd.Flags().StringVar(&baselineName, "baseline", "", "post the findings that the old revision's `REPORT` lacks, wherever they are")
	borrowFlags(cmd, f.registerHost, "host", "api-url", "timeout", "max-wait", "mirror-dir", "mirror-bytes", "no-mirror")
	return cmd
}

func (f *postFlags) registerPosting(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.summary, "summary", false, "keep one comment up to date that describes the change")
	flags.BoolVar(&f.dryRun, "dry-run", false, "read the host, and print what would be written to it")
	flags.Func("pace", "wait `TIME` between two writes (default as the host asks)", func(value string) error {
		pace, err := time.ParseDuration(value)
		if err != nil || pace < 0 {
			return errors.New("not a time, such as 0 or 2s")
		}
		f.config.Pace = cmp.Or(pace, host.NoPace)
		return nil
	})
	flags.StringVar((*string)(&f.filter.Scope), "scope", string(filter.ScopeComments), "the `LINES` that a suggestion must overlap: significant, comments, changed or hunk")
	flags.IntVar(&f.filter.Tolerance, "tolerance", 0, "also keep a suggestion that misses by `N` lines")
	complete(cmd, "scope", "significant", "comments", "changed", "hunk")
}

func (f *postFlags) destination(service *host.Service, from host.Request) review.Destination {
	return review.Destination{Service: service, Request: host.PostRequest{URL: from.URL, Kind: from.Kind, APIURL: from.APIURL, Summary: f.summary, DryRun: f.dryRun}}
}

// postInputs name files. Each is empty if it was not given.
type postInputs struct{ diff, answer, baseline string }

func (f *postFlags) post(cmd *cobra.Command, url string, names postInputs) error {
	if names.answer == "" && (!f.summary || (names.diff != "-" && hasInput(cmd))) {
		names.answer = "-"
	}
	switch {
	case names.diff == "" && names.answer != "":
		return errors.New("--diff is missing: name the file that --format json wrote, whose lines the answer is about")
	case names.baseline == "-" || (names.diff == "-" && names.answer == "-"):
		return errors.New("standard input can hold only the diff or the answer")
	}
	progress := newProgressLine(cmd.ErrOrStderr(), 0)
	defer progress.stop()
	service, from, err := f.connect(url, progress)
	if err := cmp.Or(err, f.filter.Validate()); err != nil {
		return err
	}
	request, err := names.read(cmd, f.filter)
	if err == nil && request.Diff == nil {
		request.Diff, err = service.Diff(cmd.Context(), from)
	}
	if progress.stop(); err != nil {
		return err
	}
	return review.Post(cmd.Context(), cmd.OutOrStdout(), request, f.destination(service, from))
}

func (names postInputs) read(cmd *cobra.Command, opts filter.Options) (request review.FilterRequest, err error) {
	request = review.FilterRequest{
		Input: &filter.Input{Format: filter.FormatSuggestions}, InputName: inputName(names.answer), Options: opts,
		Warn: func(message string) { warn(cmd.ErrOrStderr(), message) },
	}
	read := func(r io.Reader) (*filter.Input, error) { return filter.Read(r, "") }
	if names.diff != "" {
		request.Diff, err = readNamed(cmd, names.diff, siftdiff.ReadDiff)
	}
	if names.answer != "" && err == nil {
		request.Input, err = readNamed(cmd, names.answer, read)
	}
	if names.baseline != "" && err == nil {
		request.Options.Baseline, err = readNamed(cmd, names.baseline, read)
	}
	return request, err
}

// hasInput reports whether something is piped in, and leaves it to be read.
func hasInput(cmd *cobra.Command) bool {
	if file, isFile := cmd.InOrStdin().(*os.File); isFile && term.IsTerminal(int(file.Fd())) {
		return false
	}
	buffered := bufio.NewReader(cmd.InOrStdin())
	cmd.SetIn(buffered)
	_, err := buffered.Peek(1)
	return err == nil
}
