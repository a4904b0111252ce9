package siftdiff

import (
	"context"
	"iter"
	"sync"
	"sync/atomic"
)

// CompareAll compares files in parallel and finds code that moved between
// them. Files keep the order of pairs; those without any change or note are left out.
func CompareAll(ctx context.Context, pairs []Pair, opts Options) (*Diff, error) {
	var files []File
	for file, err := range Stream(ctx, pairs, opts) {
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return NewDiff(files), nil
}

// Stream is [CompareAll] in bounded memory: it yields each file and forgets it.
// An error ends the sequence. Moves between files are found among neighbouring
// files that take up to 48 MiB together.
func Stream(ctx context.Context, pairs []Pair, opts Options) iter.Seq2[File, error] {
	return func(yield func(File, error) bool) {
		if err := opts.Validate(); err != nil {
			yield(File{}, err)
			return
		}
		var window []comparison
		held := 0
		flush := func() bool {
			markMoves(window)
			for i := range window {
				if file := window[i].File; (file.Changed() || len(file.Notes) > 0) && !yield(file, nil) {
					return false
				}
			}
			window, held = nil, 0
			return true
		}
		for c := range compareInOrder(ctx, pairs, opts) {
			window, held = append(window, c), held+c.heldBytes
			// Where nothing waits that could have moved, there is no reason to hold back.
			idle := len(window) == 1 && len(c.removed.rows)+len(c.added.rows) == 0
			if (idle || held > moveWindowBytes) && !flush() {
				return
			}
		}
		if err := ctx.Err(); err != nil {
			yield(File{}, err)
			return
		}
		flush()
	}
}

const moveWindowBytes = 48 << 20

// lookahead is how many files for each worker may wait behind a slow one.
const lookahead = 16

// compareInOrder stops early, without saying so, once ctx is done.
func compareInOrder(ctx context.Context, pairs []Pair, opts Options) iter.Seq[comparison] {
	return func(yield func(comparison) bool) {
		var workers sync.WaitGroup
		defer workers.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()

		jobs := min(jobCount(opts), len(pairs))
		slots := make([]chan comparison, min(jobs*lookahead, len(pairs)))
		for i := range slots {
			slots[i] = make(chan comparison, 1)
		}
		inFlight := make(chan struct{}, len(slots))
		var taken atomic.Int64
		for range jobs {
			workers.Go(func() {
				for ctx.Err() == nil {
					select {
					case inFlight <- struct{}{}:
					case <-ctx.Done():
						return
					}
					i := int(taken.Add(1)) - 1
					if i >= len(pairs) {
						return
					}
					slots[i%len(slots)] <- compare(ctx, pairs[i], opts)
				}
			})
		}
		for i := range pairs {
			select {
			case file := <-slots[i%len(slots)]:
				<-inFlight
				if ctx.Err() != nil || !yield(file) {
					return
				}
			case <-ctx.Done():
				return
			}
		}
	}
}
