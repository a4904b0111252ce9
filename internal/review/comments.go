package review

import (
	"encoding/json"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/comment"
	"github.com/siftdiff/siftdiff/filter"
)

// placedComments is the filter's result with one host's request bodies.
type placedComments struct {
	Kept    []keptComment    `json:"kept"`
	Dropped []droppedComment `json:"dropped"`
	Review  json.RawMessage  `json:"review,omitempty"`
}

type keptComment struct {
	filter.Kept
	Comment   json.RawMessage   `json:"comment"`
	Placement comment.Placement `json:"placement"`
}

type droppedComment struct {
	filter.Dropped
	// Fallback is for a bot that would rather comment on the file than lose the finding.
	Fallback  json.RawMessage    `json:"fallback,omitempty"`
	Placement *comment.Placement `json:"placement,omitempty"`
}

func placeComments(diff *siftdiff.Diff, result filter.Result, host comment.Host) (placedComments, error) {
	placer, err := comment.NewPlacer(diff, host)
	if err != nil {
		return placedComments{}, err
	}
	placed := placedComments{Kept: []keptComment{}, Dropped: []droppedComment{}}
	var placements []comment.Placement
	for _, kept := range result.Kept {
		placement := placer.Place(kept.Remark())
		placed.Kept = append(placed.Kept, keptComment{kept, placement.Request, placement})
		placements = append(placements, placement)
	}
	for _, dropped := range result.Dropped {
		placed.Dropped = append(placed.Dropped, withFallback(placer, dropped))
	}
	placed.Review = placer.Review(placements, "")
	return placed, nil
}

// withFallback offers a comment on the file, if only the suggestion's lines were at fault.
func withFallback(placer *comment.Placer, dropped filter.Dropped) droppedComment {
	isOffLines := dropped.Reason == filter.ReasonOutsideDiff || dropped.Reason == filter.ReasonIncompleteFile
	if !isOffLines || dropped.File == nil {
		return droppedComment{Dropped: dropped}
	}
	s := dropped.Suggestion
	placement := placer.Place(comment.Remark{
		Path: dropped.File.Path(), Old: s.Side == filter.SideOld, Start: s.Start, End: s.End, Body: s.Body, OffLines: string(dropped.Reason),
	})
	return droppedComment{dropped, placement.Request, &placement}
}
