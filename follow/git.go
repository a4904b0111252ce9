package follow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/filter"
	"github.com/siftdiff/siftdiff/internal/git"
	"github.com/siftdiff/siftdiff/internal/textenc"
	"github.com/siftdiff/siftdiff/linediff"
	"github.com/siftdiff/siftdiff/source"
)

// Commits names where comments were made, and where they are wanted.
type Commits struct {
	// Dir is a directory of the repository, which may be bare. Comments' paths
	// start at the repository's root.
	Dir string
	// From and To are commits, or ranges such as "main..topic". Comments on the
	// new side go from head to head. Those on the old side go from base to base,
	// and so need ranges.
	From, To string
}

// Git follows comments through a repository, and returns one result for each,
// in order. Of opts, only Language, Jobs and Limits apply.
func Git(ctx context.Context, commits Commits, comments []Comment, opts siftdiff.Options) (results []Result, err error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	r := repository{Repo: git.Open(commits.Dir), dir: commits.Dir, opts: opts}
	defer func() { err = errors.Join(err, r.Close()) }()
	from, fromErr := r.resolve(ctx, commits.From)
	to, toErr := r.resolve(ctx, commits.To)
	if err := cmp.Or(fromErr, toErr); err != nil {
		return nil, err
	}
	results = make([]Result, len(comments))
	var onHead, onBase []*Result
	for i, comment := range comments {
		results[i].Comment = comment
		switch {
		case comment.Side != filter.SideOld:
			onHead = append(onHead, &results[i])
		case from.Old == "" || to.Old == "":
			results[i].fail(StatusUnknown, "a comment on the old side needs both commits as ranges, BASE..HEAD")
		default:
			onBase = append(onBase, &results[i])
		}
	}
	headSpan := siftdiff.CommitSpan{FromSHA: from.New, ToSHA: to.New, BaselineKind: siftdiff.BaselineExplicit}
	if err := cmp.Or(r.follow(ctx, headSpan, onHead, nil), r.followOnBase(ctx, from, to, onBase)); err != nil {
		return nil, err
	}
	return results, nil
}

type repository struct {
	*git.Repo
	dir  string
	opts siftdiff.Options
}

// resolve leaves the old side empty for a single commit.
func (r repository) resolve(ctx context.Context, spec string) (sides git.Sides, err error) {
	if sides.New = spec; git.IsRange(spec) {
		if sides, err = r.Range(ctx, spec); err != nil {
			return sides, err
		}
	}
	if sides.New, err = r.Commit(ctx, sides.New); errors.Is(err, git.ErrMissing) {
		err = fmt.Errorf("commit %q is not in the repository: after a force-push, fetch it by its id", spec)
	}
	return sides, err
}

// followOnBase takes and gives paths as code hosts do: by the file's name in the head.
func (r repository) followOnBase(ctx context.Context, from, to git.Sides, results []*Result) error {
	if len(results) == 0 {
		return nil
	}
	const threshold = 50
	earlier, fromErr := r.Changes(ctx, from, git.DiffOptions{Renames: threshold})
	later, toErr := r.Changes(ctx, to, git.DiffOptions{Renames: threshold})
	if err := cmp.Or(fromErr, toErr); err != nil {
		return err
	}
	basePaths, headPaths := map[string]string{}, map[string]string{}
	for _, change := range earlier {
		basePaths[change.New.Path] = change.Old.Path
	}
	for _, change := range later {
		headPaths[change.Old.Path] = change.New.Path
	}
	span := siftdiff.CommitSpan{FromSHA: from.Old, ToSHA: to.Old, BaselineKind: siftdiff.BaselineExplicit}
	if from.MergeBase || to.MergeBase {
		span.BaselineKind = siftdiff.BaselineMergeBase
	}
	err := r.follow(ctx, span, results, basePaths)
	for _, result := range results {
		result.Path = cmp.Or(headPaths[result.Path], result.Path)
		if result.Status == StatusSame || result.Status == StatusMoved {
			result.Status = result.sameOrMoved()
		}
	}
	return err
}

// follow fills in results that hold only their comments. paths gives the names that differ at the span's start.
func (r repository) follow(ctx context.Context, span siftdiff.CommitSpan, results []*Result, paths map[string]string) error {
	if len(results) == 0 {
		return nil
	}
	var comments []Comment
	var valid []*Result
	lengths := map[string]int{}
	for _, result := range results {
		comment := result.Comment
		comment.Path = cmp.Or(paths[comment.Path], comment.Path)
		if err := r.check(ctx, span.FromSHA, comment, lengths); err != nil {
			result.fail(StatusUnknown, err.Error())
			result.Span = &span
		} else {
			comments, valid = append(comments, comment), append(valid, result)
		}
	}
	set, err := source.Git(ctx, source.Revisions{Dir: r.dir, Revs: []string{span.FromSHA, span.ToSHA}}, source.Options{MaxFileBytes: r.opts.Limits.MaxFileBytes})
	if err != nil {
		return err
	}
	found, err := Through(ctx, set.Pairs, comments, r.opts)
	for i, result := range found {
		result.Comment, result.Span = valid[i].Comment, &span
		*valid[i] = result
	}
	return errors.Join(err, set.Close())
}

// check refuses a comment on lines that the commit does not have. lengths caches files' line counts.
func (r repository) check(ctx context.Context, commit string, comment Comment, lengths map[string]int) error {
	if err := comment.Validate(); err != nil {
		return err
	}
	if strings.HasPrefix(comment.Path, "./") || strings.HasPrefix(comment.Path, "../") {
		return fmt.Errorf("%s must start at the repository's root", comment.Path)
	}
	if _, known := lengths[comment.Path]; !known {
		object, err := r.Object(ctx, commit+":"+comment.Path, r.opts.Limits.WithDefaults().MaxFileBytes)
		isNoFile := err == nil && object.Type != "blob"
		if errors.Is(err, git.ErrMissing) || isNoFile {
			return fmt.Errorf("%s is not a file of commit %.12s", comment.Path, commit)
		} else if err != nil {
			return fmt.Errorf("%s: %w", comment.Path, err)
		}
		lengths[comment.Path] = len(linediff.Split(textenc.Decode(object.Data).Content))
	}
	if last := max(comment.Start, comment.End); last > lengths[comment.Path] {
		return fmt.Errorf("%s has no line %d in commit %.12s", comment.Path, last, commit)
	}
	return nil
}
