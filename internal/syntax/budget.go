package syntax

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/siftdiff/siftdiff/internal/fallback"
	"github.com/siftdiff/siftdiff/model"
)

// A parse is paid for in steps, which are counted and not timed, so that its outcome does
// not depend on the machine or its load. A step takes about a nanosecond. guard.c has
// the prices of tree-sitter's work; these are for our readers and rules.
const (
	stepsPerNodeRead    = 100
	stepsPerNodeVisited = 10
)

// What a text may cost for its size. Only work that grows faster than the text gets there.
const (
	stepsForAnyText = 20_000_000
	stepsPerToken   = 15_000
	stepsPerByte    = 500
)

const (
	stepsBetweenPolls = 1_000_000
	endless           = math.MaxInt64 / 8
)

// A budget is the work that is left for one text: for its parser, and then for its rules.
type budget struct {
	steps    int64
	granted  int64 // the steps at the start
	nextPoll int64 // the steps left at which to ask again whether the caller gave up
	timeout  time.Duration
	// followsSize says that the text's size set the steps, and not the timeout.
	followsSize bool
	cancelled   func() error
}

func newBudget(ctx context.Context, source string, timeout time.Duration) budget {
	b := budget{steps: endless, granted: endless, nextPoll: endless, timeout: timeout, cancelled: ctx.Err}
	if timeout == 0 {
		return b
	}
	forSize := stepsForAnyText + stepsPerToken*float64(roughTokens(source)) + stepsPerByte*float64(len(source))
	// Who raises the timeout is willing to wait for a slow text too.
	forSize *= max(1, timeout.Seconds()/model.Limits{}.WithDefaults().ParseTimeout.Seconds())
	b.steps, b.followsSize = int64(min(forSize, float64(timeout), endless)), forSize < float64(timeout)
	b.granted = b.steps
	return b
}

func (b *budget) lowerTo(steps int64) {
	b.steps = min(b.steps, steps)
	b.granted = b.steps
}

// cpuLimit is a net for work of tree-sitter's that steps do not count. It is wide, so that they decide first.
func (b *budget) cpuLimit() time.Duration {
	if b.timeout == 0 {
		return endless
	}
	return 2*min(b.timeout, endless) + 100*time.Millisecond
}

func (b *budget) exceeded() error {
	if b.followsSize {
		return fallback.New(model.FallbackTimeout, "parsing took longer than a text of this size should")
	}
	return b.timedOut()
}

func (b *budget) timedOut() error {
	return fallback.New(model.FallbackTimeout, fmt.Sprintf("parsing took longer than %v", b.timeout))
}

// An interruption is a panic that leaves a reader or a rule, neither of which has a way to fail for it.
type interruption struct{ why error }

// spend interrupts the parse if the budget runs out, or if the caller has given up.
func (b *budget) spend(steps int) {
	if b.steps -= int64(steps); b.steps < b.nextPoll {
		b.poll()
	}
}

func (b *budget) poll() {
	if err := b.cancelled(); err != nil {
		panic(interruption{err})
	}
	if b.steps < 0 {
		panic(interruption{b.exceeded()})
	}
	b.nextPoll = max(b.steps-stepsBetweenPolls, 0)
}

// endInterruption, when deferred, turns an interruption into the function's error.
func endInterruption(err *error) {
	switch cause := recover().(type) {
	case nil:
	case interruption:
		*err = cause.why
	default:
		panic(cause)
	}
}
