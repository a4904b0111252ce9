package main

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/internal/review"
)

func newShowCommand() *cobra.Command {
	var f diffFlags
	cmd := &cobra.Command{
		Use:   "show DIFF.json",
		Short: "Print a stored diff in another format",
		Long: "Print what --format json wrote, from a file or from - for standard input, without comparing again.\n" +
			"It has no syntax colours and no more context than was stored. A patch is refused if it would need more than JSON holds.",
		Example: "  siftdiff pr https://github.com/acme/app/pull/7 --format json > diff.json\n" +
			"  siftdiff show diff.json --format prompt",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("name one file that --format json wrote, or - for standard input")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error { return f.showStored(cmd, args[0]) },
	}
	borrowFlags(cmd, f.register, "format", "unfold", "old-numbers", "drop-deletions", "hide-comments", "show-labelled",
		"max-tokens", "split", "token-counter", "color", "theme", "width", "tab-width", "no-pager", "exit-code", "quiet", "name-only")
	return cmd
}

func (f *diffFlags) showStored(cmd *cobra.Command, name string) error {
	if err := f.resolve(cmd.OutOrStdout()); err != nil {
		return err
	}
	diff, err := readNamed(cmd, name, siftdiff.ReadDiff)
	if err != nil {
		return err
	}
	if err := f.format.CheckStored(diff); err != nil {
		return err
	}
	return f.print(cmd, &progressLine{}, func(out io.Writer, output review.Output) (bool, error) {
		return review.PrintDiff(cmd.Context(), out, diff, output)
	})
}

// borrowFlags gives a command some of the flags that register makes. The others keep their defaults.
func borrowFlags(cmd *cobra.Command, register func(*cobra.Command), names ...string) {
	var lender cobra.Command
	register(&lender)
	cmd.Flags().SortFlags = false
	for _, name := range names {
		cmd.Flags().AddFlag(lender.Flags().Lookup(name))
	}
}
