package source

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/siftdiff/siftdiff/internal/git"
	"github.com/siftdiff/siftdiff/internal/textenc"
	"github.com/siftdiff/siftdiff/internal/words"
	"github.com/siftdiff/siftdiff/model"
)

// A Tree is all the files of a change's new side, changed or not. Its paths are like those of the pairs.
type Tree interface {
	// Search calls found for each line that has one of the words, whole. Files come in the
	// order of their paths, and their lines in order. The text is valid only during the call,
	// and may be cut after 64 KiB. Files that hold no code, such as pictures, may be passed over.
	Search(ctx context.Context, words []string, found func(path string, line int, text []byte)) error
	// Read returns a file's content, or an error that is [fs.ErrNotExist].
	Read(ctx context.Context, path string) ([]byte, error)
}

// withoutCode are the endings of the files that most often make up a repository's bulk.
var withoutCode = []string{
	".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".pdf", ".mp4", ".ttf", ".otf", ".woff", ".woff2",
	".zip", ".gz", ".jar", ".wasm", ".json", ".lock", ".map", ".snap", ".csv", ".po", ".xml", ".md",
}

// A gitTree is a commit, the index, or the files of the work tree that are compared.
type gitTree struct {
	repo  *git.Repo
	sides git.Sides
	limit int
}

func (t gitTree) Search(ctx context.Context, words []string, found func(path string, line int, text []byte)) error {
	if len(words) == 0 {
		return nil
	}
	latest, isInside := "", true
	return t.repo.Grep(ctx, t.sides, words, withoutCode, func(path string, line int, text []byte) {
		if path != latest && t.sides.EndsInWorkTree() {
			_, err := t.fileInWorkTree(path)
			latest, isInside = path, err == nil
		}
		if isInside {
			found(path, line, text)
		}
	})
}

// fileInWorkTree refuses a path that leads out through a link, as after a tracked directory was replaced by one.
func (t gitTree) fileInWorkTree(path string) (diskFile, error) {
	root, err := os.OpenRoot(t.sides.WorkTree)
	if err != nil {
		return diskFile{}, err
	}
	defer root.Close()
	info, err := root.Lstat(path)
	switch {
	case os.IsPermission(err):
		return diskFile{}, err
	case err != nil || !info.Mode().IsRegular():
		return diskFile{}, fs.ErrNotExist
	}
	return newDiskFile(t.sides.WorkTree+"/"+path, info), nil
}

func (t gitTree) Read(ctx context.Context, path string) ([]byte, error) {
	if !fs.ValidPath(path) {
		return nil, fs.ErrNotExist
	}
	if t.sides.EndsInWorkTree() {
		file, err := t.fileInWorkTree(path)
		if err != nil {
			return nil, err
		}
		return file.read(ctx, t.limit)
	}
	object, err := t.repo.Object(ctx, cmp.Or(t.sides.New, ":0")+":"+path, t.limit)
	if errors.Is(err, git.ErrMissing) || (err == nil && object.Type != "blob") {
		return nil, fs.ErrNotExist
	}
	return object.Data, err
}

// A directoryTree is the second of two directories.
type directoryTree struct {
	files listing
	limit int
}

// Search passes over files that are too large to compare. It goes on past one that cannot be read, and then fails.
func (t directoryTree) Search(ctx context.Context, wanted []string, found func(path string, line int, text []byte)) (firstErr error) {
	set := words.NewSet(wanted)
	for _, path := range slices.Sorted(maps.Keys(t.files)) {
		if slices.Contains(withoutCode, filepath.Ext(path)) {
			continue
		}
		data, err := t.Read(ctx, path)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if _, tooLarge := errors.AsType[*model.TooLargeError](err); !tooLarge && !errors.Is(err, fs.ErrNotExist) {
			firstErr = cmp.Or(firstErr, err)
		}
		text := textenc.Decode(data).Content
		line, lineStart, lineEnd := 0, 0, 0
		for offset := range set.In(text) {
			if offset < lineEnd {
				continue
			}
			for ; lineEnd <= offset; line++ {
				lineStart, lineEnd = lineEnd, words.EndOfLine(text, lineEnd)+1
			}
			found(path, line, []byte(text[lineStart:lineEnd-1]))
		}
	}
	return firstErr
}

func (t directoryTree) Read(ctx context.Context, path string) ([]byte, error) {
	file := t.files[path]
	if !file.mode.Regular() && !os.IsPermission(file.err) {
		return nil, fs.ErrNotExist
	}
	return file.read(ctx, t.limit)
}
