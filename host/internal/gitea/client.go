package gitea

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"

	"github.com/siftdiff/siftdiff/host/internal/forge"
	"github.com/siftdiff/siftdiff/host/internal/rest"
	"github.com/siftdiff/siftdiff/internal/patch"
	"github.com/siftdiff/siftdiff/model"
)

// bareCommits spares the server a diff and a signature check for each commit that it lists.
const bareCommits = "stat=false&verification=false&files=false"

type client struct {
	api  *rest.Client
	repo string
}

// open reads the project "owner/name".
func open(api *rest.Client, project string) forge.Forge {
	return &client{api: api, repo: "/repos/" + forge.EscapePath(project)}
}

type apiCommit struct {
	SHA     string
	Parents []struct{ SHA string }
}

func (c *client) pullRequest(number int) string { return fmt.Sprintf("%s/pulls/%d", c.repo, number) }

// listAll counts pages itself: links name the server's own idea of its address, and some lists have none.
func listAll[T any](ctx context.Context, api *rest.Client, target string) (all []T, err error) {
	number := 1
	at := func() string { return fmt.Sprintf("%slimit=50&page=%d", target, number) }
	err = rest.Pages(ctx, api, at(), func(page []T, header http.Header) string {
		all, number = append(all, page...), number+1
		total, _ := strconv.Atoi(header.Get("X-Total-Count"))
		if hasMore := len(all) < total || rest.NextLink(header) != ""; !hasMore || len(page) == 0 {
			return ""
		}
		return at()
	})
	return all, err
}

func (c *client) Pull(ctx context.Context, number int) (forge.Pull, error) {
	pull, _, err := rest.JSON[struct {
		Base, Head apiCommit
		MergeBase  string `json:"merge_base"`
	}](ctx, c.api, c.pullRequest(number))
	return forge.Pull{Number: number, Head: pull.Head.SHA, Target: pull.Base.SHA, Base: pull.MergeBase}, err
}

func (c *client) Revisions(context.Context, forge.Pull) ([]forge.Revision, error) { return nil, nil }

func (c *client) FirstCommit(ctx context.Context, pull forge.Pull) (string, error) {
	commits, err := listAll[apiCommit](ctx, c.api, c.pullRequest(pull.Number)+"/commits?"+bareCommits+"&")
	if len(commits) == 0 {
		return "", err
	}
	return commits[len(commits)-1].SHA, err
}

func (c *client) Commit(ctx context.Context, revision string) (string, error) {
	commits, _, err := rest.JSON[[]apiCommit](ctx, c.api, c.repo+"/commits?limit=1&"+bareCommits+"&sha="+forge.Escape(revision))
	if len(commits) == 0 {
		return "", err
	}
	return commits[0].SHA, nil
}

// MergeBase is the one commit from which those of b alone start. Where they start from several, it knows of none.
func (c *client) MergeBase(ctx context.Context, a, b string) (string, error) {
	comparison, _, err := rest.JSON[struct {
		Commits []apiCommit
		Total   int `json:"total_commits"`
	}](ctx, c.api, c.repo+"/compare/"+forge.Escape(a)+"..."+forge.Escape(b)+"?"+bareCommits)
	starts := map[string]bool{}
	for _, commit := range comparison.Commits {
		for _, parent := range commit.Parents {
			starts[parent.SHA] = true
		}
	}
	for _, commit := range comparison.Commits {
		delete(starts, commit.SHA)
	}
	if len(starts) != 1 || len(comparison.Commits) != comparison.Total {
		return "", err
	}
	return slices.Collect(maps.Keys(starts))[0], nil
}

// PullChanges reads the diff, which is git's own and whole. The list of files has no hunks and no modes.
func (c *client) PullChanges(ctx context.Context, pull forge.Pull) (listing forge.Listing, err error) {
	text, _, err := c.api.Bytes(ctx, c.pullRequest(pull.Number)+".diff", "text/plain")
	if err != nil {
		return listing, err
	}
	files, err := patch.Parse(string(text))
	if err != nil {
		return listing, fmt.Errorf("the diff from Gitea: %w", err)
	}
	for _, file := range files {
		if file.Status == model.StatusCopied {
			file.OldPath = ""
		}
		change := forge.NewChange(pull.Base, file.OldPath, pull.Head, file.NewPath)
		change.Hunks = file.Hunks
		listing.Changes = append(listing.Changes, change)
	}
	listing.AddModes(ctx, pull.Base, pull.Head, c.tree)
	return listing, nil
}

// Changes compares the trees, since Gitea lists only the commits between two others.
func (c *client) Changes(ctx context.Context, from, to string) (listing forge.Listing, err error) {
	before, _, fromErr := c.tree(ctx, from, nil)
	after, _, toErr := c.tree(ctx, to, nil)
	if err := cmp.Or(fromErr, toErr); err != nil {
		return listing, err
	}
	blob := func(commit, path string, tree map[string]forge.TreeEntry) forge.Blob {
		if entry, exists := tree[path]; exists {
			return forge.Blob{Commit: commit, Path: path, Mode: entry.Mode, ID: entry.ID}
		}
		return forge.Blob{}
	}
	all := maps.Clone(before)
	maps.Copy(all, after)
	var adds, deletes bool
	for _, path := range slices.Sorted(maps.Keys(all)) {
		if before[path] != after[path] {
			change := forge.Change{Old: blob(from, path, before), New: blob(to, path, after)}
			listing.Changes = append(listing.Changes, change)
			adds, deletes = adds || change.Old.Path == "", deletes || change.New.Path == ""
		}
	}
	if adds && deletes {
		return forge.Listing{}, errors.New("the host finds renames only in a pull request's own diff")
	}
	return listing, nil
}

// tree leaves out directories.
func (c *client) tree(ctx context.Context, commit string, _ []*forge.Blob) (map[string]forge.TreeEntry, bool, error) {
	type page struct {
		Tree      []struct{ Path, Mode, Type, SHA string }
		Truncated bool
		Total     int `json:"total_count"`
	}
	entries, number, seen := map[string]forge.TreeEntry{}, 1, 0
	at := func() string {
		return fmt.Sprintf("%s/git/trees/%s?recursive=1&page=%d", c.repo, forge.Escape(commit), number)
	}
	err := rest.Pages(ctx, c.api, at(), func(p page, _ http.Header) string {
		for _, entry := range p.Tree {
			if entry.Type != "tree" {
				entries[entry.Path] = forge.TreeEntry{Mode: model.Mode(entry.Mode), ID: entry.SHA}
			}
		}
		// Some versions call the last page truncated too.
		if number, seen = number+1, seen+len(p.Tree); !p.Truncated || len(p.Tree) == 0 || seen == p.Total {
			return ""
		}
		return at()
	})
	return entries, true, err
}

func (c *client) Read(ctx context.Context, blob forge.Blob, consume func(io.Reader) error) error {
	return forge.Download(ctx, c.api, c.repo+"/raw/"+forge.EscapePath(blob.Path)+"?ref="+forge.Escape(blob.Commit), "*/*", blob, consume)
}
