package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/host/internal/forge"
	"github.com/siftdiff/siftdiff/host/internal/mirror"
	"github.com/siftdiff/siftdiff/host/internal/rest"
)

// minAbbreviation is the fewest digits that are read as a commit's id, not as a version's number.
const minAbbreviation = 7

// A plan is a request with all its commits known.
type plan struct {
	Span siftdiff.CommitSpan
	// SinceBase is the merge base of Span.FromSHA, for an interdiff.
	SinceBase string
}

func (j *job) resolve(ctx context.Context) (p plan, err error) {
	j.report("finding the commits", 0, 0)
	p.Span.BaselineKind = cmp.Or(j.request.Baseline, siftdiff.BaselineMergeBase)
	if j.place.number == 0 {
		return p, j.resolveCommits(ctx, &p.Span)
	}
	if err := j.resolvePull(ctx); err != nil {
		return p, err
	}
	p.Span.FromSHA, p.Span.ToSHA = j.pull.Base, j.pull.Head
	p.Span.PullRequest = j.describePull()
	switch {
	case j.request.Since != "":
		earlier, err := j.earlierRevision(ctx, j.request.Since)
		p.Span.FromSHA, p.SinceBase, p.Span.BaselineKind = earlier.Head, earlier.Base, siftdiff.BaselineExplicit
		return p, err
	case p.Span.BaselineKind == siftdiff.BaselineEarliestCommit:
		p.Span.FromSHA, err = j.firstCommit(ctx)
	}
	return p, err
}

func (j *job) describePull() *siftdiff.PullRequest {
	pull := &siftdiff.PullRequest{Host: string(j.place.host.Kind), Number: j.pull.Number, BaseSHA: j.pull.Base, Iteration: j.pull.Iteration}
	if j.place.host.CommentsNameTarget {
		pull.StartSHA = j.pull.Target
	}
	return pull
}

func (j *job) resolveCommits(ctx context.Context, span *siftdiff.CommitSpan) (err error) {
	if span.FromSHA, err = j.commit(ctx, j.request.From); err != nil {
		return err
	}
	if span.ToSHA, err = j.commit(ctx, j.request.To); err == nil && span.BaselineKind == siftdiff.BaselineMergeBase {
		span.FromSHA, err = j.mergeBase(ctx, span.FromSHA, span.ToSHA)
	}
	return err
}

func (j *job) resolvePull(ctx context.Context) (err error) {
	j.pull, err = j.forge.Pull(ctx, j.place.number)
	// A job's token opens git, and only a part of the API.
	barred := j.place.IsJobToken && (isDenied(err) || errors.Is(err, ErrNotFound))
	if barred || rest.MayPass(err) {
		err = j.pullFromRefs(ctx, err)
	}
	switch {
	case err != nil:
		return err
	case j.pull.Head == "", j.pull.Base == "" && j.pull.Target == "":
		return fmt.Errorf("%s named no commits for the pull request: check that it is the root of a %s API", j.place.api, j.place.host.Kind)
	case j.pull.Base == "":
		j.pull.Base, err = j.mergeBase(ctx, j.pull.Target, j.pull.Head)
	}
	return err
}

// pullFromRefs reads the commits from the trial merge that the host makes, if that is up to date.
func (j *job) pullFromRefs(ctx context.Context, apiErr error) error {
	head, merge := j.pullRefs()
	if head == "" {
		return apiErr
	}
	ids, err := j.resolveInMirror(ctx, []string{head, merge}, head, merge+"^1", merge+"^2")
	if err == nil && ids[0] != ids[2] {
		err = errors.New("the host's trial merge is out of date")
	}
	if err != nil {
		return bothFailed(apiErr, err)
	}
	j.pull = forge.Pull{Number: j.place.number, Head: ids[0], Target: ids[1]}
	return nil
}

func (j *job) resolveInMirror(ctx context.Context, refs []string, revisions ...string) ([]string, error) {
	m, err := j.mirrorWith(ctx)
	if err != nil {
		return nil, err
	}
	j.report("fetching into the mirror", 0, 0)
	return m.Resolve(ctx, refs, revisions...)
}

// orMirror passes on the API's answer or, failing that, asks a mirror that has the commits.
func (j *job) orMirror(ctx context.Context, id string, apiErr error, commits []string, ask func(*mirror.Mirror) (string, error)) (string, error) {
	if id != "" && apiErr == nil {
		return id, nil
	}
	m, err := j.mirrorWith(ctx, commits...)
	if err == nil {
		id, err = ask(m)
	}
	if err != nil || id == "" {
		return "", bothFailed(cmp.Or(apiErr, errors.New("the host knows of none")), cmp.Or(err, errors.New("none")))
	}
	return id, nil
}

func (j *job) commit(ctx context.Context, revision string) (string, error) {
	if forge.IsCommitID(revision) {
		return revision, nil
	}
	id, err := j.forge.Commit(ctx, revision)
	id, err = j.orMirror(ctx, id, err, nil, func(*mirror.Mirror) (string, error) {
		ids, err := j.resolveInMirror(ctx, []string{"refs/heads/*", "refs/tags/*"}, revision)
		return strings.Join(ids, ""), err
	})
	if err != nil {
		return "", fmt.Errorf("revision %q: %w", revision, err)
	}
	return id, nil
}

func (j *job) mergeBase(ctx context.Context, a, b string) (string, error) {
	id, err := j.forge.MergeBase(ctx, a, b)
	id, err = j.orMirror(ctx, id, err, []string{a, b}, func(m *mirror.Mirror) (string, error) { return m.MergeBase(ctx, a, b) })
	if err != nil {
		return "", fmt.Errorf("merge base of %.12s and %.12s: %w", a, b, err)
	}
	return id, nil
}

func (j *job) firstCommit(ctx context.Context) (string, error) {
	base, head := j.pull.Base, j.pull.Head
	id, err := j.forge.FirstCommit(ctx, j.pull)
	id, err = j.orMirror(ctx, id, err, []string{base, head}, func(m *mirror.Mirror) (string, error) { return m.FirstCommit(ctx, base, head) })
	if err != nil {
		return "", fmt.Errorf("first commit of the pull request: %w", err)
	}
	return id, nil
}

// earlierRevision finds the push that since names, with the merge base that it had then.
func (j *job) earlierRevision(ctx context.Context, since string) (found forge.Revision, err error) {
	revisions, listErr := j.forge.Revisions(ctx, j.pull)
	number, notNumber := strconv.Atoi(strings.TrimPrefix(since, "v"))
	for _, revision := range revisions {
		namesHead := len(since) >= minAbbreviation && strings.HasPrefix(revision.Head, strings.ToLower(since))
		namesVersion := notNumber == nil && revision.ID == number // v2
		if namesHead || namesVersion {
			found = revision
		}
	}
	switch isVersion := notNumber == nil && len(since) < minAbbreviation; {
	case found.Head != "":
	case !isVersion:
		found.Head, err = j.commit(ctx, since)
	case listErr != nil:
		return found, listErr
	case len(revisions) == 0:
		return found, fmt.Errorf("%s does not number a pull request's versions: give the id of an earlier head, not %q", j.place.host.Kind, since)
	case number < 1 || number > len(revisions):
		return found, fmt.Errorf("no version %d: the pull request has 1 to %d", number, len(revisions))
	default:
		found = revisions[number-1] // as GitLab's pages count them
	}
	if err == nil && found.Base == "" {
		found.Base, err = j.mergeBase(ctx, cmp.Or(j.pull.Target, j.pull.Base), found.Head)
	}
	return found, err
}
