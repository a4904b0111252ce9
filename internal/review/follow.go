package review

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/filter"
	"github.com/siftdiff/siftdiff/follow"
)

// FollowPlaces finds places such as "app.py:42" or "app.py:42-45" at a later commit.
//
// A place that cannot be followed is an error, since whoever typed it can correct
// it. For stored comments use [follow.Git], where one bad comment loses no other.
func FollowPlaces(ctx context.Context, commits follow.Commits, places []string, side filter.Side) ([]follow.Result, error) {
	var comments []follow.Comment
	for _, place := range places {
		comment, err := parsePlace(place, side)
		if err != nil {
			return nil, err
		}
		comments = append(comments, comment)
	}
	results, err := follow.Git(ctx, commits, comments, siftdiff.Options{})
	if err != nil {
		return nil, err
	}
	for i, place := range places {
		if results[i].Status == follow.StatusUnknown {
			return nil, fmt.Errorf("%s: %s", place, results[i].Reason)
		}
	}
	return results, nil
}

func parsePlace(place string, side filter.Side) (comment follow.Comment, err error) {
	colon := strings.LastIndexByte(place, ':')
	comment = follow.Comment{Path: place[:max(colon, 0)], Side: side}
	start, end, isRange := strings.Cut(place[colon+1:], "-")
	comment.Start, err = strconv.Atoi(start)
	if err == nil && isRange {
		comment.End, err = strconv.Atoi(end)
	}
	if err != nil || colon < 0 {
		return follow.Comment{}, fmt.Errorf("%q is not PATH:LINE or PATH:LINE-END", place)
	}
	return comment, nil
}
