package source

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"
	"strings"

	"github.com/siftdiff/siftdiff/internal/attributes"
	"github.com/siftdiff/siftdiff/internal/git"
	"github.com/siftdiff/siftdiff/model"
)

// Revisions says what [Git] compares, in the terms of git diff. The zero value
// compares the current directory's index with its work tree.
type Revisions struct {
	// Dir is a directory of the repository, which may be bare.
	Dir string
	// Revs holds no revision, one, two, or a range such as "main...HEAD".
	// "REV^!" is one commit's own change, even a root commit's.
	Revs []string
	// Staged takes the index as the new side.
	Staged bool
	// Paths are pathspecs, relative to Dir.
	Paths []string
}

// Git lists the files that differ between two states of a repository. It needs
// the git program, ignores its diff settings, and writes nothing to the repository.
func Git(ctx context.Context, revisions Revisions, opts Options) (*Set, error) {
	if err := opts.validate(); err != nil {
		return nil, err
	}
	repo := git.Open(revisions.Dir)
	set, err := gitSet(ctx, repo, revisions, opts)
	if err != nil {
		return nil, errors.Join(err, repo.Close())
	}
	return set, nil
}

func gitSet(ctx context.Context, repo *git.Repo, revisions Revisions, opts Options) (*Set, error) {
	sides, err := repo.Resolve(ctx, revisions.Revs, revisions.Staged)
	if err != nil {
		return nil, err
	}
	changes, err := repo.Changes(ctx, sides, git.DiffOptions{Paths: revisions.Paths, Renames: opts.renames(), Copies: opts.FindCopies})
	if err != nil {
		return nil, err
	}
	loader := &gitLoader{repo: repo, workTree: sides.WorkTree, limit: opts.fileLimit()}
	loader.attributes = attributes.New(func(ctx context.Context, path string) ([]byte, error) {
		object, err := repo.File(ctx, cmp.Or(sides.Old, ":0"), path, attributes.MaxBytes)
		if errors.Is(err, git.ErrMissing) {
			return nil, nil
		}
		return object.Data, err
	})
	set := &Set{SHA256: sides.SHA256, Tree: gitTree{repo, sides, opts.fileLimit()}, Closer: repo}
	for _, change := range changes {
		set.Pairs = append(set.Pairs, model.Pair{
			OldPath: change.Old.Path, NewPath: change.New.Path, OldMode: change.Old.Mode, NewMode: change.New.Mode,
			Status: change.Status, Similarity: change.Similarity,
			Load: func(ctx context.Context, pair *model.Pair) error { return loader.load(ctx, change, pair) },
		})
	}
	set.Span, err = commitSpan(ctx, repo, sides)
	return set, err
}

// commitSpan is nil unless the new side is a commit and the old one a commit or nothing.
func commitSpan(ctx context.Context, repo *git.Repo, sides git.Sides) (*model.CommitSpan, error) {
	if sides.New == "" {
		return nil, nil
	}
	span := &model.CommitSpan{BaselineKind: model.BaselineExplicit}
	if sides.MergeBase {
		span.BaselineKind = model.BaselineMergeBase
	}
	if sides.AreCommits {
		span.FromSHA, span.ToSHA = sides.Old, sides.New
		return span, nil
	}
	var err error
	span.ToSHA, err = repo.Commit(ctx, sides.New)
	if err == nil && sides.Old != git.EmptyTree(sides.SHA256) {
		span.FromSHA, err = repo.Commit(ctx, sides.Old)
	}
	if errors.Is(err, git.ErrMissing) {
		return nil, nil
	}
	return span, err
}

type gitLoader struct {
	repo       *git.Repo
	attributes *attributes.Tree
	workTree   string
	limit      int
}

func (l *gitLoader) load(ctx context.Context, change git.Change, pair *model.Pair) error {
	l.attributes.Apply(ctx, pair)
	if change.Unmerged {
		return errors.New("unmerged: the conflict is not resolved")
	}
	if change.Old.ID != "" && change.Old.ID == change.New.ID && !pair.OldMode.Retyped(pair.NewMode) {
		return nil
	}
	inWorkTree := change.New.Mode != "" && change.New.ID == ""
	contents, err := l.repo.Contents(ctx, l.limit, change.Old, change.New)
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
	id, err := l.repo.Run(ctx, "-C", l.workTree, "hash-object", "--", change.New.Path)
	return err == nil && change.New.Mode.Regular() && strings.TrimSpace(string(id)) == change.Old.ID
}

func (l *gitLoader) readWorkTree(ctx context.Context, entry git.Entry, old []byte) ([]byte, error) {
	path := l.workTree + "/" + entry.Path
	if entry.Mode == model.ModeSubmodule {
		head, err := l.repo.Run(ctx, "--git-dir="+path+"/.git", "rev-parse", "HEAD")
		if err != nil {
			return nil, err
		}
		return git.SubmoduleContent(strings.TrimSpace(string(head))), nil
	}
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
