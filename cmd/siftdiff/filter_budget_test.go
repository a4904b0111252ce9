package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/filter"
	"github.com/siftdiff/siftdiff/prompt"
)

type printed struct {
	status         int
	stdout, stderr string
}

// besideThreeNewFiles runs a command where "new" has three files of 100 lines, "old" none, and diff.json their diff.
func besideThreeNewFiles(t *testing.T) func(stdin, line string, more ...string) printed {
	t.Helper()
	t.Chdir(t.TempDir())
	require.NoError(t, os.Mkdir("old", 0o700))
	require.NoError(t, os.Mkdir("new", 0o700))
	for _, name := range []string{"a", "b", "c"} {
		require.NoError(t, os.WriteFile("new/"+name, []byte(strings.Repeat("call(x)\n", 100)), 0o600))
	}
	siftdiff := func(stdin, line string, more ...string) printed {
		var stdout, stderr strings.Builder
		status := run(t.Context(), append(strings.Fields(line), more...), strings.NewReader(stdin), &stdout, &stderr)
		return printed{status, stdout.String(), stderr.String()}
	}
	require.NoError(t, os.WriteFile("diff.json", []byte(siftdiff("", "old new --format json").stdout), 0o600))
	return siftdiff
}

func TestFilterCommand(t *testing.T) {
	siftdiff := besideThreeNewFiles(t)
	got := siftdiff(`[{"path": "./a", "start": "102"}, {"path": "a", "start": 103}, 7]`, "filter --diff diff.json --tolerance 2")
	require.Zero(t, got.status, got.stderr)
	var result filter.Result
	require.NoError(t, json.Unmarshal([]byte(got.stdout), &result))
	require.Len(t, result.Kept, 1)
	require.Len(t, result.Dropped, 2)
	assert.Equal(t, 102, result.Kept[0].Suggestion.Start)

	const finding = `{"message": "m", "location": {"path": "a"}}` + "\n"
	assert.Equal(t, printed{0, finding, "siftdiff: kept 1 of 2 findings; dropped 1 unknown-file\n"},
		siftdiff(finding+`{"message": "m", "location": {"path": "z"}}`, "filter --diff diff.json -"))
	assert.Equal(t, printed{}, siftdiff("", "filter --diff diff.json --format rdjsonl"))
}

func TestBudgetFlags(t *testing.T) {
	siftdiff := besideThreeNewFiles(t)
	got := siftdiff("", "old new --format numbered --max-tokens 1200 --exit-code")
	assert.Equal(t, exitSignificant, got.status)
	assert.Contains(t, got.stdout, "100 +call(x)\n\n(incomplete: left out to fit the token budget)\n('b', lines 1-100)\n('c', lines 1-100)\n")

	got = siftdiff("", "old new --format annotated --max-tokens 20")
	assert.Equal(t, "(incomplete: 3 files left out)\n", got.stdout)
	assert.Contains(t, got.stderr, "siftdiff: c: left out to fit --max-tokens\n")

	got = siftdiff("", "old new --format numbered --max-tokens 2 --split --token-counter", "while read -r text; do echo 1; done")
	var split struct{ Prompts []prompt.Prompt }
	require.NoError(t, json.Unmarshal([]byte(got.stdout), &split), got.stderr)
	require.Len(t, split.Prompts, 3)
	assert.Equal(t, []string{"c"}, split.Prompts[2].Paths)
}

func TestFilterAndBudgetRefuseBadInput(t *testing.T) {
	siftdiff := besideThreeNewFiles(t)
	for line, want := range map[string]string{
		"filter":                                   "--diff is missing",
		"filter --diff -":                          "cannot both be on standard input",
		"filter --diff - diff.json":                "standard input: unknown diff version 2",
		"filter --diff diff.json new/a":            "new/a: line 1, column 1: invalid character",
		"filter --diff diff.json --scope all":      "unknown scope",
		"old new --max-tokens 9":                   "needs the format numbered or annotated",
		"old new --format numbered --split":        "need --max-tokens",
		"old new --format numbered --max-tokens 1": "budget is too small",
		"old new --format numbered --max-tokens 9 --token-counter false": "ended without an answer",
	} {
		got := siftdiff(`{"version": 2}`, line)
		assert.Equal(t, exitError, got.status, line)
		assert.Empty(t, got.stdout, line)
		assert.Contains(t, got.stderr, want, line)
	}
}
