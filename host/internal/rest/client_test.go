package rest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// inProcess answers without a socket, so that tests run on synctest's clock.
type inProcess http.HandlerFunc

func (h inProcess) RoundTrip(r *http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	h(recorder, r)
	response := recorder.Result()
	response.Request = r
	return response, r.Context().Err()
}

func newClient(handler inProcess) *Client {
	return &Client{
		Root: &url.URL{Scheme: "https", Host: "host.example"}, Header: http.Header{}, Redact: strings.NewReplacer(), Transport: handler,
		Timeout: 30 * time.Second, MaxWait: time.Minute, Backoff: time.Millisecond,
		Quirks: Quirks{
			LimitInMessage: func(message string) (time.Duration, bool) { return time.Minute, message == "Slow down" },
			FinalStatus:    555,
		},
	}
}

func TestEachSignalHoldsBackTheNextRequest(t *testing.T) {
	const hostClock, tenLater = "Sun, 09 Sep 2001 01:46:40 GMT", "1000000010"
	for name, c := range map[string]struct {
		status int
		header map[string]string
		body   string
		want   time.Duration
	}{
		"seconds":         {429, map[string]string{"Retry-After": "7"}, "Retry later", 7 * time.Second},
		"a date":          {503, map[string]string{"Retry-After": "Sun, 09 Sep 2001 01:46:45 GMT", "Date": hostClock}, "", 5 * time.Second},
		"GitHub's reset":  {403, map[string]string{"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": tenLater, "Date": hostClock}, "", 10 * time.Second},
		"a message":       {403, nil, `{"message":"Slow down"}`, time.Minute},
		"GitLab's reset":  {429, map[string]string{"RateLimit-Remaining": "0", "RateLimit-Reset": tenLater, "Date": hostClock}, "", 10 * time.Second},
		"Azure's warning": {200, map[string]string{"Retry-After": "3"}, "", 3 * time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			var asked []time.Time
			client := newClient(func(w http.ResponseWriter, _ *http.Request) {
				if asked = append(asked, time.Now()); len(asked) == 1 {
					for key, value := range c.header {
						w.Header().Set(key, value)
					}
					w.WriteHeader(c.status)
					fmt.Fprint(w, c.body)
				}
			})
			for range 2 {
				_, _, err := client.Bytes(t.Context(), "/", "")
				require.NoError(t, err, name)
			}
			assert.Equal(t, c.want, asked[1].Sub(asked[0]), name)
		})
	}
}

func TestRetriesAreBounded(t *testing.T) {
	for _, c := range []struct {
		status     int
		retryAfter string
		want       error
		// requests is how many the host sees of 20 that fail.
		requests int
	}{
		{429, "3600", ErrRateLimited, 1}, {429, "25", ErrRateLimited, 3}, {429, "", ErrRateLimited, maxAttempts},
		{502, "", ErrUnavailable, maxAttempts * maxUnanswered}, {555, "", ErrRefused, 20}, {403, "", ErrForbidden, 20},
	} {
		synctest.Test(t, func(t *testing.T) {
			requests := 0
			client := newClient(func(w http.ResponseWriter, _ *http.Request) {
				requests++
				w.Header().Set("Retry-After", c.retryAfter)
				w.WriteHeader(c.status)
			})
			for range 20 {
				_, _, err := client.Bytes(t.Context(), "/", "")
				require.ErrorIs(t, err, c.want)
			}
			assert.Equal(t, c.requests, requests, c)
		})
	}
}

func TestSilenceTimesOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, _, err := newClient(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }).Bytes(t.Context(), "/", "")
		assert.ErrorContains(t, err, "no answer for 30s")
	})
}

func TestBodyThatStallsIsFetchedAgain(t *testing.T) {
	var stalled atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if fmt.Fprint(w, "half"); !stalled.Swap(true) {
			assert.NoError(t, http.NewResponseController(w).Flush())
			<-r.Context().Done()
		}
		fmt.Fprint(w, " and half")
	}))
	defer server.Close()
	client := newClient(nil)
	client.Root, client.Transport, client.Timeout = &url.URL{Scheme: "http", Host: server.Listener.Addr().String()}, nil, 200*time.Millisecond
	body, _, err := client.Bytes(t.Context(), "/", "")
	require.NoError(t, err)
	assert.Equal(t, "half and half", string(body))
}

func TestPagesThatGoRoundEnd(t *testing.T) {
	client := newClient(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Link", `<https://host.example/1>; rel="prev", <https://host.example:443/2>; rel=next`)
		fmt.Fprint(w, "[]")
	})
	err := Pages(t.Context(), client, "/1", func(_ []int, header http.Header) string { return NextLink(header) })
	assert.ErrorContains(t, err, "already given")
}
