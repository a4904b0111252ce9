package interdiff

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"sync"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/internal/git"
	"github.com/siftdiff/siftdiff/source"
)

// Ranges names two revisions of a change in a git repository.
type Ranges struct {
	// Dir is a directory of the repository, which may be bare.
	Dir string
	// First and Second are ranges such as "main..topic" or "topic^!". A range
	// starts where its head left its base, so the base may have moved on.
	First, Second string
}

// Git makes the interdiff of two ranges. Its span runs from one head to the other.
func Git(ctx context.Context, ranges Ranges, opts source.Options) (*source.Set, error) {
	repo := git.Open(ranges.Dir)
	set, err := gitSet(ctx, repo, ranges, opts)
	if err != nil {
		return nil, errors.Join(err, repo.Close())
	}
	return set, nil
}

func gitSet(ctx context.Context, repo *git.Repo, ranges Ranges, opts source.Options) (*source.Set, error) {
	first, err1 := repo.Range(ctx, ranges.First)
	second, err2 := repo.Range(ctx, ranges.Second)
	if err := cmp.Or(err1, err2); err != nil {
		return nil, err
	}
	revisions, sets, err := gather(Paths{first.Old, first.New, second.Old, second.New}, func(before, after string) (*source.Set, error) {
		return source.Git(ctx, source.Revisions{Dir: ranges.Dir, Revs: []string{before, after}}, opts)
	})
	revisions.ReadSecondBase = treeReader(ctx, repo, second, opts)
	var pairs []siftdiff.Pair
	if err == nil {
		pairs, err = Pairs(ctx, revisions)
	}
	if err != nil {
		return nil, errors.Join(err, sets.Close())
	}
	heads := sets[len(sets)-1]
	return &source.Set{Pairs: pairs, Span: heads.Span, SHA256: heads.SHA256, Tree: heads.Tree, Closer: append(sets, &source.Set{Closer: repo})}, nil
}

// treeReader lists the old side's whole tree at the first call, as only that gives modes.
func treeReader(ctx context.Context, repo *git.Repo, sides git.Sides, opts source.Options) reader {
	ctx = context.WithoutCancel(ctx) // The set outlives the call that made it.
	list := sync.OnceValues(func() (map[string]git.Entry, error) { return repo.Entries(ctx, sides.Old, sides.SHA256) })
	limit := siftdiff.Limits{MaxFileBytes: opts.MaxFileBytes}.WithDefaults().MaxFileBytes
	return func(ctx context.Context, path string) ([]byte, siftdiff.Mode, error) {
		entries, err := list()
		entry, found := entries[path]
		if !found {
			return nil, "", cmp.Or(err, fs.ErrNotExist)
		}
		contents, err := repo.Contents(ctx, limit, entry)
		return contents[0], entry.Mode, err
	}
}
