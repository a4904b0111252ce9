// Package snapshots builds, for tests, a git repository from whole trees.
package snapshots

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// A Commit is a branch with one commit of its own. A file that starts with "#!" is executable.
type Commit struct {
	Branch, Parent string
	Files          map[string]string
}

// Repository returns the directory of a bare repository with the commits.
func Repository(t *testing.T, commits ...Commit) string {
	t.Helper()
	var stream strings.Builder
	for _, c := range commits {
		fmt.Fprintf(&stream, "commit refs/heads/%s\ncommitter t <t@example.com> 0 +0000\ndata %d\n%[1]s\n", c.Branch, len(c.Branch))
		if c.Parent != "" {
			fmt.Fprintf(&stream, "from refs/heads/%s\ndeleteall\n", c.Parent)
		}
		for path, content := range c.Files {
			mode := "644"
			if strings.HasPrefix(content, "#!") {
				mode = "755"
			}
			fmt.Fprintf(&stream, "M %s inline %s\ndata %d\n%s\n", mode, path, len(content), content)
		}
	}
	dir := t.TempDir()
	for _, args := range [][]string{{"init", "--bare"}, {"fast-import"}} {
		command := exec.CommandContext(t.Context(), "git", args...)
		command.Dir, command.Stdin = dir, strings.NewReader(stream.String())
		out, err := command.CombinedOutput()
		require.NoError(t, err, "%s", out)
	}
	return dir
}
