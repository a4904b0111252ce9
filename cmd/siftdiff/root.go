package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/siftdiff/siftdiff/source"
)

func subcommands() []*cobra.Command {
	return []*cobra.Command{
		newGitCommand(),
		newPatchCommand(),
		newPairsCommand(),
		newPRCommand(),
		newInterdiffCommand(),
		newShowCommand(),
		newReviewCommand(),
		newPostCommand(),
		newFilterCommand(),
		newFollowCommand(),
		newRangesCommand(),
		newInstructionsCommand(),
		newMCPCommand(),
		newLanguagesCommand(),
	}
}

func newRootCommand() *cobra.Command {
	var flags diffFlags
	cmd := &cobra.Command{
		Use:   "siftdiff OLD NEW",
		Short: "Show the changed lines that can affect execution",
		Long: "Compare two files or two directories, and show the changed lines that can affect execution.\n" +
			"Formatting, style and comments are noise: they are counted and folded.",
		Example: `  siftdiff old.py new.py                          two files, or two directories
  siftdiff git                                    what is not yet staged
  siftdiff git HEAD^! --format compare            a commit, beside git's diff of it
  siftdiff git main... --format html > diff.html  a page to review a branch on
  siftdiff git main... --format prompt            the same for a model
  GIT_EXTERNAL_DIFF=siftdiff git log -p --ext-diff
  git difftool -y -x siftdiff
  source <(siftdiff completion bash)`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		Args: func(_ *cobra.Command, args []string) error {
			switch len(args) {
			case 2:
				return nil
			case 0:
				return errors.New("name two files, two directories or a command; see siftdiff --help")
			default:
				return fmt.Errorf("expected two files, two directories or a command, not %q; see siftdiff --help", args)
			}
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			return flags.show(cmd, func(ctx context.Context, opts source.Options) (*source.Set, error) {
				set, err := source.Files(ctx, args[0], args[1], opts)
				if err == nil {
					nameForDifftool(set)
				}
				return set, err
			})
		},
	}
	flags.register(cmd)
	cmd.AddCommand(subcommands()...)
	return cmd
}
