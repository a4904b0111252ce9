package review

import (
	"context"
	"io"
	"sync/atomic"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/references"
	"github.com/siftdiff/siftdiff/source"
)

// A Comparison says which files of a set to compare, and how.
type Comparison struct {
	// Options must suit the output's format: see [render.Format.Prepare].
	Options siftdiff.Options
	// Include and Exclude are as in [source.Set.Filter].
	Include, Exclude []string
	// References looks outside the diff. Nothing is then printed until all files are compared.
	References bool
	// Progress, if set, is called as each file is begun, perhaps from several goroutines at once.
	Progress func(begun, total int)
}

// PrintSet compares a set and prints its files as they are done. The caller closes the set.
//
// It reports whether it saw a significant change, also with an error from w.
func PrintSet(ctx context.Context, w io.Writer, set *source.Set, comparison Comparison, output Output) (significant bool, err error) {
	if err := comparison.prepare(set, output.warn); err != nil {
		return false, err
	}
	output.Render.SHA256 = set.SHA256
	if comparison.References {
		diff, err := comparison.whole(ctx, set)
		if err != nil {
			return false, err
		}
		return PrintDiff(ctx, w, diff, output)
	}
	return printFiles(ctx, w, &siftdiff.Diff{Span: set.Span}, output, siftdiff.Stream(ctx, set.Pairs, comparison.Options))
}

// CompareSet compares a set into one diff. The caller closes the set.
func CompareSet(ctx context.Context, set *source.Set, comparison Comparison, warn func(message string)) (*siftdiff.Diff, error) {
	if err := comparison.prepare(set, warn); err != nil {
		return nil, err
	}
	return comparison.whole(ctx, set)
}

func (c Comparison) prepare(set *source.Set, warn func(message string)) error {
	if err := set.Filter(c.Include, c.Exclude); err != nil {
		return err
	}
	for _, notice := range set.Notices {
		warn(notice)
	}
	if c.Progress != nil {
		watch(set.Pairs, c.Progress)
	}
	return nil
}

func (c Comparison) whole(ctx context.Context, set *source.Set) (*siftdiff.Diff, error) {
	diff, err := siftdiff.CompareAll(ctx, set.Pairs, c.Options)
	if err != nil {
		return nil, err
	}
	if diff.Span = set.Span; c.References {
		err = references.Find(ctx, diff, set.Tree)
	}
	return diff, err
}

// watch counts the pairs as they are loaded: the stream holds finished files back to find moves.
func watch(pairs []siftdiff.Pair, progress func(begun, total int)) {
	var begun atomic.Int64
	for i := range pairs {
		load := pairs[i].Load
		pairs[i].Load = func(ctx context.Context, pair *siftdiff.Pair) error {
			progress(int(begun.Add(1)), len(pairs))
			if load == nil {
				return nil
			}
			return load(ctx, pair)
		}
	}
}
