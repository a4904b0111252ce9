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
)

// bareCommits spares the server a diff and a signature check for each commit that it lists.
const bareCommits = "stat=false&verification=false&files=false"

type client struct {
	api  *rest.Client
	repo string
	// pull is the latest that was read, and account the token's, if it is known.
	pull    forge.Pull
	account string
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

// listAll takes a target that ends in "?" or "&". It counts the pages itself: links name
// the server's own idea of its address, and some lists have none.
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
	answer, _, err := rest.JSON[struct {
		Base, Head apiCommit
		MergeBase  string `json:"merge_base"`
		State      string
	}](ctx, c.api, c.pullRequest(number))
	pull := forge.Pull{Number: number, Head: answer.Head.SHA, Target: answer.Base.SHA, Base: answer.MergeBase}
	if err != nil || answer.State != "open" {
		return pull, err
	}
	if pull.Head == c.pull.Head && pull.Target == c.pull.Target {
		return c.pull, nil
	}
	// For some seconds after a push, merge_base is still that of the head before.
	base, err := c.MergeBase(ctx, pull.Target, pull.Head)
	if rest.MayPass(err) {
		return pull, err
	}
	pull.Base = cmp.Or(base, pull.Base) // Older versions compare only branches.
	c.pull = pull
	return pull, nil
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

// after lists the commits that b has and a lacks.
func (c *client) after(ctx context.Context, a, b string) ([]apiCommit, error) {
	comparison, _, err := rest.JSON[struct {
		Commits []apiCommit
		Total   int `json:"total_commits"`
	}](ctx, c.api, c.repo+"/compare/"+forge.Escape(a)+"..."+forge.Escape(b)+"?"+bareCommits)
	if len(comparison.Commits) < comparison.Total {
		return nil, errors.New("the host lists only some of the commits")
	}
	return comparison.Commits, err
}

// MergeBase is not told by Gitea. It is the latest of the commits from which b's own commits start.
func (c *client) MergeBase(ctx context.Context, a, b string) (string, error) {
	commits, err := c.after(ctx, a, b)
	if err != nil {
		return "", err
	}
	if len(commits) == 0 {
		return b, nil
	}
	starts := map[string]bool{}
	for _, commit := range commits {
		for _, parent := range commit.Parents {
			starts[parent.SHA] = true
		}
	}
	for _, commit := range commits {
		delete(starts, commit.SHA)
	}
	latest := ""
	for _, start := range slices.Sorted(maps.Keys(starts)) {
		if latest != "" { // The target branch was merged in.
			if newer, err := c.after(ctx, latest, start); err != nil {
				return "", err
			} else if len(newer) == 0 {
				continue
			}
		}
		latest = start
	}
	return latest, nil
}

// Read takes a path, since by id Gitea gives only small files.
func (c *client) Read(ctx context.Context, blob forge.Blob, consume func(io.Reader) error) error {
	return forge.Download(ctx, c.api, c.repo+"/raw/"+forge.EscapePath(blob.Path)+"?ref="+forge.Escape(blob.Commit), "*/*", blob, consume)
}
