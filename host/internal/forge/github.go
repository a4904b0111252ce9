package forge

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

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/host/internal/rest"
)

const (
	githubMaxPullFiles    = 3000
	githubMaxCompareFiles = 300
)

type github struct {
	api  *rest.Client
	repo string
	// quota is what the latest list of files said was left of the rate limit.
	quota int
}

// GitHub reads the project "owner/name".
func GitHub(api *rest.Client, project string) Forge {
	return &github{api: api, repo: "/repos/" + EscapePath(project)}
}

type githubCommit struct{ SHA string }

type githubFile struct {
	Filename         string
	PreviousFilename string `json:"previous_filename"`
	Status, Patch    string
}

type githubComparison struct {
	MergeBase githubCommit `json:"merge_base_commit"`
	Files     []githubFile
}

func (g *github) Pull(ctx context.Context, number int) (Pull, error) {
	pull, _, err := rest.JSON[struct {
		Base, Head   githubCommit
		ChangedFiles int `json:"changed_files"`
	}](ctx, g.api, fmt.Sprintf("%s/pulls/%d", g.repo, number))
	return Pull{Number: number, Head: pull.Head.SHA, Target: pull.Base.SHA, files: pull.ChangedFiles}, err
}

func (g *github) Revisions(context.Context, Pull) ([]Revision, error) { return nil, nil }

func (g *github) FirstCommit(ctx context.Context, pull Pull) (string, error) {
	commits, _, err := rest.JSON[[]githubCommit](ctx, g.api, fmt.Sprintf("%s/pulls/%d/commits?per_page=1", g.repo, pull.Number))
	if len(commits) == 0 {
		return "", err
	}
	return commits[0].SHA, nil
}

func (g *github) Commit(ctx context.Context, revision string) (string, error) {
	commit, _, err := rest.JSON[githubCommit](ctx, g.api, g.repo+"/commits/"+EscapePath(revision)+"?per_page=1")
	return commit.SHA, err
}

func (g *github) compare(ctx context.Context, from, to string) (githubComparison, error) {
	comparison, header, err := rest.JSON[githubComparison](ctx, g.api, g.repo+"/compare/"+escape(from)+"..."+escape(to)+"?per_page=1")
	g.quota = githubQuota(header)
	return comparison, err
}

func githubQuota(header http.Header) int {
	remaining, _ := strconv.Atoi(header.Get("X-RateLimit-Remaining"))
	return remaining
}

func (g *github) MergeBase(ctx context.Context, a, b string) (string, error) {
	comparison, err := g.compare(ctx, a, b)
	return comparison.MergeBase.SHA, err
}

func (g *github) PullChanges(ctx context.Context, pull Pull) (Listing, error) {
	var files []githubFile
	first := fmt.Sprintf("%s/pulls/%d/files?per_page=100", g.repo, pull.Number)
	err := rest.Pages(ctx, g.api, first, func(page []githubFile, header http.Header) string {
		files, g.quota = append(files, page...), githubQuota(header)
		return rest.NextLink(header)
	})
	listing := g.listing(ctx, pull.Base, pull.Head, files)
	if len(files) < pull.files || len(files) == githubMaxPullFiles {
		listing.Incomplete = fmt.Errorf("GitHub stopped listing after %d files", len(files))
	}
	return listing, err
}

func (g *github) Changes(ctx context.Context, from, to string) (Listing, error) {
	comparison, err := g.compare(ctx, from, to)
	if err != nil {
		return Listing{}, err
	}
	if comparison.MergeBase.SHA != from {
		return Listing{}, errors.New("GitHub compares a commit only with its ancestors")
	}
	listing := g.listing(ctx, from, to, comparison.Files)
	if len(comparison.Files) >= githubMaxCompareFiles {
		listing.Incomplete = fmt.Errorf("GitHub stopped listing after %d files", len(comparison.Files))
	}
	return listing, nil
}

func (g *github) listing(ctx context.Context, from, to string, files []githubFile) (listing Listing) {
	for _, file := range files {
		oldPath, newPath := cmp.Or(file.PreviousFilename, file.Filename), file.Filename
		switch file.Status {
		case "added", "copied":
			oldPath = ""
		case "removed":
			newPath = ""
		}
		change := newChange(from, oldPath, to, newPath)
		change.Hunks = parseHunks(file.Patch)
		listing.Changes = append(listing.Changes, change)
	}
	listing.Quota = g.quota
	listing.addModes(ctx, from, to, g.tree)
	return listing
}

func (g *github) tree(ctx context.Context, commit string, wanted []*Blob) (map[string]treeEntry, bool, error) {
	entries := map[string]treeEntry{}
	read := func(dir, query string) (truncated bool, err error) {
		name := strings.TrimSuffix(escape(commit)+":"+escape(strings.TrimSuffix(dir, "/")), ":")
		tree, _, err := rest.JSON[struct {
			Tree      []struct{ Path, Mode, SHA string }
			Truncated bool
		}](ctx, g.api, g.repo+"/git/trees/"+name+query)
		for _, entry := range tree.Tree {
			entries[dir+entry.Path] = treeEntry{siftdiff.Mode(entry.Mode), entry.SHA}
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
func (g *github) Read(ctx context.Context, blob Blob, consume func(io.Reader) error) error {
	target := g.repo + "/git/blobs/" + escape(blob.ID)
	if blob.ID == "" {
		target = g.repo + "/contents/" + EscapePath(blob.Path) + "?ref=" + escape(blob.Commit)
	}
	return download(ctx, g.api, target, "application/vnd.github.raw+json", blob, consume)
}
