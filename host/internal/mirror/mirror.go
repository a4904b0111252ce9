package mirror

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/siftdiff/siftdiff/internal/git"
)

// A Mirror is one bare repository. It is safe for concurrent use.
type Mirror struct {
	// Dir is the git directory, which is there once a fetch has succeeded.
	Dir    string
	remote Remote
	store  Store
	use    *flock.Flock
}

// An Origin is where commits may be found if the remote will not give them by id.
type Origin struct {
	// URL is a repository on the remote's host; the remote itself if empty.
	URL string
	// Ref may end in "*".
	Ref string
}

// Need fetches those of the commits, given by full id, that the mirror lacks.
func (m *Mirror) Need(ctx context.Context, commits []string, origins []Origin) error {
	for _, id := range commits {
		if id == "" || strings.Trim(id, "0123456789abcdef") != "" {
			return fmt.Errorf("%q is not a commit id", id)
		}
	}
	return m.write(ctx, cmp.Or(commits...), func() error {
		// The walk ends at a ref, so it is short. It fails for a commit whose fetch was interrupted.
		lacks := func(id string) bool {
			_, err := m.git(ctx, "rev-list", "--quiet", "--objects", id+"^{commit}", "--not", "--all")
			return err != nil
		}
		fetchMissing := func() error {
			var refspecs []string
			for _, id := range slices.DeleteFunc(slices.Clone(commits), func(id string) bool { return !lacks(id) }) {
				refspecs = append(refspecs, "+"+id+":refs/kept/"+id)
			}
			if slices.Sort(refspecs); len(refspecs) == 0 {
				return nil
			}
			return m.fetch(ctx, "", slices.Compact(refspecs)...)
		}
		err := fetchMissing()
		for _, origin := range origins {
			isSameDeadRemote := errors.Is(err, errUnreachable) && origin.URL == ""
			if err == nil || isSameDeadRemote {
				break
			}
			if m.fetch(ctx, origin.URL, refspec(origin)) == nil {
				err = fetchMissing()
			}
		}
		return err
	})
}

// Resolve brings the refs up to date, then returns the commit for each revision.
func (m *Mirror) Resolve(ctx context.Context, refs []string, revisions ...string) (ids []string, err error) {
	err = m.write(ctx, "", func() error {
		var refspecs []string
		for _, ref := range refs {
			refspecs = append(refspecs, refspec(Origin{Ref: ref}))
		}
		if err := m.fetch(ctx, "", refspecs...); err != nil {
			return err
		}
		for _, revision := range revisions {
			id, err := m.git(ctx, "rev-parse", "--verify", "--end-of-options", revision+"^{commit}")
			if err != nil {
				return cmp.Or(ctx.Err(), fmt.Errorf("no commit %q", revision))
			}
			ids = append(ids, id)
		}
		return nil
	})
	return ids, err
}

// MergeBase returns the best common ancestor of two commits that the mirror has.
func (m *Mirror) MergeBase(ctx context.Context, a, b string) (string, error) {
	id, err := m.git(ctx, "merge-base", "--end-of-options", a, b)
	if err != nil {
		return "", cmp.Or(ctx.Err(), errors.New("the commits have no common ancestor"))
	}
	return id, nil
}

// FirstCommit returns the oldest commit that head has and base lacks, if any.
func (m *Mirror) FirstCommit(ctx context.Context, base, head string) (string, error) {
	ids, err := m.git(ctx, "rev-list", "--date-order", "--reverse", "--end-of-options", base+".."+head)
	first, _, _ := strings.Cut(ids, "\n")
	return first, err
}

// refspec keeps a fork's refs apart, so that they never stand for the remote's.
func refspec(origin Origin) string {
	if origin.URL != "" {
		return "+" + origin.Ref + ":refs/fork/" + origin.Ref
	}
	return "+" + origin.Ref + ":" + origin.Ref
}

func (m *Mirror) fetch(ctx context.Context, url string, refspecs ...string) error {
	flags := []string{"fetch", "--quiet", "--prune", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head", "--"}
	_, err := m.git(ctx, slices.Concat(flags, []string{cmp.Or(url, m.remote.URL)}, refspecs)...)
	return err
}

// write runs change alone, on a repository that is made first if it is absent or damaged. An empty
// one is made again too, since it may have another object format than sampleID or, failing that, the remote.
func (m *Mirror) write(ctx context.Context, sampleID string, change func() error) error {
	lock := flock.New(m.Dir + fetchSuffix)
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return err
	}
	defer lock.Close()
	if trees, err := m.git(ctx, "log", "--all", "--no-walk", "--format=%T", "--quiet"); err == nil && trees != "" {
		return change()
	}
	if err := m.create(ctx, git.IsSHA256(sampleID)); err != nil {
		return err
	}
	if sampleID == "" {
		refs, err := m.git(ctx, "ls-remote", "--heads", "--", m.remote.URL)
		if id, _, _ := strings.Cut(refs, "\t"); git.IsSHA256(id) {
			err = m.create(ctx, true)
		}
		if err != nil {
			return err
		}
	}
	return change()
}

func (m *Mirror) create(ctx context.Context, isSHA256 bool) error {
	if err := ctx.Err(); err != nil {
		return err // The check failed for this alone.
	}
	if err := errors.Join(os.RemoveAll(m.Dir), os.Mkdir(m.Dir, 0o700)); err != nil {
		return err
	}
	format := "sha1" // GIT_DEFAULT_HASH may say otherwise.
	if isSHA256 {
		format = "sha256"
	}
	_, err := m.git(ctx, "init", "--quiet", "--bare", "--template=", "--object-format="+format)
	return err
}
