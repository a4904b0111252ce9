package source

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/siftdiff/siftdiff/internal/git"
	"github.com/siftdiff/siftdiff/internal/patch"
	"github.com/siftdiff/siftdiff/model"
)

// notAtHand says why a patch's hunks must stand in for its file.
type notAtHand string

func (reason notAtHand) Error() string { return "only the patch is at hand: " + string(reason) }

// A patchStore finds the files of a patch in a directory or in its repository.
type patchStore struct {
	root   *os.Root // A patch chooses the paths, so they must not lead outside.
	repo   *git.Repo
	limit  int
	noRepo atomic.Bool
	sha256 atomic.Bool
}

func openPatchStore(dir string, limit int) (*patchStore, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	return &patchStore{root: root, repo: git.Open(dir), limit: limit}, nil
}

func (s *patchStore) Close() error { return errors.Join(s.repo.Close(), s.root.Close()) }

// rebuild returns both sides of a file, each checked against the hunks and the blob ids.
func (s *patchStore) rebuild(ctx context.Context, file *patch.File) (model.Content, error) {
	olds := s.versions(ctx, file.OldID, cmp.Or(file.OldPath, file.NewPath), file.Status == model.StatusAdded)
	news := s.versions(ctx, file.NewID, file.Path(), file.Status == model.StatusDeleted)
	if file.Status == model.StatusModified && olds == nil && file.OldPath != file.NewPath {
		olds = news // A patch from "a.go.orig" to "a.go" applies to "a.go".
	}
	fitting, mismatch := s.candidates(file, olds, news)
	named := slices.DeleteFunc(slices.Clone(fitting), func(c model.Content) bool {
		return !patch.Names(file.OldID, c.Old) || !patch.Names(file.NewID, c.New)
	})
	named = slices.CompactFunc(named, func(a, b model.Content) bool { return string(a.Old) == string(b.Old) })
	if len(named) > 1 {
		// Hunks that only add lines can fit a file that has them already.
		named = slices.DeleteFunc(named, func(c model.Content) bool { return !file.FitsEnd(c.Old) })
		if len(named) != 1 {
			return model.Content{}, notAtHand("the file could be the old version or the new")
		}
	}
	switch {
	case len(named) == 1:
		return named[0], nil
	case len(fitting) > 0:
		return model.Content{}, notAtHand("the file is another version than the patch names")
	case mismatch != nil:
		return model.Content{}, mismatch
	default:
		return model.Content{}, notAtHand("the file is missing or too large")
	}
}

// candidates applies the patch to each old version and reverts it on each new one.
func (s *patchStore) candidates(file *patch.File, olds, news [][]byte) (fitting []model.Content, mismatch error) {
	for _, old := range olds {
		made, err := file.Apply(old, s.limit)
		if err == nil && (file.Status != model.StatusDeleted || len(made) == 0) {
			fitting = append(fitting, model.Content{Old: old, New: made})
		} else if !file.Binary {
			mismatch = cmp.Or(mismatch, err, errors.New("it has more lines than the patch deletes"))
		}
	}
	for _, content := range news {
		if old, err := file.Revert(content); err == nil {
			fitting = append(fitting, model.Content{Old: old, New: content})
		} else if !file.Binary {
			mismatch = cmp.Or(mismatch, err)
		}
	}
	// Git calls UTF-16 binary too, so the two versions are worth having.
	if file.Binary && len(fitting) == 0 && len(olds) > 0 && len(news) > 0 && file.OldID+file.NewID != "" {
		fitting = append(fitting, model.Content{Old: olds[0], New: news[0]})
	}
	return fitting, mismatch
}

// versions returns what may be one side of a file: its blob or else the file on disk.
func (s *patchStore) versions(ctx context.Context, id, path string, absent bool) [][]byte {
	if absent {
		return [][]byte{nil}
	}
	if id != "" && !s.noRepo.Load() {
		blob, err := s.repo.Object(ctx, id+"^{blob}", s.limit)
		if _, tooLarge := errors.AsType[*model.TooLargeError](err); tooLarge {
			return nil
		}
		if err == nil {
			s.sha256.Store(git.IsSHA256(blob.ID))
			return [][]byte{blob.Data}
		}
		s.noRepo.Store(!errors.Is(err, git.ErrMissing) && ctx.Err() == nil)
	}
	if data, err := s.readFile(path); err == nil {
		return [][]byte{data}
	}
	return nil
}

func (s *patchStore) readFile(path string) ([]byte, error) {
	// Context lines would disclose the credentials in .git/config, by name or through a link.
	var info fs.FileInfo
	parts := strings.Split(filepath.ToSlash(path), "/")
	for i, part := range parts {
		parentIsNoFolder := info != nil && !info.IsDir()
		if strings.EqualFold(part, ".git") || parentIsNoFolder {
			return nil, fs.ErrPermission
		}
		var err error
		if info, err = s.root.Lstat(strings.Join(parts[:i+1], "/")); err != nil {
			return nil, err
		}
	}
	switch {
	case info.Mode()&fs.ModeSymlink != 0:
		target, err := s.root.Readlink(path)
		return []byte(target), err
	case !info.Mode().IsRegular() || info.Size() > int64(s.limit):
		return nil, fs.ErrInvalid
	default:
		return s.root.ReadFile(path)
	}
}
