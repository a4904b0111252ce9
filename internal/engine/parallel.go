package engine

import (
	"cmp"
	"context"
	"iter"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/siftdiff/siftdiff/model"
)

// lookahead is how many files for each worker may wait behind a slow one.
const lookahead = 16

// CompareInOrder compares pairs in parallel and yields them in order. It stops early,
// without saying so, once ctx is done.
func CompareInOrder(ctx context.Context, pairs []model.Pair, opts Options) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		var workers sync.WaitGroup
		defer workers.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()

		jobs := min(cmp.Or(opts.Jobs, runtime.GOMAXPROCS(0)), len(pairs))
		slots := make([]chan Result, min(jobs*lookahead, len(pairs)))
		for i := range slots {
			slots[i] = make(chan Result, 1)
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
					slots[i%len(slots)] <- Compare(ctx, pairs[i], opts)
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
