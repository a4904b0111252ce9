package filter_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/filter"
)

// withUses changes line 5 of lib.txt, which is used on lines 3 (in the hunk) and 20 there, and on lines 7, 8 and 30 of app/shop.txt.
func withUses(t *testing.T) *siftdiff.Diff {
	diff := compare(t, edit("lib.txt", counted(30, map[int]string{3: "pay(near)"}), counted(30, map[int]string{3: "pay(near)", 5: "def pay(b, a)"})))
	diff.References = []siftdiff.Reference{{Symbol: "pay", Path: "lib.txt", Why: siftdiff.ReferenceSignature, Uses: []siftdiff.Use{
		{Path: "app/shop.txt", Line: 30, Text: "  pay(last)"}, {Path: "lib.txt", Line: 20, Text: "pay(far)"}, {Path: "lib.txt", Line: 3, Text: "pay(near)"},
		{Path: "app/shop.txt", Line: 8, Text: "pay(second)"}, {Path: "app/shop.txt", Line: 7, Text: "pay(first)"},
	}}}
	return diff
}

func TestACommentOnAListedUseIsKept(t *testing.T) {
	const shop = "app/shop.txt"
	type kept struct {
		path            string
		start, end, use int
	}
	for name, c := range map[string]struct {
		suggestion filter.Suggestion
		tolerance  int
		want       kept
	}{
		"in an unchanged file": {filter.Suggestion{Path: shop, Start: 7}, 0, kept{shop, 7, 7, 7}},
		"by a loose path":      {filter.Suggestion{Path: "shop.txt", Start: 25, End: 35}, 0, kept{shop, 25, 35, 30}},
		"in the changed file":  {filter.Suggestion{Path: "lib.txt", Start: 20}, 0, kept{"lib.txt", 20, 20, 20}},
		"with a change":        {filter.Suggestion{Path: "lib.txt", Start: 3, End: 5}, 0, kept{"lib.txt", 3, 5, 0}},
		"near one":             {filter.Suggestion{Path: shop, Start: 28}, 25, kept{shop, 30, 30, 30}},
		"by quote":             {filter.Suggestion{Path: shop, Start: 1, Quote: "30   pay(last)"}, 0, kept{shop, 30, 30, 30}},
		"by a quote of two":    {filter.Suggestion{Path: shop, Start: 1, Quote: "pay(first)\npay(second)"}, 0, kept{shop, 7, 8, 7}},
		"by quote, in a hunk":  {filter.Suggestion{Path: "lib.txt", Start: 12, Quote: "pay(near)"}, 0, kept{"lib.txt", 3, 3, 3}},
		"by quote, past it":    {filter.Suggestion{Path: "lib.txt", Start: 12, Quote: "pay(far)"}, 0, kept{"lib.txt", 20, 20, 20}},
	} {
		result, err := filter.Apply(withUses(t), []filter.Suggestion{c.suggestion}, filter.Options{Tolerance: c.tolerance})
		require.NoError(t, err)
		require.Len(t, result.Kept, 1, name)
		k := result.Kept[0]
		got := kept{k.Path, k.Start, k.End, 0}
		if k.Use != nil {
			got.use = k.Use.Line
			assert.Contains(t, k.Detail, "is unchanged, but uses pay, declared in lib.txt: signature changed", name)
		}
		assert.Equal(t, c.want, got, name)
		assert.Equal(t, k.Start != c.suggestion.Start, k.Corrected, name)
		assert.Equal(t, k.Path == shop, k.File == nil, name)
	}
}

func TestOtherLinesOfAFileWithUsesAreOutsideTheDiff(t *testing.T) {
	for _, suggestion := range []filter.Suggestion{
		{Path: "app/shop.txt", Start: 9, End: 29},
		{Path: "app/shop.txt", Start: 7, Side: filter.SideOld},
		{Path: "app/shop.txt", Start: 1, Quote: "pay(second)\npay(last)"},
		{Path: "lib.txt", Start: 20, Side: filter.SideOld},
	} {
		assert.Equal(t, string(filter.ReasonOutsideDiff), outcome(t, withUses(t), suggestion, filter.Options{}), "%+v", suggestion)
	}
}

func TestAFindingOnAListedUseIsKept(t *testing.T) {
	const onUse = `{"message":"m","location":{"path":"/work/app/shop.txt","range":{"start":{"line":8}}}}` + "\n"
	const onFile = `{"message":"m","location":{"path":"app/shop.txt"}}` + "\n"
	input, err := filter.Read(strings.NewReader(onUse+strings.Replace(onUse, "8", "9", 1)+onFile), filter.FormatRDJSONL)
	require.NoError(t, err)
	report, err := filter.Findings(withUses(t), input, filter.Options{Root: "/work", Scope: filter.ScopeChanged})
	require.NoError(t, err)
	assert.Equal(t, onUse, string(report.Output))
}
