package render_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/render"
)

var listingViews = []render.Format{render.Inline, render.Side, render.Compare, render.HTML, render.Markdown}

func swapped(t *testing.T, uses int) *siftdiff.Diff {
	diff := compared(t, siftdiff.Pair{NewPath: "lib.py", Old: []byte("def pay(a, b): pass\n"), New: []byte("def pay(b, a): log()\n")})
	diff.References = []siftdiff.Reference{{Symbol: "pay", Path: "lib.py", Why: siftdiff.ReferenceSignature, Uses: []siftdiff.Use{}}}
	for i := range uses {
		diff.References[0].Uses = append(diff.References[0].Uses, siftdiff.Use{Path: "shop.py", Line: i + 1, Text: fmt.Sprintf("\tpay(%d)", i+1), Unchecked: i == 1})
	}
	diff.Definitions = []siftdiff.Definition{{Symbol: "log", Path: "log.py", Line: 4, Text: "def log():"}}
	return diff
}

func TestViewsListUsesUnderTheirSymbol(t *testing.T) {
	diff := swapped(t, 12)
	diff.References[0].More = 3
	for _, format := range listingViews {
		rest := "and 5 more"
		if format == render.HTML {
			rest = `pay\(12\).*and 3 more`
		}
		assert.Regexp(t, `(?s)pay.*signature changed, 15 unchanged uses.*shop.py:1(  |<dd>)pay\(1\).*shop.py:2 \(not parsed\).*`+rest+`.*log.py:4(  |<dd>)def log`,
			rendered(t, format, diff, render.Options{}), format)
		assert.Regexp(t, `(?s)pay\(12\).*and 3 more`, rendered(t, format, diff, render.Options{Unfold: true}), format)
	}
	assert.Contains(t, rendered(t, render.Stat, diff, render.Options{}), "\npay (lib.py): signature changed, 15 unchanged uses\n1 file changed")
}

func TestOnlyAWholeSearchSaysThatNothingIsUsed(t *testing.T) {
	const none = "no unchanged use found"
	for _, format := range append(listingViews, render.Stat) {
		diff := swapped(t, 0)
		assert.Contains(t, rendered(t, format, diff, render.Options{}), none, format)

		diff.ReferencesIncomplete = "no tree"
		text := rendered(t, format, diff, render.Options{})
		assert.Contains(t, text, "references incomplete: no tree", format)
		assert.NotContains(t, text, none, format)

		assert.NotContains(t, rendered(t, format, siftdiff.NewDiff(diff.Files), render.Options{}), none, format)
	}
}

func TestReferencesStayText(t *testing.T) {
	const bad = "\x1b[2J\u202e\nforged"
	diff := swapped(t, 0)
	for _, text := range []string{bad, "<img src=x>"} {
		diff.References = []siftdiff.Reference{{
			Symbol: text, Path: text, Why: siftdiff.ReferenceRenamed, To: &siftdiff.SymbolLink{Path: text + "2", Name: text + "2"},
			Uses: []siftdiff.Use{{Path: text, Line: 1, Text: text + "```"}},
		}}
		diff.Definitions, diff.ReferencesIncomplete = []siftdiff.Definition{{Symbol: text, Path: text, Line: 1, Text: text}}, text
		for _, format := range render.Formats() {
			assert.NotRegexp(t, "\x1b|\u202e|\nforged", rendered(t, format, diff, render.Options{}), format)
		}
	}
	assert.NotContains(t, rendered(t, render.HTML, diff, render.Options{}), "<img")
	markdown := rendered(t, render.Markdown, diff, render.Options{})
	assert.Contains(t, markdown, "\n````diff\n <img src=x>:1  <img src=x>```\n````\n")
	assert.Equal(t, 4, strings.Count(markdown, "<img"), "only in the two blocks of code")
}

func TestMarkdownCutsReferencesToFit(t *testing.T) {
	diff := swapped(t, 100)
	for range 1000 {
		diff.References = append(diff.References, diff.References[0])
	}
	text := rendered(t, render.Markdown, diff, render.Options{Unfold: true})
	assert.Less(t, len(text), 65536)
	assert.Regexp(t, `(?s)pay\(100\).*\d+ lists of references.*def pay\(b, a\)`, text)
}

func TestJSONTellsNothingFoundFromNotSearched(t *testing.T) {
	searched := siftdiff.NewDiff(nil)
	assert.NotContains(t, rendered(t, render.JSON, searched, render.Options{}), "references")
	searched.References, searched.Definitions = []siftdiff.Reference{}, []siftdiff.Definition{}
	assert.Contains(t, rendered(t, render.JSON, searched, render.Options{}), `"references":[],"definitions":[]`)

	inPart := swapped(t, 2)
	inPart.ReferencesIncomplete = "why"
	for _, diff := range []*siftdiff.Diff{searched, inPart} {
		read, err := siftdiff.ReadDiff(strings.NewReader(rendered(t, render.JSON, diff, render.Options{})))
		require.NoError(t, err)
		read.Files = diff.Files
		assert.Equal(t, diff, read)
	}
}
