package host_test

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/host"
	"github.com/siftdiff/siftdiff/internal/dev/standin"
	"github.com/siftdiff/siftdiff/model"
)

func TestRepeatedRequestFetchesNoFile(t *testing.T) {
	t.Parallel()
	f := mixed(t)
	pushed := f.repo.Commit("topic", f.head, standin.Files{"later.txt": "later\n"})
	f.onEachHost(t, func(t *testing.T, kind host.Kind, server *standin.Server) {
		config := host.Config{CacheDir: t.TempDir()}
		service, request := newService(t, kind, server, config), host.Request{URL: server.PullURL}
		fetches := func(service *host.Service) (*siftdiff.Diff, int) {
			before := server.Count(standin.IsContent)
			diff, err := service.Diff(t.Context(), request)
			require.NoError(t, err)
			return diff, server.Count(standin.IsContent) - before
		}
		want, once := fetches(newService(t, kind, server, host.Config{}))

		var callers sync.WaitGroup
		for range 5 {
			callers.Go(func() {
				if diff, err := service.Diff(t.Context(), request); assert.NoError(t, err) {
					diff.Files[0].NewPath = "changed by the caller"
				}
			})
		}
		callers.Wait()
		assert.Equal(t, 2*once, server.Count(standin.IsContent), "five callers do the work once")

		request.Options.Jobs = 1
		for _, s := range []*host.Service{service, newService(t, kind, server, config)} {
			got, n := fetches(s)
			assert.Zero(t, n)
			assert.Equal(t, want, got)
		}

		request.Options.Ignore = []siftdiff.Kind{}
		_, n := fetches(service)
		assert.Equal(t, once, n, "other options")
		server.Push(f.target, pushed)
		got, _ := fetches(service)
		assert.Len(t, got.Files, len(want.Files)+1, "another head")
	})
}

func TestTimedOutResultIsNotKept(t *testing.T) {
	t.Parallel()
	server := newFixture(t, standin.Files{"a.py": numbered("x = ", 5000)}, standin.Files{"a.py": numbered("y = ", 5000)}).serve(t, "github")
	service := newService(t, host.GitHub, server, host.Config{})
	for range 2 {
		_, err := service.Diff(t.Context(), host.Request{URL: server.PullURL, Options: siftdiff.Options{Limits: siftdiff.Limits{ParseTimeout: 1000}}})
		require.NoError(t, err)
	}
	assert.Equal(t, 4, server.Count(standin.IsContent))
}

func TestCacheKeepsRepeats(t *testing.T) {
	t.Parallel()
	server := newFixture(t, standin.Files{"a.txt": numbered("fetch ", 4)}, standin.Files{"a.txt": numbered("load ", 4)}).serve(t, "github")
	config, want := host.Config{CacheDir: t.TempDir()}, []model.Repeat{{ID: 1, Old: "fetch", New: "load", Count: 4}}
	for range 2 {
		diff, err := newService(t, host.GitHub, server, config).Diff(t.Context(), host.Request{URL: server.PullURL})
		require.NoError(t, err)
		assert.Equal(t, want, diff.Repeats)
		assert.Equal(t, want, diff.Files[0].Repeats)
		assert.Equal(t, []int{1}, diff.Files[0].Hunks[0].Lines[0].Repeats)
	}
	assert.Equal(t, 2, server.Count(standin.IsContent))
}
