package siftdiff_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
)

func storedDiff(t testing.TB) (*siftdiff.Diff, string) {
	t.Helper()
	pairs := []siftdiff.Pair{{NewPath: "a.txt", Old: []byte("a\nb\r\n"), New: []byte("a\nc")}}
	diff, err := siftdiff.CompareAll(t.Context(), pairs, siftdiff.Options{})
	require.NoError(t, err)
	encoded, err := json.MarshalIndent(diff, "", "  ")
	require.NoError(t, err)
	return diff, string(encoded) + "\n"
}

func TestReadDiffUndoesEncoding(t *testing.T) {
	want, text := storedDiff(t)
	for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), `{"later": [],` + text[1:]} {
		got, err := siftdiff.ReadDiff(strings.NewReader(saved))
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestReadDiffNamesTheCause(t *testing.T) {
	_, text := storedDiff(t)
	for input, want := range map[string]string{
		"":                                         "not a JSON diff",
		"diff --git a/a b/a\n":                     "not a JSON diff",
		`{"files": []}`:                            `it needs "version": 1`,
		`{"version": 1}`:                           `it needs "files"`,
		`{"files": {"a": 1}, "version": 2}`:        "unknown diff version 2",
		`{"version": "1.0", "files": []}`:          `unexpected string in "version"`,
		text[:len(text)/2]:                         "the JSON is truncated",
		"{\"version\": 1, \"files\": []}\n{}":      "line 2, column 1: trailing text",
		`{"version": 1, "files": [{"ranges": 1}]}`: `line 1, column 37: unexpected number in "files.ranges"`,
		`{"version": 1, "files": [null]}`:          `file 1 (""): no path`,
		`{"version": 1, "files": [{"new_path": "a", "ranges": [{"start": 3, "end": 2}]}]}`: `file 1 ("a"): 3-2 is not a range`,

		`{"version": 1, "files": [], "references": [{"symbol": "f"}]}`:                                                         `reference 1 ("f"): it needs "symbol", "path" and "why"`,
		`{"version": 1, "files": [], "references": [{"symbol": "f", "path": "a", "why": "removed", "more": -1}]}`:              "a number is negative",
		`{"version": 1, "files": [], "references": [{"symbol": "f", "path": "a", "why": "removed", "uses": [{"path": "b"}]}]}`: "use 1 needs a path and a line",
		`{"version": 1, "files": [], "definitions": [{"symbol": "f", "line": 1}]}`:                                             `definition 1 ("f"): it needs a path and a line`,
	} {
		_, err := siftdiff.ReadDiff(strings.NewReader(input))
		assert.ErrorContains(t, err, want, input)
	}
}

func FuzzReadDiff(f *testing.F) {
	_, text := storedDiff(f)
	f.Add([]byte(text))
	f.Fuzz(func(t *testing.T, data []byte) {
		diff, err := siftdiff.ReadDiff(bytes.NewReader(data))
		if err != nil {
			require.NotContains(t, err.Error(), "\n")
			return
		}
		encoded, err := json.Marshal(diff)
		require.NoError(t, err)
		again, err := siftdiff.ReadDiff(bytes.NewReader(encoded))
		require.NoError(t, err)
		require.Equal(t, diff.Stats, again.Stats)
		require.Len(t, again.Files, len(diff.Files))
	})
}
