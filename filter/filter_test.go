package filter_test

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/filter"
)

func compare(t testing.TB, pairs ...siftdiff.Pair) *siftdiff.Diff {
	t.Helper()
	diff, err := siftdiff.CompareAll(t.Context(), pairs, siftdiff.Options{})
	require.NoError(t, err)
	return diff
}

func edit(path, before, after string) siftdiff.Pair {
	return siftdiff.Pair{NewPath: path, Old: []byte(before), New: []byte(after)}
}

// counted is the lines "1" to "n", with some replaced.
func counted(n int, replaced map[int]string) string {
	var text strings.Builder
	for i := 1; i <= n; i++ {
		line, ok := replaced[i]
		if !ok {
			line = strconv.Itoa(i)
		}
		text.WriteString(line + "\n")
	}
	return text.String()
}

// withNoise has a significant change on line 5 and noise on line 25.
func withNoise(t testing.TB) *siftdiff.Diff {
	diff := compare(t, edit("src/a b.txt", counted(30, nil), counted(30, map[int]string{5: "five", 25: " 25"})))
	file := &diff.Files[0]
	for i := range file.Hunks[1].Lines {
		file.Hunks[1].Lines[i].Significant = false
	}
	file.Summarize()
	return diff
}

// outcome is the reason for dropping the suggestion, or the place where it is kept.
func outcome(t require.TestingT, diff *siftdiff.Diff, s filter.Suggestion, opts filter.Options) string {
	result, err := filter.Apply(diff, []filter.Suggestion{s}, opts)
	require.NoError(t, err)
	require.Equal(t, 1, len(result.Kept)+len(result.Dropped))
	if len(result.Dropped) == 1 {
		return string(result.Dropped[0].Reason)
	}
	kept := result.Kept[0]
	place := fmt.Sprintf("%s %s %d-%d", kept.Path, kept.Side, kept.Start, kept.End)
	if kept.Corrected {
		place += " corrected"
	}
	return place
}

func TestOverlap(t *testing.T) {
	diff := &siftdiff.Diff{Files: []siftdiff.File{{NewPath: "a", Ranges: []siftdiff.Range{{Start: 10, End: 15}, {Start: 25, End: 30}}}}}
	for _, c := range []struct {
		start, end, tolerance int
		kept                  bool
	}{
		{12, 14, 0, true}, {28, 29, 0, true}, {8, 18, 0, true}, {1, 35, 0, true}, {5, 10, 0, true}, {30, 31, 0, true},
		{5, 8, 0, false}, {20, 22, 0, false}, {16, 24, 0, false},
		{5, 8, 1, false}, {5, 8, 2, true}, {32, 32, 2, true}, {33, 33, 2, false}, {99, 99, math.MaxInt, true},
	} {
		want := "outside-diff"
		if c.kept {
			want = fmt.Sprintf("a new %d-%d", c.start, c.end)
		}
		assert.Equal(t, want, outcome(t, diff, filter.Suggestion{Path: "a", Start: c.start, End: c.end}, filter.Options{Tolerance: c.tolerance}), "%+v", c)
	}
}

func TestOverlapAgreesWithAScanOfUnorderedRanges(t *testing.T) {
	anyRange := rapid.Custom(func(t *rapid.T) siftdiff.Range {
		start := rapid.IntRange(1, 60).Draw(t, "start")
		return siftdiff.Range{Start: start, End: start + rapid.IntRange(0, 12).Draw(t, "length")}
	})
	rapid.Check(t, func(t *rapid.T) {
		ranges, asked := rapid.SliceOfN(anyRange, 0, 8).Draw(t, "ranges"), anyRange.Draw(t, "asked")
		want := false
		for _, r := range ranges {
			want = want || r.Start <= asked.End && asked.Start <= r.End
		}
		diff := &siftdiff.Diff{Files: []siftdiff.File{{NewPath: "a", Ranges: ranges}}}
		got := outcome(t, diff, filter.Suggestion{Path: "a", Start: asked.Start, End: asked.End}, filter.Options{})
		assert.Equal(t, want, got != "outside-diff")
	})
}

func TestScopes(t *testing.T) {
	diff := withNoise(t)
	for line, want := range map[int][3]string{
		5:  {"kept", "kept", "kept"},
		25: {"noise", "kept", "kept"},
		8:  {"outside-diff", "outside-diff", "kept"},
		22: {"outside-diff", "outside-diff", "kept"},
		15: {"outside-diff", "outside-diff", "outside-diff"},
	} {
		for i, scope := range []filter.Scope{filter.ScopeSignificant, filter.ScopeChanged, filter.ScopeHunk} {
			for _, side := range []filter.Side{filter.SideNew, filter.SideOld} {
				got := outcome(t, diff, filter.Suggestion{Path: "a b.txt", Start: line, Side: side}, filter.Options{Scope: scope})
				assert.Equal(t, strings.Replace(want[i], "kept", fmt.Sprintf("src/a b.txt %s %d-%d", side, line, line), 1), got, "line %d in %s", line, scope)
			}
		}
	}
}

func TestFindingOnDeletedCodeIsKept(t *testing.T) {
	gone := siftdiff.Pair{OldPath: "gone.txt", Status: siftdiff.StatusDeleted, Old: []byte("x\n")}
	diff := compare(t, edit("a.txt", "f()\ncheckAuth()\ng()\n", "f()\ng()\n"), gone)
	for want, s := range map[string]filter.Suggestion{
		"a.txt old 2-2":           {Path: "a.txt", Start: 2, Side: filter.SideOld},
		"outside-diff":            {Path: "a.txt", Start: 2, Side: filter.SideNew, Quote: "checkAuth()"},
		"a.txt old 2-2 corrected": {Path: "a.txt", Start: 2, Quote: "-checkAuth()"},
		"gone.txt old 1-1":        {Path: "gone.txt", Start: 1, Side: filter.SideOld},
	} {
		assert.Equal(t, want, outcome(t, diff, s, filter.Options{}))
	}
}

func TestFindingOnUnchangedCodeIsNeverMovedIntoTheDiff(t *testing.T) {
	diff := compare(t, edit("f", counted(30, nil), counted(30, map[int]string{5: "five", 25: "x = 19"})))
	assert.Equal(t, "outside-diff", outcome(t, diff, filter.Suggestion{Path: "f", Start: 19, Quote: "19"}, filter.Options{Scope: filter.ScopeHunk}))
}

func TestQuotes(t *testing.T) {
	diff := compare(t, edit("f", counted(40, nil), counted(40, map[int]string{
		5: "\tif err != nil {", 6: "", 7: "\t\treturn err", 8: "total := price * count",
		30: "return err", 31: "subtotal := 1", 32: "log(total := price * count)", 33: "-x",
	})))
	for _, c := range []struct {
		quote      string
		start, end int
		want       string
	}{
		{"if err != nil {", 20, 0, "f new 5-5 corrected"},
		{"if  err != nil {\r\n  return err\r\n", 6, 8, "f new 5-7 corrected"},
		{"if err != nil {\nreturn err", 7, 0, "f new 7-7"},
		{"if err != nil {", 4, 8, "f new 4-8"},
		{"err != nil", 30, 0, "f new 5-5 corrected"},
		{"5 +\tif err != nil {\n6 +\n7 +\t\treturn err", 20, 0, "f new 5-7 corrected"},
		{"[Line 31] +subtotal := 1", 20, 0, "f new 31-31 corrected"},
		{"-x", 20, 0, "f new 33-33 corrected"},
		{"total := price * count", 20, 0, "f new 8-8 corrected"},
		{"total := price * count", 32, 0, "f new 32-32"},
		{"return err", 30, 0, "f new 30-30"},
		{"return err", 20, 0, "outside-diff"},
		{"total := 1", 20, 0, "outside-diff"},
		{"11\n27", 20, 0, "outside-diff"},
		{"nowhere at all", 5, 0, "f new 5-5"},
		{" \n", 5, 0, "f new 5-5"},
		{"10", 8, 0, "outside-diff"},
	} {
		assert.Equal(t, c.want, outcome(t, diff, filter.Suggestion{Path: "f", Start: c.start, End: c.end, Quote: c.quote}, filter.Options{}), "%+v", c)
	}
}

func TestPaths(t *testing.T) {
	var pairs []siftdiff.Pair
	for _, name := range []string{"a.go", "b/c.go", "c.go", "x/util.go", "y/util.go", "deep/er/only.go", "d.go", "z/b/d.go", "deep/a.go", "é.go", `back\slash`} {
		pairs = append(pairs, edit(name, "x\n", "y\n"))
	}
	for _, moved := range []siftdiff.Pair{
		{OldPath: "was/before.go", NewPath: "after.go", Status: siftdiff.StatusRenamed},
		{OldPath: "a.go", NewPath: "a2.go", Status: siftdiff.StatusRenamed},
		{OldPath: "source.go", NewPath: "copy.go", Status: siftdiff.StatusCopied},
		{OldPath: "p/same.go", NewPath: "q/same.go", Status: siftdiff.StatusRenamed},
	} {
		moved.Old, moved.New = []byte("x\n"), []byte("y\n")
		pairs = append(pairs, moved)
	}
	diff := compare(t, append(pairs,
		siftdiff.Pair{OldPath: "link", Status: siftdiff.StatusDeleted, Old: []byte("x\n")},
		siftdiff.Pair{NewPath: "link", Status: siftdiff.StatusAdded, New: []byte("y\n")})...)
	check := func(opts filter.Options, cases map[string]string) {
		for written, want := range cases {
			got := outcome(t, diff, filter.Suggestion{Path: written, Start: 1}, opts)
			assert.Equal(t, want, strings.TrimSuffix(got, " new 1-1"), written)
		}
	}
	check(filter.Options{}, map[string]string{
		"a.go": "a.go", "./a.go": "a.go", "b/a.go": "a.go", "a/a.go": "a.go", "/a.go": "a.go", " 'a.go'\n": "a.go", "`a.go`": "a.go",
		"b/c.go": "b/c.go", "b/b/c.go": "b/c.go", `x\util.go`: "x/util.go", `.\x\util.go`: "x/util.go", `back\slash`: `back\slash`,
		"only.go": "deep/er/only.go", "er/only.go": "deep/er/only.go", `"b/\303\251.go"`: "é.go",
		"/home/ci/repo/deep/a.go": "deep/a.go", `C:\repo\x\util.go`: "x/util.go",
		"was/before.go": "after.go", "a/was/before.go": "after.go", "before.go": "after.go", "same.go": "q/same.go", "link": "link",
		"util.go": "ambiguous-file", "b/d.go": "ambiguous-file",
		"nly.go": "unknown-file", "other/a.go": "unknown-file", "../a.go": "unknown-file", "source.go": "unknown-file", "A.go": "unknown-file",
	})
	check(filter.Options{Root: "/repo/"}, map[string]string{
		"/repo/a.go": "a.go", "./a.go": "a.go", "/repo/other/a.go": "unknown-file", "/repository/a.go": "unknown-file", "only.go": "unknown-file",
	})
}

func TestFileThatWasNotComparedIsNotCalledUnchanged(t *testing.T) {
	diff := &siftdiff.Diff{Files: []siftdiff.File{{NewPath: "a", Error: "too large"}}}
	assert.Equal(t, "incomplete-file", outcome(t, diff, filter.Suggestion{Path: "a", Start: 1}, filter.Options{}))
}

func TestBadOptions(t *testing.T) {
	for want, opts := range map[string]filter.Options{"unknown scope": {Scope: "all"}, "negative": {Tolerance: -1}, "not an absolute path": {Root: "repo"}} {
		_, err := filter.Apply(&siftdiff.Diff{}, nil, opts)
		assert.ErrorContains(t, err, want)
	}
}

func TestResultAsJSON(t *testing.T) {
	input, err := filter.Read(strings.NewReader(`[
		{"relevantFile": "a b.txt", "relevantLinesStart": "5", "id": 12345678901234567890},
		{"path": "src/a b.txt", "start": 25},
		{"path": "src/a b.txt", "start": 1, "quote": "five"}]`), "")
	require.NoError(t, err)
	result, err := filter.Apply(withNoise(t), input.Suggestions, filter.Options{})
	require.NoError(t, err)
	encoded, err := json.Marshal(result)
	require.NoError(t, err)
	assert.Contains(t, string(encoded), "12345678901234567890")
	assert.JSONEq(t, `{"kept": [
		{"suggestion": {"relevantFile": "a b.txt", "relevantLinesStart": "5", "id": 12345678901234567890}, "path": "src/a b.txt", "side": "new", "start": 5, "end": 5},
		{"suggestion": {"path": "src/a b.txt", "start": 1, "quote": "five"}, "path": "src/a b.txt", "side": "new", "start": 5, "end": 5,
		 "corrected": true, "detail": "moved by its quote from new line 1 to new line 5"}],
		"dropped": [{"suggestion": {"path": "src/a b.txt", "start": 25}, "reason": "noise"}]}`, string(encoded))
}
