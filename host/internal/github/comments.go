package github

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/siftdiff/siftdiff/comment"
	"github.com/siftdiff/siftdiff/host/internal/forge"
	"github.com/siftdiff/siftdiff/host/internal/rest"
)

type apiUser struct{ Login, Type string }

type apiComment struct {
	ID   int64
	Body string
	User apiUser
}

// Account is refused to the token of an app, such as that of GitHub Actions.
func (c *client) Account(ctx context.Context) (string, error) {
	user, _, err := rest.JSON[apiUser](ctx, c.api, "/user")
	return user.Login, err
}

func (c *client) Comments(ctx context.Context, pull forge.Pull) (all []forge.Comment, err error) {
	for _, collection := range []string{c.repo + "/issues", c.repo + "/pulls"} {
		first := fmt.Sprintf("%s/%d/comments?per_page=100", collection, pull.Number)
		err := rest.Pages(ctx, c.api, first, func(page []apiComment, header http.Header) string {
			for _, one := range page {
				all = append(all, forge.Comment{
					Text: one.Body, Author: one.User.Login, ByApp: one.User.Type == "Bot", Target: fmt.Sprintf("%s/comments/%d", collection, one.ID),
				})
			}
			return rest.NextLink(header)
		})
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (c *client) Post(ctx context.Context, placement comment.Placement) error {
	return c.post(ctx, placement.Endpoint, placement.Request)
}

func (c *client) PostBatch(ctx context.Context, pull forge.Pull, batch forge.Batch) error {
	return c.post(ctx, fmt.Sprintf("pulls/%d/reviews", pull.Number), batch.Review)
}

func (c *client) post(ctx context.Context, endpoint string, body []byte) error {
	err := c.api.Send(ctx, http.MethodPost, c.repo+"/"+endpoint, body)
	if err != nil && strings.Contains(err.Error(), "one pending review") {
		return forge.ErrPendingReview
	}
	return err
}

func (c *client) Edit(ctx context.Context, old forge.Comment, placement comment.Placement) error {
	return c.api.Send(ctx, http.MethodPatch, old.Target, placement.Request)
}
