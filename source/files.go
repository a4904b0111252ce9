package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/siftdiff/siftdiff/model"
)

// Files pairs two files, or the files of two directories.
//
// Two files are one modified pair whatever their names, and are read at once.
// Either may be a pipe, or [os.DevNull] for a file that is added or deleted.
//
// Two directories are walked without following links and without .git. Paths
// are relative to them, and renames are found as git finds them.
func Files(ctx context.Context, oldPath, newPath string, opts Options) (*Set, error) {
	oldInfo, oldErr := os.Stat(oldPath)
	newInfo, newErr := os.Stat(newPath)
	if err := cmp.Or(opts.validate(), oldErr, newErr); err != nil {
		return nil, err
	}
	switch {
	case oldInfo.IsDir() && newInfo.IsDir():
		return directories(ctx, oldPath, newPath, opts)
	case oldInfo.IsDir() || newInfo.IsDir():
		return nil, fmt.Errorf("cannot compare %s with %s: one is a directory and the other is not", oldPath, newPath)
	}
	before, after := newDiskFile(oldPath, oldInfo), newDiskFile(newPath, newInfo)
	pair := model.Pair{OldPath: filepath.ToSlash(oldPath), NewPath: filepath.ToSlash(newPath), OldMode: before.mode, NewMode: after.mode}
	// A pipe's name says nothing, so it takes the name and mode of the other side.
	switch {
	case oldPath == os.DevNull && newPath != os.DevNull:
		pair.Status = model.StatusAdded
	case newPath == os.DevNull && oldPath != os.DevNull:
		pair.Status, pair.NewPath = model.StatusDeleted, ""
	case after.mode == "" && before.mode != "":
		pair.NewPath, pair.NewMode = pair.OldPath, pair.OldMode
	case before.mode == "" && after.mode != "":
		pair.OldPath, pair.OldMode = pair.NewPath, pair.NewMode
	}
	err := loadFromDisk(ctx, &pair, before, after, opts.fileLimit())
	if _, tooLarge := errors.AsType[*model.TooLargeError](err); tooLarge {
		pair.Load = func(context.Context, *model.Pair) error { return err }
	} else if err != nil {
		return nil, err
	}
	return &Set{Pairs: []model.Pair{pair}}, nil
}
