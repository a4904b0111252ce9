package bitbucket

import (
	"context"
	"fmt"
	"net/http"

	"github.com/siftdiff/siftdiff/comment"
	"github.com/siftdiff/siftdiff/host/internal/forge"
	"github.com/siftdiff/siftdiff/host/internal/rest"
)

type apiUser struct{ UUID, Type string }

type apiComment struct {
	ID      int64
	Content struct{ Raw string }
	User    apiUser
	Deleted bool
}

// Account is refused to the token of a repository or a workspace.
func (c *client) Account(ctx context.Context) (string, error) {
	user, _, err := rest.JSON[apiUser](ctx, c.api, "/user")
	return user.UUID, err
}

func (c *client) Comments(ctx context.Context, pull forge.Pull) (all []forge.Comment, err error) {
	collection := c.pullRequest(pull.Number) + "/comments"
	comments, err := listAll[apiComment](ctx, c.api, collection+"?pagelen=100")
	for _, one := range comments {
		if !one.Deleted {
			all = append(all, forge.Comment{
				Text: one.Content.Raw, Author: one.User.UUID, ByApp: one.User.Type == "app_user", Target: fmt.Sprintf("%s/%d", collection, one.ID),
			})
		}
	}
	return all, err
}

func (c *client) Post(ctx context.Context, placement comment.Placement) error {
	return c.api.Send(ctx, http.MethodPost, repoPath(c.project)+"/"+placement.Endpoint, placement.Request)
}

func (c *client) Edit(ctx context.Context, old forge.Comment, placement comment.Placement) error {
	return c.api.Send(ctx, http.MethodPut, old.Target, placement.Request)
}
