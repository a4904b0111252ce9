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
	// HeadRenames maps paths in the first head to those in the second. It joins
	// up new files that the author renamed, which are otherwise deleted and added.
	HeadRenames map[string]string
	// ReadSecondBase reads a file of the second base, or fails with
	// [io/fs.ErrNotExist]. The mode may be empty. It is called, concurrently,
	// for files whose content only the first revision changes. If it is nil, such
	// a file is taken to be as in the first base, and a note says so.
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
	pair := siftdiff.Pair{OldPath: path, NewPath: path, Label: labelOf(&siftdiff.Pair{NewPath: path, Old: base2, New: head2})}
	present := func(content []byte) version { return version{exists: true, content: content} }
	versions{present(base1), present(head1), present(base2), present(head2)}.replayInto(&pair)
	pair.Revision = outline(&siftdiff.Pair{OldPath: path, NewPath: path, Old: base2, New: head2})
	return pair
}
