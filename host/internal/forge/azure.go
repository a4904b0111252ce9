package forge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/host/internal/rest"
)

const azurePageSize = 2000

type azure struct {
	api  *rest.Client
	repo string
	// old is set for a server from before version 7.1 of the API.
	old atomic.Bool
	// revisions are those of the latest pull request that was read.
	revisions []Revision
}

// Azure reads the project "organisation/project/_git/name", less what the API's root has of it.
func Azure(api *rest.Client, project string) Forge {
	return &azure{api: api, repo: strings.Replace("/"+EscapePath(project), "/_git/", "/_apis/git/repositories/", 1)}
}

type azureCommit struct{ CommitID, TreeID string }

type azureList[T any] struct{ Value []T }

type azureChange struct {
	ChangeTrackingID                           int
	ChangeType, OriginalPath, SourceServerItem string
	Item                                       struct {
		Path, GitObjectType string
		IsFolder            bool
	}
}

// url takes a query that is empty or starts with "&".
func (a *azure) url(resource, query string) string {
	version := "7.1"
	if a.old.Load() {
		version = "5.0"
	}
	return a.repo + resource + "?api-version=" + version + query
}

func azureGet[T any](ctx context.Context, a *azure, resource, query string) (T, error) {
	value, _, err := rest.JSON[T](ctx, a.api, a.url(resource, query))
	if errors.Is(err, rest.ErrRefused) && strings.Contains(err.Error(), "out of range for this server") {
		a.old.Store(true)
		value, _, err = rest.JSON[T](ctx, a.api, a.url(resource, query))
	}
	return value, err
}

func (a *azure) Pull(ctx context.Context, number int) (Pull, error) {
	iterations, err := azureGet[azureList[struct {
		ID                                                int
		SourceRefCommit, TargetRefCommit, CommonRefCommit azureCommit
	}]](ctx, a, fmt.Sprintf("/pullRequests/%d/iterations", number), "")
	pull := Pull{Number: number}
	a.revisions = nil
	for _, it := range iterations.Value {
		revision := Revision{it.ID, it.CommonRefCommit.CommitID, it.SourceRefCommit.CommitID}
		if a.revisions = append(a.revisions, revision); it.ID > pull.Iteration {
			pull.Iteration, pull.Base, pull.Head, pull.Target = it.ID, revision.Base, revision.Head, it.TargetRefCommit.CommitID
		}
	}
	slices.SortFunc(a.revisions, func(a, b Revision) int { return a.ID - b.ID })
	return pull, err
}

func (a *azure) Revisions(context.Context, Pull) ([]Revision, error) { return a.revisions, nil }

func (a *azure) FirstCommit(ctx context.Context, pull Pull) (oldest string, err error) {
	first := a.url(fmt.Sprintf("/pullRequests/%d/commits", pull.Number), "&$top=1000")
	err = rest.Pages(ctx, a.api, first, func(page azureList[azureCommit], header http.Header) string {
		if len(page.Value) > 0 {
			oldest = page.Value[len(page.Value)-1].CommitID
		}
		if token := header.Get("X-Ms-Continuationtoken"); token != "" {
			return first + "&continuationToken=" + escape(token)
		}
		return ""
	})
	return oldest, err
}

// Commit finds branches and tags. Only git can complete an abbreviated id.
func (a *azure) Commit(ctx context.Context, revision string) (string, error) {
	for _, name := range []string{"heads/" + revision, "tags/" + revision} {
		refs, err := azureGet[azureList[struct{ Name, ObjectID, PeeledObjectID string }]](ctx, a, "/refs", "&peelTags=true&filter="+escape(name))
		if err != nil {
			return "", err
		}
		for _, ref := range refs.Value {
			if ref.Name == "refs/"+name {
				return cmp.Or(ref.PeeledObjectID, ref.ObjectID), nil
			}
		}
	}
	return "", fmt.Errorf("branch or tag %q: %w", revision, rest.ErrNotFound)
}

func (a *azure) MergeBase(ctx context.Context, first, second string) (string, error) {
	bases, err := azureGet[azureList[azureCommit]](ctx, a, "/commits/"+escape(first)+"/mergebases", "&otherCommitId="+escape(second))
	if len(bases.Value) == 0 {
		return "", err
	}
	return bases.Value[0].CommitID, nil
}

func (a *azure) PullChanges(ctx context.Context, pull Pull) (Listing, error) {
	type page struct {
		ChangeEntries     []azureChange
		NextSkip, NextTop int
	}
	at := func(top, skip int) string {
		resource := fmt.Sprintf("/pullRequests/%d/iterations/%d/changes", pull.Number, pull.Iteration)
		return a.url(resource, fmt.Sprintf("&$compareTo=0&$top=%d&$skip=%d", top, skip))
	}
	var changes []azureChange
	err := rest.Pages(ctx, a.api, at(azurePageSize, 0), func(p page, _ http.Header) string {
		if changes = append(changes, p.ChangeEntries...); p.NextSkip == 0 {
			return ""
		}
		return at(cmp.Or(p.NextTop, azurePageSize), p.NextSkip)
	})
	return a.listing(ctx, pull.Base, pull.Head, changes), err
}

func (a *azure) Changes(ctx context.Context, from, to string) (Listing, error) {
	var changes []azureChange
	for {
		page, err := azureGet[struct {
			Changes            []azureChange
			AllChangesIncluded bool
		}](ctx, a, "/diffs/commits", fmt.Sprintf(
			"&baseVersion=%s&baseVersionType=commit&targetVersion=%s&targetVersionType=commit&diffCommonCommit=false&$top=%d&$skip=%d",
			escape(from), escape(to), azurePageSize, len(changes)))
		if err != nil {
			return Listing{}, err
		}
		if len(page.Changes) > 0 && len(changes) > 0 && page.Changes[0] == changes[0] {
			return Listing{}, errors.New("the server gave the same page of changes twice")
		}
		// A later page does not include all changes either, so only an empty one surely ends the list.
		if changes = append(changes, page.Changes...); page.AllChangesIncluded || len(page.Changes) == 0 {
			return a.listing(ctx, from, to, changes), nil
		}
	}
}

func (a *azure) listing(ctx context.Context, from, to string, entries []azureChange) (listing Listing) {
	renamedAway := map[string]bool{}
	for _, entry := range entries {
		if oldPath, newPath := entry.paths(); newPath != "" && oldPath != newPath {
			renamedAway[oldPath] = true
		}
	}
	for _, entry := range entries {
		oldPath, newPath := entry.paths()
		// The old name of a renamed file may come again, as "delete, sourceRename".
		if entry.Item.IsFolder || entry.Item.GitObjectType == "tree" || newPath == "" && renamedAway[oldPath] {
			continue
		}
		change := newChange(from, oldPath, to, newPath)
		change.TrackingID = entry.ChangeTrackingID
		listing.Changes = append(listing.Changes, change)
	}
	listing.addModes(ctx, from, to, a.tree)
	return listing
}

func (c *azureChange) paths() (oldPath, newPath string) {
	is := func(word string) bool {
		return slices.Contains(strings.Fields(strings.ReplaceAll(c.ChangeType, ",", " ")), word)
	}
	path, origin := strings.TrimPrefix(c.Item.Path, "/"), strings.TrimPrefix(cmp.Or(c.OriginalPath, c.SourceServerItem), "/")
	switch {
	case is("delete"):
		return cmp.Or(path, origin), ""
	case is("rename") || is("targetRename"):
		return origin, path
	case is("add") || is("undelete") || is("sourceRename"):
		return "", path
	default:
		return path, path
	}
}

func (a *azure) tree(ctx context.Context, commit string, _ []*Blob) (map[string]treeEntry, bool, error) {
	root, err := azureGet[azureCommit](ctx, a, "/commits/"+escape(commit), "")
	if err != nil {
		return nil, false, err
	}
	tree, err := azureGet[struct {
		TreeEntries []struct{ RelativePath, Mode, ObjectID string }
	}](ctx, a, "/trees/"+escape(root.TreeID), "&recursive=true")
	entries := make(map[string]treeEntry, len(tree.TreeEntries))
	for _, entry := range tree.TreeEntries {
		entries[entry.RelativePath] = treeEntry{siftdiff.Mode(entry.Mode), entry.ObjectID}
	}
	return entries, true, err
}

func (a *azure) Read(ctx context.Context, blob Blob, consume func(io.Reader) error) error {
	target := a.url("/blobs/"+escape(blob.ID), "&$format=octetstream")
	if blob.ID == "" {
		target = a.url("/items", "&$format=octetstream&versionDescriptor.versionType=commit&versionDescriptor.version="+
			escape(blob.Commit)+"&path="+escape("/"+blob.Path))
	}
	return download(ctx, a.api, target, "application/octet-stream", blob, consume)
}
