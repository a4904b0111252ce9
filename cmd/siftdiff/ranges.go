package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/render"
)

func newRangesCommand() *cobra.Command {
	var format render.Format
	var limit int
	cmd := &cobra.Command{
		Use:     "ranges [FILE | -]",
		Short:   "Read prompt, numbered or annotated text back into ranges",
		Example: "  siftdiff ranges prompt.txt --format json > diff.json",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if format != render.Ranges && format != render.JSON {
				return fmt.Errorf("unknown format %q: choose from ranges, json", format)
			}
			diff, err := readNamed(cmd, fileOrStdin(args), func(r io.Reader) (*siftdiff.Diff, error) { return render.ReadRanges(r, limit) })
			if err != nil {
				return err
			}
			if diff.Truncated && format == render.Ranges {
				warn(cmd.ErrOrStderr(), "the prompt left changes out to fit its budget; they are not in these ranges")
			}
			return render.Write(cmd.OutOrStdout(), format, diff, render.Options{})
		},
	}
	cmd.Flags().StringVar((*string)(&format), "format", string(render.Ranges), "output `FORMAT`: ranges, json")
	inputLimitFlag(cmd, &limit)
	return cmd
}
