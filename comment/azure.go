package comment

import (
	"strings"
	"unicode/utf16"
)

var azureRules = hostRules{
	host:          Azure,
	fill:          fillAzure,
	maxCharacters: 150_000,
	takesAnyLine:  true,
}

const (
	azureText   = 1 // a comment's type
	azureActive = 1 // a thread's status
)

type azureThread struct {
	Comments           []azureComment `json:"comments"`
	Status             int            `json:"status"`
	Context            *azureContext  `json:"threadContext,omitempty"`
	PullRequestContext *azureTracking `json:"pullRequestThreadContext,omitempty"`
}

type azureComment struct {
	ParentCommentID int    `json:"parentCommentId"`
	Content         string `json:"content"`
	CommentType     int    `json:"commentType"`
}

type azureContext struct {
	FilePath   string        `json:"filePath"`
	LeftStart  azurePosition `json:"leftFileStart,omitzero"`
	LeftEnd    azurePosition `json:"leftFileEnd,omitzero"`
	RightStart azurePosition `json:"rightFileStart,omitzero"`
	RightEnd   azurePosition `json:"rightFileEnd,omitzero"`
}

// An azurePosition counts UTF-16 code units from 1. As an end it is excluded.
type azurePosition struct {
	Line   int `json:"line"`
	Offset int `json:"offset"`
}

type azureTracking struct {
	ChangeTrackingID int             `json:"changeTrackingId"`
	Iterations       azureIterations `json:"iterationContext"`
}

// Equal azureIterations put the merge base on the left.
type azureIterations struct {
	First  int `json:"firstComparingIteration"`
	Second int `json:"secondComparingIteration"`
}

func fillAzure(p *Placer, placement *Placement, at anchor, text string) {
	body := azureThread{Comments: []azureComment{{Content: text, CommentType: azureText}}, Status: azureActive}
	if at.level != LevelGeneral {
		body.Context = &azureContext{FilePath: "/" + path(at.file)}
		if pull := p.span.PullRequest; pull != nil && at.file.ChangeTrackingID != 0 {
			body.PullRequestContext = &azureTracking{at.file.ChangeTrackingID, azureIterations{pull.Iteration, pull.Iteration}}
		}
	}
	if at.level == LevelLine {
		last := at.last.Text
		if placement.End == 1 {
			last = strings.TrimPrefix(last, "\ufeff")
		}
		start, end := azurePosition{placement.Start, 1}, azurePosition{placement.End, len(utf16.Encode([]rune(last))) + 1}
		if at.old {
			body.Context.LeftStart, body.Context.LeftEnd = start, end
		} else {
			body.Context.RightStart, body.Context.RightEnd = start, end
		}
	}
	placement.Endpoint, placement.Request = p.endpoint("pullRequests", "threads"), encode(body)
}
