// Package interdiff shows what an author changed between two revisions of one
// change: nothing of theirs is lost, and nothing comes from upstream.
//
// Revision 1 is replayed on the base of revision 2, and the replay is compared
// with the head of revision 2. The replay is in no commit, so only the new
// side's line numbers can carry a comment.
package interdiff

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/siftdiff/siftdiff"
)

// Revisions is two revisions of one change.
type Revisions struct {
	// First and Second each compare a revision's base with its head. Where a
	// pair has only Hunks, that file's result is approximate and a note says so.
	First, Second []siftdiff.Pair
	// UpstreamRenames maps paths in the first base to those in the second. A
	// rename that it lacks shows more than the author changed, never less.
	UpstreamRenames map[string]string
	// ReadSecondBase reads a file of the second base, or fails with
	// [fs.ErrNotExist]. The mode may be empty. It is called, concurrently, for
	// paths that only the first revision touches. If it is nil, such a file is
	// taken to be as in the first base, and a note says so.
	ReadSecondBase func(ctx context.Context, path string) ([]byte, siftdiff.Mode, error)
}

// Pairs returns the pairs, sorted by path, whose comparison is the interdiff.
// Contents load lazily, so what the revisions read from must stay open. Pairs
// that turn out to have no change or note are dropped by [siftdiff.Stream].
func Pairs(ctx context.Context, revisions Revisions) ([]siftdiff.Pair, error) {
	tracks, err := revisions.tracks(ctx)
	if err != nil {
		return nil, err
	}
	pairs := make([]siftdiff.Pair, len(tracks))
	for i, t := range tracks {
		pairs[i] = siftdiff.Pair{OldPath: t.oldPath, NewPath: t.newPath}
		pairs[i].OldIsReplay = true
		pairs[i].Load = func(ctx context.Context, pair *siftdiff.Pair) error { return revisions.load(ctx, t, pair) }
	}
	slices.SortStableFunc(pairs, func(a, b siftdiff.Pair) int { return cmp.Compare(a.Path(), b.Path()) })
	return pairs, nil
}

// File returns the pair whose comparison is the interdiff of four versions of one file.
func File(path string, base1, head1, base2, head2 []byte) siftdiff.Pair {
	pair := siftdiff.Pair{OldPath: path, NewPath: path}
	present := func(content []byte) version { return version{exists: true, content: content} }
	versions{present(base1), present(head1), present(base2), present(head2)}.replayInto(&pair)
	return pair
}

// load reads the track's four versions and replays them.
func (r *Revisions) load(ctx context.Context, t track, pair *siftdiff.Pair) error {
	first, err1 := loaded(ctx, t.first)
	second, err2 := loaded(ctx, t.second)
	origin, err3 := second, error(nil)
	if t.origin != t.second {
		origin, err3 = loaded(ctx, t.origin)
	}
	if err := cmp.Or(err1, err2, err3); err != nil {
		return err
	}
	if first == nil && t.origin == t.second {
		// Revision 1 left the file alone, so the replay is the second base.
		*pair = *second
		if pair.OldIsReplay = true; pair.Hunks != nil {
			pair.Notes = []siftdiff.Note{approximateNote}
		}
		return nil
	}
	for _, p := range []*siftdiff.Pair{first, second} {
		if p != nil {
			pair.Label = p.Label
		}
	}
	first, origin, second = withWholeFile(first), withWholeFile(origin), withWholeFile(second)
	if lacksContent(first) || lacksContent(second) || lacksContent(origin) {
		approximateInto(pair, cmp.Or(first, &siftdiff.Pair{}), cmp.Or(second, &siftdiff.Pair{}))
		return nil
	}

	var v versions
	var err error
	v.base1, v.head1 = oldSide(first), newSide(first)
	switch {
	case origin != nil:
		v.base2 = oldSide(origin)
	case first == nil || second != nil && t.newPath == t.basePath && isAdded(second):
		// The second base has no such file.
	case r.ReadSecondBase != nil:
		v.base2, err = r.readSecondBase(ctx, t.basePath)
	default:
		v.base2, pair.Notes = v.base1, []siftdiff.Note{approximateNote}
	}
	if first == nil {
		v.base1, v.head1 = v.base2, v.base2
	}
	if err != nil {
		return err
	}
	if v.head2 = newSide(second); second == nil && t.newPath != "" {
		v.head2 = v.base2
	}
	v.replayInto(pair)
	return nil
}

func (r *Revisions) readSecondBase(ctx context.Context, path string) (version, error) {
	if path == "" || r.ReadSecondBase == nil {
		return version{}, nil
	}
	content, mode, err := r.ReadSecondBase(ctx, path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return version{}, nil
	case err != nil:
		return version{}, fmt.Errorf("%s in the second base: %w", path, err)
	}
	return version{exists: true, content: content, mode: mode}, nil
}

// loaded returns a copy of the pair with its contents, or nil for nil.
func loaded(ctx context.Context, lazy *siftdiff.Pair) (*siftdiff.Pair, error) {
	if lazy == nil {
		return nil, nil
	}
	pair := *lazy
	if lazy.Load != nil {
		if err := lazy.Load(ctx, &pair); err != nil {
			return nil, err
		}
		pair.Load = nil
	}
	return &pair, nil
}

func lacksContent(p *siftdiff.Pair) bool { return p != nil && (p.Hunks != nil || p.Binary) }

// isAdded counts a copy as a new file: its source stays where it is.
func isAdded(p *siftdiff.Pair) bool {
	return p.Status == siftdiff.StatusAdded || p.Status == siftdiff.StatusCopied
}

func oldSide(p *siftdiff.Pair) version {
	if p == nil || isAdded(p) {
		return version{}
	}
	return version{exists: true, content: p.Old, mode: p.OldMode}
}

func newSide(p *siftdiff.Pair) version {
	if p == nil || p.Status == siftdiff.StatusDeleted {
		return version{}
	}
	return version{exists: true, content: p.New, mode: p.NewMode}
}
