// Package follow finds where a comment belongs at a later commit. It compares
// the two states directly, so history that was rewritten in between plays no part.
package follow

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/filter"
)

// A Comment names the lines that it was made on. Its Quote and Body are not read.
type Comment = filter.Suggestion

// A Result is a comment's later place.
type Result struct {
	Comment Comment `json:"comment"`
	Status  Status  `json:"status"`
	// The place is empty for a comment that is orphaned or unknown.
	Path  string      `json:"path,omitempty"`
	Side  filter.Side `json:"side,omitempty"`
	Start int         `json:"start,omitempty"`
	End   int         `json:"end,omitempty"`
	// Reformatted reports that the lines differ, but only in format or style.
	Reformatted bool `json:"reformatted,omitempty"`
	// Reason says why there is no place.
	Reason string `json:"reason,omitempty"`
	// Span is set when commits were compared.
	Span *siftdiff.CommitSpan `json:"span,omitempty"`
}

// A Status says what became of a comment's lines.
type Status string

// The statuses of a comment.
const (
	StatusSame     Status = "same"     // the same code at the same path and lines
	StatusMoved    Status = "moved"    // the same code at another path or other lines
	StatusChanged  Status = "changed"  // the code was edited
	StatusOrphaned Status = "orphaned" // the code is gone
	StatusUnknown  Status = "unknown"  // the comment is invalid, or its file could not be compared
)

// Through follows comments from the old side of pairs to the new side, and
// returns one result for each, in order. A path that no pair starts from is taken
// to be unchanged. Of opts, only Language, Jobs and Limits apply.
func Through(ctx context.Context, pairs []siftdiff.Pair, comments []Comment, opts siftdiff.Options) ([]Result, error) {
	opts = siftdiff.Options{
		// An edit to a comment in the code is a change to what was commented on.
		Ignore:  []siftdiff.Kind{siftdiff.KindFormat, siftdiff.KindStyle},
		Context: math.MaxInt32, Language: opts.Language, Jobs: opts.Jobs, Limits: opts.Limits,
	}
	results := make([]Result, len(comments))
	byPath := map[string][]*trail{}
	for i, comment := range comments {
		results[i].Comment = comment
		if err := comment.Validate(); err != nil {
			results[i].fail(StatusUnknown, err.Error())
			continue
		}
		t := &trail{result: &results[i], start: comment.Start, end: cmp.Or(comment.End, comment.Start)}
		t.settle(StatusSame, comment.Path, t.start, t.end)
		byPath[comment.Path] = append(byPath[comment.Path], t)
	}
	commented := slices.DeleteFunc(slices.Clone(pairs), func(p siftdiff.Pair) bool {
		return byPath[sourcePath(p.Status, cmp.Or(p.OldPath, p.NewPath))] == nil
	})
	// The other files are compared only if some lines may have gone there.
	lost, err := followAmong(ctx, commented, byPath, nil, opts)
	if err == nil && len(lost) > 0 {
		_, err = followAmong(ctx, pairs, byPath, lost, opts)
	}
	if err != nil {
		return nil, err
	}
	return results, nil
}

// sourcePath is empty where the old file does not turn into the new one.
func sourcePath(status siftdiff.Status, oldPath string) string {
	if status == siftdiff.StatusAdded || status == siftdiff.StatusCopied {
		return ""
	}
	return oldPath
}

// followAmong settles the trails, looks for the code of those known to be lost,
// and returns those whose own file does not tell for sure.
func followAmong(ctx context.Context, pairs []siftdiff.Pair, byPath map[string][]*trail, known lostCode, opts siftdiff.Options) (lostCode, error) {
	lost := lostCode{}
	for file, err := range siftdiff.Stream(ctx, pairs, opts) {
		if err != nil {
			return nil, err
		}
		trails := byPath[sourcePath(file.Status, file.OldPath)]
		if len(trails)+len(known) == 0 {
			continue
		}
		lines := indexLines(&file)
		known.search(lines)
		for _, t := range trails {
			if !t.follow(lines) && known == nil {
				lost.add(t, lines)
			}
		}
	}
	known.settle()
	return lost, nil
}

func (r *Result) fail(status Status, reason string) {
	*r = Result{Comment: r.Comment, Status: status, Reason: reason}
}

func (r *Result) sameOrMoved() Status {
	if r.Path == r.Comment.Path && r.Start == r.Comment.Start {
		return StatusSame
	}
	return StatusMoved
}
