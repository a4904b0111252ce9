// Package rest talks to one code host's API. It retries, honours rate limits
// and keeps credentials on the origin that they were given for.
package rest

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"mime"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const (
	maxAttempts  = 6
	maxRedirects = 5
	maxBodyBytes = 128 << 20
)

// A Client is safe for concurrent use. Once the host has stayed rate-limited or
// down it refuses further requests, so make one for each piece of work.
type Client struct {
	// Root is the URL that relative requests extend. No other origin is contacted.
	Root *url.URL
	// Header goes with every request.
	Header http.Header
	// Redact removes credentials from what the host says.
	Redact    *strings.Replacer
	Transport http.RoundTripper
	Quirks    Quirks
	// Timeout is the longest that the host may stay silent.
	Timeout time.Duration
	// MaxWait is the longest that rate limits may hold up one request.
	MaxWait time.Duration
	// Backoff is the pause before the first retry. It doubles each time.
	Backoff time.Duration
	// Pace is the least time from the end of one write to the start of the next.
	Pace time.Duration
	// OnLimit, if set, is told of each pause for a rate limit.
	OnLimit func(pause time.Duration)

	gate      gate
	lastWrite time.Time
}

// A call is one request, which may be made several times.
type call struct {
	method, target, accept string
	body                   []byte
	read                   func(*http.Response) error
}

func (c call) writes() bool { return c.method != http.MethodGet }

// Get hands the successful response to read. If the connection is cut, read is
// called again with a fresh one. The target is a path below the root, or a URL
// that the host gave.
func (c *Client) Get(ctx context.Context, target, accept string, read func(*http.Response) error) error {
	return c.do(ctx, call{method: http.MethodGet, target: target, accept: accept, read: read})
}

// Send writes JSON, at the client's pace. It must not be called concurrently. It tries again only
// after a rate limit: after [ErrUnavailable] the write may have been made, so the caller must look.
func (c *Client) Send(ctx context.Context, method, target string, body []byte) error {
	if err := Sleep(ctx, time.Until(c.lastWrite.Add(c.Pace))); err != nil {
		return err
	}
	defer func() { c.lastWrite = time.Now() }()
	return c.do(ctx, call{method: method, target: target, body: body, read: func(response *http.Response) error {
		start := make([]byte, 64)
		n, _ := io.ReadFull(response.Body, start) // A cut connection is noticed by the caller.
		if looksLikePage(start[:n]) {
			return c.failure(response.Request.URL, ErrSignIn, "")
		}
		return nil
	}})
}

func looksLikePage(body []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(body), []byte("<")) }

func (c *Client) do(ctx context.Context, call call) error {
	address, err := c.resolve(call.target)
	if err != nil {
		return err
	}
	var waited time.Duration
	for attempt := 1; ; attempt++ {
		if err := c.gate.pass(ctx); err != nil {
			return err
		}
		err := c.attempt(ctx, address, call)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		var failure *Error
		if !errors.As(err, &failure) || !MayPass(failure) {
			c.gate.answered()
			return err
		}
		pause := c.Backoff << (attempt - 1)
		pause += rand.N(pause/2 + 1)
		if errors.Is(failure, ErrRateLimited) {
			pause = max(pause, failure.wait)
			if waited += pause; waited > c.MaxWait || attempt == maxAttempts {
				c.gate.shut(failure)
				return failure
			}
			if c.gate.hold(pause); c.OnLimit != nil {
				c.OnLimit(pause)
			}
			continue
		}
		if attempt == maxAttempts || call.writes() {
			c.gate.unanswered(failure)
			return failure
		}
		if err := Sleep(ctx, pause); err != nil {
			return err
		}
	}
}

// Bytes returns a response's body and headers.
func (c *Client) Bytes(ctx context.Context, target, accept string) (body []byte, header http.Header, err error) {
	err = c.Get(ctx, target, accept, func(response *http.Response) error {
		header = response.Header
		if body, err = io.ReadAll(io.LimitReader(response.Body, maxBodyBytes+1)); err != nil {
			return err
		}
		if len(body) > maxBodyBytes {
			return c.failure(response.Request.URL, ErrRefused, fmt.Sprintf("the answer is over %d bytes", maxBodyBytes))
		}
		if looksLikePage(body) {
			return c.failure(response.Request.URL, ErrSignIn, "")
		}
		return nil
	})
	return body, header, err
}

// JSON decodes a response.
func JSON[T any](ctx context.Context, c *Client, target string) (value T, header http.Header, err error) {
	body, header, err := c.Bytes(ctx, target, "")
	if err != nil {
		return value, nil, err
	}
	if err := json.Unmarshal(body, &value); err != nil {
		path, _, _ := strings.Cut(target, "?")
		return value, nil, fmt.Errorf("%s did not answer %s with the expected JSON: %w", c.Root.Host, c.Redact.Replace(path), err)
	}
	return value, header, nil
}

// Pages decodes one page after another, until visit names no next one.
func Pages[T any](ctx context.Context, c *Client, target string, visit func(page T, header http.Header) (next string)) error {
	for seen := map[string]bool{}; target != ""; {
		if seen[target] {
			return fmt.Errorf("%s links to a page that it has already given", c.Root.Host)
		}
		seen[target] = true
		page, header, err := JSON[T](ctx, c, target)
		if err != nil {
			return err
		}
		target = visit(page, header)
	}
	return nil
}

// NextLink returns the URL that a Link header marks as next, if any.
func NextLink(header http.Header) string {
	for link := range strings.SplitSeq(strings.Join(header.Values("Link"), ","), "<") {
		if target, params, _ := strings.Cut(link, ">"); strings.Contains(strings.ReplaceAll(params, `"`, ""), "rel=next") {
			return target
		}
	}
	return ""
}

// IsWebPage reports whether the response is HTML.
func IsWebPage(response *http.Response) bool {
	mediaType, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type"))
	return mediaType == "text/html"
}

func (c *Client) resolve(target string) (*url.URL, error) {
	if strings.HasPrefix(target, "/") {
		target = strings.TrimSuffix(c.Root.String(), "/") + target
	}
	address, err := url.Parse(target)
	if err != nil {
		return nil, fmt.Errorf("%s gave a link that is not a URL", c.Root.Host)
	}
	if !SameOrigin(address, c.Root) {
		return nil, fmt.Errorf("%s links to another host, %s, which is not followed", c.Root.Host, c.origin(address))
	}
	return address, nil
}

// SameOrigin reports whether two URLs have the same scheme, host and port.
func SameOrigin(a, b *url.URL) bool {
	port := func(u *url.URL) string {
		if u.Scheme == "https" {
			return cmp.Or(u.Port(), "443")
		}
		return cmp.Or(u.Port(), "80")
	}
	return a.Scheme == b.Scheme && strings.EqualFold(a.Hostname(), b.Hostname()) && port(a) == port(b)
}

func (c *Client) origin(address *url.URL) string {
	return c.Redact.Replace(address.Scheme + "://" + address.Host)
}

func (c *Client) attempt(ctx context.Context, address *url.URL, call call) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	silence := time.AfterFunc(c.Timeout, cancel)
	defer silence.Stop()
	broken := func(err error) error {
		if ctx.Err() != nil {
			return c.failure(address, ErrUnavailable, fmt.Sprintf("no answer for %s", c.Timeout))
		}
		return c.networkFailure(address, err)
	}

	request, err := http.NewRequestWithContext(ctx, call.method, address.String(), bytes.NewReader(call.body))
	if err != nil {
		return err
	}
	request.Header = c.Header.Clone()
	if call.accept != "" {
		request.Header.Set("Accept", call.accept)
	}
	if call.body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	response, err := (&http.Client{Transport: c.Transport, CheckRedirect: c.checkRedirect}).Do(request)
	if err != nil {
		return broken(err)
	}
	defer response.Body.Close()
	wrote := call.writes() && response.StatusCode/100 == 2 && response.StatusCode != http.StatusNonAuthoritativeInfo
	if response.StatusCode != http.StatusOK && !wrote {
		return c.refusal(address, response)
	}
	// A host may ask for a pause in a successful response, before it starts to refuse.
	if wait, ok := retryAfter(response.Header); ok {
		c.gate.hold(min(wait, c.MaxWait))
	}
	body := &watchedBody{ReadCloser: response.Body, alive: func() { silence.Reset(c.Timeout) }}
	response.Body = body
	err = call.read(response)
	if body.err != nil {
		return broken(body.err)
	}
	return err
}

func (c *Client) checkRedirect(next *http.Request, via []*http.Request) error {
	losesWrite := next.Method != via[0].Method // After a 301 a POST becomes a GET, which would succeed.
	if !SameOrigin(next.URL, c.Root) || losesWrite || len(via) > maxRedirects {
		return http.ErrUseLastResponse
	}
	return nil
}

// A watchedBody tells a cut connection from the reader's own errors.
type watchedBody struct {
	io.ReadCloser
	alive func()
	err   error
}

func (b *watchedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		b.err = err
	}
	b.alive()
	return n, err
}
