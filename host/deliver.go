package host

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/siftdiff/siftdiff/comment"
	"github.com/siftdiff/siftdiff/host/internal/forge"
	"github.com/siftdiff/siftdiff/host/internal/rest"
)

const (
	// batchSize is as many comments as GitHub reliably takes in one review.
	batchSize = 30
	// maxWrites is how often one write is made while the host fails without saying why.
	maxWrites = 3
	// maxTurnedAway comments in a row show that the host takes none.
	maxTurnedAway = 3
	// settleFactor times [Config.RetryDelay] lets a host finish a write whose reply was lost.
	settleFactor = 16
)

// postComments returns only an error that ends the run. An item that is lost holds its own.
func (p *poster) postComments(ctx context.Context) error {
	open := unsettled(p.items)
	if p.linesWouldPublishDrafts() && slices.ContainsFunc(open, isOnLine) {
		return forge.ErrPendingReview
	}
	for group := range slices.Chunk(open, batchSize) {
		if err := p.checkHead(ctx); err != nil {
			return err
		}
		if err := p.postBatch(ctx, slices.DeleteFunc(slices.Clone(group), func(it *item) bool { return !isOnLine(it) })); err != nil {
			return err
		}
		for _, it := range unsettled(group) {
			if err := p.postOne(ctx, it); err != nil {
				return err
			}
		}
	}
	return nil
}

func isOnLine(it *item) bool { return it.Placement.Level == comment.LevelLine }

func (p *poster) linesWouldPublishDrafts() bool {
	drafter, hasDrafts := p.forge.(forge.Drafter)
	return p.hasOwnDrafts && hasDrafts && drafter.PostPublishesDrafts()
}

func (p *poster) checkHead(ctx context.Context) error {
	now, err := p.forge.Pull(ctx, p.pull.Number)
	if err != nil {
		return err
	}
	return p.requireHead(now)
}

// postBatch leaves what the host did not take to be posted singly, which finds the comment at fault.
func (p *poster) postBatch(ctx context.Context, items []*item) error {
	batcher, takesBatches := p.forge.(forge.Batcher)
	if !takesBatches || len(items) < 2 || p.hasOwnDrafts {
		return nil
	}
	_, err := p.deliver(ctx, items, func(items []*item) error {
		var batch forge.Batch
		for _, it := range items {
			batch.Placements = append(batch.Placements, it.Placement)
		}
		batch.Review = p.placer.Review(batch.Placements, "")
		return batcher.PostBatch(ctx, p.pull, batch)
	})
	return err
}

// postOne tries the lines, the file and the pull request in turn.
func (p *poster) postOne(ctx context.Context, it *item) error {
	var firstRefusal error
	for {
		refusal, err := p.deliver(ctx, []*item{it}, func([]*item) error { return p.forge.Post(ctx, it.Placement) })
		switch {
		case err != nil:
			return err
		case refusal == nil && firstRefusal != nil:
			p.notify("%s: the host refused a comment, which went on %s: %v", it.Path, placeNames[it.Placement.Level], firstRefusal)
			return nil
		case refusal == nil:
			return nil
		case it.Placement.Level == comment.LevelGeneral:
			return p.lose(it, refusal)
		case firstRefusal == nil:
			// A push is the likeliest cause, and then no other place is right either.
			if err := p.checkHead(ctx); err != nil {
				return err
			}
			firstRefusal = refusal
		}
		it.remark.OffLines = "the host refused it there"
		if isOnLine(it) {
			it.Placement = p.placer.Place(it.remark)
		} else {
			it.Placement = p.filelessPlacer.Place(it.remark)
		}
		it.Placement.Reason = it.remark.OffLines
	}
}

var placeNames = map[comment.Level]string{comment.LevelFile: "the file", comment.LevelGeneral: "the pull request"}

// lose gives an item up, and ends the run once it is clear that the host takes none.
func (p *poster) lose(it *item, refusal error) error {
	it.Outcome, it.err = OutcomeFailed, refusal
	if errors.Is(refusal, rest.ErrRefused) { // 422: the fault is this comment's
		return nil
	}
	if p.turnedAway++; p.turnedAway < maxTurnedAway {
		return nil
	}
	return fmt.Errorf("the host takes no comments: %w", refusal)
}

// deliver has write take effect at most once for each item, and settles those for which it did.
// refusal says why the others are left. After err, nothing more may be written.
func (p *poster) deliver(ctx context.Context, items []*item, write func([]*item) error) (refusal, err error) {
	_, hasDrafts := p.forge.(forge.Drafter)
	for try := 1; ; try++ {
		refusal = write(items)
		if endsTheRun(refusal) {
			return nil, refusal
		}
		isInDoubt := errors.Is(refusal, rest.ErrUnavailable)
		if isInDoubt {
			if err := rest.Sleep(ctx, time.Duration(try*settleFactor)*p.config.RetryDelay); err != nil {
				return nil, err
			}
		}
		// A write that goes through drafts may leave some behind, or publish only some and still succeed.
		mustLook := isInDoubt || (hasDrafts && (len(items) > 1 || refusal != nil))
		if mustLook {
			if err := p.refresh(ctx); err != nil {
				return nil, err
			}
		}
		for _, it := range items {
			if (mustLook && p.hasSaid(it.mark)) || (!mustLook && refusal == nil) {
				it.Outcome, p.turnedAway = OutcomePosted, 0
			}
		}
		if items = unsettled(items); len(items) == 0 {
			return nil, nil
		}
		if !isInDoubt || try == maxWrites {
			return refusal, nil
		}
	}
}

// endsTheRun reports whether the failure of a write is one that no other write would escape.
func endsTheRun(err error) bool {
	_, isHostsAnswer := errors.AsType[*rest.Error](err)
	isOfThisWrite := errors.Is(err, ErrNotFound) || isHostsAnswer
	shutsUsOut := errors.Is(err, ErrRateLimited) || errors.Is(err, ErrUnauthorized) || errors.Is(err, rest.ErrSignIn)
	return err != nil && (!isOfThisWrite || shutsUsOut)
}

// discard removes a draft of ours, which the next batch would publish beside its twin.
func (p *poster) discard(ctx context.Context, draft forge.Comment) (err error) {
	drafter, hasDrafts := p.forge.(forge.Drafter)
	for try := 0; hasDrafts && try < maxWrites; try++ {
		if err = drafter.Discard(ctx, draft); err == nil || errors.Is(err, ErrNotFound) {
			return nil
		}
		if endsTheRun(err) {
			break
		}
	}
	return err
}
