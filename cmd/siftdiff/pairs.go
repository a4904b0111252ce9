package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/siftdiff/siftdiff/source"
)

func newPairsCommand() *cobra.Command {
	var flags diffFlags
	var maxBytes int
	cmd := &cobra.Command{
		Use:   "pairs [FILE | -]",
		Short: "Compare contents that are handed over as JSON Lines",
		Long: `Compare files without a repository. Each line of the input is a JSON object with "path", "old" and "new",` + "\n" +
			`and "old_path" if the file was renamed. The missing side of an added or deleted file is null.`,
		Example: `  printf '%s\n' '{"path": "a.py", "old": "x = 1\n", "new": "x = 2\n"}' | siftdiff pairs --format prompt`,
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return flags.show(cmd, func(context.Context, source.Options) (*source.Set, error) {
				return readNamed(cmd, fileOrStdin(args), func(r io.Reader) (*source.Set, error) { return source.Pairs(r, maxBytes) })
			})
		},
	}
	inputLimitFlag(cmd, &maxBytes)
	flags.register(cmd)
	return cmd
}
