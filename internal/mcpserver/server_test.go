package mcpserver_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/internal/mcpserver"
	"github.com/siftdiff/siftdiff/prompt"
)

// An agent is a client, with a repository to edit.
type agent struct {
	*testing.T
	dir     string
	session *mcp.ClientSession
}

func serve(t *testing.T, dir string) (io.ReadCloser, io.WriteCloser) {
	requests, toServer := io.Pipe()
	fromServer, answers := io.Pipe()
	done := make(chan error)
	go func() { done <- mcpserver.Serve(t.Context(), dir, "test", requests, answers) }()
	t.Cleanup(func() { <-done })
	return fromServer, toServer
}

func newAgent(t *testing.T) *agent {
	a := &agent{T: t, dir: t.TempDir()}
	a.git("init", "-q", "-b", "main")
	reader, writer := serve(t, a.dir)
	var err error
	a.session, err = mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.IOTransport{Reader: reader, Writer: writer}, nil)
	require.NoError(t, err)
	return a
}

func (a *agent) git(args ...string) {
	out, err := exec.Command("git", append([]string{"-C", a.dir, "-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...).CombinedOutput()
	require.NoError(a, err, "%s", out)
}

func (a *agent) write(path, text string) {
	require.NoError(a, os.MkdirAll(filepath.Dir(filepath.Join(a.dir, path)), 0o755))
	require.NoError(a, os.WriteFile(filepath.Join(a.dir, path), []byte(text), 0o644))
}

func (a *agent) commit() {
	a.git("add", "-A")
	a.git("commit", "-qm", "change")
}

func (a *agent) try(tool, arguments string) (text string, failed bool) {
	result, err := a.session.CallTool(a.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil {
		return err.Error(), true
	}
	return result.Content[0].(*mcp.TextContent).Text, result.IsError
}

func (a *agent) call(tool, arguments string) string {
	text, failed := a.try(tool, arguments)
	require.False(a, failed, text)
	return text
}

func TestAnAgentReviewsItsOwnWork(t *testing.T) {
	a := newAgent(t)
	a.write("pay.py", "def charge(user):\n    return user\n")
	assert.Contains(t, a.call("diff", `{}`), "1+def charge(user):", "before the first commit")
	a.write("shop.py", "from pay import charge\n\ncharge('a')\n")
	a.write("tidy.py", "x=1\n")
	a.commit()
	assert.Equal(t, "(no changes)\n", a.call("diff", `{}`))

	a.write("pay.py", "def charge(user, cents):\n    return user\n")
	a.write("tidy.py", "x = 1\n")
	a.write("new.py", "n = 1\n")
	assert.Equal(t, "## new.py\n(added)\n@@\n1+n = 1\n## pay.py\n@@ charge\n1-def charge(user):\n1+def charge(user, cents):\n2     return user\n", a.call("diff", `{}`))
	assert.Contains(t, a.call("diff", `{"paths": ["tidy.py"]}`), "no significant change in 1 changed file")
	assert.Equal(t, "(no changes)\n", a.call("diff", `{"staged": true}`))
	assert.Equal(t, "## tidy.py\n@@ formatting\n1-x=1\n1+x = 1\n", a.call("hidden", `{}`))
	assert.Contains(t, a.call("uses", `{}`), "3 charge('a')\n")

	var filtered struct{ Kept, Dropped []struct{ Start int } }
	require.NoError(t, json.Unmarshal([]byte(a.call("filter_comments", `{"comments": [
		{"path": "pay.py", "start": 9, "quote": "def charge(user, cents):"}, {"path": "shop.py", "start": 3}, {"path": "tidy.py", "start": 1}]}`)), &filtered))
	assert.Equal(t, []struct{ Start int }{{1}, {3}}, filtered.Kept)
	assert.Len(t, filtered.Dropped, 1)

	a.git("checkout", "-qb", "one")
	a.commit()
	a.git("checkout", "-qb", "two")
	a.write("new.py", "n = 2\n")
	a.commit()
	assert.Equal(t, "## new.py\n@@\n1-n = 1\n1+n = 2\n", a.call("interdiff", `{"first": "main..one", "second": "main..two"}`))
}

func TestPagesHoldEveryLineOnceWithinTheBudget(t *testing.T) {
	const lines, budget = 300, 500
	a := newAgent(t)
	var text strings.Builder
	for i := range lines {
		fmt.Fprintf(&text, "line %d\n", i+1)
	}
	a.write("gone.txt", strings.ToUpper(text.String()))
	a.commit()
	a.git("rm", "-q", "gone.txt")
	a.write("new.txt", text.String())
	for tool, row := range map[string]string{"diff": "\n%d+line %[1]d\n", "hidden": "\n%d-LINE %[1]d\n"} {
		var all string
		for number, isLast := 1, false; !isLast; number++ {
			page := a.call(tool, fmt.Sprintf(`{"max_tokens": %d, "page": %d}`, budget, number))
			assert.LessOrEqual(t, prompt.Estimate(page), budget)
			assert.True(t, strings.HasPrefix(page, "## "), page)
			all, isLast = all+page, !strings.Contains(page, "call again")
		}
		assert.Contains(t, all, "page 2 of")
		for i := range lines {
			assert.Equal(t, 1, strings.Count(all, fmt.Sprintf(row, i+1)), "%s, line %d", tool, i+1)
		}
	}
}

func TestABadCallFailsAlone(t *testing.T) {
	a := newAgent(t)
	a.write("a.py", "x = 1\n")
	a.commit()
	written := filepath.Join(t.TempDir(), "written")
	for _, call := range [][2]string{
		{"diff", `{"revisions": "--output=` + written + `"}`},
		{"diff", `{"revisions": "HEAD --output=` + written + `"}`},
		{"interdiff", `{"first": "--output=` + written + `..HEAD", "second": "HEAD..HEAD"}`},
		{"diff", `{"paths": ["../other", "/"]}`},
		{"diff", `{"revisions": "HEAD\u0000"}`},
		{"diff", `{"revisions": 7}`},
		{"diff", `{"page": 2}`},
		{"hidden", `{"page": -1}`},
		{"uses", `{"max_tokens": 1}`},
		{"interdiff", `{}`},
		{"unknown", `{}`},
	} {
		text, failed := a.try(call[0], call[1])
		assert.True(t, failed, "%s gave %s", call, text)
	}
	assert.Equal(t, "(no changes)\n", a.call("diff", `{"paths": ["--output=`+written+`"]}`))
	assert.NoFileExists(t, written)
}

func TestNoLinkLeadsOutOfTheRepository(t *testing.T) {
	a, outside := newAgent(t), t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(outside, "shop.py"), []byte("from pay import charge\ncharge('SECRET')\n"), 0o644))
	a.write("pay.py", "def charge(user):\n    return user\n")
	a.write("app/shop.py", "x = 1\n")
	a.commit()
	a.write("pay.py", "def charge(user, cents):\n    return user\n")
	require.NoError(t, os.RemoveAll(filepath.Join(a.dir, "app")))
	require.NoError(t, os.Symlink(outside, filepath.Join(a.dir, "app")))
	require.NoError(t, os.Symlink(filepath.Join(outside, "shop.py"), filepath.Join(a.dir, "link.py")))
	for _, tool := range []string{"diff", "hidden", "uses"} {
		for _, arguments := range []string{`{}`, `{"paths": ["pay.py"]}`, `{"paths": ["link.py", "app/shop.py"]}`} {
			text, _ := a.try(tool, arguments)
			assert.NotContains(t, text, "SECRET", "%s %s", tool, arguments)
		}
	}
}

func TestALineThatIsNoMessageIsRefusedAlone(t *testing.T) {
	reader, writer := serve(t, t.TempDir())
	go func() {
		_, _ = io.WriteString(writer, "{broken\n[]\n\""+strings.Repeat("a", 17<<20)+"\"\n\r\n"+`{"jsonrpc":"2.0","id":7,"method":"ping"}`+"\r\n")
		_ = writer.Close() // The last call is still answered.
	}()
	answers := bufio.NewScanner(reader)
	for _, want := range []string{`"code":-32700`, `"code":-32700`, `"code":-32700`, `"id":7`} {
		require.True(t, answers.Scan())
		assert.Contains(t, answers.Text(), want)
	}
}
