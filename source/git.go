package source

import (
	"cmp"
	"context"
	"errors"

	"github.com/siftdiff/siftdiff/internal/attributes"
	"github.com/siftdiff/siftdiff/internal/git"
	"github.com/siftdiff/siftdiff/model"
)

// Revisions says what [Git] compares, in the terms of git diff. The zero value
// compares the current directory's index with its work tree.
type Revisions struct {
	// Dir is a directory of the repository, which may be bare.
	Dir string
	// IsGitDir says that Dir is a bare repository, to be read whatever GIT_DIR and safe.bareRepository say.
	IsGitDir bool
	// Revs holds no revision, one, two, or a range such as "main...HEAD".
	// "REV^!" is one commit's own change, even a root commit's. Two such as "HEAD:a.py" name two files.
	Revs []string
	// Staged takes the index as the new side.
	Staged bool
	// Untracked counts the files of the work tree that git neither tracks nor ignores as added.
	Untracked bool
	// Paths are pathspecs, relative to Dir.
	Paths []string
}

// Git lists the files that differ between two states of a repository. It needs
// the git program, ignores its diff settings, and writes nothing to the repository.
func Git(ctx context.Context, revisions Revisions, opts Options) (*Set, error) {
	if err := opts.validate(); err != nil {
		return nil, err
	}
	open := git.Open
	if revisions.IsGitDir {
		open = git.OpenGitDir
	}
	repo := open(revisions.Dir)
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
	if sides.Untracked = revisions.Untracked; sides.Untracked && !sides.EndsInWorkTree() {
		return nil, errors.New("untracked files are only in the work tree: name at most one revision, and not the index")
	}
	loader := &gitLoader{repo: repo, sides: sides, limit: opts.fileLimit()}
	blobs, err := repo.BlobChange(ctx, revisions.Revs, sides)
	if err != nil {
		return nil, err
	}
	loader.attributes = attributes.New(func(ctx context.Context, path string) ([]byte, error) {
		object, err := repo.File(ctx, cmp.Or(sides.Old, ":0"), path, attributes.MaxBytes)
		if errors.Is(err, git.ErrMissing) {
			return nil, nil
		}
		return object.Data, err
	})
	set := &Set{SHA256: sides.SHA256, Closer: repo}
	if blobs != nil {
		set.Pairs = []model.Pair{loader.pairOf(*blobs)}
		return set, nil
	}
	changes, err := repo.Changes(ctx, sides, git.DiffOptions{Paths: revisions.Paths, Renames: opts.renames(), Copies: opts.FindCopies, NeedsContents: true})
	if err == nil && sides.Untracked {
		changes, err = loader.addUntracked(ctx, changes, revisions.Paths, opts.renames())
	}
	if err != nil {
		return nil, err
	}
	for _, change := range changes {
		set.Pairs = append(set.Pairs, loader.pairOf(change))
	}
	set.Tree, set.Notices = gitTree{repo, sides, opts.fileLimit()}, noticeOfSkippedRenames(set.Pairs, opts)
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
