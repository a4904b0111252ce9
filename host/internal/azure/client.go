package azure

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

	"github.com/siftdiff/siftdiff/host/internal/forge"
	"github.com/siftdiff/siftdiff/host/internal/rest"
	"github.com/siftdiff/siftdiff/model"
)

const pageSize = 2000

type client struct {
	api  *rest.Client
	repo string
	// old is set for a server from before version 7.1 of the API.
	old atomic.Bool
	// revisions are those of the latest pull request that was read.
	revisions []forge.Revision
}

// open reads the project "organisation/project/_git/name", less what the API's root has of it.
func open(api *rest.Client, project string) forge.Forge {
	return &client{api: api, repo: strings.Replace("/"+forge.EscapePath(project), "/_git/", "/_apis/git/repositories/", 1)}
}

type apiCommit struct{ CommitID, TreeID string }

type apiList[T any] struct{ Value []T }

type apiChange struct {
	ChangeTrackingID                           int
	ChangeType, OriginalPath, SourceServerItem string
	Item                                       struct {
		Path, GitObjectType string
		IsFolder            bool
	}
}

func (c *client) version() string {
	if c.old.Load() {
		return "5.0"
	}
	return "7.1"
}

// url takes a query that is empty or starts with "&".
func (c *client) url(resource, query string) string {
	return c.repo + resource + "?api-version=" + c.version() + query
}

// negotiate makes a request until the server takes its version. A refused one has had no effect.
func (c *client) negotiate(request func(versionQuery string) error) error {
	says := func(err error, words string) bool {
		return errors.Is(err, rest.ErrRefused) && strings.Contains(err.Error(), words)
	}
	err := request("?api-version=" + c.version())
	if says(err, "out of range for this server") {
		c.old.Store(true)
		err = request("?api-version=" + c.version())
	}
	if says(err, "-preview") { // as for merge bases before 7.0
		err = request("?api-version=" + c.version() + "-preview")
	}
	return err
}

func get[T any](ctx context.Context, c *client, resource, query string) (value T, err error) {
	err = c.negotiate(func(version string) (err error) {
		value, _, err = rest.JSON[T](ctx, c.api, c.repo+resource+version+query)
		return err
	})
	return value, err
}

func (c *client) Pull(ctx context.Context, number int) (forge.Pull, error) {
	iterations, err := get[apiList[struct {
		ID                                                int
		SourceRefCommit, TargetRefCommit, CommonRefCommit apiCommit
	}]](ctx, c, fmt.Sprintf("/pullRequests/%d/iterations", number), "")
	pull := forge.Pull{Number: number}
	c.revisions = nil
	for _, it := range iterations.Value {
		revision := forge.Revision{ID: it.ID, Base: it.CommonRefCommit.CommitID, Head: it.SourceRefCommit.CommitID}
		if c.revisions = append(c.revisions, revision); it.ID > pull.Iteration {
			pull.Iteration, pull.Base, pull.Head, pull.Target = it.ID, revision.Base, revision.Head, it.TargetRefCommit.CommitID
		}
	}
	slices.SortFunc(c.revisions, func(x, y forge.Revision) int { return x.ID - y.ID })
	return pull, err
}

func (c *client) Revisions(context.Context, forge.Pull) ([]forge.Revision, error) {
	return c.revisions, nil
}

func (c *client) FirstCommit(ctx context.Context, pull forge.Pull) (oldest string, err error) {
	first := c.url(fmt.Sprintf("/pullRequests/%d/commits", pull.Number), "&$top=1000")
	err = rest.Pages(ctx, c.api, first, func(page apiList[apiCommit], header http.Header) string {
		if len(page.Value) > 0 {
			oldest = page.Value[len(page.Value)-1].CommitID
		}
		if token := header.Get("X-Ms-Continuationtoken"); token != "" {
			return first + "&continuationToken=" + forge.Escape(token)
		}
		return ""
	})
	return oldest, err
}

// Commit finds branches and tags. Only git can complete an abbreviated id.
func (c *client) Commit(ctx context.Context, revision string) (string, error) {
	for _, name := range []string{"heads/" + revision, "tags/" + revision} {
		refs, err := get[apiList[struct{ Name, ObjectID, PeeledObjectID string }]](ctx, c, "/refs", "&peelTags=true&filter="+forge.Escape(name))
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

func (c *client) MergeBase(ctx context.Context, first, second string) (string, error) {
	bases, err := get[apiList[apiCommit]](ctx, c, "/commits/"+forge.Escape(first)+"/mergebases", "&otherCommitId="+forge.Escape(second))
	if len(bases.Value) == 0 {
		return "", err
	}
	return bases.Value[0].CommitID, nil
}

func (c *client) PullChanges(ctx context.Context, pull forge.Pull) (forge.Listing, error) {
	type page struct {
		ChangeEntries     []apiChange
		NextSkip, NextTop int
	}
	at := func(top, skip int) string {
		resource := fmt.Sprintf("/pullRequests/%d/iterations/%d/changes", pull.Number, pull.Iteration)
		return c.url(resource, fmt.Sprintf("&$compareTo=0&$top=%d&$skip=%d", top, skip))
	}
	var changes []apiChange
	err := rest.Pages(ctx, c.api, at(pageSize, 0), func(p page, _ http.Header) string {
		if changes = append(changes, p.ChangeEntries...); p.NextSkip == 0 {
			return ""
		}
		return at(cmp.Or(p.NextTop, pageSize), p.NextSkip)
	})
	return c.listing(ctx, pull.Base, pull.Head, changes), err
}

func (c *client) Changes(ctx context.Context, from, to string) (forge.Listing, error) {
	var changes []apiChange
	for {
		page, err := get[struct {
			Changes            []apiChange
			AllChangesIncluded bool
		}](ctx, c, "/diffs/commits", fmt.Sprintf(
			"&baseVersion=%s&baseVersionType=commit&targetVersion=%s&targetVersionType=commit&diffCommonCommit=false&$top=%d&$skip=%d",
			forge.Escape(from), forge.Escape(to), pageSize, len(changes)))
		if err != nil {
			return forge.Listing{}, err
		}
		if len(page.Changes) > 0 && len(changes) > 0 && page.Changes[0] == changes[0] {
			return forge.Listing{}, errors.New("the server gave the same page of changes twice")
		}
		// A later page does not include all changes either, so only an empty one surely ends the list.
		if changes = append(changes, page.Changes...); page.AllChangesIncluded || len(page.Changes) == 0 {
			return c.listing(ctx, from, to, changes), nil
		}
	}
}

func (c *client) listing(ctx context.Context, from, to string, entries []apiChange) (listing forge.Listing) {
	renamedAway := map[string]bool{}
	for _, entry := range entries {
		if oldPath, newPath := entry.paths(); newPath != "" && oldPath != newPath {
			renamedAway[oldPath] = true
		}
	}
	for _, entry := range entries {
		oldPath, newPath := entry.paths()
		// The old name of a renamed file may come again, as "delete, sourceRename".
		isOldName := newPath == "" && renamedAway[oldPath]
		isFolder := entry.Item.IsFolder || entry.Item.GitObjectType == "tree"
		if isFolder || isOldName {
			continue
		}
		change := forge.NewChange(from, oldPath, to, newPath)
		change.TrackingID = entry.ChangeTrackingID
		listing.Changes = append(listing.Changes, change)
	}
	listing.AddModes(ctx, from, to, c.tree)
	return listing
}

func (e *apiChange) paths() (oldPath, newPath string) {
	is := func(word string) bool {
		return slices.Contains(strings.Fields(strings.ReplaceAll(e.ChangeType, ",", " ")), word)
	}
	path, origin := strings.TrimPrefix(e.Item.Path, "/"), strings.TrimPrefix(cmp.Or(e.OriginalPath, e.SourceServerItem), "/")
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

func (c *client) tree(ctx context.Context, commit string, _ []*forge.Blob) (map[string]forge.TreeEntry, bool, error) {
	root, err := get[apiCommit](ctx, c, "/commits/"+forge.Escape(commit), "")
	if err != nil {
		return nil, false, err
	}
	tree, err := get[struct {
		TreeEntries []struct{ RelativePath, Mode, ObjectID string }
	}](ctx, c, "/trees/"+forge.Escape(root.TreeID), "&recursive=true")
	entries := make(map[string]forge.TreeEntry, len(tree.TreeEntries))
	for _, entry := range tree.TreeEntries {
		entries[entry.RelativePath] = forge.TreeEntry{Mode: model.Mode(entry.Mode), ID: entry.ObjectID}
	}
	return entries, true, err
}

func (c *client) Read(ctx context.Context, blob forge.Blob, consume func(io.Reader) error) error {
	target := c.url("/blobs/"+forge.Escape(blob.ID), "&$format=octetstream")
	if blob.ID == "" {
		target = c.url("/items", "&$format=octetstream&versionDescriptor.versionType=commit&versionDescriptor.version="+
			forge.Escape(blob.Commit)+"&path="+forge.Escape("/"+blob.Path))
	}
	return forge.Download(ctx, c.api, target, "application/octet-stream", blob, consume)
}
