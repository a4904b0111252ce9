package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/model"
)

// SplitArguments tells revisions from paths where no "--" parts them. As in git diff, each path must then exist
// or be a pattern. What could be either is a revision.
func (r *Repo) SplitArguments(ctx context.Context, args []string) (revs, paths []string, err error) {
	first := slices.IndexFunc(args, func(arg string) bool { return r.mayBePath(arg) && !r.isRevision(ctx, arg) })
	if first < 0 {
		return args, nil, nil
	}
	for _, arg := range args[first:] {
		if !r.mayBePath(arg) {
			return nil, nil, fmt.Errorf("%s: no such path in the work tree; name revisions first, and put -- before the paths", arg)
		}
	}
	return args[:first], args[first:], nil
}

func (r *Repo) mayBePath(arg string) bool {
	onDisk := arg
	if !filepath.IsAbs(arg) {
		onDisk = filepath.Join(r.dir, arg)
	}
	_, err := os.Lstat(onDisk)
	hasMagic := arg == ":/" || strings.HasPrefix(arg, ":(") || strings.HasPrefix(arg, ":!") || strings.HasPrefix(arg, ":^")
	return (err == nil && arg != "") || hasMagic || strings.ContainsAny(arg, "*?[")
}

func (r *Repo) isRevision(ctx context.Context, arg string) bool {
	if strings.HasPrefix(arg, "-") || arg == ".." || arg == ":/" {
		return false
	}
	_, err := r.Run(ctx, "rev-parse", arg, "--")
	return err == nil
}

// BlobChange is the one change of two revisions that name files, as in "HEAD~1:a.py HEAD:a.py". It is nil for any others.
func (r *Repo) BlobChange(ctx context.Context, revs []string, sides Sides) (*Change, error) {
	if sides.AreCommits || sides.Old == "" {
		return nil, nil
	}
	oldIsBlob, newIsBlob := r.isBlob(ctx, sides.Old), sides.New != "" && r.isBlob(ctx, sides.New)
	switch {
	case !oldIsBlob && !newIsBlob:
		return nil, nil
	case !oldIsBlob || !newIsBlob || len(revs) != 2:
		return nil, fmt.Errorf("%s: compare a file with a file, as in HEAD~1:a.py HEAD:a.py", strings.Join(revs, " "))
	}
	return &Change{
		Old: Entry{pathIn(revs[0]), model.ModeFile, sides.Old}, New: Entry{pathIn(revs[1]), model.ModeFile, sides.New},
		Status: model.StatusModified,
	}, nil
}

func (r *Repo) isBlob(ctx context.Context, id string) bool {
	_, err := r.Object(ctx, id+"^{blob}", 0)
	_, hasContent := errors.AsType[*model.TooLargeError](err)
	return err == nil || hasContent
}

// pathIn is "a.py" for "HEAD:a.py", "HEAD:./a.py", ":a.py" and ":2:a.py". A blob's id stands for its own path.
func pathIn(rev string) string {
	before, file, hasPath := strings.Cut(rev, ":")
	if !hasPath {
		return rev
	}
	if hasStage := before == "" && len(file) > 1 && file[1] == ':'; hasStage {
		file = file[len("2:"):]
	}
	return path.Clean(file)
}
