package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/siftdiff/siftdiff/interdiff"
	"github.com/siftdiff/siftdiff/source"
)

func newInterdiffCommand() *cobra.Command {
	var flags diffFlags
	var dir string
	cmd := &cobra.Command{
		Use:   "interdiff (BASE1 HEAD1 BASE2 HEAD2 | [-C DIR] BASE1..HEAD1 BASE2..HEAD2 | PATCH1 PATCH2)",
		Short: "Show what the author changed between two revisions of a change",
		Long: "Compare two revisions of a change, given as four files, four directories, two git ranges or two patches.\n" +
			"What a rebase brought in is left out. Old line numbers refer to revision 1 replayed on the second base.",
		Example: "  siftdiff interdiff main..topic@{1} main..topic\n  siftdiff interdiff v1.patch v2.patch",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 && len(args) != 4 {
				return fmt.Errorf("expected four files, four directories, two ranges or two patches, not %q", args)
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			return flags.show(cmd, func(ctx context.Context, opts source.Options) (*source.Set, error) {
				if len(args) == 4 {
					return interdiff.Files(ctx, interdiff.Paths{Base1: args[0], Head1: args[1], Base2: args[2], Head2: args[3]}, opts)
				}
				return interdiff.Git(ctx, interdiff.Ranges{Dir: dir, First: args[0], Second: args[1]}, opts)
			})
		},
	}
	directoryFlag(cmd, &dir, "run in the repository at `DIR`")
	flags.register(cmd)
	return cmd
}
