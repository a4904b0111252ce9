package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/comment"
	"github.com/siftdiff/siftdiff/filter"
	"github.com/siftdiff/siftdiff/internal/review"
)

type filterFlags struct {
	diff   string
	format filter.Format
	opts   filter.Options
	host   hostFlag
	// hostDiff names a patch with the hunks that the host shows.
	hostDiff string
	baseline string
	exitCode bool
}

func newFilterCommand() *cobra.Command {
	var f filterFlags
	cmd := &cobra.Command{
		Use:   "filter --diff DIFF.json [FILE | -]",
		Short: "Keep the suggestions or findings that concern real changes",
		Long: "Read a model's suggestions and print those to keep and those to drop, each with its reason.\n" +
			"Or read a linter's rdjson, rdjsonl, SARIF, checkstyle or text and print it without the dropped findings.",
		Example: "  siftdiff git main...HEAD --format json > diff.json\n" +
			"  siftdiff filter --diff diff.json answer.json\n" +
			"  siftdiff filter --diff diff.json lint.sarif > changed.sarif\n" +
			"  siftdiff filter --diff diff.json --baseline before.txt --exit-code after.txt",
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, append(args, "-")[0]) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.diff, "diff", "", "the `FILE` that --format json wrote, or - for standard input")
	flags.StringVar((*string)(&f.opts.Scope), "scope", string(filter.ScopeSignificant), "the `LINES` that a suggestion must overlap: significant, comments, changed or hunk")
	flags.IntVar(&f.opts.Tolerance, "tolerance", 0, "also keep a suggestion that misses by `N` lines")
	flags.StringVar(&f.opts.Root, "root", "", "take paths exactly: relative to the absolute `DIR`, or under it")
	flags.StringVar((*string)(&f.format), "format", "", "read `FORMAT`: suggestions, rdjson, rdjsonl, sarif, checkstyle or text (default by content)")
	flags.StringVar(&f.baseline, "baseline", "", "keep the findings that the old revision's `REPORT` lacks, wherever they are")
	flags.BoolVar(&f.exitCode, "exit-code", false, "exit with 1 if anything is kept")
	f.host.register(cmd, "add the comment that `HOST` accepts to each suggestion or finding")
	flags.StringVar(&f.hostDiff, "host-diff", "", "with --host and a local diff, anchor comments to the hunks that git diff wrote to `FILE`")
	complete(cmd, "scope", "significant", "comments", "changed", "hunk")
	complete(cmd, "format", "suggestions", "rdjson", "rdjsonl", "sarif", "checkstyle", "text")
	return cmd
}

func (f *filterFlags) run(cmd *cobra.Command, name string) error {
	switch {
	case f.diff == "":
		return errors.New("--diff is missing: name the file that --format json wrote")
	case f.hostDiff != "" && (f.host == "" || f.hostDiff == "-"):
		return errors.New("--host-diff needs --host and the name of a file")
	case f.diff == "-" && name == "-":
		return errors.New("the diff and the suggestions cannot both be on standard input")
	case f.baseline == "-" && (f.diff == "-" || name == "-"):
		return errors.New("the baseline cannot be on standard input with the diff or the report")
	case f.baseline == "" && cmd.Flags().Changed("baseline"):
		return errors.New("--baseline needs the name of a report")
	}
	if err := f.opts.Validate(); err != nil {
		return err
	}
	diff, err := readNamed(cmd, f.diff, siftdiff.ReadDiff)
	if err != nil {
		return err
	}
	read := func(r io.Reader) (*filter.Input, error) { return filter.Read(r, f.format) }
	input, err := readNamed(cmd, name, read)
	if err != nil {
		return err
	}
	if f.baseline != "" {
		if f.opts.Baseline, err = readNamed(cmd, f.baseline, read); err != nil {
			return err
		}
		for _, notice := range f.opts.Baseline.Notices {
			warn(cmd.ErrOrStderr(), inputName(f.baseline)+": "+notice)
		}
	}
	if f.hostDiff != "" {
		_, err := readNamed(cmd, f.hostDiff, func(r io.Reader) (*siftdiff.Diff, error) { return diff, comment.SetHostHunks(diff, r) })
		if err != nil {
			return err
		}
	}
	return f.print(cmd, review.FilterRequest{
		Diff: diff, Input: input, InputName: inputName(name), Options: f.opts, Host: comment.Host(f.host),
		Warn: func(message string) { warn(cmd.ErrOrStderr(), message) },
	})
}

func (f *filterFlags) print(cmd *cobra.Command, request review.FilterRequest) error {
	var verdict error
	request.Judged = func(kept int, isComplete bool) {
		if kept > 0 {
			verdict = errSignificant
		} else if !isComplete {
			verdict = fmt.Errorf("%s: nothing is kept, but not all was understood", request.InputName)
		}
	}
	err := review.Filter(cmd.OutOrStdout(), request)
	if failed := err != nil && !errors.Is(err, syscall.EPIPE); f.exitCode && !failed {
		return verdict
	}
	return err
}

// readNamed reads a file, or standard input for "-", and names it in an error.
func readNamed[T any](cmd *cobra.Command, name string, read func(io.Reader) (*T, error)) (*T, error) {
	reader := cmd.InOrStdin()
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		reader = file
	}
	value, err := read(reader)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", inputName(name), err)
	}
	return value, nil
}

func inputName(name string) string {
	if name == "-" {
		return "standard input"
	}
	return name
}
