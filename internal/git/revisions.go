package git

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// Sides are the two things that a diff compares.
type Sides struct {
	// Old names a tree; empty means the index.
	Old string
	// New names a tree; empty means the work tree or, if Staged, the index.
	New    string
	Staged bool
	// Untracked counts the files of the work tree that git neither tracks nor ignores.
	Untracked bool
	// MergeBase reports that Old is the merge base of two revisions.
	MergeBase bool
	// AreCommits reports that Old and New are known to be the full ids of commits.
	AreCommits bool
	// WorkTree is the path of the work tree's root, if there is one. It may be left out where New is set.
	WorkTree string
	SHA256   bool
}

// EndsInWorkTree reports whether the new side is the work tree.
func (s Sides) EndsInWorkTree() bool { return s.New == "" && !s.Staged }

// Resolve reads revisions as git diff does. Unlike it, REV^! compares a root
// commit with nothing and a merge with its first parent.
func (r *Repo) Resolve(ctx context.Context, revs []string, staged bool) (Sides, error) {
	sides, err := r.resolve(ctx, revs, staged)
	if err == nil && sides.New != "" && sides.Old == EmptyTree(sides.SHA256) && strings.HasSuffix(revs[0], "^!") {
		err = r.checkIsRoot(ctx, revs[0], sides.New)
	}
	return sides, r.explainIfShallow(ctx, err)
}

func (r *Repo) resolve(ctx context.Context, revs []string, staged bool) (Sides, error) {
	for _, rev := range revs {
		if rev == "" || rev[0] == '-' {
			return Sides{}, fmt.Errorf("bad revision '%s'", rev)
		}
	}
	if len(revs) == 1 && !staged {
		if sides, done := r.resolveOneCommit(ctx, revs[0]); done {
			return sides, nil
		}
	}
	out, err := r.Run(ctx, slices.Concat(
		[]string{"rev-parse", "--show-object-format", "--is-inside-work-tree", "--show-cdup"}, revs, []string{"--"})...)
	if err != nil {
		return Sides{}, err
	}
	lines := strings.Split(strings.TrimSuffix(string(out), "\n--\n"), "\n")
	if len(lines) < 2 {
		return Sides{}, fmt.Errorf("git rev-parse gave the unexpected answer %q", out)
	}
	sides := Sides{Staged: staged, SHA256: lines[0] == "sha256"}
	var included, excluded []string
	for i, line := range lines[2:] {
		if id, negated := strings.CutPrefix(line, "^"); negated {
			excluded = append(excluded, id)
		} else if i > 0 || (line != "" && strings.Trim(line, "0123456789abcdef") == "") {
			included = append(included, id)
		} else if lines[1] == "true" {
			if sides.WorkTree, err = r.workTreeRoot(line); err != nil {
				return Sides{}, err
			}
		} else {
			sides.WorkTree = line // Seen from outside, the path is absolute.
		}
	}
	if err := sides.choose(revs, included, excluded); err != nil {
		return Sides{}, err
	}
	switch {
	case staged && sides.New != "":
		return Sides{}, fmt.Errorf("staged changes are compared with one revision, not %s", strings.Join(revs, " "))
	case staged && sides.Old == "":
		if sides.Old, err = r.Commit(ctx, "HEAD"); errors.Is(err, ErrMissing) {
			sides.Old, err = EmptyTree(sides.SHA256), nil
		}
	case !staged && sides.New == "" && sides.WorkTree == "":
		err = fmt.Errorf("%s has no work tree: name two revisions", r.dir)
	}
	return sides, err
}

// resolveOneCommit reads the usual REV^! through the process that will read the files. It leaves
// all else to git rev-parse, which also knows a root commit from a lost parent, and words the errors.
func (r *Repo) resolveOneCommit(ctx context.Context, spec string) (_ Sides, done bool) {
	rev, isOneCommit := strings.CutSuffix(spec, "^!")
	takesInSuffix := strings.Contains(rev, ":") // :/text
	if !isOneCommit || takesInSuffix || IsRange(rev) {
		return Sides{}, false
	}
	commit, err := r.Commit(ctx, rev)
	if err != nil {
		return Sides{}, false
	}
	parent, err := r.Commit(ctx, commit+"^")
	return Sides{Old: parent, New: commit, AreCommits: true, SHA256: IsSHA256(commit)}, err == nil
}

// workTreeRoot resolves links first, since git counts the way up from the real directory.
func (r *Repo) workTreeRoot(up string) (string, error) {
	dir, err := filepath.Abs(r.dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	return filepath.Join(dir, up), err
}

func (s *Sides) choose(revs, included, excluded []string) error {
	spec := strings.Join(revs, " ")
	switch {
	case len(revs) == 0:
	case len(revs) == 1 && len(included) == 2 && strings.Contains(spec, "..."):
		if len(excluded) == 0 {
			return fmt.Errorf("%s: %w", spec, errNoMergeBase)
		}
		s.Old, s.New, s.MergeBase = excluded[0], included[0], true
	case len(included) == 2 && len(excluded) == 0:
		s.Old, s.New = included[0], included[1]
	case len(included) != 1:
		return fmt.Errorf("%s: name at most two revisions, or one range", spec)
	case len(excluded) > 0:
		s.Old, s.New = excluded[0], included[0]
	case strings.HasSuffix(spec, "^!"):
		s.Old, s.New = EmptyTree(s.SHA256), included[0]
	default:
		s.Old = included[0]
	}
	return nil
}
