package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/source"
)

// chooseCommand returns the command to run and the arguments that it should parse.
//
// Git appends its external diff's arguments to the user's flags without a "--".
// They are set aside first, as a path may look like a flag or a command.
func chooseCommand(args []string) (*cobra.Command, []string) {
	for _, count := range []int{9, 8, 7, 1} {
		if len(args) < count {
			continue
		}
		flags, fromGit := args[:len(args)-count], args[len(args)-count:]
		isUnmergedPath := count == 1 && runByGit() && onlyFlags(flags)
		hasBothSides := count > 1 && isSide(fromGit[1:4]) && isSide(fromGit[4:7])
		if isUnmergedPath || (hasBothSides && (len(flags) == 0 || strings.HasPrefix(flags[0], "-"))) {
			return newExternalCommand(fromGit), flags
		}
	}
	return newRootCommand(args), args
}

func onlyFlags(args []string) bool {
	cmd := newExternalCommand(nil)
	return cmd.ParseFlags(args) == nil && cmd.Flags().NArg() == 0
}

// isSide recognises a file, its object's name and its mode. Both are "." for a side that is absent.
func isSide(args []string) bool {
	id, mode := args[1], args[2]
	isID := id != "" && strings.Trim(id, "0123456789abcdef") == ""
	isMode := len(mode) == len(siftdiff.ModeFile) && strings.Trim(mode, "01234567") == ""
	return (id == "." || isID) && (mode == "." || isMode)
}

func newExternalCommand(fromGit []string) *cobra.Command {
	flags := diffFlags{display: displayFlags{external: true}}
	cmd := &cobra.Command{
		Use:           "siftdiff [flags] PATH OLD-FILE OLD-HEX OLD-MODE NEW-FILE NEW-HEX NEW-MODE [NEW-PATH HEADER]",
		Short:         "Compare one file as git's external diff",
		SilenceErrors: true,
		SilenceUsage:  true,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("only flags may come before git's arguments, not %q", args)
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			return flags.show(cmd, func(ctx context.Context, opts source.Options) (*source.Set, error) {
				return externalSet(ctx, fromGit, opts)
			})
		},
	}
	flags.register(cmd)
	return cmd
}

func externalSet(ctx context.Context, args []string, opts source.Options) (*source.Set, error) {
	if len(args) == 1 {
		unmerged := func(context.Context, *siftdiff.Pair) error {
			return errors.New("unmerged: the conflict is not resolved")
		}
		return &source.Set{Pairs: []siftdiff.Pair{{NewPath: args[0], Load: unmerged}}}, nil
	}
	oldPath, oldFile, oldID, oldMode, newFile, newID, newMode := args[0], args[1], args[2], args[3], args[4], args[5], args[6]
	newPath, header := oldPath, ""
	if len(args) > 7 {
		newPath, header = args[7], strings.Join(args[8:], "")
	}
	// Git hands over a link's target and a submodule's commit as the text of a file.
	set, err := source.Files(ctx, oldFile, newFile, opts)
	if err != nil {
		return nil, err
	}
	if len(set.Pairs) != 1 {
		return nil, fmt.Errorf("%s: git's arguments must name two files", oldPath)
	}
	const sha256Digits = 64
	set.SHA256 = max(len(oldID), len(newID)) == sha256Digits
	pair := &set.Pairs[0]
	pair.OldPath, pair.NewPath, pair.Status = oldPath, newPath, siftdiff.StatusModified
	pair.OldMode, pair.NewMode = siftdiff.Mode(strings.Trim(oldMode, ".")), siftdiff.Mode(strings.Trim(newMode, "."))
	// Two paths alone are no rename: git diff --no-index gives them too.
	switch _, _ = fmt.Sscanf(header, "similarity index %d%%", &pair.Similarity); {
	case oldFile == os.DevNull:
		pair.Status, pair.OldPath = siftdiff.StatusAdded, ""
	case newFile == os.DevNull:
		pair.Status, pair.NewPath = siftdiff.StatusDeleted, ""
	case strings.Contains(header, "\nrename from "):
		pair.Status = siftdiff.StatusRenamed
	case strings.Contains(header, "\ncopy from "):
		pair.Status = siftdiff.StatusCopied
	}
	return set, nil
}

// nameForDifftool replaces the names of git difftool's temporary files with the path that it puts in BASE.
func nameForDifftool(set *source.Set) {
	if path := os.Getenv("BASE"); path != "" && runByGit() && len(set.Pairs) == 1 {
		set.Pairs[0].OldPath, set.Pairs[0].NewPath = path, path
	}
}
