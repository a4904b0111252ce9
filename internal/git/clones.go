package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// This file is about clones that lack something: old commits if they are shallow, and contents if they are partial.

var (
	errNoMergeBase = errors.New("no merge base")
	errNoParent    = errors.New("the commit's parent is missing")
)

func (r *Repo) isShallow(ctx context.Context) bool {
	out, _ := r.Run(ctx, "rev-parse", "--is-shallow-repository")
	return string(out) == "true\n"
}

// checkIsRoot fails for the oldest commit of a shallow clone. Git takes it for a root, so its change would be the whole tree.
func (r *Repo) checkIsRoot(ctx context.Context, spec, id string) error {
	commit, err := r.Object(ctx, id+"^{commit}", maxCommitBytes)
	header, _, _ := bytes.Cut(commit.Data, []byte("\n\n"))
	if bytes.Contains(header, []byte("\nparent ")) && r.isShallow(ctx) {
		return fmt.Errorf("%s: %w", spec, errNoParent)
	}
	return err
}

// explainIfShallow adds the remedy to an error that more history could mend.
func (r *Repo) explainIfShallow(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	lacksCommit := errors.Is(err, errNoMergeBase) || errors.Is(err, errNoParent) || strings.HasPrefix(err.Error(), "bad revision")
	if !lacksCommit || !r.isShallow(ctx) {
		return err
	}
	return fmt.Errorf("%w; the clone is shallow: deepen it with git fetch --deepen=N or git fetch --unshallow", err)
}

// fetchAtOnce has a diff command fetch all the contents that a partial clone lacks, in one request.
// Git does so for any format that may need them. This one reads none, and prints nothing, as no directory has 101%.
const fetchAtOnce = "--dirstat=files,101"

// isSurelyWhole tells without a process that the clone is not partial. It knows only the usual places of a repository.
func (r *Repo) isSurelyWhole() bool {
	for _, gitDir := range []string{filepath.Join(r.dir, ".git"), r.dir} {
		if packs, err := os.ReadDir(filepath.Join(gitDir, "objects", "pack")); err == nil {
			return !slices.ContainsFunc(packs, func(pack os.DirEntry) bool { return strings.HasSuffix(pack.Name(), ".promisor") })
		}
	}
	return false
}
