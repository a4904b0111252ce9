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

func withFallback(placer *comment.Placer, dropped filter.Dropped) droppedComment {
	remark, ok := dropped.Remark()
	if !ok {
		return droppedComment{Dropped: dropped}
	}
	placement := placer.Place(remark)
	return droppedComment{dropped, placement.Request, &placement}
}
