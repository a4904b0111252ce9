package host_test

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/host"
	"github.com/siftdiff/siftdiff/internal/dev/standin"
	"github.com/siftdiff/siftdiff/source"
)

func TestMain(m *testing.M) {
	// Git must reach the stand-ins directly, whatever this machine's settings.
	for name, value := range map[string]string{"GIT_CONFIG_GLOBAL": os.DevNull, "GIT_CONFIG_NOSYSTEM": "1", "no_proxy": "127.0.0.1"} {
		if err := os.Setenv(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

// A fixture is a repository whose target branch moved on after the pull request left it.
type fixture struct {
	repo               *standin.Repo
	base, target, head string
}

func newFixture(t testing.TB, before, after standin.Files) fixture {
	f := fixture{repo: standin.NewRepo(t)}
	f.base = f.repo.Commit("main", "", before)
	f.head = f.repo.Commit("topic", f.base, after)
	f.target = f.repo.Commit("main", f.base, standin.Files{"upstream.txt": "not the author's\n"})
	return f
}

func numbered(prefix string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "%s%d\n", prefix, i+1)
	}
	return text.String()
}

// mixed has every kind of change.
func mixed(t testing.TB) fixture {
	const program = "package p\n\nfunc f() int {\n\treturn 1\n}\n\nfunc g(a,b int) {}\n"
	return newFixture(t, standin.Files{
		".gitattributes": "gen/** linguist-generated\n", "docs/.gitattributes": "*.txt linguist-vendored\n",
		"a.go": program, "noise.py": "x=1\n", "gone.txt": "gone\n", "gen/out.txt": "1\n", "docs/deep/v.txt": "v1\n",
		"old/name.txt": numbered("name ", 20), "same.txt": numbered("same ", 5), "run.sh": "echo  hi\n", "chmod.txt": "chmod\n",
		"odd name+#%?&é.txt": "odd\n", "image.bin": "\x89\x00\x01", "crlf.txt": "\ufeffa\r\nb\r\n", "latin.txt": "caf\xe9\n", "wide.txt": "\xff\xfea\x00\n\x00",
		"page.html": "<!DOCTYPE html><p>a</p>\n", "link": standin.WithMode("120000", "a.go"), "retyped": "plain\n", "emoji.py": "s=\"a\"\n",
		"lib": standin.WithMode("160000", strings.Repeat("1", 40)), "long.txt": numbered("", 60), "tail.txt": "tail\n",
	}, standin.Files{
		"a.go": strings.NewReplacer("1", "2", "a,b", "a, b").Replace(program), "noise.py": "x = 1\n", "gone.txt": standin.Deleted,
		"gen/out.txt": "2\n", "docs/deep/v.txt": "v2\n", "added.txt": numbered("added ", 4), "empty.txt": "",
		"old/name.txt": standin.Deleted, "new/name.txt": strings.Replace(numbered("name ", 20), "name 9\n", "nine\n", 1),
		"same.txt": standin.Deleted, "moved.txt": numbered("same ", 5),
		"run.sh": standin.WithMode("100755", "echo hi\n"), "chmod.txt": standin.WithMode("100755", "chmod\n"),
		"odd name+#%?&é.txt": "odder\n", "image.bin": "\x89\x00\x02", "crlf.txt": "\ufeffA\r\nB\r\n", "latin.txt": "caf\xe9s\n", "wide.txt": "\xff\xfeb\x00\n\x00",
		"page.html": "<!DOCTYPE html><p>b</p>\n", "link": standin.WithMode("120000", "noise.py"), "retyped": standin.WithMode("120000", "a.go"), "emoji.py": "s=\"😀\"\n",
		"lib":      standin.WithMode("160000", strings.Repeat("2", 40)),
		"long.txt": strings.NewReplacer("\n5\n", "\nfive\nFIVE\n", "\n25\n26\n", "\n", "\n31\n", "\nx\n", "\n50\n", "\n50\ny\n").Replace(numbered("", 60)), "tail.txt": "tail",
	})
}

// many changes n files, each in its own way.
func many(t testing.TB, n int) fixture {
	before, after := standin.Files{}, standin.Files{}
	for i := range n {
		name := fmt.Sprintf("dir%d/f%04d.txt", i%5, i)
		before[name], after[name] = fmt.Sprintf("old %d\n", i), fmt.Sprintf("new %d\n", i)
	}
	return newFixture(t, before, after)
}

func (f fixture) serve(t testing.TB, kind string) *standin.Server {
	server := standin.New(t, kind, f.repo)
	server.Push(f.target, f.head)
	return server
}

// onEachHost gives each host's stand-in a turn at the fixture.
func (f fixture) onEachHost(t *testing.T, test func(t *testing.T, kind host.Kind, server *standin.Server)) {
	for _, kind := range standin.Kinds() {
		t.Run(kind, func(t *testing.T) { test(t, host.Kind(kind), f.serve(t, kind)) })
	}
}

// local is the diff that a clone gives.
func (f fixture) local(t testing.TB, opts source.Options, revs ...string) *siftdiff.Diff {
	if revs == nil {
		revs = []string{f.target + "..." + f.head}
	}
	set, err := source.Git(t.Context(), source.Revisions{Dir: f.repo.Dir, Revs: revs}, opts)
	require.NoError(t, err)
	return compareSet(t, set)
}

func compareSet(t testing.TB, set *source.Set) *siftdiff.Diff {
	diff, err := siftdiff.CompareAll(t.Context(), set.Pairs, siftdiff.Options{})
	require.NoError(t, err)
	require.NoError(t, set.Close())
	diff.Span = set.Span
	return diff
}

func newService(t testing.TB, kind host.Kind, server *standin.Server, config host.Config) *host.Service {
	config.Servers = append(config.Servers, host.Server{Kind: kind, APIURL: server.APIURL, Token: standin.Token})
	config.RetryDelay, config.Pace = time.Millisecond, host.NoPace
	if config.MirrorDir == "" {
		config.MirrorDir = t.TempDir()
	}
	service, err := host.New(config)
	require.NoError(t, err)
	return service
}

func pullDiff(t testing.TB, kind host.Kind, server *standin.Server, config host.Config) *siftdiff.Diff {
	diff, err := newService(t, kind, server, config).Diff(t.Context(), host.Request{URL: server.PullURL})
	require.NoError(t, err)
	return diff
}

// assertSame holds a host's diff to a clone's in all but what only one of them can know.
func assertSame(t testing.TB, want, got *siftdiff.Diff) {
	t.Helper()
	common := func(diff *siftdiff.Diff) (files []siftdiff.File) {
		for _, file := range diff.Files {
			if file.HostHunks, file.HostFile = nil, nil; file.Similarity < 100 {
				file.Similarity = 0
			}
			files = append(files, file)
		}
		return files
	}
	span := *got.Span
	span.PullRequest = nil
	assert.Equal(t, *want.Span, span)
	assert.Equal(t, want.Stats, got.Stats)
	assert.False(t, got.Truncated)
	wantFiles, gotFiles := common(want), common(got)
	require.Len(t, gotFiles, len(wantFiles))
	for i := range wantFiles {
		require.Equal(t, wantFiles[i], gotFiles[i])
	}
}

func fileNamed(t testing.TB, diff *siftdiff.Diff, path string) siftdiff.File {
	for _, file := range diff.Files {
		if file.Path() == path {
			return file
		}
	}
	require.Fail(t, "no file "+path)
	return siftdiff.File{}
}

// answering has a stand-in answer the matching requests with answer.
func answering(matches func(path string) bool, answer http.HandlerFunc) func(http.ResponseWriter, *http.Request) bool {
	return func(w http.ResponseWriter, r *http.Request) bool {
		if !matches(r.URL.Path) {
			return false
		}
		answer(w, r)
		return true
	}
}

func status(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
}

func anyPath(string) bool { return true }

func isAPI(path string) bool { return !standin.IsGit(path) }

func isFileList(path string) bool {
	name := path[strings.LastIndex(path, "/"):]
	return name == "/files" || name == "/diffs" || name == "/diffstat" || name == "/changes"
}
