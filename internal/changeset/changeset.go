// Package changeset holds the passes that look at many compared files at once.
package changeset

import (
	"context"
	"iter"

	"github.com/siftdiff/siftdiff/internal/engine"
	"github.com/siftdiff/siftdiff/model"
)

// windowBytes bounds the files that are held back, and so those between which a pass sees anything.
const windowBytes = 48 << 20

// Complete runs the passes over windows of neighbouring results, and yields the
// finished files in order. Once ctx is done, it starts no other window.
func Complete(ctx context.Context, results iter.Seq[engine.Result]) iter.Seq[model.File] {
	return func(yield func(model.File) bool) {
		var window []engine.Result
		weight := 0
		flush := func() bool {
			CompleteWindow(window)
			for i := range window {
				if !yield(window[i].File) {
					return false
				}
			}
			window, weight = nil, 0
			return true
		}
		for result := range results {
			window, weight = append(window, result), weight+result.Weight
			// Where nothing waits that could have moved, there is no reason to hold back.
			idle := len(window) == 1 && len(result.Removed)+len(result.Added) == 0
			if (idle || weight > windowBytes) && !flush() {
				return
			}
		}
		if ctx.Err() == nil {
			flush()
		}
	}
}

// CompleteWindow runs the passes over results, and summarises their files.
func CompleteWindow(window []engine.Result) {
	markMoves(window)
	for i := range window {
		window[i].Summarize()
	}
}
