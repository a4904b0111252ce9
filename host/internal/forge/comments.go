package forge

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/siftdiff/siftdiff/comment"
)

// ErrPendingReview stops a run that would publish what a person has not yet submitted.
var ErrPendingReview = errors.New("the token's account has a review of its own pending on the pull request: submit or discard it, and run again")

// A Commenter reads and writes a pull request's comments. It never repeats a write that may have been made.
type Commenter interface {
	// Account names the token's owner, as in [Comment.Author]. Some tokens may not ask.
	Account(ctx context.Context) (string, error)
	// Comments lists at least the account's own, drafts included. Those on the pull request itself come oldest first.
	Comments(ctx context.Context, pull Pull) ([]Comment, error)
	Post(ctx context.Context, placement comment.Placement) error
	// Edit gives a comment on the pull request itself the text of a general placement.
	Edit(ctx context.Context, old Comment, placement comment.Placement) error
}

// A Batcher is a Commenter that can post several line comments with one notification.
type Batcher interface {
	PostBatch(ctx context.Context, pull Pull, batch Batch) error
}

// A Drafter is a Batcher whose batches pass through drafts, so that one may be left half done.
type Drafter interface {
	Batcher
	Discard(ctx context.Context, draft Comment) error
	// PostPublishesDrafts reports whether a single line comment, like a batch, publishes all of the account's drafts.
	PostPublishesDrafts() bool
}

// A Batch is two or more line comments.
type Batch struct {
	Placements []comment.Placement
	// Review is what [comment.Placer.Review] makes of them.
	Review json.RawMessage
}

// A Comment is one that the host holds.
type Comment struct {
	Text, Author string
	// ByApp says that the author is a program's account, which a visitor cannot write as.
	ByApp   bool
	IsDraft bool
	// Target is where in the API to edit it or, if it is a draft, to discard it.
	Target string
}
