package azure

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/siftdiff/siftdiff/comment"
	"github.com/siftdiff/siftdiff/host/internal/forge"
	"github.com/siftdiff/siftdiff/host/internal/rest"
)

type apiIdentity struct{ ID string }

type apiThread struct {
	ID       int
	Comments []struct {
		ID        int
		Content   string
		Author    apiIdentity
		IsDeleted bool
	}
}

// Account asks the collection, which is the part of the repository's path before the project.
func (c *client) Account(ctx context.Context) (string, error) {
	project, _, _ := strings.Cut(c.repo, "/_apis/")
	collection := project[:max(strings.LastIndexByte(project, '/'), 0)]
	connection, _, err := rest.JSON[struct{ AuthenticatedUser apiIdentity }](ctx, c.api, collection+"/_apis/connectionData?api-version="+c.version()+"-preview")
	return connection.AuthenticatedUser.ID, err
}

func (c *client) Comments(ctx context.Context, pull forge.Pull) (all []forge.Comment, err error) {
	collection := fmt.Sprintf("/pullRequests/%d/threads", pull.Number)
	threads, err := get[apiList[apiThread]](ctx, c, collection, "")
	for _, thread := range threads.Value {
		for _, one := range thread.Comments {
			if !one.IsDeleted {
				all = append(all, forge.Comment{Text: one.Content, Author: one.Author.ID, Target: fmt.Sprintf("%s/%d/comments/%d", collection, thread.ID, one.ID)})
			}
		}
	}
	return all, err
}

func (c *client) Post(ctx context.Context, placement comment.Placement) error {
	return c.send(ctx, http.MethodPost, "/"+placement.Endpoint, placement.Request)
}

func (c *client) Edit(ctx context.Context, old forge.Comment, placement comment.Placement) error {
	var thread struct {
		Comments [1]struct {
			Content string `json:"content"`
		}
	}
	if err := json.Unmarshal(placement.Request, &thread); err != nil {
		return err
	}
	body, err := json.Marshal(thread.Comments[0])
	if err != nil {
		return err
	}
	return c.send(ctx, http.MethodPatch, old.Target, body)
}

func (c *client) send(ctx context.Context, method, resource string, body []byte) error {
	return c.negotiate(func(version string) error { return c.api.Send(ctx, method, c.repo+resource+version, body) })
}
