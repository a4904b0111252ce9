package git

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
)

// Range reads one revision of a change, such as "main..topic" or "topic^!". As
// in git range-diff, it starts at the merge base: the two tips would also differ
// by all that the base gained since. Unrelated commits are taken as they are.
func (r *Repo) Range(ctx context.Context, spec string) (Sides, error) {
	if !IsRange(spec) {
		return Sides{}, fmt.Errorf("%q is not a range such as BASE..HEAD", spec)
	}
	sides, err := r.Resolve(ctx, []string{spec}, false)
	if err != nil || sides.MergeBase {
		return sides, err
	}
	base, err := r.Commit(ctx, sides.Old)
	if errors.Is(err, ErrMissing) {
		return sides, nil // A tree has no history.
	}
	out, err := r.Run(ctx, "merge-base", sides.Old, sides.New)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		return sides, nil
	}
	sides.Old = strings.TrimSpace(string(out))
	sides.MergeBase = sides.Old != base
	return sides, err
}

// IsRange reports whether spec has the form of a range, which no branch name has.
func IsRange(spec string) bool { return strings.Contains(spec, "..") || strings.HasSuffix(spec, "^!") }

// Entries lists the files of a tree by path.
func (r *Repo) Entries(ctx context.Context, tree string, useSHA256 bool) (map[string]Entry, error) {
	changes, err := r.Changes(ctx, Sides{Old: EmptyTree(useSHA256), New: tree}, DiffOptions{})
	entries := make(map[string]Entry, len(changes))
	for _, change := range changes {
		entries[change.New.Path] = change.New
	}
	return entries, err
}
