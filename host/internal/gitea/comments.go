package gitea

import (
	"context"
	"fmt"
	"net/http"

	"github.com/siftdiff/siftdiff/comment"
	"github.com/siftdiff/siftdiff/host/internal/forge"
	"github.com/siftdiff/siftdiff/host/internal/rest"
)

// actionsUserID is the account of a job's token, in Gitea and in Forgejo.
const actionsUserID = -2

type apiUser struct {
	ID    int64
	Login string
}

type apiComment struct {
	ID   int64
	Body string
	User apiUser
}

type apiReview struct {
	ID       int64
	State    string
	User     apiUser
	Comments int `json:"comments_count"`
}

func (a apiComment) at(target string, isDraft bool) forge.Comment {
	return forge.Comment{Text: a.Body, Author: a.User.Login, ByApp: a.User.ID == actionsUserID, IsDraft: isDraft, Target: target}
}

// Account is refused to a token without the scope read:user.
func (c *client) Account(ctx context.Context) (string, error) {
	user, _, err := rest.JSON[apiUser](ctx, c.api, "/user")
	c.account = user.Login
	return user.Login, err
}

func (c *client) Comments(ctx context.Context, pull forge.Pull) (all []forge.Comment, err error) {
	general, _, err := rest.JSON[[]apiComment](ctx, c.api, fmt.Sprintf("%s/issues/%d/comments", c.repo, pull.Number)) // It has no pages.
	if err != nil {
		return nil, err
	}
	for _, one := range general {
		all = append(all, one.at(fmt.Sprintf("%s/issues/comments/%d", c.repo, one.ID), false))
	}
	reviews, err := listAll[apiReview](ctx, c.api, c.pullRequest(pull.Number)+"/reviews?")
	if err != nil {
		return nil, err
	}
	for _, review := range reviews {
		// Each review costs a request, and an administrator is shown the drafts of others.
		if isAnothers := c.account != "" && review.User.Login != c.account; isAnothers || review.Comments == 0 {
			continue
		}
		target := fmt.Sprintf("%s/reviews/%d", c.pullRequest(pull.Number), review.ID)
		onLines, _, err := rest.JSON[[]apiComment](ctx, c.api, target+"/comments")
		if err != nil {
			return nil, err
		}
		for _, one := range onLines {
			all = append(all, one.at(target, review.State == "PENDING"))
		}
	}
	return all, nil
}

func (c *client) Post(ctx context.Context, placement comment.Placement) error {
	return c.api.Send(ctx, http.MethodPost, c.repo+"/"+placement.Endpoint, placement.Request)
}

func (c *client) Edit(ctx context.Context, old forge.Comment, placement comment.Placement) error {
	return c.api.Send(ctx, http.MethodPatch, old.Target, placement.Request)
}

// PostBatch is not atomic: Gitea makes each comment a draft, and then submits them.
func (c *client) PostBatch(ctx context.Context, pull forge.Pull, batch forge.Batch) error {
	return c.api.Send(ctx, http.MethodPost, c.pullRequest(pull.Number)+"/reviews", batch.Review)
}

// Discard removes the whole pending review.
func (c *client) Discard(ctx context.Context, draft forge.Comment) error {
	return c.api.Send(ctx, http.MethodDelete, draft.Target, nil)
}

func (c *client) PostPublishesDrafts() bool { return true }
