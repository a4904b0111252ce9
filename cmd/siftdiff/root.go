package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/siftdiff/siftdiff/source"
)

// subcommands makes only the one that the arguments start with, if there is one, since each costs start-up time.
func subcommands(args []string) (commands []*cobra.Command) {
	byName := map[string]func() *cobra.Command{
		"git":          newGitCommand,
		"patch":        newPatchCommand,
		"pairs":        newPairsCommand,
		"pr":           newPRCommand,
		"interdiff":    newInterdiffCommand,
		"show":         newShowCommand,
		"review":       newReviewCommand,
		"post":         newPostCommand,
		"filter":       newFilterCommand,
		"follow":       newFollowCommand,
		"ranges":       newRangesCommand,
		"instructions": newInstructionsCommand,
		"mcp":          newMCPCommand,
		"languages":    newLanguagesCommand,
	}
	if len(args) > 0 && byName[args[0]] != nil {
		return []*cobra.Command{byName[args[0]]()}
	}
	for _, newCommand := range byName { // Cobra sorts them.
		commands = append(commands, newCommand())
	}
	return commands
}

func newRootCommand(args []string) *cobra.Command {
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
	cmd.AddCommand(subcommands(args)...)
	return cmd
}
