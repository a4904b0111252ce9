package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFilterExitCode(t *testing.T) {
	siftdiff := besideThreeNewFiles(t)
	require.NoError(t, os.WriteFile("before.txt", []byte("z.py:1: old\n"), 0o600))
	for _, c := range []struct {
		stdin, flags   string
		status         int
		stdout, stderr string
	}{
		{`[{"path": "a", "start": 1},]`, "", exitSignificant, `"kept"`, "standard input: line 1: repaired the JSON"},
		{`[{"path": "a", "start": 1, "quote": "made_up()"}]`, "", exitSignificant, `"quote_not_found":`, "quoted by suggestion 1"},
		{`[{"path": "a", "start": 200}]`, "", 0, "outside-diff", ""},
		{`[{"path": "a"}]`, "", exitError, "invalid", "not all was understood"},
		{"z.py:1: old", "--baseline before.txt", 0, "", "dropped 1 baseline"},
		{"z.py:1: old\nz.py:2: new", "--baseline before.txt", exitSignificant, "z.py:2: new", "kept 1 of 2"},
		{"z.py:2: new", "--baseline before.txt --host github", exitSignificant, "About line 2 of `z.py`.\\n\\nnew", ""},
		{"a:2: new", "--host github", exitSignificant, "pulls/{number}/comments", ""},
		{"/elsewhere/a:2: new", "--root /ci", exitError, "", "outside the root"},
		{`[{"path": "a", "start": 1}]`, "--baseline before.txt", exitError, "", "takes a linter's report"},
		{"a:2: new", "--baseline -", exitError, "", "cannot be on standard input"},
	} {
		got := siftdiff(c.stdin, "filter --diff diff.json --exit-code "+c.flags)
		assert.Equal(t, c.status, got.status, c)
		assert.Contains(t, got.stdout, c.stdout, c)
		assert.Contains(t, got.stderr, c.stderr, c)
	}
}
