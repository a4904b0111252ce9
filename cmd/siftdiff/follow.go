package main

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/filter"
	"github.com/siftdiff/siftdiff/follow"
)

type followFlags struct {
	commits  follow.Commits
	comments string
	side     filter.Side
}

func newFollowCommand() *cobra.Command {
	var f followFlags
	cmd := &cobra.Command{
		Use:   "follow [-C DIR] --from COMMIT [--to COMMIT] (PATH:LINE[-END]... | --comments FILE)",
		Short: "Find where comments belong at a later commit",
		Long: "Print, as JSON, each comment's later place and whether its code is the same, moved, changed or orphaned.\n" +
			"The two commits need not share history.",
		Example: "  siftdiff follow --from 4f2a91c src/app.py:42\n" +
			"  siftdiff follow --from main..v1 --to main..v2 --comments comments.json",
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	directoryFlag(cmd, &f.commits.Dir, "run in the repository at `DIR`")
	flags.StringVar(&f.commits.From, "from", "", "the `COMMIT` that the comments were made on, or BASE..HEAD")
	flags.StringVar(&f.commits.To, "to", "HEAD", "the later `COMMIT`, or BASE..HEAD")
	flags.StringVar(&f.comments, "comments", "", "read comments as filter does from `FILE`, or - for standard input")
	flags.StringVar((*string)(&f.side), "side", string(filter.SideNew), "the `SIDE` of each PATH:LINE: new, or old, which needs ranges")
	complete(cmd, "side", string(filter.SideNew), string(filter.SideOld))
	return cmd
}

func (f *followFlags) run(cmd *cobra.Command, places []string) error {
	switch {
	case f.commits.From == "":
		return errors.New("--from is missing: name the commit that the comments were made on")
	case (len(places) == 0) == (f.comments == ""):
		return errors.New("name either PATH:LINE or --comments FILE")
	}
	comments, err := f.read(cmd, places)
	if err != nil {
		return err
	}
	results, err := follow.Git(cmd.Context(), f.commits, comments, siftdiff.Options{})
	if err != nil {
		return err
	}
	// In a file, one bad comment loses no other. An argument can simply be corrected.
	for i, place := range places {
		if results[i].Status == follow.StatusUnknown {
			return fmt.Errorf("%s: %s", place, results[i].Reason)
		}
	}
	return printJSON(cmd.OutOrStdout(), results)
}

func (f *followFlags) read(cmd *cobra.Command, places []string) (comments []follow.Comment, err error) {
	if f.comments != "" {
		input, err := readNamed(cmd, f.comments, func(r io.Reader) (*filter.Input, error) { return filter.Read(r, filter.FormatSuggestions) })
		if err != nil {
			return nil, err
		}
		return input.Suggestions, nil
	}
	for _, place := range places {
		colon := strings.LastIndexByte(place, ':')
		comment := follow.Comment{Path: place[:max(colon, 0)], Side: f.side}
		start, end, isRange := strings.Cut(place[colon+1:], "-")
		if comment.Start, err = strconv.Atoi(start); err == nil && isRange {
			comment.End, err = strconv.Atoi(end)
		}
		if err != nil || colon < 0 {
			return nil, fmt.Errorf("%q is not PATH:LINE or PATH:LINE-END", place)
		}
		comments = append(comments, comment)
	}
	return comments, nil
}
