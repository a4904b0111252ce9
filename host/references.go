package host

import (
	"context"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/host/internal/rest"
	"github.com/siftdiff/siftdiff/references"
	"github.com/siftdiff/siftdiff/source"
)

// findReferences searches the diff's new side in the mirror, since no API gives a whole tree cheaply.
// The result is not cached, so a mirror that failed once spoils no later request.
func (j *job) findReferences(ctx context.Context, diff *siftdiff.Diff) error {
	tree, err := j.mirrorTree(ctx, diff.Span.ToSHA)
	if err != nil {
		diff.ReferencesIncomplete = "the rest of the repository cannot be searched without the mirror: " + rest.OneLine(err.Error())
		return ctx.Err()
	}
	j.report("finding references", 0, 0)
	return references.Find(ctx, diff, tree)
}

func (j *job) mirrorTree(ctx context.Context, commit string) (source.Tree, error) {
	m, err := j.mirrorWith(ctx, commit)
	if err != nil {
		return nil, err
	}
	opts := source.Options{MaxFileBytes: j.request.Options.Limits.MaxFileBytes}
	set, err := source.Git(ctx, source.Revisions{Dir: m.Dir, IsGitDir: true, Revs: []string{commit, commit}}, opts)
	if err != nil {
		return nil, err
	}
	j.onClose(set.Close)
	return set.Tree, nil
}
