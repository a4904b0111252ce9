package host

import (
	"context"
	"slices"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/host/internal/forge"
	"github.com/siftdiff/siftdiff/interdiff"
)

func (c *comparison) interdiff(ctx context.Context, first, second answer) (pairs []siftdiff.Pair, err error) {
	revisions := interdiff.Revisions{
		ReadSecondBase: func(ctx context.Context, path string) ([]byte, siftdiff.Mode, error) {
			content, err := c.spool.read(ctx, forge.Blob{Commit: second.from, Path: path}, true)
			return content, "", err
		},
	}
	if revisions.First, err = c.pairs(ctx, first); err != nil {
		return nil, err
	}
	if revisions.Second, err = c.pairs(ctx, second); err != nil {
		return nil, err
	}
	// Renames between the revisions often need the mirror, so they are sought only where a file has gone.
	oldPath := func(p siftdiff.Pair) string { return p.OldPath }
	if lost(revisions.First, revisions.Second, oldPath) {
		revisions.UpstreamRenames = c.renames(ctx, first.from, second.from)
	}
	newPath := func(p siftdiff.Pair) string { return p.NewPath }
	if lost(revisions.First, revisions.Second, newPath) && lost(revisions.Second, revisions.First, newPath) {
		revisions.HeadRenames = c.renames(ctx, first.to, second.to)
	}
	return interdiff.Pairs(ctx, revisions)
}

// lost reports whether before has a path that after lacks.
func lost(before, after []siftdiff.Pair, pathOf func(siftdiff.Pair) string) bool {
	kept := map[string]bool{"": true}
	for _, pair := range after {
		kept[pathOf(pair)] = true
	}
	return slices.ContainsFunc(before, func(pair siftdiff.Pair) bool { return !kept[pathOf(pair)] })
}

// renames may miss some. The interdiff then shows more than the author changed, never less.
func (c *comparison) renames(ctx context.Context, from, to string) map[string]string {
	// A comparison of its own keeps these files from being fetched, and their gaps from being ours.
	aside := &comparison{job: c.job, spool: c.spool}
	pairs, err := aside.pairs(ctx, c.list(ctx, from, to))
	c.provisional = c.provisional || err != nil || aside.incomplete != nil
	found := map[string]string{}
	for _, pair := range pairs {
		if pair.Status == siftdiff.StatusRenamed {
			found[pair.OldPath] = pair.NewPath
		}
	}
	return found
}
