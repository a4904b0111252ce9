package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/siftdiff/siftdiff/source"
)

func newGitCommand() *cobra.Command {
	var flags diffFlags
	var revisions source.Revisions
	cmd := &cobra.Command{
		Use:     "git [-C DIR] [--staged] [REV [REV] | A..B | A...B] [-- PATH...]",
		Short:   "Compare revisions of a git repository, as git diff does",
		Example: "  siftdiff git\n  siftdiff git HEAD^!\n  siftdiff git main...HEAD --format numbered -- src",
		RunE: func(cmd *cobra.Command, args []string) error {
			revisions.Revs = args
			if dash := cmd.ArgsLenAtDash(); dash >= 0 {
				revisions.Revs, revisions.Paths = args[:dash], args[dash:]
			}
			return flags.show(cmd, func(ctx context.Context, opts source.Options) (*source.Set, error) {
				return source.Git(ctx, revisions, opts)
			})
		},
	}
	directoryFlag(cmd, &revisions.Dir, "run in the repository at `DIR`")
	cmd.Flags().BoolVar(&revisions.Staged, "staged", false, "compare the index with HEAD or REV")
	cmd.Flags().BoolVar(&revisions.Staged, "cached", false, "the same as --staged")
	cmd.Flags().BoolVar(&flags.source.FindCopies, "find-copies", false, "look for copies of files that changed too")
	flags.register(cmd)
	return cmd
}
