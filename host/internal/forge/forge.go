// Package forge is what all code hosts have in common: the [Host] with which each
// describes itself, and the vocabulary in which their APIs answer.
package forge

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"strings"

	"github.com/siftdiff/siftdiff/host/internal/rest"
	"github.com/siftdiff/siftdiff/internal/patch"
	"github.com/siftdiff/siftdiff/model"
)

// A Forge is one repository, for one piece of work. Only Read may be called concurrently.
type Forge interface {
	Commenter
	Pull(ctx context.Context, number int) (Pull, error)
	// Revisions lists a pull request's pushes, oldest first, if the host keeps them.
	Revisions(ctx context.Context, pull Pull) ([]Revision, error)
	// FirstCommit returns a pull request's oldest commit, or nothing if it has none.
	FirstCommit(ctx context.Context, pull Pull) (string, error)
	// PullChanges lists the changes from pull.Base to pull.Head. With an error, it gives the pages that it got.
	PullChanges(ctx context.Context, pull Pull) (Listing, error)
	// Changes lists the differences between two commits, as "git diff from to" does.
	Changes(ctx context.Context, from, to string) (Listing, error)
	// Commit returns the full id for a branch, tag or abbreviated id.
	Commit(ctx context.Context, revision string) (string, error)
	MergeBase(ctx context.Context, a, b string) (string, error)
	// Read hands a file's bytes to consume, again after a cut connection.
	Read(ctx context.Context, blob Blob, consume func(io.Reader) error) error
}

// A Pull is a pull request at its latest push.
type Pull struct {
	Number int
	// Target is the target branch's tip. Base, the merge base, is empty if the host does not tell it.
	Head, Target, Base string
	// Iteration numbers the latest push, on a host whose comments must name it.
	Iteration int
	// Fork is the project that holds Head, if git cannot fetch it from this one.
	Fork string
	// FileCount is how many files the host says there are, and CountCapped that it stopped counting.
	FileCount   int
	CountCapped bool
}

// A Revision is one push to a pull request.
type Revision struct {
	ID         int
	Base, Head string
}

// A Listing is the files that differ between two commits.
type Listing struct {
	Changes []Change
	// Incomplete, if set, says why files may be missing.
	Incomplete error
	// NoModes, if set, says why a change of mode may be missing.
	NoModes error
	// Quota is how many more requests the token may make this hour, or 0 if that is unknown.
	Quota int
	// Attributes, if known, has the paths of the old commit's .gitattributes files.
	Attributes map[string]bool
}

// A Change is one file of a listing.
type Change struct {
	// A side that is absent has no Path.
	Old, New Blob
	// Hunks is the host's own diff, unless it withheld it.
	Hunks      []model.Hunk
	TrackingID int
}

// A Blob is a file at a commit. Mode and ID are empty where unknown.
type Blob struct {
	Commit, Path string
	Mode         model.Mode
	ID           string
}

// NewChange takes an empty path for a side that is absent.
func NewChange(from, oldPath, to, newPath string) (change Change) {
	if oldPath != "" {
		change.Old = Blob{Commit: from, Path: oldPath}
	}
	if newPath != "" {
		change.New = Blob{Commit: to, Path: newPath}
	}
	return change
}

// ParseHunks returns nothing for a patch that the host withheld or cut short.
func ParseHunks(text string) []model.Hunk {
	hunks, err := patch.Hunks(text)
	if err != nil {
		return nil
	}
	return hunks
}

// SetHunks also takes a submodule's commits from the hunks, since it has no content to fetch.
func (c *Change) SetHunks(hunks []model.Hunk) {
	c.Hunks = hunks
	for _, hunk := range hunks {
		for _, line := range hunk.Lines {
			side := &c.New
			if line.Type == model.LineRemoved {
				side = &c.Old
			}
			if id, ok := strings.CutPrefix(line.Text, "Subproject commit "); ok && side.Mode == model.ModeSubmodule {
				side.ID = id
			}
		}
	}
}

// sides returns the blobs that the changes have at one commit.
func (l *Listing) sides(commit string) (blobs []*Blob) {
	for i := range l.Changes {
		for _, blob := range []*Blob{&l.Changes[i].Old, &l.Changes[i].New} {
			if blob.Commit == commit {
				blobs = append(blobs, blob)
			}
		}
	}
	return blobs
}

// A TreeEntry is what a git tree says of a path.
type TreeEntry struct {
	Mode model.Mode
	ID   string
}

// A TreeReader returns the entries of a commit by path: all of them, or at least the wanted ones.
type TreeReader func(ctx context.Context, commit string, wanted []*Blob) (tree map[string]TreeEntry, whole bool, err error)

// AddModes completes a listing from both commits' trees, for hosts whose lists say nothing of modes.
func (l *Listing) AddModes(ctx context.Context, from, to string, read TreeReader) {
	if len(l.Changes) == 0 {
		return
	}
	fill := func(commit string, blobs []*Blob) error {
		tree, whole, err := read(ctx, commit, blobs)
		if err != nil {
			return err
		}
		for _, blob := range blobs {
			entry, ok := tree[blob.Path]
			if !ok {
				return fmt.Errorf("the host lists %q, which commit %s lacks", blob.Path, commit)
			}
			blob.Mode, blob.ID = entry.Mode, entry.ID
		}
		if commit == from && whole {
			l.Attributes = map[string]bool{}
			for name := range tree {
				if path.Base(name) == ".gitattributes" {
					l.Attributes[name] = true
				}
			}
		}
		return nil
	}
	before, after := l.sides(from), l.sides(to)
	failure := make(chan error)
	go func() { failure <- fill(from, before) }()
	l.NoModes = fill(to, after)
	if err := <-failure; err != nil {
		l.NoModes = err
	}
}

// Download refuses a web page where the file is not one: hosts send their sign-in page with status 200.
func Download(ctx context.Context, api *rest.Client, target, accept string, blob Blob, consume func(io.Reader) error) error {
	return api.Get(ctx, target, accept, func(response *http.Response) error {
		redirected := response.Request.Response != nil
		if rest.IsWebPage(response) && (redirected || !strings.Contains(strings.ToLower(path.Ext(blob.Path)), "htm")) {
			return fmt.Errorf("%s: %w", api.Root.Host, rest.ErrSignIn)
		}
		return consume(response.Body)
	})
}

// Escape makes text one segment of a path, or one value of a query.
func Escape(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }

// EscapePath escapes all of a path but its slashes.
func EscapePath(path string) string { return strings.ReplaceAll(Escape(path), "%2F", "/") }

// IsCommitID reports whether text is a full id, in SHA-1 or SHA-256.
func IsCommitID(text string) bool {
	return (len(text) == 40 || len(text) == 64) && strings.Trim(text, "0123456789abcdef") == ""
}
