package gitlab

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"

	"github.com/siftdiff/siftdiff/comment"
	"github.com/siftdiff/siftdiff/host/internal/forge"
	"github.com/siftdiff/siftdiff/host/internal/rest"
)

type apiUser struct{ ID int64 }

func (u apiUser) name() string {
	if u.ID == 0 {
		return ""
	}
	return strconv.FormatInt(u.ID, 10)
}

type apiDiscussion struct {
	ID    string
	Notes []struct {
		ID     int64
		Body   string
		Author apiUser
	}
}

type apiDraft struct {
	ID       int64           `json:"id,omitempty"`
	Note     string          `json:"note"`
	Position json.RawMessage `json:"position,omitempty"`
}

func (c *client) Account(ctx context.Context) (string, error) {
	user, _, err := rest.JSON[apiUser](ctx, c.api, "/user")
	return user.name(), err
}

func (c *client) Comments(ctx context.Context, pull forge.Pull) (all []forge.Comment, err error) {
	request := c.mergeRequest(pull.Number)
	discussions, err := listAll[apiDiscussion](ctx, c.api, request+"/discussions")
	if err != nil {
		return nil, err
	}
	for _, discussion := range discussions {
		for _, note := range discussion.Notes {
			target := fmt.Sprintf("%s/discussions/%s/notes/%d", request, forge.Escape(discussion.ID), note.ID)
			all = append(all, forge.Comment{Text: note.Body, Author: note.Author.name(), Target: target})
		}
	}
	drafts, err := listAll[apiDraft](ctx, c.api, request+"/draft_notes")
	// An old server has no drafts, and neither has a visitor without a token.
	if c.hasDrafts = err == nil; errors.Is(err, rest.ErrNotFound) || errors.Is(err, rest.ErrUnauthorized) {
		return all, nil
	}
	for _, draft := range drafts {
		all = append(all, forge.Comment{Text: draft.Note, IsDraft: true, Target: fmt.Sprintf("%s/draft_notes/%d", request, draft.ID)})
	}
	return all, err
}

func (c *client) Post(ctx context.Context, placement comment.Placement) error {
	return c.api.Send(ctx, http.MethodPost, c.project+"/"+placement.Endpoint, placement.Request)
}

func (c *client) Edit(ctx context.Context, old forge.Comment, placement comment.Placement) error {
	return c.api.Send(ctx, http.MethodPut, old.Target, placement.Request)
}

func (c *client) PostBatch(ctx context.Context, pull forge.Pull, batch forge.Batch) error {
	if !c.hasDrafts {
		return fmt.Errorf("drafts: %w", rest.ErrNotFound)
	}
	drafts := c.mergeRequest(pull.Number) + "/draft_notes"
	for _, placement := range batch.Placements {
		var discussion struct {
			Body     string
			Position json.RawMessage
		}
		if err := json.Unmarshal(placement.Request, &discussion); err != nil {
			return err
		}
		draft, err := json.Marshal(apiDraft{Note: discussion.Body, Position: discussion.Position})
		if err == nil {
			err = c.api.Send(ctx, http.MethodPost, drafts, draft)
		}
		// The others need not wait for a draft that is refused. It will be found missing.
		if err != nil && !errors.Is(err, rest.ErrRefused) {
			return err
		}
	}
	return c.api.Send(ctx, http.MethodPost, drafts+"/bulk_publish", []byte("{}"))
}

func (c *client) Discard(ctx context.Context, draft forge.Comment) error {
	return c.api.Send(ctx, http.MethodDelete, draft.Target, nil)
}

func (c *client) PostPublishesDrafts() bool { return false }
