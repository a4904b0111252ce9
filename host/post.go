package host

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/comment"
	"github.com/siftdiff/siftdiff/host/internal/forge"
)

// ErrHeadMoved reports that the diff is not of the pull request's latest commit, so its line numbers may be false.
var ErrHeadMoved = errors.New("the pull request's head has moved")

// A PostRequest says what to write on a pull request.
type PostRequest struct {
	// URL, Kind and APIURL name the pull request, as in a [Request].
	URL    string
	Kind   Kind
	APIURL string

	// Diff is what the remarks are about. It may come from a clone, but must end at the pull request's head.
	Diff    *siftdiff.Diff
	Remarks []comment.Remark
	// Summary keeps one comment up to date that describes the diff. Preface is Markdown for it to begin with.
	Summary bool
	Preface string
	// DryRun reads the host and writes nothing.
	DryRun bool
	// Progress, if set, is called from one goroutine at a time.
	Progress func(Progress)
}

// An Outcome says what became of a comment.
type Outcome string

// The outcomes.
const (
	OutcomePosted  Outcome = "posted"
	OutcomeUpdated Outcome = "updated" // the summary, which was there with another text
	OutcomePresent Outcome = "present" // it had been said already
	OutcomePlanned Outcome = "planned" // a dry run would have written it
	OutcomeFailed  Outcome = "failed"  // it is not known to be on the host
)

// A PostResult has one comment for each remark, in order.
type PostResult struct {
	Comments []PostedComment `json:"comments"`
	Summary  *PostedComment  `json:"summary,omitempty"`
	// Notices tell of a fallback, such as a comment that the host would not take on its line.
	Notices []string `json:"notices,omitempty"`
}

// A PostedComment is the fate of one remark, or of the summary.
type PostedComment struct {
	Path    string  `json:"path,omitempty"`
	Outcome Outcome `json:"outcome"`
	// Placement is where it went or was last meant to go. For one that was present, it is where it would go now.
	Placement comment.Placement `json:"placement"`
	// Request is the body that a dry run did not send.
	Request json.RawMessage `json:"comment,omitempty"`
	// Error says why it failed.
	Error string `json:"error,omitempty"`
}

// Post writes the remarks that the token's account has not made yet: one is left out if an
// earlier comment has the same words and its lines, followed through later pushes, are the same.
// A remark that the host refuses on its lines goes on the file, and then on the pull request.
//
// The result is true also beside an error, after which a second call posts what is left.
// Calls for one pull request must not overlap, since neither would see the other's comments.
func (s *Service) Post(ctx context.Context, request PostRequest) (PostResult, error) {
	where := Request{URL: request.URL, Kind: request.Kind, APIURL: request.APIURL, Progress: request.Progress}
	place, err := s.config.locate(where)
	if err == nil {
		err = request.validateFor(place)
	}
	if err != nil {
		return PostResult{Comments: []PostedComment{}}, err
	}
	p := &poster{job: newJob(s.config, where, place), post: request}
	defer p.close()
	err = p.run(ctx)
	result := p.result(err)
	if err = cmp.Or(err, p.losses()); err != nil {
		return result, cmp.Or(ctx.Err(), place.advise(err, place.host.Advice.PostScope))
	}
	return result, nil
}

func (r PostRequest) validateFor(place *place) error {
	switch {
	case place.number == 0:
		return fmt.Errorf("%s is not a pull request: %s", place.shown, hosts.PullShapes())
	case r.Diff == nil || r.Diff.Span == nil || r.Diff.Span.ToSHA == "":
		return errors.New("the diff names no commits: make it with siftdiff pr, or from two commits of a clone")
	case place.Token == "" && !r.DryRun:
		return place.advise(fmt.Errorf("cannot post: %w", ErrUnauthorized), place.host.Advice.PostScope)
	}
	if pull := r.Diff.Span.PullRequest; pull != nil && (Kind(pull.Host) != place.host.Kind || pull.Number != place.number) {
		return fmt.Errorf("the diff is of pull request %d on %q, not of %s", pull.Number, pull.Host, place.shown)
	}
	return nil
}

// A poster is the work on one [PostRequest].
type poster struct {
	*job
	post PostRequest
	// placer knows the host's diff. filelessPlacer knows none, so it puts any remark on the pull request.
	placer, filelessPlacer *comment.Placer

	// account is empty if the token may not ask whose it is.
	account string
	// said is what the account has published with a mark, as last listed.
	said []markedComment
	// hasOwnDrafts says that a person has begun a review with this account.
	hasOwnDrafts bool
	// turnedAway counts the comments in a row that the host took in no place, for no fault of theirs.
	turnedAway int

	items   []*item
	summary *item
	notices []string
}

// An item is one comment on its way. Its Outcome is empty until that is settled.
type item struct {
	PostedComment
	remark comment.Remark
	mark   mark
	err    error
}

func (p *poster) run(ctx context.Context) error {
	p.report("finding the commits", 0, 0)
	if err := p.resolvePull(ctx); err != nil {
		return err
	}
	if err := p.requireHead(p.pull); err != nil {
		return err
	}
	if len(p.post.Remarks) == 0 && !p.post.Summary {
		return nil
	}
	if err := p.prepare(ctx); err != nil {
		return err
	}
	p.report("reading the comments", 0, 0)
	if err := p.identify(ctx); err != nil {
		return err
	}
	if err := p.refresh(ctx); err != nil {
		return err
	}
	if err := p.settleRepeats(ctx); err != nil {
		return err
	}
	if p.post.DryRun {
		return nil
	}
	p.report("posting", 0, 0)
	if err := p.postSummary(ctx); err != nil {
		return err
	}
	return p.postComments(ctx)
}

func (p *poster) requireHead(now forge.Pull) error {
	// Bitbucket abbreviates the head of a fork that is gone.
	head := p.post.Diff.Span.ToSHA
	if n := min(len(head), len(now.Head)); n == 0 || head[:n] != now.Head[:n] {
		return fmt.Errorf("%w: it is at %.12s, and the diff ends at %.12s; compare again", ErrHeadMoved, now.Head, head)
	}
	return nil
}

// prepare makes an item of each remark, and of the summary.
func (p *poster) prepare(ctx context.Context) error {
	diff, err := p.asHostShowsIt(ctx)
	if err != nil {
		return err
	}
	var withFiles, without error
	p.placer, withFiles = comment.NewPlacer(diff, p.place.host.Kind)
	p.filelessPlacer, without = comment.NewPlacer(&siftdiff.Diff{Span: diff.Span}, p.place.host.Kind)
	if err := cmp.Or(withFiles, without); err != nil {
		return err
	}
	oldPaths := map[string]string{}
	for i := range diff.Files {
		oldPaths[diff.Files[i].Path()] = diff.Files[i].OldPath
	}
	for _, remark := range p.post.Remarks {
		m := mark{words: digest(remark.Body), commit: diff.Span.ToSHA, path: remark.Path, start: remark.Start, end: max(remark.Start, remark.End)}
		if remark.Old && remark.Start > 0 {
			m.isOld, m.commit, m.path = true, diff.Span.FromSHA, cmp.Or(oldPaths[remark.Path], remark.Path)
		}
		p.items = append(p.items, p.newItem(remark, m))
	}
	if p.post.Summary {
		text, err := p.summaryText()
		p.summary = p.newItem(comment.Remark{Body: text}, mark{isSummary: true, words: digest(text)})
		return err
	}
	return nil
}

func (p *poster) newItem(remark comment.Remark, m mark) *item {
	if len(p.place.Token) >= minSecretLength {
		remark.Body = p.place.redactor().Replace(remark.Body)
	}
	remark.Mark = p.place.markLine(m) + "\n\n"
	return &item{PostedComment: PostedComment{Path: remark.Path, Placement: p.placer.Place(remark)}, remark: remark, mark: m}
}

// asHostShowsIt returns a copy of the diff that has the host's hunks, which one from a clone lacks.
func (p *poster) asHostShowsIt(ctx context.Context) (*siftdiff.Diff, error) {
	diff, span := *p.post.Diff, *p.post.Diff.Span
	stored := span.PullRequest
	diff.Span, span.PullRequest = &span, p.describePull()
	isListed := stored != nil && !stored.Unlisted && stored.BaseSHA == p.pull.Base && stored.Iteration == p.pull.Iteration
	if isListed || len(p.post.Remarks) == 0 {
		return &diff, nil
	}
	shown, err := p.listPull(ctx)
	if err != nil {
		return nil, fmt.Errorf("%w while it was read; compare again", ErrHeadMoved)
	}
	if shown.err != nil {
		span.PullRequest.Unlisted = true
		p.notify("the host's diff could not be read, so comments are placed by ours: %v", shown.err)
	}
	annotate := annotator(shown.Changes)
	diff.Files = slices.Clone(diff.Files)
	for i := range diff.Files {
		diff.Files[i].HostHunks, diff.Files[i].HostFile = nil, nil
		annotate(&diff.Files[i])
	}
	return &diff, nil
}

func (p *poster) notify(format string, args ...any) {
	p.notices = append(p.notices, fmt.Sprintf(format, args...))
}

// result settles what is still open, with the error that stopped the run if there is one.
func (p *poster) result(stop error) PostResult {
	finish := func(it *item) PostedComment {
		switch {
		case it.Outcome != "":
		case stop == nil:
			it.Outcome, it.Request = OutcomePlanned, it.Placement.Request
		default:
			it.Outcome, it.err = OutcomeFailed, stop
		}
		if it.Outcome == OutcomeFailed {
			it.Error = it.err.Error()
		}
		return it.PostedComment
	}
	for _, remark := range p.post.Remarks[len(p.items):] { // The run ended before they were placed.
		p.items = append(p.items, &item{PostedComment: PostedComment{Path: remark.Path}})
	}
	result := PostResult{Comments: []PostedComment{}, Notices: p.notices}
	for _, it := range p.items {
		result.Comments = append(result.Comments, finish(it))
	}
	if p.summary != nil {
		result.Summary = new(finish(p.summary))
	}
	return result
}

// losses is the error for the comments that the host took nowhere.
func (p *poster) losses() error {
	lost := slices.DeleteFunc(slices.Clone(p.items), func(it *item) bool { return it.Outcome != OutcomeFailed })
	switch {
	case len(lost) > 0:
		return fmt.Errorf("%d of %d comments could not be posted: %w", len(lost), len(p.items), lost[0].err)
	case p.summary != nil && p.summary.Outcome == OutcomeFailed:
		return fmt.Errorf("the summary could not be posted: %w", p.summary.err)
	default:
		return nil
	}
}
