package bitbucket

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/siftdiff/siftdiff/host/internal/forge"
	"github.com/siftdiff/siftdiff/host/internal/rest"
	"github.com/siftdiff/siftdiff/internal/patch"
)

type client struct {
	api     *rest.Client
	project string
	// pull is the latest that was read. Its commits may be in a fork only.
	pull forge.Pull
}

// open reads the project "workspace/name" on Bitbucket Cloud.
func open(api *rest.Client, project string) forge.Forge {
	return &client{api: api, project: project}
}

type apiCommit struct{ Hash string }

func repoPath(project string) string { return "/repositories/" + forge.EscapePath(project) }

func (c *client) pullRequest(number int) string {
	return fmt.Sprintf("%s/pullrequests/%d", repoPath(c.project), number)
}

func listAll[T any](ctx context.Context, api *rest.Client, target string) (all []T, err error) {
	type page struct {
		Values []T
		Next   string
	}
	err = rest.Pages(ctx, api, target, func(p page, _ http.Header) string {
		all = append(all, p.Values...)
		return p.Next
	})
	return all, err
}

// inEither asks the project and its fork about a commit, the likelier one first.
func (c *client) inEither(commit string, ask func(repo string) error) error {
	if c.pull.Fork == "" {
		return ask(repoPath(c.project))
	}
	first, second := c.project, c.pull.Fork
	if commit == c.pull.Head {
		first, second = second, first
	}
	err := ask(repoPath(first))
	if errors.Is(err, rest.ErrNotFound) || errors.Is(err, rest.ErrForbidden) {
		return ask(repoPath(second))
	}
	return err
}

func (c *client) Pull(ctx context.Context, number int) (forge.Pull, error) {
	type end struct {
		Commit     apiCommit
		Repository struct {
			FullName string `json:"full_name"`
		}
	}
	request, _, err := rest.JSON[struct{ Source, Destination end }](ctx, c.api, c.pullRequest(number))
	if err != nil {
		return forge.Pull{}, err
	}
	head, target := request.Source.Commit.Hash, request.Destination.Commit.Hash
	if head == "" || target == "" {
		return forge.Pull{}, errors.New("the pull request has lost its source or its destination on Bitbucket")
	}
	c.pull = forge.Pull{Number: number, Head: head, Target: target}
	if source := request.Source.Repository.FullName; source != cmp.Or(request.Destination.Repository.FullName, c.project) {
		c.pull.Fork = source
	}
	// Both ids come abbreviated. That will do for the target, and for a head whose fork is gone.
	full, err := c.Commit(ctx, head)
	if errors.Is(err, rest.ErrNotFound) {
		return c.pull, nil
	}
	c.pull.Head = full
	return c.pull, err
}

func (c *client) Revisions(context.Context, forge.Pull) ([]forge.Revision, error) { return nil, nil }

func (c *client) FirstCommit(ctx context.Context, pull forge.Pull) (string, error) {
	commits, err := listAll[apiCommit](ctx, c.api, c.pullRequest(pull.Number)+"/commits?pagelen=50")
	if len(commits) == 0 {
		return "", err
	}
	return commits[len(commits)-1].Hash, err
}

func (c *client) findCommit(ctx context.Context, likelyWith, target string) (string, error) {
	var commit apiCommit
	err := c.inEither(likelyWith, func(repo string) (err error) {
		commit, _, err = rest.JSON[apiCommit](ctx, c.api, repo+target)
		return err
	})
	return commit.Hash, err
}

func (c *client) Commit(ctx context.Context, revision string) (string, error) {
	if forge.IsCommitID(revision) {
		return revision, nil
	}
	return c.findCommit(ctx, revision, "/commit/"+forge.Escape(revision))
}

func (c *client) MergeBase(ctx context.Context, first, second string) (string, error) {
	return c.findCommit(ctx, first, "/merge-base/"+forge.Escape(second)+".."+forge.Escape(first))
}

func (c *client) PullChanges(ctx context.Context, pull forge.Pull) (forge.Listing, error) {
	request := c.pullRequest(pull.Number)
	return c.listing(ctx, pull.Base, pull.Head, request+"/diffstat?pagelen=100", request+"/diff")
}

func (c *client) Changes(ctx context.Context, from, to string) (listing forge.Listing, err error) {
	spec := forge.Escape(to) + ".." + forge.Escape(from) + "?topic=false" // the reverse of git's order
	err = c.inEither(to, func(repo string) (err error) {
		listing, err = c.listing(ctx, from, to, repo+"/diffstat/"+spec+"&pagelen=100", repo+"/diff/"+spec)
		return err
	})
	return listing, err
}

// listing takes the files from the diffstat, which is whole, and their modes and hunks from the diff, which may not be.
func (c *client) listing(ctx context.Context, from, to, diffstat, diff string) (listing forge.Listing, err error) {
	type side struct{ Path string }
	stats, listErr := listAll[struct{ Old, New side }](ctx, c.api, diffstat)
	if len(stats) == 0 {
		return forge.Listing{}, listErr
	}
	var files []patch.File
	text, header, err := c.api.Bytes(ctx, diff, "text/plain")
	listing.Quota = quotaOf(header)
	if err == nil {
		files, err = patch.Parse(string(text))
	}
	listing.NoModes = err
	byPath := make(map[string]patch.File, len(files))
	for _, file := range files {
		byPath[file.Path()] = file
	}
	for _, stat := range stats {
		change, name := forge.NewChange(from, stat.Old.Path, to, stat.New.Path), cmp.Or(stat.New.Path, stat.Old.Path)
		file, shown := byPath[name]
		if !shown && listing.NoModes == nil {
			listing.NoModes = fmt.Errorf("the diff from Bitbucket leaves out %q", name)
		}
		change.Old.Mode, change.New.Mode = file.OldMode, file.NewMode
		change.SetHunks(file.Hunks)
		listing.Changes = append(listing.Changes, change)
	}
	return listing, listErr
}

// quotaOf returns the requests that are surely left. Bitbucket tells
// at most whether a fifth of the hour's are, and only to an access token.
func quotaOf(header http.Header) int {
	const usualLimit = 1000
	if remaining, err := strconv.Atoi(header.Get("X-RateLimit-Remaining")); err == nil {
		return max(remaining, 1)
	}
	if strings.EqualFold(header.Get("X-RateLimit-NearLimit"), "true") {
		return 1
	}
	limit, _ := strconv.Atoi(header.Get("X-RateLimit-Limit"))
	return cmp.Or(limit, usualLimit) / 5
}

func (c *client) Read(ctx context.Context, blob forge.Blob, consume func(io.Reader) error) error {
	err := c.inEither(blob.Commit, func(repo string) error {
		return forge.Download(ctx, c.api, repo+"/src/"+forge.Escape(blob.Commit)+"/"+forge.EscapePath(blob.Path), "*/*", blob, consume)
	})
	if refusal, ok := errors.AsType[*rest.Error](err); ok && refusal.Status == http.StatusMovedPermanently {
		return errors.New("the file is in Git LFS, and Bitbucket's API gives a link to its content in place of the pointer")
	}
	return err
}
