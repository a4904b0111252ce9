package siftdiff

import (
	"context"
	"iter"

	"github.com/siftdiff/siftdiff/internal/changeset"
	"github.com/siftdiff/siftdiff/internal/engine"
)

// EngineVersion changes whenever the same input may get another verdict. Caches key on it.
const EngineVersion = 3

// Compare compares one file. Equal contents give a File without hunks. It fails
// only for bad options or a cancelled context: trouble with the file itself is
// reported in [File.Fallback] or [File.Error]. Moves and repeats are those within the file.
func Compare(ctx context.Context, pair Pair, opts Options) (File, error) {
	if err := opts.Validate(); err != nil {
		return File{}, err
	}
	results := []engine.Result{engine.Compare(ctx, pair, engine.Options{Options: opts})}
	if err := ctx.Err(); err != nil {
		return File{}, err
	}
	changeset.CompleteWindow(results)
	return results[0].File, nil
}

// CompareAll compares files in parallel and finds the moves and repeats among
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
// An error ends the sequence. Moves and repeats are found among neighbouring
// files that take up to 48 MiB together.
func Stream(ctx context.Context, pairs []Pair, opts Options) iter.Seq2[File, error] {
	return func(yield func(File, error) bool) {
		if err := opts.Validate(); err != nil {
			yield(File{}, err)
			return
		}
		results := engine.CompareInOrder(ctx, pairs, engine.Options{Options: opts})
		for file := range changeset.Complete(ctx, results) {
			if (file.Changed() || len(file.Notes) > 0) && !yield(file, nil) {
				return
			}
		}
		if err := ctx.Err(); err != nil {
			yield(File{}, err)
		}
	}
}
