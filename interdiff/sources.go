package interdiff

import (
	"context"
	"errors"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/source"
)

type opener func(before, after string) (*source.Set, error)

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
