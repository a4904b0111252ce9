package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path"
	"strconv"
	"strings"

	"github.com/siftdiff/siftdiff/host/internal/forge"
	"github.com/siftdiff/siftdiff/host/internal/rest"
	"github.com/siftdiff/siftdiff/model"
)

const (
	maxPullFiles    = 3000
	maxCompareFiles = 300
)

type client struct {
	api  *rest.Client
	repo string
	// quota is what the latest list of files said was left of the rate limit.
	quota int
}

// open reads the project "owner/name".
func open(api *rest.Client, project string) forge.Forge {
	return &client{api: api, repo: "/repos/" + forge.EscapePath(project)}
}

type apiCommit struct{ SHA string }

type apiFile struct {
	Filename         string
	PreviousFilename string `json:"previous_filename"`
	Status, Patch    string
}

type apiComparison struct {
	MergeBase apiCommit `json:"merge_base_commit"`
	Files     []apiFile
}

func (c *client) Pull(ctx context.Context, number int) (forge.Pull, error) {
	pull, _, err := rest.JSON[struct {
		Base, Head   apiCommit
		ChangedFiles int `json:"changed_files"`
	}](ctx, c.api, fmt.Sprintf("%s/pulls/%d", c.repo, number))
	return forge.Pull{Number: number, Head: pull.Head.SHA, Target: pull.Base.SHA, FileCount: pull.ChangedFiles}, err
}

func (c *client) Revisions(context.Context, forge.Pull) ([]forge.Revision, error) { return nil, nil }

func (c *client) FirstCommit(ctx context.Context, pull forge.Pull) (string, error) {
	commits, _, err := rest.JSON[[]apiCommit](ctx, c.api, fmt.Sprintf("%s/pulls/%d/commits?per_page=1", c.repo, pull.Number))
	if len(commits) == 0 {
		return "", err
	}
	return commits[0].SHA, nil
}

func (c *client) Commit(ctx context.Context, revision string) (string, error) {
	commit, _, err := rest.JSON[apiCommit](ctx, c.api, c.repo+"/commits/"+forge.EscapePath(revision)+"?per_page=1")
	return commit.SHA, err
}

func (c *client) compare(ctx context.Context, from, to string) (apiComparison, error) {
	comparison, header, err := rest.JSON[apiComparison](ctx, c.api, c.repo+"/compare/"+forge.Escape(from)+"..."+forge.Escape(to)+"?per_page=1")
	c.quota = quotaOf(header)
	return comparison, err
}

func quotaOf(header http.Header) int {
	remaining, _ := strconv.Atoi(header.Get("X-RateLimit-Remaining"))
	return remaining
}

func (c *client) MergeBase(ctx context.Context, a, b string) (string, error) {
	comparison, err := c.compare(ctx, a, b)
	return comparison.MergeBase.SHA, err
}

func (c *client) PullChanges(ctx context.Context, pull forge.Pull) (forge.Listing, error) {
	var files []apiFile
	first := fmt.Sprintf("%s/pulls/%d/files?per_page=100", c.repo, pull.Number)
	err := rest.Pages(ctx, c.api, first, func(page []apiFile, header http.Header) string {
		files, c.quota = append(files, page...), quotaOf(header)
		return rest.NextLink(header)
	})
	listing := c.listing(ctx, pull.Base, pull.Head, files)
	if len(files) < pull.FileCount || len(files) == maxPullFiles {
		listing.Incomplete = fmt.Errorf("GitHub stopped listing after %d files", len(files))
	}
	return listing, err
}

func (c *client) Changes(ctx context.Context, from, to string) (forge.Listing, error) {
	comparison, err := c.compare(ctx, from, to)
	if err != nil {
		return forge.Listing{}, err
	}
	if comparison.MergeBase.SHA != from {
		return forge.Listing{}, errors.New("GitHub compares a commit only with its ancestors")
	}
	listing := c.listing(ctx, from, to, comparison.Files)
	if len(comparison.Files) >= maxCompareFiles {
		listing.Incomplete = fmt.Errorf("GitHub stopped listing after %d files", len(comparison.Files))
	}
	return listing, nil
}

func (c *client) listing(ctx context.Context, from, to string, files []apiFile) (listing forge.Listing) {
	for _, file := range files {
		oldPath, newPath := cmp.Or(file.PreviousFilename, file.Filename), file.Filename
		switch file.Status {
		case "added", "copied":
			oldPath = ""
		case "removed":
			newPath = ""
		}
		change := forge.NewChange(from, oldPath, to, newPath)
		change.Hunks = forge.ParseHunks(file.Patch)
		listing.Changes = append(listing.Changes, change)
	}
	listing.Quota = c.quota
	listing.AddModes(ctx, from, to, c.tree)
	return listing
}

func (c *client) tree(ctx context.Context, commit string, wanted []*forge.Blob) (map[string]forge.TreeEntry, bool, error) {
	entries := map[string]forge.TreeEntry{}
	read := func(dir, query string) (truncated bool, err error) {
		name := strings.TrimSuffix(forge.Escape(commit)+":"+forge.Escape(strings.TrimSuffix(dir, "/")), ":")
		tree, _, err := rest.JSON[struct {
			Tree      []struct{ Path, Mode, SHA string }
			Truncated bool
		}](ctx, c.api, c.repo+"/git/trees/"+name+query)
		for _, entry := range tree.Tree {
			entries[dir+entry.Path] = forge.TreeEntry{Mode: model.Mode(entry.Mode), ID: entry.SHA}
		}
		return tree.Truncated, err
	}
	if truncated, err := read("", "?recursive=1"); !truncated {
		return entries, true, err
	}
	// A large repository is read one directory at a time.
	asked := map[string]bool{}
	for _, blob := range wanted {
		dir, _ := path.Split(blob.Path)
		if _, known := entries[blob.Path]; known || asked[dir] {
			continue
		}
		asked[dir] = true
		if _, err := read(dir, ""); err != nil {
			return nil, false, err
		}
	}
	return entries, false, nil
}

// Read prefers the blob's id, because by path GitHub follows a symlink.
func (c *client) Read(ctx context.Context, blob forge.Blob, consume func(io.Reader) error) error {
	target := c.repo + "/git/blobs/" + forge.Escape(blob.ID)
	if blob.ID == "" {
		target = c.repo + "/contents/" + forge.EscapePath(blob.Path) + "?ref=" + forge.Escape(blob.Commit)
	}
	return forge.Download(ctx, c.api, target, "application/vnd.github.raw+json", blob, consume)
}
