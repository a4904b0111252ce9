package main

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/filter"
	"github.com/siftdiff/siftdiff/follow"
	"github.com/siftdiff/siftdiff/internal/review"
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
	results, err := f.follow(cmd, places)
	if err != nil {
		return err
	}
	return review.WriteJSON(cmd.OutOrStdout(), results)
}

func (f *followFlags) follow(cmd *cobra.Command, places []string) ([]follow.Result, error) {
	if f.comments == "" {
		return review.FollowPlaces(cmd.Context(), f.commits, places, f.side)
	}
	input, err := readNamed(cmd, f.comments, func(r io.Reader) (*filter.Input, error) { return filter.Read(r, filter.FormatSuggestions) })
	if err != nil {
		return nil, err
	}
	return follow.Git(cmd.Context(), f.commits, input.Suggestions, siftdiff.Options{})
}
