package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/siftdiff/siftdiff/source"
)

func newPatchCommand() *cobra.Command {
	var flags diffFlags
	var patch source.PatchOptions
	cmd := &cobra.Command{
		Use:   "patch [-C DIR] [FILE | -]",
		Short: "Read a unified diff",
		Long: "Read a git diff, format-patch mail, diff -u or bare hunks. With -C, files are rebuilt and\n" +
			"compared by syntax. Without the files, every changed line is significant.",
		Example: "  git diff main... | siftdiff patch -C . --format numbered",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return flags.show(cmd, func(ctx context.Context, opts source.Options) (*source.Set, error) {
				patch.MaxFileBytes = opts.MaxFileBytes
				return readNamed(cmd, fileOrStdin(args), func(r io.Reader) (*source.Set, error) { return source.Patch(ctx, r, patch) })
			})
		},
	}
	directoryFlag(cmd, &patch.Dir, "`DIR` holds the files, before or after the patch, or their blobs")
	cmd.Flags().StringVar(&patch.Path, "path", "", "`NAME` of the file, for a patch that has only hunks")
	inputLimitFlag(cmd, &patch.MaxBytes)
	flags.register(cmd)
	return cmd
}
