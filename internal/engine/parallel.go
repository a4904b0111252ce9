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

// A finished file keeps its memory until it is yielded.
type finished struct {
	Result
	text, trees *share
}

func compareWithin(ctx context.Context, pair model.Pair, opts Options, text, trees *share) finished {
	text.await(ctx, 0) // Load nothing while the allowance is overdrawn.
	opts.textMemory, opts.treeMemory = text, trees
	result := Compare(ctx, pair, opts)
	trees.settle(0)
	text.settle(int64(result.Weight))
	return finished{result, text, trees}
}

// CompareInOrder compares pairs in parallel and yields them in order. It stops early,
// without saying so, once ctx is done.
func CompareInOrder(ctx context.Context, pairs []model.Pair, opts Options) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		var workers sync.WaitGroup
		defer workers.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()

		jobs := min(cmp.Or(opts.Jobs, runtime.GOMAXPROCS(0)), len(pairs))
		slots := make([]chan finished, min(jobs*lookahead, len(pairs)))
		for i := range slots {
			slots[i] = make(chan finished, 1)
		}
		inFlight := make(chan struct{}, len(slots))
		text, trees := newAllowance(ctx, textAllowance), newAllowance(ctx, treeAllowance)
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
					slots[i%len(slots)] <- compareWithin(ctx, pairs[i], opts, &share{allowance: text, file: i}, &share{allowance: trees, file: i})
				}
			})
		}
		for i := range pairs {
			select {
			case file := <-slots[i%len(slots)]:
				<-inFlight
				file.text.leave()
				file.trees.leave()
				if ctx.Err() != nil || !yield(file.Result) {
					return
				}
			case <-ctx.Done():
				return
			}
		}
	}
}
