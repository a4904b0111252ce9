package source

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/siftdiff/siftdiff/internal/attributes"
	"github.com/siftdiff/siftdiff/model"
)

// A listing holds a directory's files by their slash-separated relative paths.
// A subdirectory that cannot be read is one entry with an error.
type listing map[string]diskFile

func directories(ctx context.Context, oldDir, newDir string, opts Options) (*Set, error) {
	before, after := listing{}, listing{}
	if err := cmp.Or(before.walk(ctx, oldDir, ""), after.walk(ctx, newDir, "")); err != nil {
		return nil, err
	}
	var pairs []model.Pair
	var deleted, added []string
	for _, name := range slices.Sorted(maps.Keys(before)) {
		if _, kept := after[name]; kept || before[name].err != nil {
			pairs = append(pairs, model.Pair{OldPath: name, NewPath: name})
		} else if !after.hides(name) {
			deleted = append(deleted, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(after)) {
		if _, kept := before[name]; kept || before.hides(name) {
			continue
		}
		if after[name].err != nil {
			pairs = append(pairs, model.Pair{OldPath: name, NewPath: name})
		} else {
			added = append(added, name)
		}
	}
	pairs = append(pairs, pairUp(before.candidates(ctx, deleted, opts), after.candidates(ctx, added, opts), opts.renames())...)
	slices.SortFunc(pairs, func(a, b model.Pair) int { return cmp.Compare(a.Path(), b.Path()) })

	oldAttributes := attributes.New(func(ctx context.Context, path string) ([]byte, error) {
		return before[path].read(ctx, attributes.MaxBytes)
	})
	load := func(ctx context.Context, pair *model.Pair) error {
		oldAttributes.Apply(ctx, pair)
		return loadFromDisk(ctx, pair, before[pair.OldPath], after[pair.NewPath], opts.fileLimit())
	}
	for i := range pairs {
		pair := &pairs[i]
		pair.OldMode, pair.NewMode, pair.Load = before[pair.OldPath].mode, after[pair.NewPath].mode, load
	}
	return &Set{Pairs: pairs, Tree: directoryTree{after, opts.fileLimit()}, Notices: noticeOfSkippedRenames(pairs, opts)}, ctx.Err()
}

func (l listing) candidates(ctx context.Context, names []string, opts Options) (files []candidate) {
	for _, name := range names {
		files = append(files, candidate{name: name, isLink: l[name].mode == model.ModeSymlink, read: func() ([]byte, error) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			return l[name].read(ctx, opts.fileLimit())
		}})
	}
	return files
}

func (l listing) walk(ctx context.Context, dir, prefix string) error {
	entries, err := os.ReadDir(dir)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	for _, entry := range entries {
		if entry.Name() == ".git" {
			continue
		}
		name, onDisk := prefix+entry.Name(), dir+string(filepath.Separator)+entry.Name()
		info, err := entry.Info()
		switch {
		case err != nil:
		case info.IsDir():
			err = l.walk(ctx, onDisk, name+"/")
		case info.Mode().Type()&^fs.ModeSymlink != 0:
			err = fmt.Errorf("%s is not a regular file", onDisk) // Reading a pipe could block for ever.
		default:
			l[name] = newDiskFile(onDisk, info)
		}
		if err != nil {
			l[name] = diskFile{path: onDisk, err: err}
		}
	}
	return nil
}

// hides reports whether name lies in a directory that could not be read, so
// that nothing is known of it.
func (l listing) hides(name string) bool {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if file := l[dir]; os.IsPermission(file.err) {
			return true
		}
	}
	return false
}
