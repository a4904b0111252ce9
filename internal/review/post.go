package review

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"sync"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/bot"
	"github.com/siftdiff/siftdiff/filter"
	"github.com/siftdiff/siftdiff/host"
	"github.com/siftdiff/siftdiff/internal/tokencmd"
)

// A Destination is the pull request to post on. Its request lacks the diff and the remarks.
type Destination struct {
	Service *host.Service
	Request host.PostRequest
}

// posted is what became of the kept suggestions: there is one comment for each, in order.
type posted struct {
	Comments []host.PostedComment `json:"comments,omitzero"`
	Summary  *host.PostedComment  `json:"summary,omitempty"`
}

func (d Destination) post(ctx context.Context, diff *siftdiff.Diff, result bot.Result, warn func(string)) (posted, error) {
	request := d.Request
	request.Diff, request.Remarks, request.Preface = diff, result.Remarks(), result.Preface()
	done, err := d.Service.Post(ctx, request)
	for _, notice := range done.Notices {
		warn(notice)
	}
	return posted{done.Comments, done.Summary}, err
}

// Post filters an answer or a report, posts what is kept, and prints as JSON what became of each entry, also
// beside an error from the host. It does not read the request's Host.
func Post(ctx context.Context, w io.Writer, request FilterRequest, to Destination) error {
	request.warnOfInput(request.Input.Notices)
	judged, err := filter.Judge(request.Diff, request.Input, request.Options)
	if err != nil {
		return fmt.Errorf("%s: %w", request.InputName, err)
	}
	request.warnOfInput(judged.Notices)
	warnOfDropped(judged, request.warn)
	done, err := to.post(ctx, request.Diff, bot.Result{Kept: judged.Kept}, request.warn)
	return cmp.Or(err, WriteJSON(w, struct {
		filter.Result
		posted
	}{judged, done}))
}

func warnOfDropped(judged filter.Result, warn func(string)) {
	if len(judged.Dropped) > 0 {
		warn(describeDropped(len(judged.Kept), judged.Dropped))
	}
}

// An AskRequest is a diff and the model to review it.
type AskRequest struct {
	Diff    *siftdiff.Diff
	Model   bot.Model
	Options bot.Options
	// Budget gives the options their MaxTokens and Count.
	Budget Budget
	// To, if set, is where the kept suggestions are posted.
	To *Destination
	// Warn is told the notices, and what was not reviewed.
	Warn func(message string)
}

// Ask has the model review the diff, and prints the result as JSON, also beside an error from the model or the host.
func Ask(ctx context.Context, w io.Writer, request AskRequest) (bot.Result, error) {
	if request.To != nil { // An answer that cannot be posted is not worth paying for.
		check := request.To.Request
		check.Diff, check.Summary = request.Diff, false
		if _, err := request.To.Service.Post(ctx, check); err != nil {
			return bot.Result{}, err
		}
	}
	result, err := request.review(ctx)
	if err != nil && result.Prompts == 0 {
		return result, err
	}
	request.warnOf(result)
	var done posted
	if request.To != nil && ctx.Err() == nil {
		var postErr error
		if done, postErr = request.To.post(ctx, request.Diff, result, request.Warn); postErr != nil && err != nil {
			request.Warn(postErr.Error())
		}
		err = cmp.Or(err, postErr)
	}
	return result, cmp.Or(err, WriteJSON(w, struct {
		bot.Result
		posted
	}{result, done}))
}

func (r AskRequest) review(ctx context.Context) (bot.Result, error) {
	opts := r.Options
	if opts.MaxTokens = r.Budget.MaxTokens; r.Budget.Counter == "" {
		return bot.Review(ctx, r.Diff, r.Model, opts)
	}
	counter, err := tokencmd.Start(ctx, r.Budget.Counter, counterPatience, r.Budget.CounterLog)
	if err != nil {
		return bot.Result{}, err
	}
	opts.Count = counter.Count
	// All counting is over by the first question, which must not be asked with a prompt that was counted wrongly.
	closeCounter := sync.OnceValue(counter.Close)
	result, err := bot.Review(ctx, r.Diff, func(ctx context.Context, prompt string) (string, error) {
		if err := closeCounter(); err != nil {
			return "", err
		}
		return r.Model(ctx, prompt)
	}, opts)
	if countErr := closeCounter(); countErr != nil {
		return bot.Result{}, countErr
	}
	return result, err
}

func (r AskRequest) warnOf(result bot.Result) {
	const mostNamed = 20
	for _, notice := range result.Notices {
		r.Warn(notice)
	}
	for _, file := range result.Unreviewed[:min(len(result.Unreviewed), mostNamed)] {
		r.Warn("not reviewed: " + file.Path + ": " + file.Reason)
	}
	if more := len(result.Unreviewed) - mostNamed; more > 0 {
		r.Warn(fmt.Sprintf("not reviewed: %d more, which the output names", more))
	}
	if result.Prompts == 0 {
		r.Warn("there is nothing for a model to review, so none was asked")
	}
	warnOfDropped(filter.Result{Kept: result.Kept, Dropped: result.Dropped}, r.Warn)
}
