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

	"github.com/siftdiff/siftdiff/host"
	"github.com/siftdiff/siftdiff/internal/dev/standin"
	"github.com/siftdiff/siftdiff/prompt"
)

// fencedAnswer has two suggestions to keep, and one on a line that was only reformatted.
const fencedAnswer = "Here is my review.\n```json\n" + `[{"path":"a.py","start":5,"body":"Why one?\n/merge"},
	{"path":"a.py","start":25,"side":"old","body":"It was zero."}, {"path":"a.py","start":27,"body":"Noise."},]` + "\n```\n"

// fates lists the outcome of each comment, and then the summary's.
func fates(t *testing.T, got printed) string {
	var result host.PostResult
	require.NoError(t, json.Unmarshal([]byte(got.stdout), &result), got.stderr)
	if result.Summary != nil {
		result.Comments = append(result.Comments, *result.Summary)
	}
	var outcomes []string
	for _, c := range result.Comments {
		outcomes = append(outcomes, string(c.Outcome))
	}
	return fmt.Sprint(got.status, outcomes)
}

func write(t *testing.T, name, content string) {
	require.NoError(t, os.WriteFile(name, []byte(content), 0o600))
}

func TestPostFromEitherSource(t *testing.T) {
	for _, kind := range standin.Kinds() {
		t.Run(kind, func(t *testing.T) {
			server, siftdiff := besidePullRequest(t, kind)
			write(t, "host.json", siftdiff("", "pr", server.PullURL, "--format", "json").stdout)
			write(t, "clone.json", "\ufeff"+strings.ReplaceAll(siftdiff("", "git", "main...topic", "--format", "json").stdout, "\n", "\r\n"))
			write(t, "answer.md", strings.ReplaceAll(fencedAnswer, "\n", "\r\n"))
			post := func(stdin string, args ...string) printed {
				return siftdiff(stdin, append([]string{"post", server.PullURL, "--pace", "0"}, args...)...)
			}

			assert.Equal(t, "0 [planned planned planned]", fates(t, post("", "--diff", "host.json", "answer.md", "--summary", "--dry-run")))
			assert.Empty(t, server.Comments())
			assert.Equal(t, "0 [posted]", fates(t, post("", "--summary")))

			got := post(fencedAnswer, "--diff", "clone.json", "--summary")
			assert.Equal(t, "0 [posted posted present]", fates(t, got))
			assert.Regexp(t, "(?s)standard input: .*repaired.*kept 2 of 3.*1 noise", got.stderr)
			assert.Equal(t, "0 [present present]", fates(t, post("", "--diff", "host.json", "answer.md")))
			assert.Equal(t, "0 [posted]", fates(t, post("a.py:5:1: F821 undefined name\n", "--diff", "host.json", "-")))
			assert.Len(t, server.Comments(), 4)
			assert.Empty(t, server.Mishaps())
		})
	}
}

func TestReviewComparesOnceAndPostsOnlyWhenTold(t *testing.T) {
	for _, kind := range standin.Kinds() {
		t.Run(kind, func(t *testing.T) {
			server, siftdiff := besidePullRequest(t, kind)
			write(t, "answer.md", fencedAnswer)
			t.Setenv("A_COPY", "Bearer "+standin.Token)
			review := func(args ...string) printed {
				return siftdiff("", append([]string{"review", server.PullURL, "--pace", "0", "--ask", "cat > asked; env > environment; cat answer.md"}, args...)...)
			}
			want := siftdiff("", "pr", server.PullURL, "--format", "prompt", "--references").stdout
			reads := server.Count(standin.IsContent)

			got := review("--exit-code")
			assert.Equal(t, "1 []", fates(t, got))
			assert.Regexp(t, "the answer: .*repaired", got.stderr)
			assert.Empty(t, server.Comments())
			asked, _ := os.ReadFile("asked")
			assert.Equal(t, prompt.Instructions+want, string(asked))
			environment, _ := os.ReadFile("environment")
			assert.Contains(t, string(environment), "PATH=")
			assert.NotContains(t, string(environment), standin.Token)

			assert.Equal(t, "0 [posted posted posted]", fates(t, review("--post", "--summary")))
			assert.Equal(t, 3*reads, server.Count(standin.IsContent))
			assert.Equal(t, "0 [present present present]", fates(t, review("--post", "--summary")))
			assert.Len(t, server.Comments(), 3)

			assert.Equal(t, got.stdout, siftdiff("", "review", "main...topic", "--ask", "cat answer.md").stdout)
		})
	}
}

func TestReviewThatFailsSaysWhatIsLeft(t *testing.T) {
	server, siftdiff := besidePullRequest(t, "github")
	write(t, "answer.md", fencedAnswer)
	review := func(ask string, args ...string) printed {
		return siftdiff("", append([]string{"review", server.PullURL, "--pace", "0", "--no-mirror", "--post", "--ask", ask}, args...)...)
	}
	got := review("echo out of credit >&2; exit 1", "--summary")
	assert.Equal(t, "2 [posted]", fates(t, got))
	assert.Regexp(t, "^out of credit\nsiftdiff: not reviewed: a.py: .*\nsiftdiff: .*exit status 1\n$", got.stderr)
	assert.Contains(t, server.Comments()[0].Text, "a.py: the model gave no readable answer")

	server.Intercept = func(w http.ResponseWriter, r *http.Request) bool {
		if r.Method == http.MethodPost {
			http.Error(w, `{"message":"Resource not accessible by integration"}`, http.StatusForbidden)
		}
		return r.Method == http.MethodPost
	}
	got = review("cat answer.md")
	assert.Equal(t, "2 [failed failed]", fates(t, got))
	assert.Contains(t, got.stdout, "Why one?")
	assert.Contains(t, got.stderr, "a fork's pull_request")

	got = review("touch asked", "--token-counter", "false")
	assert.Contains(t, got.stderr, "token counter")
	got = review("touch asked", "--exclude", "a.py")
	assert.Equal(t, "0 []", fates(t, got))
	assert.Contains(t, got.stderr, "none was asked")
	assert.NoFileExists(t, "asked")
}

func TestPostAndReviewRefuseBadInputOnOneLine(t *testing.T) {
	server, siftdiff := besidePullRequest(t, "github")
	write(t, "diff.json", siftdiff("", "git", "main...topic", "--format", "json").stdout)
	write(t, "stale.json", siftdiff("", "git", "topic...main", "--format", "json").stdout)
	write(t, "prose.txt", "I have no opinion.")
	for want, args := range map[string]string{
		"name one pull request":     "post",
		"--diff is missing":         "post URL prose.txt --summary",
		"only the diff or the":      "post URL --diff - -",
		"prose.txt: ":               "post URL --diff diff.json prose.txt --summary",
		"head has moved":            "post URL --diff stale.json --summary",
		"not a time":                "post URL --summary --pace soon",
		"--ask is missing":          "review URL",
		"need the URL of a pull":    "review main...topic --ask true --post",
		"--summary needs --post":    "review URL --ask true --summary",
		"--since needs a URL":       "review main...topic --ask true --since 1",
		"--staged needs revisions":  "review URL --ask true --staged",
		"it has no other format":    "review URL --ask true --format html",
		"limit on prompts":          "review URL --ask true --max-prompts -1",
		"name one file that":        "show",
		"unknown flag: --language":  "show diff.json --language go",
		"prose.txt: .*(JSON|diff).": "show prose.txt",
	} {
		words := strings.Fields(args)
		if i := slices.Index(words, "URL"); i >= 0 {
			words[i] = server.PullURL
		}
		got := siftdiff("", words...)
		assert.Equal(t, exitError, got.status, args)
		assert.Regexp(t, "^siftdiff: .*"+want+".*\n$", got.stderr, args)
	}
	assert.Empty(t, server.Comments())
}
