package interdiff

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/internal/git"
	"github.com/siftdiff/siftdiff/source"
)

// Paths names four files or four directories.
type Paths struct{ Base1, Head1, Base2, Head2 string }

// Files makes the interdiff of four files or four directories, read as by
// [source.Files]. Four files are versions of one file, whatever their names.
func Files(ctx context.Context, paths Paths, opts source.Options) (*source.Set, error) {
	directories := 0
	for _, path := range []string{paths.Base1, paths.Head1, paths.Base2, paths.Head2} {
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		if info.IsDir() {
			directories++
		}
	}
	if directories%4 != 0 {
		return nil, fmt.Errorf("name four files or four directories: %d of %s, %s, %s and %s are directories", directories, paths.Base1, paths.Head1, paths.Base2, paths.Head2)
	}
	open := func(before, after string) (*source.Set, error) { return source.Files(ctx, before, after, opts) }
	if directories == 0 {
		return fourFiles(paths, open)
	}
	revisions, _, err := gather(paths, open)
	if err != nil {
		return nil, err
	}
	revisions.ReadSecondBase = oldSideReader(revisions.Second)
	pairs, err := Pairs(ctx, revisions)
	return &source.Set{Pairs: pairs}, err
}

type opener func(before, after string) (*source.Set, error)

func fourFiles(paths Paths, open opener) (*source.Set, error) {
	first, err1 := open(paths.Base1, paths.Head1)
	second, err2 := open(paths.Base2, paths.Head2)
	if err := cmp.Or(err1, err2); err != nil {
		return nil, err
	}
	t := track{first: &first.Pairs[0], second: &second.Pairs[0]}
	name := t.second.Path()
	if name == filepath.ToSlash(os.DevNull) {
		name = t.first.Path()
	}
	load := func(ctx context.Context, pair *siftdiff.Pair) error {
		t := t
		if err := t.load(ctx); err != nil {
			return err
		}
		v := versions{oldSide(t.first), newSide(t.first), oldSide(t.second), newSide(t.second)}
		v.base2.exists, v.head2.exists = paths.Base2 != os.DevNull, paths.Head2 != os.DevNull
		v.base1.exists, v.head1.exists = paths.Base1 != os.DevNull, paths.Head1 != os.DevNull
		v.replayInto(pair)
		return nil
	}
	return &source.Set{Pairs: []siftdiff.Pair{{OldPath: name, NewPath: name, Load: load}}}, nil
}

// gather opens both revisions and finds the renames between them. The caller
// closes the sets, also after an error.
func gather(paths Paths, open opener) (revisions Revisions, sets closers, err error) {
	for _, sides := range [][2]string{{paths.Base1, paths.Head1}, {paths.Base2, paths.Head2}, {paths.Base1, paths.Base2}, {paths.Head1, paths.Head2}} {
		set, err := open(sides[0], sides[1])
		if err != nil {
			return Revisions{}, sets, err
		}
		sets = append(sets, set)
	}
	return Revisions{First: sets[0].Pairs, Second: sets[1].Pairs, UpstreamRenames: renames(sets[2]), HeadRenames: renames(sets[3])}, sets, nil
}

func renames(set *source.Set) map[string]string {
	found := map[string]string{}
	for i := range set.Pairs {
		if pair := &set.Pairs[i]; pair.Status == siftdiff.StatusRenamed {
			found[pair.OldPath] = pair.NewPath
		}
	}
	return found
}

type closers []*source.Set

func (sets closers) Close() (err error) {
	for _, set := range sets {
		err = errors.Join(err, set.Close())
	}
	return err
}

type reader = func(ctx context.Context, path string) ([]byte, siftdiff.Mode, error)

// oldSideReader serves a base from pairs that list every file of it.
func oldSideReader(pairs []siftdiff.Pair) reader {
	index := indexPaths(pairs)
	return func(ctx context.Context, path string) ([]byte, siftdiff.Mode, error) {
		pair, err := loaded(ctx, index.byBase[path])
		if pair == nil {
			return nil, "", cmp.Or(err, fs.ErrNotExist)
		}
		return pair.Old, pair.OldMode, nil
	}
}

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
	return &source.Set{Pairs: pairs, Span: heads.Span, SHA256: heads.SHA256, Closer: append(sets, &source.Set{Closer: repo})}, nil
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
		content, err := repo.Content(ctx, entry, limit)
		return content, entry.Mode, err
	}
}
