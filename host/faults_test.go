package host_test

import (
	"context"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/host"
	"github.com/siftdiff/siftdiff/internal/dev/standin"
	"github.com/siftdiff/siftdiff/source"
)

func TestPassingFaultsAreRetried(t *testing.T) {
	t.Parallel()
	f := mixed(t)
	want := f.local(t, source.Options{})
	f.onEachHost(t, func(t *testing.T, kind host.Kind, server *standin.Server) {
		faults := []http.HandlerFunc{
			func(w http.ResponseWriter, _ *http.Request) { server.Limit(w, 0) },
			status(http.StatusBadGateway),
			func(w http.ResponseWriter, _ *http.Request) { // a body that is cut short
				w.Header().Set("Content-Length", "100")
				fmt.Fprint(w, "[")
			},
			func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		}
		var mu sync.Mutex
		tries := map[string]int{}
		// Every URL meets every fault before it is answered.
		server.Intercept = func(w http.ResponseWriter, r *http.Request) bool {
			mu.Lock()
			try := tries[r.URL.String()]
			tries[r.URL.String()]++
			mu.Unlock()
			if try >= len(faults) || r.FormValue("from_pullrequest_id") != "" {
				return false
			}
			faults[try](w, r)
			return true
		}
		assertSame(t, want, pullDiff(t, kind, server, host.Config{NoMirror: true}))
	})
}

func TestMirrorGivesWhatTheAPIWillNot(t *testing.T) {
	t.Parallel()
	f := mixed(t)
	want := f.local(t, source.Options{})
	f.onEachHost(t, func(t *testing.T, kind host.Kind, server *standin.Server) {
		limited := func(w http.ResponseWriter, _ *http.Request) { server.Limit(w, time.Hour) }
		cases := map[string]func(http.ResponseWriter, *http.Request) bool{
			"contents stay limited": answering(standin.IsContent, limited),
			"contents fail":         answering(standin.IsContent, status(http.StatusInternalServerError)),
			"contents are a page": answering(standin.IsContent, func(w http.ResponseWriter, r *http.Request) {
				http.Redirect(w, r, "/sign_in", http.StatusFound)
			}),
			"the list stays limited": answering(isFileList, limited),
		}
		if kind == host.GitHub || kind == host.GitLab {
			cases["all stays limited"] = answering(isAPI, limited)
		}
		config := host.Config{MirrorDir: t.TempDir()}
		for name, intercept := range cases {
			server.Intercept = func(w http.ResponseWriter, r *http.Request) bool {
				return answering(func(path string) bool { return path == "/sign_in" }, signInPage)(w, r) || intercept(w, r)
			}
			t.Run(name, func(t *testing.T) {
				got := pullDiff(t, kind, server, config)
				assertSame(t, want, got)
				server.Intercept = nil
				postRandomRemarks(t, kind, server, got, 50)
			})
		}
	})
}

func TestMirrorSparesALowQuota(t *testing.T) {
	t.Parallel()
	f := many(t, 10)
	for remaining, wantFetches := range map[string]int{"39": 0, "40": 20} {
		server := f.serve(t, "github")
		server.Intercept = func(w http.ResponseWriter, _ *http.Request) bool {
			w.Header().Set("X-RateLimit-Remaining", remaining)
			return false
		}
		assertSame(t, f.local(t, source.Options{}), pullDiff(t, host.GitHub, server, host.Config{}))
		assert.Equal(t, wantFetches, server.Count(standin.IsContent))
		assertSame(t, f.local(t, source.Options{}), pullDiff(t, host.GitHub, server, host.Config{NoMirror: true}))
	}
}

func TestMirrorSparesBitbucketsQuota(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		files         int
		header, value string
		needsMirror   bool
	}{
		{50, "X-RateLimit-NearLimit", "false", false},
		{51, "X-RateLimit-NearLimit", "false", true},
		{51, "X-RateLimit-Limit", "2500", false},
		{2, "X-RateLimit-NearLimit", "true", true},
	} {
		f := many(t, c.files)
		server := f.serve(t, "bitbucket")
		server.Intercept = func(w http.ResponseWriter, _ *http.Request) bool { w.Header().Set(c.header, c.value); return false }
		assertSame(t, f.local(t, source.Options{}), pullDiff(t, host.Bitbucket, server, host.Config{}))
		assert.Equal(t, c.needsMirror, server.Count(standin.IsContent) == 0, c)
	}
}

func TestBitbucketsLFSFileIsNamedAsOne(t *testing.T) {
	t.Parallel()
	f := newFixture(t, standin.Files{"a.psd": standin.LFSPointer + "size 1\n"}, standin.Files{"a.psd": standin.LFSPointer + "size 2\n"})
	server := f.serve(t, "bitbucket")
	reason := fileNamed(t, pullDiff(t, host.Bitbucket, server, host.Config{NoMirror: true}), "a.psd").Error
	assert.Contains(t, reason, "Git LFS")
	assert.NotContains(t, reason, "sign in")
	assertSame(t, f.local(t, source.Options{}), pullDiff(t, host.Bitbucket, server, host.Config{}))
}

func TestMirrorIgnoresTheSettingsOfAnotherRepository(t *testing.T) {
	f, other := many(t, 2), standin.NewRepo(t)
	server := f.serve(t, "github")
	want := f.local(t, source.Options{})
	pullDiff(t, host.GitHub, server, host.Config{}) // The stand-in remembers its answers, for which it runs git too.
	server.Intercept = answering(standin.IsContent, status(http.StatusForbidden))
	for _, variables := range []map[string]string{
		{"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "safe.bareRepository", "GIT_CONFIG_VALUE_0": "explicit"},
		{"GIT_DIR": other.Dir, "GIT_WORK_TREE": t.TempDir(), "GIT_OBJECT_DIRECTORY": filepath.Join(other.Dir, "objects")},
		{"GIT_DEFAULT_HASH": "sha256"},
	} {
		t.Run("", func(t *testing.T) {
			for name, value := range variables {
				t.Setenv(name, value)
			}
			// The first takes single files from the mirror, and the second their list too.
			for _, opts := range []source.Options{{}, {RenameThreshold: 90}} {
				got, err := newService(t, host.GitHub, server, host.Config{}).Diff(t.Context(), host.Request{URL: server.PullURL, Source: opts, References: true})
				require.NoError(t, err)
				assertSame(t, want, got)
				assert.Empty(t, got.ReferencesIncomplete)
			}
		})
	}
}

func signInPage(w http.ResponseWriter, _ *http.Request) {
	fmt.Fprint(w, "<!DOCTYPE html><title>Sign in</title>")
}

func TestJobTokenReadsThroughGit(t *testing.T) {
	t.Parallel()
	f := many(t, 3)
	server := f.serve(t, "gitlab")
	env := map[string]string{"CI_SERVER_URL": server.URL, "CI_API_V4_URL": server.APIURL, "CI_JOB_TOKEN": standin.Token}
	service, err := host.New(host.Config{Getenv: func(name string) string { return env[name] }, MirrorDir: t.TempDir()})
	require.NoError(t, err)
	got, err := service.Diff(t.Context(), host.Request{URL: server.PullURL})
	require.NoError(t, err)
	assertSame(t, f.local(t, source.Options{}), got)

	f.repo.Git("update-ref", "refs/merge-requests/7/head", f.base)
	_, err = service.Diff(t.Context(), host.Request{URL: server.PullURL})
	assert.ErrorContains(t, err, "trial merge is out of date")
}

func TestWhatNeitherGivesIsListed(t *testing.T) {
	t.Parallel()
	f := newFixture(t, standin.Files{"big.txt": numbered("a", 50), "small.txt": "a\n"}, standin.Files{"big.txt": numbered("b", 50), "small.txt": "b\n"})
	f.onEachHost(t, func(t *testing.T, kind host.Kind, server *standin.Server) {
		server.MaxPatch = 100
		server.Intercept = answering(func(path string) bool { return standin.IsContent(path) || standin.IsGit(path) }, status(http.StatusServiceUnavailable))
		service := newService(t, kind, server, host.Config{})
		got, err := service.Diff(t.Context(), host.Request{URL: server.PullURL})
		require.NoError(t, err)
		assert.True(t, got.Truncated)
		require.Len(t, got.Files, 2)
		for _, file := range got.Files {
			assert.True(t, file.Significant)
			assert.Regexp(t, "HTTP 503.*mirror: git: .*503", file.Error)
		}
		assert.Equal(t, kind != host.Azure, len(got.Files[1].Ranges) == 1, "the host's patch is shown where there is one")

		server.Intercept = nil
		got, err = service.Diff(t.Context(), host.Request{URL: server.PullURL})
		require.NoError(t, err)
		assert.False(t, got.Truncated, "a truncated result is not cached")
	})
}

func TestUnlistedFilesAreAdmitted(t *testing.T) {
	t.Parallel()
	f := many(t, 5)
	for _, kind := range []host.Kind{host.GitHub, host.GitLab} {
		server := f.serve(t, string(kind))
		server.MaxFiles = 3
		got := pullDiff(t, kind, server, host.Config{NoMirror: true})
		assert.True(t, got.Truncated)
		require.Len(t, got.Files, 4)
		assert.Contains(t, fileNamed(t, got, "(unlisted files)").Error, "stopped listing after 3 files; mirror: turned off")
	}
}

func TestListThatBreaksOffKeepsItsPages(t *testing.T) {
	t.Parallel()
	f := many(t, 101)
	for kind, perPage := range map[host.Kind]int{host.GitHub: 100, host.GitLab: 30, host.Bitbucket: 100} {
		server := f.serve(t, string(kind))
		server.Intercept = func(w http.ResponseWriter, r *http.Request) bool {
			return r.FormValue("page") == "2" && answering(anyPath, status(http.StatusBadGateway))(w, r)
		}
		got := pullDiff(t, kind, server, host.Config{NoMirror: true})
		require.Len(t, got.Files, perPage+1)
		assert.Contains(t, fileNamed(t, got, "(unlisted files)").Error, "HTTP 502")
	}
}

func TestUnknownModeNeverReadsAsNoChange(t *testing.T) {
	t.Parallel()
	server := newFixture(t, standin.Files{"run": "x\n"}, standin.Files{"run": standin.WithMode("100755", "x\n")}).serve(t, "github")
	server.Intercept = answering(func(path string) bool { return strings.Contains(path, "/trees/") }, status(http.StatusNotFound))
	assert.Contains(t, fileNamed(t, pullDiff(t, host.GitHub, server, host.Config{NoMirror: true}), "run").Error, "mode may have changed")
	assert.Equal(t, siftdiff.ModeExecutable, fileNamed(t, pullDiff(t, host.GitHub, server, host.Config{}), "run").NewMode)
}

func TestFileOverTheLimitIsListed(t *testing.T) {
	t.Parallel()
	server := newFixture(t, standin.Files{"a": "12345"}, standin.Files{"a": "123456", "b": "1234\n"}).serve(t, "github")
	got, err := newService(t, host.GitHub, server, host.Config{}).Diff(t.Context(),
		host.Request{URL: server.PullURL, Options: siftdiff.Options{Limits: siftdiff.Limits{MaxFileBytes: 5}}})
	require.NoError(t, err)
	assert.Equal(t, []string{"file is over the limit of 5 bytes", ""}, []string{got.Files[0].Error, got.Files[1].Error})
	assert.Zero(t, server.Count(standin.IsGit))
}

func TestOldAzureServerAndUnpreparedGitLab(t *testing.T) {
	t.Parallel()
	f := many(t, 2)
	azure := f.serve(t, "azure")
	azure.IsOld = true
	assertSame(t, f.local(t, source.Options{}), pullDiff(t, host.Azure, azure, host.Config{NoMirror: true}))
	got, err := newService(t, host.Azure, azure, host.Config{NoMirror: true}).Diff(t.Context(), host.Request{URL: azure.RepoURL, From: f.target, To: f.head})
	require.NoError(t, err, "merge bases are a preview in 5.0")
	assertSame(t, f.local(t, source.Options{}), got)

	gitlab := f.serve(t, "gitlab")
	gitlab.Intercept = answering(func(path string) bool { return strings.HasSuffix(path, "/7") }, func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"diff_refs":null,"changes_count":null}`)
	})
	assertSame(t, f.local(t, source.Options{}), pullDiff(t, host.GitLab, gitlab, host.Config{NoMirror: true}))
}

func TestRefusalsSayWhatToDo(t *testing.T) {
	t.Parallel()
	many(t, 1).onEachHost(t, func(t *testing.T, kind host.Kind, server *standin.Server) {
		echo := func(w http.ResponseWriter, r *http.Request) {
			w.WriteHeader(http.StatusUnauthorized)
			fmt.Fprintf(w, `{"message":"bad\n\u001b[2J %s%s"}`, r.Header.Get("Authorization"), r.Header.Get("Private-Token"))
		}
		for want, answer := range map[string]http.HandlerFunc{
			`not authenticated \(HTTP 401: bad \[2J .*\[token\]\); check that the token has not expired`: echo,
			"access denied.*check that the token has not expired and has":                                status(http.StatusForbidden),
			"not found.*check the URL":                       status(http.StatusNotFound),
			"to sign in.*check that the token":               signInPage,
			"named no commits|lost its source|expected JSON": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "{}") },
		} {
			server.Intercept = answering(anyPath, answer)
			_, err := newService(t, kind, server, host.Config{}).Diff(t.Context(), host.Request{URL: server.PullURL})
			require.Error(t, err)
			assert.Regexp(t, want, err.Error())
			assert.NotContains(t, err.Error(), standin.Token)
		}
		assert.Zero(t, server.Count(standin.IsGit))
	})
}

func TestTokenStaysWithItsHost(t *testing.T) {
	t.Parallel()
	var visits atomic.Int32
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { visits.Add(1) }))
	defer other.Close()
	redirect := func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, other.URL+r.URL.RequestURI(), http.StatusFound)
	}

	many(t, 1).onEachHost(t, func(t *testing.T, kind host.Kind, server *standin.Server) {
		diff := func(config host.Config) (*siftdiff.Diff, error) {
			return newService(t, kind, server, config).Diff(t.Context(), host.Request{URL: server.PullURL})
		}
		server.Intercept = answering(anyPath, redirect)
		_, err := diff(host.Config{})
		require.ErrorContains(t, err, "a redirect to "+other.URL+", which is not followed")

		server.Intercept = answering(func(path string) bool { return standin.IsContent(path) || standin.IsGit(path) }, redirect)
		got, err := diff(host.Config{})
		require.NoError(t, err)
		assert.Regexp(t, "not followed.*mirror: git: .*302", got.Files[0].Error)

		if kind != host.Azure { // It has no links.
			server.Intercept = answering(isFileList, func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Link", "<"+other.URL+`/2>; rel="next"`)
				fmt.Fprint(w, map[bool]string{false: "[]", true: `{"next":"` + other.URL + `/2"}`}[kind == host.Bitbucket])
			})
			_, err = diff(host.Config{NoMirror: true})
			require.ErrorContains(t, err, "links to another host")
		}
		assert.Zero(t, visits.Load())

		server.Intercept = func(_ http.ResponseWriter, r *http.Request) bool {
			assert.Empty(t, r.Header.Get("Authorization")+r.Header.Get("Private-Token")+r.Header.Get("Job-Token"))
			return false
		}
		service, err := host.New(host.Config{NoMirror: true, Getenv: func(name string) string {
			return map[bool]string{true: standin.Token}[strings.HasSuffix(name, "TOKEN") || strings.HasSuffix(name, "_PAT")]
		}})
		require.NoError(t, err)
		_, err = service.Diff(t.Context(), host.Request{URL: server.PullURL})
		assert.ErrorContains(t, err, "no token was sent: if you trust this server, set ")
	})
}

func TestTokenReachesNoArgumentOrFile(t *testing.T) {
	server, dir := many(t, 1).serve(t, "github"), t.TempDir()
	git, err := exec.LookPath("git")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "git"), fmt.Appendf(nil, "#!/bin/sh\necho \"$@\" >> '%s/arguments'\nexec '%s' \"$@\"\n", dir, git), 0o700))
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("GIT_TRACE_CURL", filepath.Join(dir, "trace"))
	t.Setenv("GIT_TRACE_REDACT", "0")
	var sent atomic.Value
	server.Intercept = func(w http.ResponseWriter, r *http.Request) bool {
		if standin.IsGit(r.URL.Path) {
			sent.Store(strings.TrimPrefix(r.Header.Get("Authorization"), "Basic "))
		}
		return answering(standin.IsContent, status(http.StatusForbidden))(w, r)
	}
	assert.False(t, pullDiff(t, host.GitHub, server, host.Config{MirrorDir: dir, CacheDir: dir}).Truncated)

	require.FileExists(t, filepath.Join(dir, "arguments"))
	require.NoError(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		content, _ := os.ReadFile(path)
		assert.NotContains(t, string(content), standin.Token, path)
		assert.NotContains(t, string(content), sent.Load(), path)
		return err
	}))
}

func TestCancellationLeavesNothingBehind(t *testing.T) {
	server, temp := many(t, 30).serve(t, "gitlab"), t.TempDir()
	service := newService(t, host.GitLab, server, host.Config{})
	t.Setenv("TMPDIR", temp)
	ctx, cancel := context.WithCancel(t.Context())
	server.Intercept = answering(standin.IsContent, func(_ http.ResponseWriter, r *http.Request) { cancel(); <-r.Context().Done() })
	_, err := service.Diff(ctx, host.Request{URL: server.PullURL})
	require.ErrorIs(t, err, context.Canceled)
	left, err := os.ReadDir(temp)
	require.NoError(t, err)
	assert.Empty(t, left)
}
