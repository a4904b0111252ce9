package host

import (
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/comment"
)

func TestEveryHostIsDescribedInFull(t *testing.T) {
	optional := []string{
		"PublicURL", "Canonicalize", "CheckPullPath", "RepositoryMarker", "CloneSuffix",
		"HeadRef", "MergeRef", "Headers", "Quirks", "CommentsNameTarget", "Pace", "EscapesHTML",
	}
	var kinds []Kind
	for _, host := range hosts {
		kinds = append(kinds, host.Kind)
		for field, value := range reflect.ValueOf(*host).Fields() {
			if !slices.Contains(optional, field.Name) {
				assert.False(t, value.IsZero(), "%s lacks %s", host.Kind, field.Name)
			}
		}
	}
	assert.Equal(t, comment.Hosts(), kinds)
}

func TestQuirksReachTheClient(t *testing.T) {
	for _, c := range []struct {
		pull       string
		status     int
		body, want string
	}{
		{"/o/r/pull/1", 403, `{"message":"You have exceeded a secondary rate limit"}`, "try again in 1m0s"},
		{"/o/r/pull/1", 403, `{"message":"Resource not accessible"}`, "access denied"},
		{"/w/r/pull-requests/1", 555, "", "request failed (HTTP 555)"},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, c.body, c.status)
		}))
		t.Cleanup(server.Close)
		service, err := New(Config{NoMirror: true, MaxWait: time.Second, RetryDelay: time.Millisecond})
		require.NoError(t, err)
		_, err = service.Diff(t.Context(), Request{URL: server.URL + c.pull})
		assert.ErrorContains(t, err, c.want)
	}
}
