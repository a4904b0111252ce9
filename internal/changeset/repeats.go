package changeset

import (
	"github.com/siftdiff/siftdiff/internal/changeset/repeats"
	"github.com/siftdiff/siftdiff/internal/engine"
	"github.com/siftdiff/siftdiff/model"
)

// markRepeats finds what recurs in the files. It leaves moved lines alone, so it follows markMoves.
func markRepeats(window []engine.Result, finder *repeats.Finder) {
	files := make([]*model.File, len(window))
	for i := range window {
		files[i] = &window[i].File
	}
	finder.Mark(files)
}
