package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/internal/git"
	"github.com/siftdiff/siftdiff/source"
)

func newGitCommand() *cobra.Command {
	var flags diffFlags
	var revisions source.Revisions
	cmd := &cobra.Command{
		Use:     "git [-C DIR] [--staged | --untracked] [REV [REV] | A..B | A...B] [--] [PATH...]",
		Short:   "Compare revisions of a git repository, as git diff does",
		Example: "  siftdiff git\n  siftdiff git HEAD^!\n  siftdiff git main...HEAD --format numbered -- src",
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if revisions.Revs, revisions.Paths, err = revisionsAndPaths(cmd, revisions.Dir, args); err != nil {
				return err
			}
			flags.ifInsignificant = func() { hintAtUntracked(cmd, revisions) }
			return flags.show(cmd, func(ctx context.Context, opts source.Options) (*source.Set, error) {
				return source.Git(ctx, revisions, opts)
			})
		},
	}
	registerRevisions(cmd, &revisions, &flags.source)
	flags.register(cmd)
	return cmd
}

func registerRevisions(cmd *cobra.Command, revisions *source.Revisions, opts *source.Options) {
	directoryFlag(cmd, &revisions.Dir, "run in the repository at `DIR`")
	cmd.Flags().BoolVar(&revisions.Staged, "staged", false, "compare the index with HEAD or REV")
	cmd.Flags().BoolVar(&revisions.Staged, "cached", false, "the same as --staged")
	cmd.Flags().BoolVar(&revisions.Untracked, "untracked", false, "count untracked files that git does not ignore as added")
	cmd.Flags().BoolVar(&opts.FindCopies, "find-copies", false, "look for copies of files that changed too")
}

func revisionsAndPaths(cmd *cobra.Command, dir string, args []string) (revs, paths []string, err error) {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		return args[:dash], args[dash:], nil
	}
	return git.Open(dir).SplitArguments(cmd.Context(), args)
}

// hintAtUntracked tells a person why new files are not in a diff of the work tree.
func hintAtUntracked(cmd *cobra.Command, revisions source.Revisions) {
	_, isTerminal := terminalWidth(cmd.OutOrStdout())
	namesBothSides := revisions.Staged || len(revisions.Revs) > 1 || slices.ContainsFunc(revisions.Revs, git.IsRange)
	if !isTerminal || namesBothSides || revisions.Untracked {
		return
	}
	if paths, _ := git.Open(revisions.Dir).Untracked(cmd.Context(), revisions.Paths); len(paths) > 0 {
		warn(cmd.ErrOrStderr(), describe.Plural(len(paths), "untracked file")+" left out: add --untracked")
	}
}
