package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/comment"
	"github.com/siftdiff/siftdiff/internal/dev/standin"
)

// besidePullRequest serves a change to lines 5 and 25 of a.py, and a reformatted line 27, with only the host's usual variables set.
func besidePullRequest(t *testing.T, kind string) (*standin.Server, func(stdin string, args ...string) printed) {
	var before strings.Builder
	for n := range 30 {
		fmt.Fprintf(&before, "x%d = 0\n", n+1)
	}
	after := strings.NewReplacer("x5 = 0", "x5 = 1", "x25 = 0", "x25 = 1", "x27 = 0", "x27=0").Replace(before.String())
	repo := standin.NewRepo(t)
	base := repo.Commit("main", "", standin.Files{"a.py": before.String()})
	server := standin.New(t, kind, repo)
	server.Push(repo.Commit("main", base, standin.Files{"b.py": "y = 1\n"}), repo.Commit("topic", base, standin.Files{"a.py": after}))

	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		for _, prefix := range []string{"GH_", "GITHUB_", "GITLAB_", "GL_", "CI_", "BITBUCKET_", "AZURE_", "SYSTEM_", "SIFTDIFF_"} {
			if strings.HasPrefix(name, prefix) {
				t.Setenv(name, "")
			}
		}
	}
	var flags []string
	switch kind {
	case "github":
		t.Setenv("GITHUB_API_URL", server.APIURL)
		t.Setenv("GITHUB_TOKEN", standin.Token)
	case "gitlab":
		t.Setenv("GITLAB_HOST", server.URL)
		t.Setenv("GITLAB_TOKEN", standin.Token+"\r\n")
	case "bitbucket":
		flags = []string{"--api-url", server.APIURL}
		t.Setenv("BITBUCKET_EMAIL", "test@example.com")
		t.Setenv("BITBUCKET_TOKEN", standin.Token)
	case "azure":
		t.Setenv("SYSTEM_COLLECTIONURI", server.APIURL+"/")
		t.Setenv("SYSTEM_ACCESSTOKEN", standin.Token)
	}
	t.Setenv("SIFTDIFF_MIRROR_DIR", t.TempDir())
	t.Chdir(repo.Dir)
	return server, func(stdin string, args ...string) printed {
		if slices.Contains(args, server.PullURL) {
			args = append(args, flags...)
		}
		var stdout, stderr strings.Builder
		status := run(t.Context(), args, strings.NewReader(stdin), &stdout, &stderr)
		return printed{status, stdout.String(), stderr.String()}
	}
}

func TestPRPrintsWhatGitPrints(t *testing.T) {
	for _, kind := range standin.Kinds() {
		t.Run(kind, func(t *testing.T) {
			server, siftdiff := besidePullRequest(t, kind)
			for _, flags := range []string{"--format ranges --exit-code", "--format patch", "--color always", "--format numbered --max-tokens 90", "--references"} {
				want := siftdiff("", strings.Fields("git main...topic "+flags)...)
				require.Contains(t, want.stdout, "a.py")
				assert.Equal(t, want, siftdiff("", strings.Fields("pr "+server.PullURL+" "+flags)...))
			}
		})
	}
}

func TestFilterMakesCommentsFromStoredJSON(t *testing.T) {
	for _, kind := range standin.Kinds() {
		t.Run(kind, func(t *testing.T) {
			server, siftdiff := besidePullRequest(t, kind)
			for _, source := range [][]string{{"pr", server.PullURL}, {"git", "main...topic"}} {
				require.NoError(t, os.WriteFile("diff.json", []byte(siftdiff("", append(source, "--format", "json")...).stdout), 0o600))
				requests := server.Count(func(string) bool { return true })
				got := siftdiff(`[{"path":"a.py","start":5,"end":25,"body":"wide"}, {"path":"a.py","start":15,"body":"outside"}, 3,
					{"path":"./a.py","start":25,"side":"old"}, {"path":"a.py","start":27}]`, "filter", "--diff", "diff.json", "--host", kind)
				require.Zero(t, got.status, got.stderr)
				assert.Equal(t, requests, server.Count(func(string) bool { return true }))

				var result struct {
					Kept, Dropped []struct {
						Comment, Fallback json.RawMessage
						Placement         comment.Placement
					}
					Review json.RawMessage
				}
				require.NoError(t, json.Unmarshal([]byte(got.stdout), &result))
				require.Len(t, result.Kept, 2)
				require.Len(t, result.Dropped, 3)
				for _, kept := range result.Kept {
					assert.Equal(t, comment.LevelLine, kept.Placement.Level)
					require.NoError(t, server.Post(t, kept.Placement.Endpoint, kept.Comment))
				}
				assert.True(t, result.Kept[0].Placement.Clipped)
				assert.Equal(t, comment.LevelFile, result.Dropped[0].Placement.Level)
				require.NoError(t, server.Post(t, result.Dropped[0].Placement.Endpoint, result.Dropped[0].Fallback))
				if assert.Equal(t, kind == "github", result.Review != nil) && kind == "github" {
					require.NoError(t, server.Post(t, "pulls/7/reviews", result.Review))
				}
			}
		})
	}
}

func TestHostDiffDecidesTheAnchor(t *testing.T) {
	_, siftdiff := besidePullRequest(t, "github")
	require.NoError(t, os.WriteFile("diff.json", []byte(siftdiff("", "git", "main...topic", "--format", "json").stdout), 0o600))
	require.NoError(t, os.WriteFile("host.diff", []byte("--- a/a.py\n+++ b/a.py\n@@ -5 +5 @@\n-x5 = 0\n+x5 = 1\n"), 0o600))
	got := siftdiff(`[{"path":"a.py","start":4,"end":6}]`, strings.Fields("filter --diff diff.json --host github --host-diff host.diff")...)
	assert.Contains(t, got.stdout, "clipped to line 5,")
}

func TestPRRefusesBadInputOnOneLine(t *testing.T) {
	server, siftdiff := besidePullRequest(t, "github")
	server.Intercept = func(w http.ResponseWriter, _ *http.Request) bool { w.WriteHeader(http.StatusUnauthorized); return true }
	for want, args := range map[string][]string{
		"name one pull request":          {"pr"},
		"is not a pull request":          {"pr", server.RepoURL},
		"check that the token":           {"pr", server.PullURL},
		"unknown baseline":               {"pr", server.PullURL, "--baseline", "tip"},
		"is negative":                    {"pr", server.PullURL, "--concurrency", "-1"},
		"bad glob":                       {"pr", server.PullURL, "--include", "["},
		"choose from github, gitlab, bi": {"filter", "--diff", "-", "--host", "gerrit"},
	} {
		got := siftdiff("", args...)
		assert.Equal(t, exitError, got.status)
		assert.Empty(t, got.stdout)
		assert.Regexp(t, "^siftdiff: .*"+want+".*\n$", got.stderr)
	}
}
