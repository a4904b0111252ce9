//go:build unix

package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSharesOfACommit(t *testing.T) {
	s := settings{commits: 100, scratch: t.TempDir()}
	s.binary = filepath.Join(s.scratch, "siftdiff")
	out, err := exec.Command("go", "build", "-o", s.binary, "../../../../cmd/siftdiff").CombinedOutput()
	require.NoError(t, err, "%s", out)

	var history commitStream
	history.commit(map[string][]string{"a.json": {"[\n1,\n\"\\u0061\",\n2\n]\n"}, "b.txt": {"b\n"}, "go.sum": {"c\n"}})
	history.commit(map[string][]string{"a.json": {"[\n  1,\n\"a\",\n3\n]\n"}, "b.txt": {"B\n"}, "go.sum": {" c\n"}})
	clone := filepath.Join(s.scratch, "made")
	require.NoError(t, history.load(t.Context(), clone))

	commits, err := measureClone(t.Context(), s, clone)
	require.NoError(t, err)
	var tables strings.Builder
	printTables(&tables, [][]measuredCommit{commits})
	assert.Contains(t, tables.String(), "| made | 1 | 8 | 75.0% | 50.0% | 25.0% |")
	assert.Contains(t, tables.String(), "| `.txt` | `no-grammar` | 2 |")
}
