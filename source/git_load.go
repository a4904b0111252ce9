package source

import (
	"bytes"
	"context"
	"errors"
	"os"
	"strings"

	"github.com/siftdiff/siftdiff/internal/attributes"
	"github.com/siftdiff/siftdiff/internal/git"
	"github.com/siftdiff/siftdiff/model"
)

// A gitLoader reads the contents of changes, from the object store and from the work tree.
type gitLoader struct {
	repo       *git.Repo
	attributes *attributes.Tree
	sides      git.Sides
	limit      int
}

func (l *gitLoader) pairOf(change git.Change) model.Pair {
	return model.Pair{
		OldPath: change.Old.Path, NewPath: change.New.Path, OldMode: change.Old.Mode, NewMode: change.New.Mode,
		Status: change.Status, Similarity: change.Similarity,
		Load: func(ctx context.Context, pair *model.Pair) error { return l.load(ctx, change, pair) },
	}
}

func (l *gitLoader) load(ctx context.Context, change git.Change, pair *model.Pair) error {
	l.attributes.Apply(ctx, pair)
	if change.Unmerged {
		return errors.New("unmerged: the conflict is not resolved")
	}
	mayBeDirty := change.New.Mode == model.ModeSubmodule && l.sides.EndsInWorkTree()
	inWorkTree := mayBeDirty || (change.New.Mode != "" && change.New.ID == "")
	if !inWorkTree && change.Old.ID == change.New.ID && !pair.OldMode.Retyped(pair.NewMode) {
		return nil
	}
	contents, err := l.repo.Contents(ctx, l.limit, change.Old, change.New)
	if errors.Is(err, git.ErrMissing) && l.sides.EndsInWorkTree() && change.New.ID != "" {
		// Looking for renames, git hashes an edited file without storing it.
		change.New.ID, inWorkTree = "", true
		contents, err = l.repo.Contents(ctx, l.limit, change.Old, change.New)
	}
	if pair.Old, pair.New = contents[0], contents[1]; err == nil && inWorkTree {
		pair.New, err = l.readWorkTree(ctx, change.New, pair.Old)
	}
	if _, tooLarge := errors.AsType[*model.TooLargeError](err); tooLarge && inWorkTree && l.onlyTouched(ctx, change) {
		pair.Old, pair.New = nil, nil
		return nil
	}
	return err
}

func (l *gitLoader) onlyTouched(ctx context.Context, change git.Change) bool {
	id, err := l.repo.Run(ctx, "-C", l.sides.WorkTree, "hash-object", "--", change.New.Path)
	return err == nil && change.New.Mode.Regular() && strings.TrimSpace(string(id)) == change.Old.ID
}

func (l *gitLoader) readWorkTree(ctx context.Context, entry git.Entry, old []byte) ([]byte, error) {
	if entry.Mode == model.ModeSubmodule {
		return l.repo.SubmoduleInWorkTree(ctx, l.sides, entry)
	}
	path := l.sides.WorkTree + "/" + entry.Path
	info, err := os.Lstat(path)
	if err != nil {
		return nil, err
	}
	// The mode on disk decides: without core.symlinks, a link is checked out as a file.
	raw, err := newDiskFile(path, info).read(ctx, l.limit)
	if err != nil || !entry.Mode.Regular() || bytes.Equal(raw, old) {
		return raw, err
	}
	cleaned, err := l.repo.Clean(ctx, entry.Path)
	// Git leaves the line endings of a file alone once it was committed with CRLF.
	if crlf := []byte("\r\n"); bytes.Contains(old, crlf) && bytes.Equal(cleaned, bytes.ReplaceAll(raw, crlf, crlf[1:])) {
		return raw, err
	}
	return cleaned, err
}
