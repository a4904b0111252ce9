package gitlab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/siftdiff/siftdiff/host/internal/forge"
	"github.com/siftdiff/siftdiff/host/internal/rest"
	"github.com/siftdiff/siftdiff/model"
)

type client struct {
	api     *rest.Client
	project string
	// hasDrafts is set if the latest list of comments could include them.
	hasDrafts bool
}

// open reads the project "group/subgroup/name".
func open(api *rest.Client, project string) forge.Forge {
	return &client{api: api, project: "/projects/" + forge.Escape(project)}
}

type apiCommit struct{ ID string }

type apiDiff struct {
	OldPath     string     `json:"old_path"`
	NewPath     string     `json:"new_path"`
	OldMode     model.Mode `json:"a_mode"`
	NewMode     model.Mode `json:"b_mode"`
	NewFile     bool       `json:"new_file"`
	DeletedFile bool       `json:"deleted_file"`
	Diff        string
}

type apiVersion struct {
	ID    int
	Base  string `json:"base_commit_sha"`
	Start string `json:"start_commit_sha"`
	Head  string `json:"head_commit_sha"`
}

func (c *client) mergeRequest(number int) string {
	return fmt.Sprintf("%s/merge_requests/%d", c.project, number)
}

// diffsPerPage is the most that GitLab gives. Some versions answer 500 if asked for more.
const diffsPerPage = 30

func listAll[T any](ctx context.Context, api *rest.Client, target string) ([]T, error) {
	return listBy[T](ctx, api, target, 100)
}

// listBy prefers page numbers to links, which a proxy in front of GitLab often leaves wrong.
func listBy[T any](ctx context.Context, api *rest.Client, target string, perPage int) (all []T, err error) {
	target += "?per_page=" + strconv.Itoa(perPage)
	err = rest.Pages(ctx, api, target, func(page []T, header http.Header) string {
		all = append(all, page...)
		if next := header.Get("X-Next-Page"); next != "" {
			return target + "&page=" + forge.Escape(next)
		}
		return rest.NextLink(header)
	})
	return all, err
}

func (c *client) Pull(ctx context.Context, number int) (forge.Pull, error) {
	request, _, err := rest.JSON[struct {
		Refs struct {
			Base  string `json:"base_sha"`
			Start string `json:"start_sha"`
			Head  string `json:"head_sha"`
		} `json:"diff_refs"`
		ChangesCount string `json:"changes_count"`
	}](ctx, c.api, c.mergeRequest(number))
	if err != nil {
		return forge.Pull{}, err
	}
	pull := forge.Pull{Number: number, Head: request.Refs.Head, Target: request.Refs.Start, Base: request.Refs.Base}
	count, capped := strings.CutSuffix(request.ChangesCount, "+")
	pull.FileCount, _ = strconv.Atoi(count) // It is empty while GitLab still counts.
	if pull.CountCapped = capped; pull.Head != "" {
		return pull, nil
	}
	versions, err := listAll[apiVersion](ctx, c.api, c.mergeRequest(number)+"/versions")
	if len(versions) == 0 {
		return forge.Pull{}, cmp.Or(err, errors.New("GitLab has not prepared the merge request's diff yet: try again in a moment"))
	}
	pull.Head, pull.Target, pull.Base = versions[0].Head, versions[0].Start, versions[0].Base
	return pull, nil
}

func (c *client) Revisions(ctx context.Context, pull forge.Pull) (revisions []forge.Revision, err error) {
	versions, err := listAll[apiVersion](ctx, c.api, c.mergeRequest(pull.Number)+"/versions")
	for _, version := range slices.Backward(versions) {
		revisions = append(revisions, forge.Revision{ID: version.ID, Base: version.Base, Head: version.Head})
	}
	return revisions, err
}

func (c *client) FirstCommit(ctx context.Context, pull forge.Pull) (string, error) {
	commits, err := listAll[apiCommit](ctx, c.api, c.mergeRequest(pull.Number)+"/commits")
	if len(commits) == 0 {
		return "", err
	}
	return commits[len(commits)-1].ID, err
}

func (c *client) Commit(ctx context.Context, revision string) (string, error) {
	commit, _, err := rest.JSON[apiCommit](ctx, c.api, c.project+"/repository/commits/"+forge.Escape(revision))
	return commit.ID, err
}

func (c *client) MergeBase(ctx context.Context, a, b string) (string, error) {
	commit, _, err := rest.JSON[apiCommit](ctx, c.api, c.project+"/repository/merge_base?refs%5B%5D="+forge.Escape(a)+"&refs%5B%5D="+forge.Escape(b))
	return commit.ID, err
}

func (c *client) PullChanges(ctx context.Context, pull forge.Pull) (forge.Listing, error) {
	diffs, err := listBy[apiDiff](ctx, c.api, c.mergeRequest(pull.Number)+"/diffs", diffsPerPage)
	return newListing(pull.Base, pull.Head, diffs, pull.CountCapped || len(diffs) < pull.FileCount), err
}

func (c *client) Changes(ctx context.Context, from, to string) (forge.Listing, error) {
	comparison, _, err := rest.JSON[struct {
		Diffs   []apiDiff
		Timeout bool `json:"compare_timeout"`
	}](ctx, c.api, c.project+"/repository/compare?straight=true&from="+forge.Escape(from)+"&to="+forge.Escape(to))
	return newListing(from, to, comparison.Diffs, comparison.Timeout), err
}

func newListing(from, to string, diffs []apiDiff, capped bool) (listing forge.Listing) {
	for _, diff := range diffs {
		var change forge.Change
		if !diff.NewFile {
			change.Old = forge.Blob{Commit: from, Path: diff.OldPath, Mode: diff.OldMode}
		}
		if !diff.DeletedFile {
			change.New = forge.Blob{Commit: to, Path: diff.NewPath, Mode: diff.NewMode}
		}
		change.SetHunks(forge.ParseHunks(diff.Diff))
		listing.Changes = append(listing.Changes, change)
	}
	if capped {
		listing.Incomplete = fmt.Errorf("GitLab stopped listing after %d files", len(diffs))
	}
	return listing
}

func (c *client) Read(ctx context.Context, blob forge.Blob, consume func(io.Reader) error) error {
	return forge.Download(ctx, c.api, c.project+"/repository/files/"+forge.Escape(blob.Path)+"/raw?ref="+forge.Escape(blob.Commit), "*/*", blob, consume)
}
