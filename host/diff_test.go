package host_test

import (
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/host"
	"github.com/siftdiff/siftdiff/interdiff"
	"github.com/siftdiff/siftdiff/internal/dev/history"
	"github.com/siftdiff/siftdiff/internal/dev/standin"
	"github.com/siftdiff/siftdiff/source"
)

func TestEveryKindOfChangeEqualsAClone(t *testing.T) {
	t.Parallel()
	f := mixed(t)
	want := f.local(t, source.Options{})
	require.Len(t, want.Files, 23)
	f.onEachHost(t, func(t *testing.T, kind host.Kind, server *standin.Server) {
		got := pullDiff(t, kind, server, host.Config{})
		assertSame(t, want, got)
		assert.Zero(t, server.Count(standin.IsGit))
		assert.Equal(t, f.base, got.Span.PullRequest.BaseSHA)
		if kind != host.Azure {
			assert.Equal(t, "@@ -6,7 +6,7 @@ name 5", fileNamed(t, got, "new/name.txt").HostHunks[0].Header)
		}
	})
}

func TestOptionsEqualAClone(t *testing.T) {
	t.Parallel()
	f := mixed(t)
	f.onEachHost(t, func(t *testing.T, kind host.Kind, server *standin.Server) {
		service := newService(t, kind, server, host.Config{})
		got, err := service.Diff(t.Context(), host.Request{URL: server.PullURL, Include: []string{"a.go"}})
		require.NoError(t, err)
		assert.Len(t, got.Files, 1)
		assert.Equal(t, 3, server.Count(standin.IsContent), "two versions and the attributes")

		for _, opts := range []source.Options{{NoRenames: true}, {RenameThreshold: 99}} {
			got, err := service.Diff(t.Context(), host.Request{URL: server.PullURL, Source: opts})
			require.NoError(t, err)
			want := f.local(t, opts)
			for i, file := range want.Files {
				if kind == host.Bitbucket && opts.NoRenames && (file.OldPath == "same.txt" || file.NewPath == "moved.txt") {
					want.Files[i].OldMode, want.Files[i].NewMode = "", "" // A patch gives no mode for a pure rename.
				}
			}
			assertSame(t, want, got)
			assert.Equal(t, opts.NoRenames, server.Count(standin.IsGit) == 0)
		}
	})
}

func TestTwoCommitsEqualAClone(t *testing.T) {
	t.Parallel()
	f := mixed(t)
	f.onEachHost(t, func(t *testing.T, kind host.Kind, server *standin.Server) {
		service := newService(t, kind, server, host.Config{})
		request := host.Request{URL: server.RepoURL, From: "main", To: "topic"}
		got, err := service.Diff(t.Context(), request)
		require.NoError(t, err)
		assertSame(t, f.local(t, source.Options{}), got)
		assert.Zero(t, server.Count(standin.IsGit))

		request.From, request.Baseline = f.target[:10], siftdiff.BaselineExplicit
		got, err = service.Diff(t.Context(), request)
		require.NoError(t, err)
		assertSame(t, f.local(t, source.Options{}, f.target, f.head), got)

		request.From = "nowhere"
		_, err = service.Diff(t.Context(), request)
		require.ErrorIs(t, err, host.ErrNotFound)
		assert.ErrorContains(t, err, `revision "nowhere"`)
	})
}

func TestMovedTargetIsNotTheAuthorsChange(t *testing.T) {
	t.Parallel()
	f := newFixture(t, standin.Files{"f.txt": "a\nb\nc\n"}, standin.Files{"f.txt": "a\nb\nC\n"})
	f.target = f.repo.Commit("main", f.target, standin.Files{"f.txt": "A\nb\nc\n"})
	f.onEachHost(t, func(t *testing.T, kind host.Kind, server *standin.Server) {
		got := pullDiff(t, kind, server, host.Config{})
		require.Len(t, got.Files, 1)
		assert.Equal(t, []siftdiff.Range{{Start: 3, End: 3}}, got.Files[0].Ranges)
	})
}

func TestEarliestCommitBaseline(t *testing.T) {
	t.Parallel()
	f := many(t, 2)
	first := f.head
	for _, text := range []string{"2\n", "3\n", "4\n"} {
		f.head = f.repo.Commit("topic", f.head, standin.Files{"later.txt": text})
	}
	want := f.local(t, source.Options{}, first, f.head)
	want.Span.BaselineKind = siftdiff.BaselineEarliestCommit
	f.onEachHost(t, func(t *testing.T, kind host.Kind, server *standin.Server) {
		for _, listsCommits := range []bool{true, false} {
			if !listsCommits {
				server.Intercept = answering(func(path string) bool { return strings.HasSuffix(path, "7/commits") }, status(http.StatusForbidden))
			}
			got, err := newService(t, kind, server, host.Config{}).Diff(t.Context(), host.Request{URL: server.PullURL, Baseline: siftdiff.BaselineEarliestCommit})
			require.NoError(t, err)
			assertSame(t, want, got)
			assert.Equal(t, listsCommits, server.Count(standin.IsGit) == 0)
		}
	})
}

func TestLargePullRequestsEqualAClone(t *testing.T) {
	t.Parallel()
	for files, needMirror := range map[int][]host.Kind{301: {host.Bitbucket}, 3001: {host.GitHub, host.GitLab, host.Bitbucket}} {
		f := many(t, files)
		want := f.local(t, source.Options{})
		require.Len(t, want.Files, files)
		f.onEachHost(t, func(t *testing.T, kind host.Kind, server *standin.Server) {
			assertSame(t, want, pullDiff(t, kind, server, host.Config{}))
			assert.Equal(t, slices.Contains(needMirror, kind), server.Count(standin.IsGit) > 0)
		})
	}
}

func TestTruncatedTreeIsReadByDirectory(t *testing.T) {
	t.Parallel()
	f := mixed(t)
	server := f.serve(t, "github")
	server.MaxTree = 3
	assertSame(t, f.local(t, source.Options{}), pullDiff(t, host.GitHub, server, host.Config{NoMirror: true}))
}

func TestWithheldPatchIsRebuilt(t *testing.T) {
	t.Parallel()
	f := newFixture(t, standin.Files{"big.txt": numbered("a", 50), "small.txt": "a\n"}, standin.Files{"big.txt": numbered("b", 50), "small.txt": "b\n"})
	f.onEachHost(t, func(t *testing.T, kind host.Kind, server *standin.Server) {
		server.MaxPatch = 100
		got := pullDiff(t, kind, server, host.Config{})
		assertSame(t, f.local(t, source.Options{}), got)
		assert.Empty(t, got.Files[0].HostHunks)
	})
}

func TestForkEqualsAClone(t *testing.T) {
	t.Parallel()
	for _, kind := range standin.Kinds() {
		t.Run(kind, func(t *testing.T) {
			f := many(t, 2)
			fork := fixture{repo: standin.NewRepo(t, f.repo.Dir), target: f.target}
			fork.head = fork.repo.Commit("patch-1", f.base, standin.Files{"dir0/f0000.txt": "from the fork\n"})
			server := standin.New(t, kind, f.repo)
			server.PushFromFork(f.target, fork.repo, fork.head)
			want := fork.local(t, source.Options{})
			assertSame(t, want, pullDiff(t, host.Kind(kind), server, host.Config{NoMirror: true}))

			server.Intercept = answering(standin.IsContent, status(http.StatusForbidden))
			assertSame(t, want, pullDiff(t, host.Kind(kind), server, host.Config{}))
		})
	}
}

func TestPushWhileListingStartsAgain(t *testing.T) {
	t.Parallel()
	f := many(t, 2)
	later := f
	later.head = f.repo.Commit("topic", f.head, standin.Files{"later.txt": "later\n"})
	f.onEachHost(t, func(t *testing.T, kind host.Kind, server *standin.Server) {
		var pushed atomic.Bool
		server.Intercept = func(_ http.ResponseWriter, r *http.Request) bool {
			if isFileList(r.URL.Path) && !pushed.Swap(true) {
				server.Push(later.target, later.head)
			}
			return false
		}
		assertSame(t, later.local(t, source.Options{}), pullDiff(t, kind, server, host.Config{NoMirror: true}))
	})
}

func TestSinceAfterAForcePush(t *testing.T) {
	t.Parallel()
	f := newFixture(t, standin.Files{"f.txt": "a\nb\nc\n"}, standin.Files{"f.txt": "a\nb\nC\n"})
	base2 := f.repo.Commit("main", f.target, standin.Files{"f.txt": "m\na\nb\nc\n"})
	rebased := f.repo.Commit("topic", base2, standin.Files{"f.txt": "m\na\nb\nC\n"})
	amended := f.repo.Commit("topic", base2, standin.Files{"f.txt": "m\na\nb\nD\n"})
	f.onEachHost(t, func(t *testing.T, kind host.Kind, server *standin.Server) {
		service := newService(t, kind, server, host.Config{NoMirror: true})
		since := func(name string) (*siftdiff.Diff, error) {
			return service.Diff(t.Context(), host.Request{URL: server.PullURL, Since: name})
		}
		server.Push(base2, rebased)
		got, err := since(f.head)
		require.NoError(t, err)
		assert.Empty(t, got.Files)

		server.Push(base2, amended)
		for _, name := range append([]string{f.head, f.head[:9]}, map[host.Kind][]string{host.GitLab: {"1", "4101"}, host.Azure: {"1", "v1"}}[kind]...) {
			got, err = since(name)
			require.NoError(t, err)
			require.Len(t, got.Files, 1)
			assert.Equal(t, []siftdiff.Range{{Start: 4, End: 4}}, got.Files[0].Ranges)
			assert.Equal(t, []string{f.head, amended}, []string{got.Span.FromSHA, got.Span.ToSHA})
		}
		_, err = since("9")
		assert.ErrorContains(t, err, "version")
	})
}

func TestSinceEqualsALocalInterdiff(t *testing.T) {
	t.Parallel()
	text := numbered("", 30)
	edit := func(text, line string) string { return strings.Replace(text, "\n"+line+"\n", "\nedited\n", 1) }
	f := newFixture(t, standin.Files{"renamed.txt": text, "reverted.txt": "r\n", "kept.txt": "k\n"},
		standin.Files{"renamed.txt": edit(text, "5"), "reverted.txt": "R\n", "kept.txt": "K\n", "draft.txt": numbered("draft", 9)})
	base2 := f.repo.Commit("main", f.target, standin.Files{"renamed.txt": standin.Deleted, "elsewhere.txt": text})
	head2 := f.repo.Commit("topic", base2, standin.Files{"elsewhere.txt": edit(edit(text, "5"), "20"), "kept.txt": "K\n", "final.txt": numbered("draft", 9)})
	set, err := interdiff.Git(t.Context(), interdiff.Ranges{Dir: f.repo.Dir, First: f.base + ".." + f.head, Second: base2 + ".." + head2}, source.Options{})
	require.NoError(t, err)
	want := compareSet(t, set)
	require.Len(t, want.Files, 3)
	f.onEachHost(t, func(t *testing.T, kind host.Kind, server *standin.Server) {
		server.Push(base2, head2)
		got, err := newService(t, kind, server, host.Config{}).Diff(t.Context(), host.Request{URL: server.PullURL, Since: f.head})
		require.NoError(t, err)
		assertSame(t, want, got)
	})
}

func TestConcurrencyIsBoundedAndApartFromJobs(t *testing.T) {
	t.Parallel()
	const limit = 6
	server := many(t, 20).serve(t, "gitlab")
	var inFlight atomic.Int32
	full := make(chan struct{})
	// Requests are held until the limit is reached, and a little longer so that one too many would be seen.
	release := sync.OnceFunc(func() { time.AfterFunc(20*time.Millisecond, func() { close(full) }) })
	server.Intercept = func(_ http.ResponseWriter, r *http.Request) bool {
		if standin.IsContent(r.URL.Path) {
			defer inFlight.Add(-1)
			n := int(inFlight.Add(1))
			if assert.LessOrEqual(t, n, limit); n == limit {
				release()
			}
			select {
			case <-full:
			case <-time.After(10 * time.Second):
				t.Error("the limit was not reached")
				release()
			}
		}
		return false
	}
	var last host.Progress
	_, err := newService(t, host.GitLab, server, host.Config{Concurrency: limit}).Diff(t.Context(),
		host.Request{URL: server.PullURL, Options: siftdiff.Options{Jobs: 1}, Progress: func(p host.Progress) { last = p }})
	require.NoError(t, err)
	assert.Equal(t, host.Progress{Stage: "comparing", Done: 20, Total: 20}, last)
}

// Each history lends its latest merges as pull requests.
func TestMergesOfHistoryEqualAClone(t *testing.T) {
	t.Parallel()
	history.Each(t, func(t *testing.T, repo history.Repo) {
		f := fixture{repo: standin.NewRepo(t, repo.Dir)}
		var merges, files, noise int
		for parents := range strings.Lines(f.repo.Git("log", "--merges", "-10", "--format=%P")) {
			f.target, f.head = strings.Fields(parents)[0], strings.Fields(parents)[1]
			want := f.local(t, source.Options{})
			merges, files = merges+1, files+len(want.Files)
			noise += want.Stats.Insertions - want.Stats.SignificantInsertions
			f.onEachHost(t, func(t *testing.T, kind host.Kind, server *standin.Server) {
				got := pullDiff(t, kind, server, host.Config{})
				assertSame(t, want, got)
				postRandomRemarks(t, kind, server, got, 50)
			})
		}
		if repo.Made { // A clone's history may be linear.
			assert.Equal(t, history.Merges, merges)
			assert.GreaterOrEqual(t, files, 50, "files")
			assert.GreaterOrEqual(t, noise, 200, "added lines of noise")
		}
	})
}

// BenchmarkConcurrency reports how many times faster the default is than one file at a time.
func BenchmarkConcurrency(b *testing.B) {
	f := many(b, 200)
	for _, kind := range standin.Kinds() {
		b.Run(kind, func(b *testing.B) {
			server := f.serve(b, kind)
			server.Intercept = func(http.ResponseWriter, *http.Request) bool { time.Sleep(50 * time.Millisecond); return false }
			var spent [2]time.Duration
			for b.Loop() {
				for concurrency := range spent {
					start := time.Now()
					require.Len(b, pullDiff(b, host.Kind(kind), server, host.Config{Concurrency: concurrency, NoMirror: true}).Files, 200)
					spent[concurrency] += time.Since(start)
				}
			}
			b.ReportMetric(float64(spent[1])/float64(spent[0]), "times-faster")
		})
	}
}
