package refaudit

import (
	"context"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/model"
	"github.com/siftdiff/siftdiff/references"
	"github.com/siftdiff/siftdiff/source"
)

// Siftdiff is the [Search] that the audit is about.
func Siftdiff(ctx context.Context, dir string) ([]model.Reference, error) {
	set, err := source.Git(ctx, source.Revisions{Dir: dir, Revs: []string{"HEAD"}}, source.Options{})
	if err != nil {
		return nil, err
	}
	defer set.Close()
	diff, err := siftdiff.CompareAll(ctx, set.Pairs, siftdiff.Options{})
	if err != nil {
		return nil, err
	}
	err = references.Find(ctx, diff, set.Tree)
	return diff.References, err
}
