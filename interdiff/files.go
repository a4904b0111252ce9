package interdiff

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/siftdiff/siftdiff"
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
	revisions, sets, err := gather(paths, open)
	if err != nil {
		return nil, err
	}
	revisions.ReadSecondBase = oldSideReader(revisions.Second)
	pairs, err := Pairs(ctx, revisions)
	heads := sets[len(sets)-1]
	return &source.Set{Pairs: pairs, Tree: heads.Tree}, err
}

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
		pair.Label = labelOf(t.second)
		v.replayInto(pair)
		return nil
	}
	return &source.Set{Pairs: []siftdiff.Pair{{OldPath: name, NewPath: name, Load: load}}}, nil
}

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
