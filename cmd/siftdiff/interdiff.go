package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/siftdiff/siftdiff/interdiff"
	"github.com/siftdiff/siftdiff/internal/git"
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
				if isRange(args[0]) && isRange(args[1]) {
					return interdiff.Git(ctx, interdiff.Ranges{Dir: dir, First: args[0], Second: args[1]}, opts)
				}
				return interdiffPatches(cmd, args[0], args[1], source.PatchOptions{Dir: dir, MaxFileBytes: opts.MaxFileBytes})
			})
		},
	}
	directoryFlag(cmd, &dir, "the repository of two ranges, or the `DIR` with the blobs of two patches")
	flags.register(cmd)
	return cmd
}

// isRange tells "main..topic" from "../v1.patch".
func isRange(arg string) bool {
	_, err := os.Stat(arg)
	return err != nil && git.IsRange(arg) && !strings.Contains(arg, "../")
}

func interdiffPatches(cmd *cobra.Command, firstName, secondName string, opts source.PatchOptions) (*source.Set, error) {
	if firstName == "-" && secondName == "-" {
		return nil, errors.New("the two patches cannot both be on standard input")
	}
	read := func(name string) (*source.Set, error) {
		set, err := readNamed(cmd, name, func(r io.Reader) (*source.Set, error) { return source.Patch(cmd.Context(), r, opts) })
		if os.IsNotExist(err) {
			err = fmt.Errorf("%w; name two patches, or two ranges such as BASE..HEAD", err)
		}
		return set, err
	}
	first, err := read(firstName)
	if err != nil {
		return nil, err
	}
	second, err := read(secondName)
	if err != nil {
		return nil, errors.Join(err, first.Close())
	}
	return interdiff.Patches(cmd.Context(), first, second)
}
