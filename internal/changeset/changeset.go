// Package changeset holds the passes that look at many compared files at once.
package changeset

import (
	"context"
	"iter"

	"github.com/siftdiff/siftdiff/internal/changeset/repeats"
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
		// One finder serves all windows, so that no two repeats have the same ID.
		var finder repeats.Finder
		flush := func() bool {
			runPasses(window, &finder)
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
			// Where nothing waits that could have moved or could recur, there is no reason to hold back.
			idle := len(window) == 1 && len(result.Removed)+len(result.Added) == 0 && !repeats.CanHold(&result.File)
			if (idle || weight > windowBytes) && !flush() {
				return
			}
		}
		if ctx.Err() == nil {
			flush()
		}
	}
}

// CompleteWindow runs the passes over results that are a whole diff, and summarises their files.
func CompleteWindow(window []engine.Result) { runPasses(window, new(repeats.Finder)) }

func runPasses(window []engine.Result, finder *repeats.Finder) {
	markMoves(window)
	linkSymbols(window)
	markRepeats(window, finder)
	for i := range window {
		window[i].Summarize()
	}
}
