package forge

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

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/host/internal/rest"
)

type gitlab struct {
	api     *rest.Client
	project string
}

// GitLab reads the project "group/subgroup/name".
func GitLab(api *rest.Client, project string) Forge {
	return &gitlab{api, "/projects/" + escape(project)}
}

type gitlabCommit struct{ ID string }

type gitlabDiff struct {
	OldPath     string        `json:"old_path"`
	NewPath     string        `json:"new_path"`
	OldMode     siftdiff.Mode `json:"a_mode"`
	NewMode     siftdiff.Mode `json:"b_mode"`
	NewFile     bool          `json:"new_file"`
	DeletedFile bool          `json:"deleted_file"`
	Diff        string
}

type gitlabVersion struct {
	ID    int
	Base  string `json:"base_commit_sha"`
	Start string `json:"start_commit_sha"`
	Head  string `json:"head_commit_sha"`
}

func (g *gitlab) mergeRequest(number int) string {
	return fmt.Sprintf("%s/merge_requests/%d", g.project, number)
}

// gitlabList prefers page numbers to links, which a proxy in front of GitLab often leaves wrong.
func gitlabList[T any](ctx context.Context, api *rest.Client, target string) (all []T, err error) {
	target += "?per_page=100"
	err = rest.Pages(ctx, api, target, func(page []T, header http.Header) string {
		all = append(all, page...)
		if next := header.Get("X-Next-Page"); next != "" {
			return target + "&page=" + escape(next)
		}
		return rest.NextLink(header)
	})
	return all, err
}

func (g *gitlab) Pull(ctx context.Context, number int) (Pull, error) {
	request, _, err := rest.JSON[struct {
		Refs struct {
			Base  string `json:"base_sha"`
			Start string `json:"start_sha"`
			Head  string `json:"head_sha"`
		} `json:"diff_refs"`
		ChangesCount string `json:"changes_count"`
	}](ctx, g.api, g.mergeRequest(number))
	if err != nil {
		return Pull{}, err
	}
	pull := Pull{Number: number, Head: request.Refs.Head, Target: request.Refs.Start, Base: request.Refs.Base}
	count, capped := strings.CutSuffix(request.ChangesCount, "+")
	pull.files, _ = strconv.Atoi(count) // It is empty while GitLab still counts.
	if pull.capped = capped; pull.Head != "" {
		return pull, nil
	}
	versions, err := gitlabList[gitlabVersion](ctx, g.api, g.mergeRequest(number)+"/versions")
	if len(versions) == 0 {
		return Pull{}, cmp.Or(err, errors.New("GitLab has not prepared the merge request's diff yet: try again in a moment"))
	}
	pull.Head, pull.Target, pull.Base = versions[0].Head, versions[0].Start, versions[0].Base
	return pull, nil
}

func (g *gitlab) Revisions(ctx context.Context, pull Pull) (revisions []Revision, err error) {
	versions, err := gitlabList[gitlabVersion](ctx, g.api, g.mergeRequest(pull.Number)+"/versions")
	for _, version := range slices.Backward(versions) {
		revisions = append(revisions, Revision{version.ID, version.Base, version.Head})
	}
	return revisions, err
}

func (g *gitlab) FirstCommit(ctx context.Context, pull Pull) (string, error) {
	commits, err := gitlabList[gitlabCommit](ctx, g.api, g.mergeRequest(pull.Number)+"/commits")
	if len(commits) == 0 {
		return "", err
	}
	return commits[len(commits)-1].ID, err
}

func (g *gitlab) Commit(ctx context.Context, revision string) (string, error) {
	commit, _, err := rest.JSON[gitlabCommit](ctx, g.api, g.project+"/repository/commits/"+escape(revision))
	return commit.ID, err
}

func (g *gitlab) MergeBase(ctx context.Context, a, b string) (string, error) {
	commit, _, err := rest.JSON[gitlabCommit](ctx, g.api, g.project+"/repository/merge_base?refs%5B%5D="+escape(a)+"&refs%5B%5D="+escape(b))
	return commit.ID, err
}

func (g *gitlab) PullChanges(ctx context.Context, pull Pull) (Listing, error) {
	diffs, err := gitlabList[gitlabDiff](ctx, g.api, g.mergeRequest(pull.Number)+"/diffs")
	return gitlabListing(pull.Base, pull.Head, diffs, pull.capped || len(diffs) < pull.files), err
}

func (g *gitlab) Changes(ctx context.Context, from, to string) (Listing, error) {
	comparison, _, err := rest.JSON[struct {
		Diffs   []gitlabDiff
		Timeout bool `json:"compare_timeout"`
	}](ctx, g.api, g.project+"/repository/compare?straight=true&from="+escape(from)+"&to="+escape(to))
	return gitlabListing(from, to, comparison.Diffs, comparison.Timeout), err
}

func gitlabListing(from, to string, diffs []gitlabDiff, capped bool) (listing Listing) {
	for _, diff := range diffs {
		var change Change
		if !diff.NewFile {
			change.Old = Blob{Commit: from, Path: diff.OldPath, Mode: diff.OldMode}
		}
		if !diff.DeletedFile {
			change.New = Blob{Commit: to, Path: diff.NewPath, Mode: diff.NewMode}
		}
		change.setHunks(parseHunks(diff.Diff))
		listing.Changes = append(listing.Changes, change)
	}
	if capped {
		listing.Incomplete = fmt.Errorf("GitLab stopped listing after %d files", len(diffs))
	}
	return listing
}

func (g *gitlab) Read(ctx context.Context, blob Blob, consume func(io.Reader) error) error {
	return download(ctx, g.api, g.project+"/repository/files/"+escape(blob.Path)+"/raw?ref="+escape(blob.Commit), "*/*", blob, consume)
}
