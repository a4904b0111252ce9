//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/internal/dev/history"
)

func TestDropFields(t *testing.T) {
	for text, want := range map[string]string{
		`{"a":1,"why":"x\"}","b":2}`:          `{"a":1,"b":2}`,
		`[{"why":{"c":[1]},"b":2},{"why":3}]`: `[{"b":2},{}]`,
		`{"a":",\"why\":1","b\"why":2}`:       `{"a":",\"why\":1","b\"why":2}`,
		`{"a":1,"why":"cut of`:                `{"a":1,"why":"cut of`,
	} {
		assert.Equal(t, want, string(dropFields([]byte(text), []string{"why"})))
	}
}

// fakeBinary has three formats. It runs the given shell code for any run but the listing of those.
func fakeBinary(t *testing.T, code string) string {
	path := filepath.Join(t.TempDir(), "siftdiff")
	script := "#!/bin/sh\n[ $1 = git ] || exec echo json side patch :4\n" + code + "\n"
	require.NoError(t, os.WriteFile(path, []byte(script), 0o700))
	return path
}

func TestDifferencesAreReported(t *testing.T) {
	clone := t.TempDir()
	require.NoError(t, history.Make(t.Context(), clone))
	const usual = `echo '{"files":[{"language":"go"}]}'`
	for code, want := range map[string]string{
		usual: "8 outputs: 0 differ",
		`case "$*" in *json*) exec echo '{"files":[{"language":"go","why":1}]}';; esac;` + usual: "8 outputs: 0 differ",
		`case "$*" in *always*) echo;; esac;` + usual:                                            "side-colour differs: 30 and 31 bytes",
		usual + `; case "$*" in *patch*) exit 3;; esac`:                                          "patch differs: 30 and 30 bytes, exit status 0 and 3",
	} {
		var log strings.Builder
		c := comparison{binaries: [2]string{fakeBinary(t, usual), fakeBinary(t, code)}, commits: 2, dropped: []string{"why"}, saveDir: t.TempDir(), log: &log}
		require.NoError(t, c.run(t.Context(), []string{clone}))
		assert.Contains(t, log.String(), want)
		assert.Contains(t, log.String(), "by language: go 2\n")
		saved, err := os.ReadDir(c.saveDir)
		require.NoError(t, err)
		assert.Len(t, saved, 2*c.differences)
	}

	broken := fakeBinary(t, "exit 2")
	c := comparison{binaries: [2]string{broken, broken}, commits: 1, log: new(strings.Builder)}
	assert.ErrorContains(t, c.run(t.Context(), []string{clone}), "no run succeeded")
}
