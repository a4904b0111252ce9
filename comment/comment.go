// Package comment makes the request bodies with which GitHub, GitLab, Bitbucket
// Cloud and Azure DevOps accept a review comment. It needs only a
// [model.Diff], uses no network and never posts.
package comment

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/siftdiff/siftdiff/model"
)

// A Remark is something to say about a run of lines.
type Remark struct {
	// Path is the file's path in the diff, or in its references: the new one, unless it was deleted.
	// It is empty for a remark on the whole pull request.
	Path string
	// Old says that the lines are numbered as in the old file.
	Old bool
	// Both ends are included. End may be 0 for one line, and both for the whole file.
	Start, End int
	// Mark goes before all other text, unchanged, so that whoever posts the comment can find it again.
	Mark string
	// Body is Markdown.
	Body string
	// OffLines keeps the comment off the lines, and says why.
	OffLines string
	// PlainCode turns a suggestion block in Body into plain code, as it may be meant for other lines.
	PlainCode bool
}

// A Level says what a comment is attached to.
type Level string

// The levels, from the most exact to the least.
const (
	LevelLine    Level = "line"
	LevelFile    Level = "file"
	LevelGeneral Level = "general"
)

// A Placement is a comment, ready to post.
type Placement struct {
	// Request is the JSON body to POST.
	Request json.RawMessage `json:"-"`
	// Endpoint is where to POST it, below the repository's URL in the API. It has
	// "{number}" in place of the pull request's number if the diff names none.
	Endpoint string `json:"endpoint"`
	Level    Level  `json:"level"`
	// Side ("new" or "old"), Start and End are the lines that a line comment covers.
	Side  string `json:"side,omitempty"`
	Start int    `json:"start,omitempty"`
	End   int    `json:"end,omitempty"`
	// Clipped reports that those are fewer than the remark's.
	Clipped bool `json:"clipped,omitempty"`
	// Reason says why the comment is clipped or is not on the remark's lines.
	Reason string `json:"reason,omitempty"`
	// Missing names the fields of Request that the caller must add, because the
	// diff does not name its commits.
	Missing []string `json:"missing,omitempty"`
}

// A Placer places remarks in one diff for one host. It is safe for concurrent use.
// The zero value has no diff and no host, so its placements are general and have no request.
type Placer struct {
	rules *hostRules
	span  model.CommitSpan
	files map[string]*model.File
	uses  map[string][]listedUse
}

// NewPlacer fails for an unknown host, or a diff of another host's pull request.
// The diff must not change while the Placer is in use.
func NewPlacer(diff *model.Diff, host Host) (*Placer, error) {
	rules, err := rulesOf(string(host))
	if err != nil {
		return nil, err
	}
	p := &Placer{rules: rules, files: make(map[string]*model.File, len(diff.Files)), uses: usesByPath(diff.References)}
	if diff.Span != nil {
		p.span = *diff.Span
	}
	if pull := p.span.PullRequest; pull != nil && Host(pull.Host) != rules.host {
		return nil, fmt.Errorf("the diff is of a pull request on %q, not on %q", pull.Host, rules.host)
	}
	for i := range diff.Files {
		p.files[diff.Files[i].Path()] = &diff.Files[i]
	}
	return p, nil
}

// Place cannot fail: a remark that fits on no line goes on its file, or on the
// pull request. Its text then says which lines it is about, and a suggestion
// block in it becomes plain code, since applying it would replace other lines.
//
// A remark on one of the diff's [model.Diff.References] that the host does not
// show goes, in the same way, on the declaration that changed.
func (p *Placer) Place(remark Remark) Placement {
	remark.End = max(remark.Start, remark.End)
	at := p.locate(remark)
	if used := p.usedBy(remark); used != nil && at.level != LevelLine {
		at = p.locateDeclaration(used, remark)
	}
	if p.rules != nil && p.rules.restrict != nil {
		p.rules.restrict(&at)
	}
	placement := Placement{Level: at.level, Reason: at.reason}
	if at.level == LevelLine {
		placement.Side, placement.Clipped = "new", at.reason != "" && at.used == nil
		if at.old {
			placement.Side = "old"
		}
		placement.Start, placement.End = at.number(at.first), at.number(at.last)
	}
	if p.rules != nil {
		p.rules.fill(p, &placement, at, remark.Mark+p.text(remark, at))
	}
	return placement
}

// Review gathers the line comments among placements into one request body. It
// returns nil if there are none, or if the host takes comments only one by one.
func (p *Placer) Review(placements []Placement, summary string) json.RawMessage {
	if p.rules == nil || p.rules.review == nil {
		return nil
	}
	return p.rules.review(placements, summary)
}

func (p *Placer) endpoint(collection, resource string) string {
	number := "{number}"
	if pull := p.span.PullRequest; pull != nil {
		number = fmt.Sprint(pull.Number)
	}
	return collection + "/" + number + "/" + resource
}

// path is the name under which every host files a comment.
func path(file model.HostFile) string { return cmp.Or(file.NewPath, file.OldPath) }

// encode takes a struct of strings and numbers.
func encode[T any](body T) json.RawMessage {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(body) // Strings and numbers always encode.
	return json.RawMessage(strings.TrimSuffix(out.String(), "\n"))
}
