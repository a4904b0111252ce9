package comment

import (
	"encoding/json"
	"strings"
)

var githubRules = hostRules{
	host:          GitHub,
	fill:          fillGitHub,
	maxCharacters: 65_536,
	review:        GitHubReview,
}

type githubComment struct {
	Body        string `json:"body"`
	CommitID    string `json:"commit_id,omitempty"`
	Path        string `json:"path,omitempty"`
	SubjectType string `json:"subject_type,omitempty"`
	StartLine   int    `json:"start_line,omitempty"`
	StartSide   string `json:"start_side,omitempty"`
	Line        int    `json:"line,omitempty"`
	Side        string `json:"side,omitempty"`
}

type githubReview struct {
	CommitID string          `json:"commit_id,omitempty"`
	Event    string          `json:"event"`
	Body     string          `json:"body"`
	Comments []githubComment `json:"comments"`
}

func fillGitHub(p *Placer, placement *Placement, at anchor, text string) {
	if at.level == LevelGeneral {
		placement.Endpoint, placement.Request = p.endpoint("issues", "comments"), encode(githubComment{Body: text})
		return
	}
	body := githubComment{Body: text, CommitID: p.span.ToSHA, Path: path(at.file)}
	if at.level == LevelFile {
		body.SubjectType = "file"
	} else {
		body.Line, body.Side = placement.End, "RIGHT"
		if at.old {
			body.Side = "LEFT"
		}
		if at.isRange() {
			body.StartLine, body.StartSide = placement.Start, body.Side
		}
	}
	if body.CommitID == "" {
		placement.Missing = []string{"commit_id"}
	}
	placement.Endpoint, placement.Request = p.endpoint("pulls", "comments"), encode(body)
}

// GitHubReview gathers the line comments among placements for GitHub into one
// body for "pulls/{number}/reviews", or returns nil if there are none. A review
// cannot hold the other levels: post those one by one.
func GitHubReview(placements []Placement, summary string) json.RawMessage {
	review := githubReview{Event: "COMMENT", Body: summary}
	if strings.TrimSpace(summary) == "" {
		review.Body = "Review comments." // GitHub requires a body.
	}
	for _, placement := range placements {
		var comment githubComment
		if json.Unmarshal(placement.Request, &comment) == nil && comment.Line > 0 {
			review.CommitID, comment.CommitID = comment.CommitID, ""
			review.Comments = append(review.Comments, comment)
		}
	}
	if len(review.Comments) == 0 {
		return nil
	}
	return encode(review)
}
