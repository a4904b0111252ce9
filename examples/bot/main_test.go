package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/prompt"
)

// newRepository commits before.py and then after.py as shop.py.
func newRepository(t *testing.T) (dir, head string) {
	t.Helper()
	dir = t.TempDir()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	git := func(args ...string) string {
		args = append([]string{"-C", dir, "-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)
		out, err := exec.CommandContext(t.Context(), "git", args...).CombinedOutput()
		require.NoError(t, err, "%s", out)
		return strings.TrimSpace(string(out))
	}
	git("init")
	for _, version := range []string{"before.py", "after.py"} {
		content, err := os.ReadFile(filepath.Join("testdata", version))
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(dir, "shop.py"), content, 0o600))
		git("add", ".")
		git("commit", "-m", version)
	}
	return dir, git("rev-parse", "HEAD")
}

func TestTheWalkThroughShowsWhatTheBotPrints(t *testing.T) {
	dir, head := newRepository(t)
	page, err := os.ReadFile("../../docs/bot.md")
	require.NoError(t, err)
	output := func(args ...string) string {
		var out strings.Builder
		require.NoError(t, bot{dir: dir, host: "github", stdout: &out, stderr: &out}.run(t.Context(), args))
		return strings.ReplaceAll(out.String(), head, "…")
	}

	diff, found := strings.CutPrefix(output("HEAD^...HEAD"), prompt.Instructions)
	require.True(t, found)
	assert.Contains(t, string(page), "```\n"+diff+"```\n")
	assert.Contains(t, string(page), "```\n"+output("HEAD^...HEAD", "testdata/answer.json")+"```\n")
	assert.Empty(t, output("HEAD...HEAD"))
}
