package siftdiff_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
)

type verdictCase struct {
	ID, Path, Old, New string
	Verdict, Kind, Why string

	MustFlagOld    []int `json:"must_flag_old"`
	MustFlagNew    []int `json:"must_flag_new"`
	MustNotBeMoved bool  `json:"must_not_be_moved"` // of the lines of MustFlagNew
	OnlyOld        []int `json:"only_old"`          // no other old line is significant; nil allows any
}

func verdictCases(t testing.TB) (cases []verdictCase) {
	files, err := filepath.Glob("testdata/verdicts/*.jsonl")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, name := range files {
		data, err := os.ReadFile(name)
		require.NoError(t, err)
		for line := range bytes.Lines(data) {
			var c verdictCase
			require.NoError(t, json.Unmarshal(line, &c), name)
			cases = append(cases, c)
		}
	}
	return cases
}

func compare(t testing.TB, path, before, after string, opts siftdiff.Options) siftdiff.File {
	file, err := siftdiff.Compare(t.Context(), siftdiff.Pair{NewPath: path, Old: []byte(before), New: []byte(after)}, opts)
	require.NoError(t, err)
	require.NotEqual(t, siftdiff.FallbackInternalError, file.FallbackReason, file.Fallback)
	require.Equal(t, file.Fallback == "", file.FallbackReason == "", file.Fallback)
	return file
}

func changedRows(file siftdiff.File) (rows []siftdiff.Line) {
	for _, hunk := range file.Hunks {
		for _, row := range hunk.Lines {
			if row.Type != siftdiff.LineContext {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

func describe(file siftdiff.File) string {
	var out strings.Builder
	fmt.Fprintf(&out, "fallback: %q\n", file.Fallback)
	for _, row := range changedRows(file) {
		fmt.Fprintf(&out, "%-9s %s%q\n", row.Kind, row.Type, row.Text)
	}
	return out.String()
}

func TestVerdicts(t *testing.T) {
	for _, c := range verdictCases(t) {
		t.Run(c.ID, func(t *testing.T) {
			forwards, backwards := compare(t, c.Path, c.Old, c.New, siftdiff.Options{}), compare(t, c.Path, c.New, c.Old, siftdiff.Options{})
			for _, file := range []siftdiff.File{forwards, backwards} {
				if file.FallbackReason == siftdiff.FallbackNotBuilt {
					t.Skip(file.Fallback)
				}
				require.Equal(t, c.Verdict == "significant", len(file.Ranges)+len(file.OldRanges) > 0, "%s\n%s", c.Why, describe(file))
				if c.Verdict == "noise" && c.Kind != "" {
					hasKind := slices.ContainsFunc(changedRows(file), func(row siftdiff.Line) bool { return string(row.Kind) == c.Kind })
					assert.True(t, hasKind, "no line is %s\n%s", c.Kind, describe(file))
				}
			}
			c.checkLines(t, forwards)
		})
	}
}

// checkLines holds the file to what the case says of single lines.
func (c verdictCase) checkLines(t *testing.T, file siftdiff.File) {
	var flaggedOld, flaggedNew []int
	for _, row := range changedRows(file) {
		if row.Significant && row.Type == siftdiff.LineRemoved {
			flaggedOld = append(flaggedOld, row.OldNo)
		} else if row.Significant {
			flaggedNew = append(flaggedNew, row.NewNo)
		}
		if c.MustNotBeMoved && slices.Contains(c.MustFlagNew, row.NewNo) {
			assert.NotEqual(t, siftdiff.KindMoved, row.Kind, describe(file))
		}
	}
	assert.Subset(t, flaggedOld, c.MustFlagOld, describe(file))
	assert.Subset(t, flaggedNew, c.MustFlagNew, describe(file))
	if c.OnlyOld != nil {
		assert.Subset(t, c.OnlyOld, flaggedOld, describe(file))
	}
}
