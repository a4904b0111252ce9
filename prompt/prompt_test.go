package prompt_test

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/prompt"
	"github.com/siftdiff/siftdiff/render"
)

// hunk makes a hunk of rows such as "+text", whose changed lines are significant.
func hunk(first int, kind siftdiff.Kind, rows ...string) siftdiff.Hunk {
	var lines []siftdiff.Line
	for _, row := range rows {
		line := siftdiff.Line{Type: siftdiff.LineType(row[:1]), Text: row[1:]}
		if line.Type != siftdiff.LineContext {
			line.Significant, line.Kind = true, kind
		}
		lines = append(lines, line)
	}
	return siftdiff.NewHunk(first, first, lines)
}

func added(first, count int, kind siftdiff.Kind) siftdiff.Hunk {
	var rows []string
	for i := range count {
		rows = append(rows, fmt.Sprintf("+call(%d)", first+i))
	}
	return hunk(first, kind, rows...)
}

func file(path string, hunks ...siftdiff.Hunk) siftdiff.File {
	f := siftdiff.File{OldPath: path, NewPath: path, Status: siftdiff.StatusModified, Hunks: hunks}
	f.Summarize()
	return f
}

func diffOf(files ...siftdiff.File) *siftdiff.Diff { return siftdiff.NewDiff(files) }

func countLines(text string) int { return strings.Count(text, "\n") }

func countBytes(text string) int { return len(text) }

func TestFitNamesWhatItLeavesOut(t *testing.T) {
	code := added(1, 100, siftdiff.KindCode)
	got, err := prompt.Fit(diffOf(file("a.go", code), file("b.go", code), file("c.go", code)), prompt.Options{MaxTokens: 1200})
	require.NoError(t, err)
	assert.Equal(t, []string{"a.go"}, got.Paths)
	assert.True(t, strings.HasSuffix(got.Text, "100 +call(100)\n\n"+
		"(incomplete: left out to fit the token budget)\n('b.go', lines 1-100)\n('c.go', lines 1-100)\n"), got.Text)
	lines := []siftdiff.Range{{Start: 1, End: 100}}
	assert.Equal(t, []prompt.Omission{
		{Path: "b.go", Ranges: lines, OldRanges: []siftdiff.Range{}},
		{Path: "c.go", Ranges: lines, OldRanges: []siftdiff.Range{}},
	}, got.Omitted)
}

func TestFitKeepsTheMostImportant(t *testing.T) {
	code := added(1, 100, siftdiff.KindCode)
	generated := file("gen.go", code)
	generated.Label = siftdiff.LabelGenerated
	diff := diffOf(generated, file("moved.go", added(1, 100, siftdiff.KindMoved)),
		file("a_test.go", code), file("ci.yml", code), file("latest.go", code))
	for kept, want := range [][]string{
		{}, {"latest.go"}, {"ci.yml", "latest.go"}, {"a_test.go", "ci.yml", "latest.go"},
		{"moved.go", "a_test.go", "ci.yml", "latest.go"}, {"gen.go", "moved.go", "a_test.go", "ci.yml", "latest.go"},
	} {
		got, err := prompt.Fit(diff, prompt.Options{MaxTokens: 50 + 100*kept, Count: countLines, Render: render.Options{ShowLabelled: true}})
		require.NoError(t, err)
		assert.Equal(t, want, got.Paths)
	}
}

func TestFitSkipsAHunkThatAloneIsOverTheBudget(t *testing.T) {
	diff := diffOf(file("a.go", added(1, 500, siftdiff.KindCode), hunk(600, siftdiff.KindCode, "-checkAuth()")))
	got, err := prompt.Fit(diff, prompt.Options{Format: render.Annotated, MaxTokens: 200})
	require.NoError(t, err)
	assert.Equal(t, "## file: 'a.go'\n\n@@ -600 +599,0 @@\n-checkAuth()\n\n"+
		"(incomplete: left out to fit the token budget)\n('a.go', lines 1-500)\n", got.Text)
}

func TestFitShortensTheNotice(t *testing.T) {
	var files []siftdiff.File
	for i := range 50 {
		files = append(files, file(fmt.Sprintf("f%02d\n", i), added(1, 5, siftdiff.KindCode), added(50, 5, siftdiff.KindCode)))
	}
	got, err := prompt.Fit(diffOf(files...), prompt.Options{MaxTokens: 1200, Count: countBytes})
	require.NoError(t, err)
	assert.Contains(t, got.Text, "\n('\"f49\\n\"')\n")
	assert.False(t, got.Omitted[0].Unnamed)

	got, err = prompt.Fit(diffOf(files...), prompt.Options{MaxTokens: 300, Count: countBytes})
	require.NoError(t, err)
	assert.Contains(t, got.Text, "\n(incomplete: 49 files left out)\n")
	require.Len(t, got.Omitted, 49)
	assert.True(t, got.Omitted[0].Unnamed)
}

func TestBadOptions(t *testing.T) {
	diff := diffOf(file("a.go", added(1, 5, siftdiff.KindCode)))
	for want, opts := range map[string]prompt.Options{
		"too small": {MaxTokens: 3}, "negative": {MaxTokens: -1}, "numbered or annotated": {Format: render.JSON},
	} {
		_, err := prompt.Fit(diff, opts)
		assert.ErrorContains(t, err, want)
		_, err = prompt.Split(diff, opts)
		assert.ErrorContains(t, err, want)
	}
}

func TestSplitKeepsAFileTogether(t *testing.T) {
	small := added(1, 10, siftdiff.KindCode)
	prompts, err := prompt.Split(diffOf(file("a", small), file("b", small, added(50, 10, siftdiff.KindCode))), prompt.Options{MaxTokens: 35, Count: countLines})
	require.NoError(t, err)
	require.Len(t, prompts, 2)
	assert.Equal(t, [][]string{{"a"}, {"b"}}, [][]string{prompts[0].Paths, prompts[1].Paths})
}

func TestSplitCutsAHunkThatAloneIsOverTheBudget(t *testing.T) {
	diff := diffOf(file("a", hunk(7, siftdiff.KindCode, "-a", "-b", "-c", "+d", "+e")))
	prompts, err := prompt.Split(diff, prompt.Options{Format: render.Annotated, MaxTokens: 7, Count: countLines, Render: render.Options{DropDeletions: true}})
	require.NoError(t, err)
	require.Len(t, prompts, 2)
	assert.Equal(t, "## file: 'a'\n\n@@ -7,3 +6,0 @@\n(part of a larger hunk)\n-a\n-b\n-c\n", prompts[0].Text)
	assert.Equal(t, "## file: 'a'\n\n@@ -9,0 +7,2 @@\n(part of a larger hunk)\n[Line 7] +d\n[Line 8] +e\n", prompts[1].Text)
}

func anyDiff(t *rapid.T) *siftdiff.Diff {
	anyRow := rapid.Custom(func(t *rapid.T) string {
		text := rapid.SampledFrom([]string{"", "x = 1", "@@ -1 +1 @@", "## file: 'x'", strings.Repeat("é字x", 60)}).Draw(t, "text")
		return rapid.SampledFrom([]string{"+", "-", " "}).Draw(t, "type") + text
	})
	var files []siftdiff.File
	for i := range rapid.IntRange(0, 4).Draw(t, "files") {
		var hunks []siftdiff.Hunk
		for j := range rapid.IntRange(0, 3).Draw(t, "hunks") {
			kind := rapid.SampledFrom([]siftdiff.Kind{siftdiff.KindCode, siftdiff.KindMoved}).Draw(t, "kind")
			hunks = append(hunks, hunk(1+100*j, kind, rapid.SliceOfN(anyRow, 1, 12).Draw(t, "rows")...))
		}
		f := file(fmt.Sprintf("f%d", i), hunks...)
		f.Binary = hunks == nil
		f.Summarize()
		files = append(files, f)
	}
	return diffOf(files...)
}

func anyOptions(t *rapid.T) prompt.Options {
	costlierTogether := func(text string) int { return len(text) + len(text)*len(text)/1000 }
	return prompt.Options{
		Format:    rapid.SampledFrom([]render.Format{render.Numbered, render.Annotated}).Draw(t, "format"),
		Render:    render.Options{OldNumbers: true, DropDeletions: rapid.Bool().Draw(t, "drop deletions")},
		MaxTokens: rapid.IntRange(1, 3000).Draw(t, "budget"),
		Count:     rapid.SampledFrom([]func(string) int{prompt.Estimate, countBytes, costlierTogether}).Draw(t, "counter"),
	}
}

func rendered(t *rapid.T, diff *siftdiff.Diff, opts prompt.Options) string {
	var text strings.Builder
	require.NoError(t, render.Write(&text, opts.Format, diff, opts.Render))
	return text.String()
}

// flaggedRows maps each file's header to "", and each flagged row to its text. Parts of a line are joined.
func flaggedRows(text string) map[string]string {
	row := regexp.MustCompile(`^(\d+ \+|\[Line \d+\] \+|\[Old \d+\] -)(.*)`)
	rows, header := map[string]string{}, ""
	for line := range strings.SplitSeq(text, "\n") {
		if strings.HasPrefix(line, "## file: ") {
			header, rows[line] = line, ""
		} else if match := row.FindStringSubmatch(line); match != nil {
			rows[header+match[1]] += match[2]
		}
	}
	return rows
}

// roomy is a budget that holds a header, a remark and a character with any counter of anyOptions.
const roomy = 130

func TestFitStaysInBudgetAndLosesNothingSilently(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		diff, opts := anyDiff(t), anyOptions(t)
		got, err := prompt.Fit(diff, opts)
		if errors.Is(err, prompt.ErrBudgetTooSmall) && opts.MaxTokens < roomy {
			return
		}
		require.NoError(t, err)
		require.LessOrEqual(t, opts.Count(got.Text), opts.MaxTokens)
		whole := rendered(t, diff, opts)
		if opts.Count(whole) <= opts.MaxTokens {
			require.Equal(t, whole, got.Text)
			require.Empty(t, got.Omitted)
			return
		}
		require.Contains(t, got.Text, "(incomplete: ")
		accounted := flaggedRows(got.Text)
		for _, omission := range got.Omitted {
			require.Equal(t, !omission.Unnamed, strings.Contains(got.Text, "('"+omission.Path+"'"))
			header := "## file: '" + omission.Path + "'"
			accounted[header] = ""
			newRow := map[render.Format]string{render.Numbered: "%d +", render.Annotated: "[Line %d] +"}[opts.Format]
			for row, ranges := range map[string][]siftdiff.Range{newRow: omission.Ranges, "[Old %d] -": omission.OldRanges} {
				for _, r := range ranges {
					for n := r.Start; n <= r.End; n++ {
						require.NotContains(t, accounted, header+fmt.Sprintf(row, n))
						accounted[header+fmt.Sprintf(row, n)] = ""
					}
				}
			}
		}
		require.ElementsMatch(t, slices.Collect(maps.Keys(flaggedRows(whole))), slices.Collect(maps.Keys(accounted)))
	})
}

func TestSplitStaysInBudgetAndCoversEverythingOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		diff, opts := anyDiff(t), anyOptions(t)
		prompts, err := prompt.Split(diff, opts)
		if errors.Is(err, prompt.ErrBudgetTooSmall) && opts.MaxTokens < roomy {
			return
		}
		require.NoError(t, err)
		var all strings.Builder
		for _, p := range prompts {
			require.LessOrEqual(t, opts.Count(p.Text), opts.MaxTokens)
			require.True(t, strings.HasPrefix(p.Text, "## file: ") && utf8.ValidString(p.Text), p.Text)
			all.WriteString(p.Text)
		}
		require.Equal(t, flaggedRows(rendered(t, diff, opts)), flaggedRows(all.String()))
	})
}
