package comment

import "encoding/json"

var giteaRules = hostRules{
	host:          Gitea,
	alias:         "forgejo",
	fill:          fillGitea,
	maxCharacters: 65_536,
	restrict:      restrictToGitea,
	review:        gatherGiteaReviews,
}

// A giteaReview is the only way to comment on a line. Without its event it would stay a draft.
type giteaReview struct {
	Event    string         `json:"event"`
	CommitID string         `json:"commit_id,omitempty"`
	Body     string         `json:"body,omitempty"`
	Comments []giteaComment `json:"comments"`
}

// The positions of a giteaComment are line numbers, not places in a patch.
type giteaComment struct {
	Body        string `json:"body"`
	Path        string `json:"path,omitempty"`
	OldPosition int    `json:"old_position,omitempty"`
	NewPosition int    `json:"new_position,omitempty"`
}

// restrictToGitea knows that a comment there is on one line or on the pull request.
func restrictToGitea(at *anchor) {
	switch {
	case at.level == LevelFile:
		at.level = LevelGeneral
	case at.level == LevelLine && at.isRange():
		at.first = at.last
		at.reason = "clipped to " + describeLines(at.number(at.last), at.number(at.last), at.old) + ", as the host takes no range"
	}
}

func fillGitea(p *Placer, placement *Placement, at anchor, text string) {
	if at.level == LevelGeneral {
		placement.Endpoint, placement.Request = p.endpoint("issues", "comments"), encode(giteaComment{Body: text})
		return
	}
	comment := giteaComment{Body: text, Path: path(at.file)}
	if at.old {
		comment.OldPosition = placement.End
	} else {
		comment.NewPosition = placement.End
	}
	review := giteaReview{Event: "COMMENT", CommitID: p.span.ToSHA, Comments: []giteaComment{comment}}
	placement.Endpoint, placement.Request = p.endpoint("pulls", "reviews"), encode(review)
}

func gatherGiteaReviews(placements []Placement, summary string) json.RawMessage {
	all := giteaReview{Event: "COMMENT", Body: summary}
	for _, placement := range placements {
		var one giteaReview
		if json.Unmarshal(placement.Request, &one) == nil && len(one.Comments) > 0 {
			all.CommitID, all.Comments = one.CommitID, append(all.Comments, one.Comments...)
		}
	}
	if len(all.Comments) == 0 {
		return nil
	}
	return encode(all)
}
