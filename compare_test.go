package siftdiff_test

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const before, after = "a=1\nb = 2\nc = 3\n", "a = 1\nb = 2\nc = 4\n"
	for name, save := range map[string]func(string) string{
		"CRLF":             func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"BOM":              func(s string) string { return "\ufeff" + s },
		"no final newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
		"Latin-1":          func(s string) string { return strings.Replace(s, "2", "'\xe9'", 1) },
		"UTF-16":           func(s string) string { return "\xff\xfe" + strings.Join(strings.Split(s, ""), "\x00") + "\x00" },
	} {
		file := compare(t, "odd dir/É.PY", save(before), save(after), siftdiff.Options{})
		assert.Empty(t, file.Fallback, name)
		assert.Equal(t, []siftdiff.Range{{Start: 3, End: 3}}, file.Ranges, name)
		assert.Equal(t, []siftdiff.Span{{Start: 4, End: 5}}, changedRows(file)[3].Spans, name)
	}
}

func TestSpansIndexTheEmittedText(t *testing.T) {
	file := compare(t, "a.py", "\ufefff('\xe9\x01\"', 1)\n", "\ufefff('\xe9\x01\"', 22)\n", siftdiff.Options{})
	data, err := json.Marshal(file)
	require.NoError(t, err)
	var read siftdiff.File
	require.NoError(t, json.Unmarshal(data, &read))
	row := read.Hunks[0].Lines[1]
	require.Len(t, row.Spans, 1)
	assert.Equal(t, "22", row.Text[row.Spans[0].Start:row.Spans[0].End])
}

func TestSpansOfASignificantLineLeaveNoiseOut(t *testing.T) {
	rows := changedRows(compare(t, "a.py", "f('a', 1)  # x\n", "f(\"a\", 5)  # y\n", siftdiff.Options{}))
	assert.Equal(t, []siftdiff.Span{{Start: 7, End: 8}}, rows[1].Spans)
}

func TestHunkSurvivesJSON(t *testing.T) {
	hunk := siftdiff.NewHunk(1, 1, []siftdiff.Line{
		{Type: siftdiff.LineContext, Text: "\t\\\"\x00é\u2028"},
		{Type: siftdiff.LineRemoved, Text: "ab", EOL: siftdiff.EOLCRLF, Kind: siftdiff.KindStyle, Companion: true, Counterpart: 2},
		{Type: siftdiff.LineAdded, Text: "abc", Significant: true, Kind: siftdiff.KindMoved, Spans: []siftdiff.Span{{End: 1}, {Start: 2, End: 3}}, Move: &siftdiff.Move{Path: "p", Line: 9}},
	})
	hunk.Symbol = "f"
	data, err := json.Marshal(hunk)
	require.NoError(t, err)
	var read siftdiff.Hunk
	require.NoError(t, json.Unmarshal(data, &read))
	assert.Equal(t, hunk, read)
	assert.Equal(t, 2, strings.Count(string(data), `"significant"`), "context lines have no verdict")
}

func TestIgnoreOptions(t *testing.T) {
	const before, after = "def f():\n    'Old.'\n    return 1  # a\n", "def f():\n    'New.'\n    return 1  # b\n"
	for list, want := range map[string][]siftdiff.Range{
		"format,style,comment": {{Start: 2, End: 2}}, "format,comment,docstring": {}, "format,docstring": {{Start: 3, End: 3}}, "none": {{Start: 2, End: 3}},
	} {
		kinds, err := siftdiff.ParseIgnore(list)
		require.NoError(t, err)
		assert.Equal(t, want, compare(t, "a.py", before, after, siftdiff.Options{Ignore: kinds}).Ranges, list)
	}
	_, err := siftdiff.ParseIgnore("format,code")
	assert.ErrorContains(t, err, `"code"`)
}

func TestIgnoreWhitespaceIsOnlyForFilesComparedByLine(t *testing.T) {
	opts := siftdiff.Options{IgnoreWhitespace: true}
	assert.Equal(t, []siftdiff.Range{{Start: 3, End: 3}}, compare(t, "a.txt", "a b\nc\n", " a  b\r\n\nd\n", opts).Ranges)
	assert.True(t, compare(t, "a.py", "if a:\n b\n c\n", "if a:\n b\nc\n", opts).Significant)
}

func TestEveryLimitHidesNothingAndSaysSo(t *testing.T) {
	before := "x = [[[1]]]\n" + strings.Repeat("y=f(1);", 3000) + "\n"
	for wording, c := range map[string]struct {
		limits siftdiff.Limits
		reason siftdiff.FallbackReason
	}{
		"over the limit of 10":      {siftdiff.Limits{MaxFileBytes: 10}, "not-compared"},
		"over the limit of 1 lines": {siftdiff.Limits{MaxLines: 1}, "not-compared"},
		"bytes to parse":            {siftdiff.Limits{MaxParseBytes: 10}, "too-large"},
		"tokens to parse":           {siftdiff.Limits{MaxParseTokens: 10}, "too-large"},
		"nested more than 3":        {siftdiff.Limits{MaxDepth: 3}, "too-deep"},
		"took longer than":          {siftdiff.Limits{ParseTimeout: time.Nanosecond}, "timeout"},
	} {
		file := compare(t, "a.py", before, strings.ReplaceAll(before, "=", " = "), siftdiff.Options{Limits: c.limits})
		assert.Contains(t, file.Fallback, wording)
		assert.Equal(t, c.reason, file.FallbackReason)
		assert.True(t, file.Significant, wording)
	}
	file := compare(t, "a.py", "x=1\nf(a, b, c)\n", "x = 1\ng(b, c, [a])\n", siftdiff.Options{Limits: siftdiff.Limits{MaxVertices: 1}})
	assert.Equal(t, siftdiff.FallbackSearchBudget, file.FallbackReason)
	assert.Equal(t, []siftdiff.Range{{Start: 2, End: 2}}, file.Ranges)
}

func TestOneFilesTroubleLosesNoOther(t *testing.T) {
	diff, err := siftdiff.CompareAll(t.Context(), []siftdiff.Pair{
		{NewPath: "unreadable.py", Load: func(context.Context, *siftdiff.Pair) error { return errors.New("no access") }},
		{NewPath: "panics.py", Load: func(context.Context, *siftdiff.Pair) error { panic("boom") }},
		{NewPath: "fine.py", Old: []byte("a=1\n"), New: []byte("a = 1\n")},
	}, siftdiff.Options{})
	require.NoError(t, err)
	require.Len(t, diff.Files, 3)
	assert.True(t, diff.Truncated)
	assert.Equal(t, "no access", diff.Files[0].Error)
	assert.Contains(t, diff.Files[1].Fallback, "boom")
	assert.Equal(t, []bool{true, true, false}, []bool{diff.Files[0].Significant, diff.Files[1].Significant, diff.Files[2].Significant})
}

func TestCancellingLeavesLaterCallsUnharmed(t *testing.T) {
	slow := siftdiff.Pair{NewPath: "a.py", Old: []byte("a\n"), New: []byte(strings.Repeat("f(a, [b, c])\n", 20000))}
	for _, delay := range []time.Duration{0, 5 * time.Millisecond} {
		ctx, cancel := context.WithCancel(t.Context())
		slow.Load = func(context.Context, *siftdiff.Pair) error {
			time.AfterFunc(delay, cancel)
			return nil
		}
		_, err := siftdiff.CompareAll(ctx, []siftdiff.Pair{slow, slow, slow, slow, slow, slow}, siftdiff.Options{})
		require.ErrorIs(t, err, context.Canceled)
		assert.False(t, compare(t, "a.py", "a=1\n", "a = 1\n", siftdiff.Options{}).Significant)
	}
}

func TestConcurrentCallsGiveTheSameBytes(t *testing.T) {
	var pairs []siftdiff.Pair
	for _, c := range verdictCases(t) {
		pairs = append(pairs, siftdiff.Pair{NewPath: c.Path, Old: []byte(c.Old), New: []byte(c.New)})
	}
	results := make([]string, 3)
	var calls sync.WaitGroup
	for i := range results {
		calls.Go(func() {
			diff, err := siftdiff.CompareAll(t.Context(), pairs, siftdiff.Options{Jobs: 1 + 3*i})
			assert.NoError(t, err)
			data, err := json.Marshal(diff)
			assert.NoError(t, err)
			results[i] = string(data)
		})
	}
	calls.Wait()
	assert.True(t, results[0] == results[1] && results[0] == results[2])
}
