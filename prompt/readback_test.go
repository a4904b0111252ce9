package prompt_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/prompt"
	"github.com/siftdiff/siftdiff/render"
)

func readBack(t require.TestingT, text string) *siftdiff.Diff {
	diff, err := render.ReadRanges(strings.NewReader(text), 0)
	require.NoError(t, err, text)
	return diff
}

func oneLongLine(t *testing.T, path string) *siftdiff.Diff {
	pair := siftdiff.Pair{OldPath: path, NewPath: path, Old: []byte("a\n" + strings.Repeat("old é ", 200) + "\n"), New: []byte("a\n" + strings.Repeat("new é ", 200) + "\n")}
	diff, err := siftdiff.CompareAll(t.Context(), []siftdiff.Pair{pair}, siftdiff.Options{})
	require.NoError(t, err)
	return diff
}

func TestFittedPromptReadsBackWithWhatIsMissing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		fitted, err := prompt.Fit(anyDiff(t), anyOptions(t))
		if errors.Is(err, prompt.ErrBudgetTooSmall) {
			return
		}
		require.NoError(t, err)
		want, got := map[string]bool{}, map[string]bool{}
		for _, path := range fitted.Paths {
			want[path] = false
		}
		for _, omission := range fitted.Omitted {
			if !omission.Unnamed {
				want[omission.Path] = true
			}
		}
		diff := readBack(t, fitted.Text)
		for _, file := range diff.Files {
			got[file.Path()] = file.Error != ""
		}
		require.Equal(t, want, got)
		require.Equal(t, len(fitted.Omitted) > 0, diff.Truncated)
	})
}

func TestNoticeAloneReadsBack(t *testing.T) {
	for _, path := range []string{"a.txt", "it's', line 3).txt", "two\nlines"} {
		fitted, err := prompt.Fit(oneLongLine(t, path), prompt.Options{MaxTokens: 80})
		require.NoError(t, err)
		require.Empty(t, fitted.Paths)
		diff := readBack(t, fitted.Text)
		require.Len(t, diff.Files, 1)
		assert.Equal(t, path, diff.Files[0].Path())
		assert.Empty(t, diff.Files[0].Ranges)
		assert.True(t, diff.Truncated)
	}
	assert.True(t, readBack(t, "(incomplete: 2 files left out)\r\n").Truncated)
}

func TestCutLineReadsBackFromEachPartAndWholeFromAll(t *testing.T) {
	diff, line := oneLongLine(t, "a.txt"), []siftdiff.Range{{Start: 2, End: 2}}
	for _, format := range []render.Format{render.Numbered, render.Annotated} {
		parts, err := prompt.Split(diff, prompt.Options{MaxTokens: 100, Format: format, Render: render.Options{OldNumbers: true}})
		require.NoError(t, err)
		require.Greater(t, len(parts), 4)
		var all strings.Builder
		for _, part := range parts {
			file := readBack(t, part.Text).Files[0]
			assert.Equal(t, line, slices.Compact(slices.Concat(file.Ranges, file.OldRanges)))
			all.WriteString(part.Text)
		}
		file := readBack(t, all.String()).Files[0]
		assert.Equal(t, line, file.Ranges)
		assert.Equal(t, line, file.OldRanges)
		require.Len(t, file.Hunks, 2)
		for i, hunk := range file.Hunks {
			assert.Equal(t, diff.Files[0].Hunks[0].Lines[1+i].Text, hunk.Lines[0].Text)
		}
	}
}
