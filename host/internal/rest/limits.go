package rest

import (
	"cmp"
	"context"
	"net/http"
	"strconv"
	"sync"
	"time"
)

// Quirks are the ways in which one host departs from the usual statuses and headers.
type Quirks struct {
	// LimitInMessage, if set, recognises a rate limit that only the text of an error tells of.
	LimitInMessage func(message string) (wait time.Duration, limited bool)
	// FinalStatus is a 5xx status after which asking again does not help.
	FinalStatus int
}

// rateLimit reports whether a response is a rate limit, and how long the host asks us to wait.
func (q Quirks) rateLimit(response *http.Response, said string) (wait time.Duration, limited bool) {
	header, status := response.Header, response.StatusCode
	wait, told := retryAfter(header)
	if status != http.StatusTooManyRequests && status != http.StatusForbidden {
		// A write that is answered with a 503 may have been made all the same.
		return wait, told && status == http.StatusServiceUnavailable && response.Request.Method == http.MethodGet
	}
	switch {
	case told:
		return wait, true
	case cmp.Or(header.Get("X-RateLimit-Remaining"), header.Get("RateLimit-Remaining")) == "0":
		reset, err := strconv.ParseInt(cmp.Or(header.Get("X-RateLimit-Reset"), header.Get("RateLimit-Reset")), 10, 64)
		if err != nil {
			return 0, true
		}
		return until(time.Unix(reset, 0), header), true
	case q.LimitInMessage != nil:
		if wait, limited := q.LimitInMessage(said); limited {
			return wait, true
		}
	}
	return 0, status == http.StatusTooManyRequests
}

func retryAfter(header http.Header) (time.Duration, bool) {
	value := header.Get("Retry-After")
	if wait, err := time.ParseDuration(value + "s"); err == nil {
		return wait, true
	}
	moment, err := http.ParseTime(value)
	if err != nil {
		return 0, false
	}
	return until(moment, header), true
}

// until goes by the host's clock, since ours may differ.
func until(moment time.Time, header http.Header) time.Duration {
	now, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	return moment.Sub(now)
}

// maxUnanswered is how many requests in a row may use up their retries before the host counts as down.
const maxUnanswered = 8

// A gate makes what one request learns about the host apply to all of them.
type gate struct {
	mu       sync.Mutex
	opens    time.Time
	failures int
	closed   error
}

func (g *gate) pass(ctx context.Context) error {
	for {
		g.mu.Lock()
		wait, err := time.Until(g.opens), g.closed
		g.mu.Unlock()
		if err != nil || wait <= 0 {
			return err
		}
		if err := Sleep(ctx, wait); err != nil {
			return err
		}
	}
}

func (g *gate) hold(pause time.Duration) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if opens := time.Now().Add(pause); opens.After(g.opens) {
		g.opens = opens
	}
}

func (g *gate) shut(reason error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.closed = reason
}

func (g *gate) answered() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.failures = 0
}

func (g *gate) unanswered(reason error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.failures++; g.failures >= maxUnanswered {
		g.closed = reason
	}
}

// Sleep ends early if the context does.
func Sleep(ctx context.Context, pause time.Duration) error {
	select {
	case <-time.After(pause):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
