package main

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/follow"
	"github.com/siftdiff/siftdiff/internal/dev/snapshots"
	"github.com/siftdiff/siftdiff/render"
)

// onRebase runs a command line beside a change whose author gave way to upstream.
func onRebase(t *testing.T) func(line, stdin string) (status int, stdout, stderr string) {
	t.Helper()
	commit := func(branch, parent, content string) snapshots.Commit {
		return snapshots.Commit{Branch: branch, Parent: parent, Files: map[string]string{"a.txt": content}}
	}
	t.Chdir(snapshots.Repository(t,
		commit("base", "", "a\nb\nc\n"), commit("v1", "base", "a\nc\n"), commit("main", "base", "a\nB\nc\n"), commit("v2", "main", "a\nB\nc\n")))
	return func(line, stdin string) (int, string, string) {
		var stdout, stderr bytes.Buffer
		status := run(t.Context(), strings.Fields(line), strings.NewReader(stdin), &stdout, &stderr)
		return status, stdout.String(), stderr.String()
	}
}

func TestEveryFormatShowsAFileWithOnlyANote(t *testing.T) {
	siftdiff := onRebase(t)
	for _, format := range render.Formats() {
		status, shown, stderr := siftdiff("interdiff main..v1 main..v2 --exit-code --format "+string(format), "")
		assert.Zero(t, status, format)
		if format == render.Ranges || format == render.Patch {
			assert.Empty(t, shown)
			shown = stderr
		}
		assert.Contains(t, shown, "a.txt", format)
		assert.Contains(t, shown, "upstream changed lines that revision 1 deleted", format)
	}
}

func TestInterdiffOfPatchesIsLabelled(t *testing.T) {
	siftdiff := onRebase(t)
	const start = "--- a/f\n+++ b/f\n@@ -1 +1,2 @@\n a\n"
	require.NoError(t, os.WriteFile("v1..patch", []byte(start+"+x\n"), 0o600))
	status, stdout, _ := siftdiff("interdiff v1..patch - --format annotated --exit-code", start+"+y\n")
	assert.Equal(t, exitSignificant, status)
	assert.Contains(t, stdout, "(approximate: ")
	assert.Contains(t, stdout, "-x\n[Line 2] +y\n")
}

func TestFollowCommand(t *testing.T) {
	siftdiff := onRebase(t)
	for _, source := range []string{"a.txt:2", "a.txt:2-2", "--comments -"} {
		status, stdout, stderr := siftdiff("follow --from v1 --to v2 "+source, "\ufeff{\"path\": \"a.txt\", \"start\": \"2\"}\r\n")
		require.Zero(t, status, stderr)
		var results []follow.Result
		require.NoError(t, json.Unmarshal([]byte(stdout), &results))
		require.Len(t, results, 1)
		assert.Equal(t, follow.StatusMoved, results[0].Status)
		assert.Equal(t, 3, results[0].Start)
	}
}

func TestInterdiffAndFollowNameTheCauseOfAnError(t *testing.T) {
	siftdiff := onRebase(t)
	for line, cause := range map[string]string{
		"interdiff a b c":                  "expected four files",
		"interdiff v1 v2":                  "two ranges such as BASE..HEAD",
		"interdiff - -":                    "both be on standard input",
		"follow a.txt:1":                   "--from is missing",
		"follow --from v1 --to v2":         "either PATH:LINE or --comments",
		"follow --from v1 --to v2 a.txt":   "is not PATH:LINE",
		"follow --from v1 --to v2 a.txt:9": "has no line 9",
		"follow --from v0 --to v2 a.txt:1": `commit "v0" is not in the repository`,
	} {
		status, stdout, stderr := siftdiff(line, "")
		assert.Equal(t, exitError, status, line)
		assert.Empty(t, stdout, line)
		assert.Contains(t, stderr, cause, line)
	}
}
