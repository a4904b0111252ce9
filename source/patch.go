package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/siftdiff/siftdiff/internal/input"
	"github.com/siftdiff/siftdiff/internal/patch"
	"github.com/siftdiff/siftdiff/model"
)

// PatchOptions tunes [Patch]. The zero value is ready to use.
type PatchOptions struct {
	// Dir holds the patch's files, as they were before it or after, or is a git
	// repository with their blobs. Nothing outside it is read. If it is empty,
	// or lacks a file, every changed line of that file is significant.
	Dir string
	// Path names the file of a patch that has only hunks; the default is "unnamed".
	Path string
	// MaxBytes is the largest patch that is read; 0 means 256 MiB.
	MaxBytes int
	// MaxFileBytes is as in [Options]. A larger file is treated as not at hand.
	MaxFileBytes int
}

// Patch reads a unified diff: git's, mail from git format-patch, diff -u, or
// bare hunks. A file that a series of commits changes several times is one pair.
// It fails for a patch that is truncated or combined, or that does not match its files.
func Patch(ctx context.Context, r io.Reader, opts PatchOptions) (*Set, error) {
	text, err := input.ReadText(r, opts.MaxBytes)
	if err != nil {
		return nil, err
	}
	files, err := patch.Parse(text)
	if err != nil {
		return nil, err
	}
	set := &Set{}
	var store *patchStore
	if opts.Dir != "" {
		if store, err = openPatchStore(opts.Dir, Options{MaxFileBytes: opts.MaxFileBytes}.fileLimit()); err != nil {
			return nil, err
		}
		set.Closer = store
	}
	for i := range files {
		file := &files[i]
		if file.Path() == "" {
			file.NewPath = cmp.Or(opts.Path, "unnamed")
		}
		pair, err := patchPair(ctx, file, store)
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return nil, errors.Join(err, set.Close())
		}
		set.Pairs = append(set.Pairs, pair)
	}
	set.SHA256 = store != nil && store.sha256.Load()
	return set, nil
}

// patchPair rebuilds the file once now, so that a mismatch is found before
// anything is printed, and again when it is compared, so that it is not kept.
func patchPair(ctx context.Context, file *patch.File, store *patchStore) (model.Pair, error) {
	pair := file.Pair
	switch {
	case file.Missing != "":
		pair.Load = func(context.Context, *model.Pair) error { return errors.New(file.Missing) }
		return pair, nil
	case len(file.Hunks) == 0 && !file.Binary:
		pair.Hunks = nil
		return pair, nil
	case store == nil || pair.OldMode == model.ModeSubmodule || pair.NewMode == model.ModeSubmodule:
		return pair, nil
	}
	_, err := store.rebuild(ctx, file)
	if reason, ok := errors.AsType[notAtHand](err); ok {
		pair.Fallback = reason.Error()
		return pair, nil
	}
	if err != nil {
		return pair, fmt.Errorf("line %d: the patch does not match %s: %w", file.Line, file.Path(), err)
	}
	pair.Hunks, pair.Binary = nil, false
	pair.Load = func(ctx context.Context, pair *model.Pair) error {
		content, err := store.rebuild(ctx, file)
		pair.Old, pair.New = content.Old, content.New
		return err
	}
	return pair, nil
}
