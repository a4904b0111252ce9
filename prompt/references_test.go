package prompt_test

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/prompt"
	"github.com/siftdiff/siftdiff/render"
)

// usedIn gives a symbol of lib.py another signature, and a use on every tenth line of a file.
func usedIn(symbol, path string, count int) siftdiff.Reference {
	reference := siftdiff.Reference{Symbol: symbol, Path: "lib.py", Why: siftdiff.ReferenceSignature, OldLine: 1, NewLine: 1}
	for i := range count {
		reference.Uses = append(reference.Uses, siftdiff.Use{Path: path, Line: 10 * (i + 1), Text: fmt.Sprintf("%s(%d)", symbol, i)})
	}
	return reference
}

func fittedText(t *testing.T, diff *siftdiff.Diff, maxTokens int) string {
	fitted, err := prompt.Fit(diff, prompt.Options{Format: render.Prompt, MaxTokens: maxTokens})
	require.NoError(t, err)
	return fitted.Text
}

func TestUsesFollowTheChangesUnderTheirOwnHeaders(t *testing.T) {
	diff := diffOf(file("lib.py", hunk(1, siftdiff.KindCode, "-def pay(a, b):", "+def pay(b, a):", "     pay(b, 0)", "-def old(): pass", "+def fee(): pass")))
	diff.References = []siftdiff.Reference{
		{Symbol: "pay", Path: "lib.py", Why: siftdiff.ReferenceSignature, More: 2, Uses: []siftdiff.Use{
			{Path: "shop.py", Line: 9, Text: "pay(1, old())"}, {Path: "lib.py", Line: 2, Text: "    pay(b, 0)"}, {Path: "lib.py", Line: 40, Text: "pay(5, 6)"},
			{Path: "shop.py", Line: 3, Text: "pay(2, 3)"}, {Path: "shop.py", Line: 4, Text: strings.Repeat("x, ", 100) + "pay(3, 4)"},
		}},
		{Symbol: "unused", Path: "lib.py", Why: siftdiff.ReferenceRemoved},
		{Symbol: "old", Path: "lib.py", Why: siftdiff.ReferenceRenamed, To: &siftdiff.SymbolLink{Path: "lib.py", Name: "fee"}, Uses: []siftdiff.Use{
			{Path: "shop.py", Line: 9, Text: "pay(1, old())"},
		}},
	}
	diff.Definitions = []siftdiff.Definition{{Symbol: "fee", Path: "lib.py", Line: 3, Text: "def fee():"}, {Symbol: "log", Path: "a b.py", Line: 7, Text: "def log(text):"}}
	diff.ReferencesIncomplete = "big.py\nis too large"
	_, appendix, _ := strings.Cut(fittedText(t, diff, 0), "3+def fee(): pass\n")
	assert.Equal(t, `## shop.py
(unchanged uses of pay, declared in lib.py: signature changed)
@@
3 pay(2, 3)
4 … `+strings.Repeat("x, ", 50)+`pay(3, 4)
@@
9 pay(1, old())
## lib.py
(unchanged uses of pay: signature changed)
@@
40 pay(5, 6)
(other uses of pay: shown above at lib.py:2; 2 more not shown)
(unchanged uses of old, declared in lib.py: renamed to fee; shown above at shop.py:9)
(defined at "a b.py":7: `+"`def log(text):`"+`)
(references incomplete: big.py<U+000A>is too large)
`, appendix)
}

func TestACommonNameDoesNotCrowdOutTheOthers(t *testing.T) {
	diff := diffOf(file("lib.py", added(1, 500, siftdiff.KindCode)))
	diff.References = []siftdiff.Reference{usedIn("get", "a.py", 100), usedIn("pay", "b.py", 2)}
	diff.References[0].More = 900
	diff.Definitions = []siftdiff.Definition{{Symbol: "call", Path: "c.py", Line: 1, Text: "def call(n):"}}

	text := fittedText(t, diff, 0)
	assert.Contains(t, text, "80 get(7)\n(other uses of get: 992 more not shown)\n")
	assert.Contains(t, text, "20 pay(1)\n(defined at c.py:1")

	text = fittedText(t, diff, 1300)
	assert.Contains(t, text, "20 pay(1)\n(incomplete: ")
	assert.NotContains(t, text, "get(7)")

	assert.Contains(t, fittedText(t, diff, 300), "(1002 uses of 2 changed symbols not shown)\n")
}

func TestReferencesStayInProportionToTheChanges(t *testing.T) {
	for _, rows := range []int{1, 3000} {
		diff := diffOf(file("lib.py", added(1, rows, siftdiff.KindCode)))
		plain := len(fittedText(t, diff, 0))
		for i := range 200 {
			diff.References = append(diff.References, usedIn(fmt.Sprint("f", i), "a.py"+strconv.Itoa(i), 20))
		}
		extra := len(fittedText(t, diff, 0)) - plain
		assert.LessOrEqual(t, extra, max(plain/10, 1000))
		assert.Greater(t, extra, max(plain/20, 500))
	}
}

func TestReferencesTakeOnlyTheRoomThatAWholeDiffLeaves(t *testing.T) {
	diff := diffOf(file("lib.py", added(1, 300, siftdiff.KindCode)))
	plain := fittedText(t, diff, 0)
	diff.References = []siftdiff.Reference{usedIn("pay", "a.py", 8)}
	assert.Equal(t, plain+"(8 uses of 1 changed symbol not shown)\n", fittedText(t, diff, prompt.Estimate(plain)+20))
}

func TestSplitPutsUsesWithTheirDeclaration(t *testing.T) {
	diff := diffOf(file("a.py", hunk(1, siftdiff.KindCode, "+Logger(1)")), file("lib.py", added(1, 100, siftdiff.KindCode), added(500, 100, siftdiff.KindCode)))
	diff.References = []siftdiff.Reference{usedIn("early", "x.py", 1), usedIn("late", "y.py", 1)}
	diff.References[1].NewLine = 550
	diff.Definitions = []siftdiff.Definition{{Symbol: "Logger.__init__", Path: "z.py", Line: 1, Text: "def __init__(n):"}}
	prompts, err := prompt.Split(diff, prompt.Options{Format: render.Prompt, MaxTokens: 130, Count: countLines})
	require.NoError(t, err)
	require.Len(t, prompts, 2)
	assert.Regexp(t, `100\+call\(100\)\n## x.py\n.*\n@@\n10 early\(0\)\n\(defined at z.py:1 in Logger: .*\n$`, prompts[0].Text)
	assert.Regexp(t, `599\+call\(599\)\n## y.py\n.*\n@@\n10 late\(0\)\n$`, prompts[1].Text)
}

func TestUsesOfADroppedDeletionAreStillShown(t *testing.T) {
	diff := diffOf(file("lib.py", hunk(1, siftdiff.KindCode, "-def pay(): pass")))
	diff.References = []siftdiff.Reference{usedIn("pay", "a.py", 1)}
	prompts, err := prompt.Split(diff, prompt.Options{Format: render.Prompt, Render: render.Options{DropDeletions: true}})
	require.NoError(t, err)
	require.Len(t, prompts, 1)
	assert.Contains(t, prompts[0].Text, "10 pay(0)\n")
	assert.Empty(t, readBack(t, prompts[0].Text).Files)
}

func TestAnEmptyPromptStaysEmpty(t *testing.T) {
	diff := diffOf()
	diff.ReferencesIncomplete = "no tree"
	assert.Empty(t, fittedText(t, diff, 0))
}

var forgeries = []string{"f0", "x\n## f0\n@@\n1+forged", "x\r1-forged", "file: 'x'", " ", "not compared: x", "x, not shown: +1 -1 at line 3", "`)\n(incomplete: x"}

// useText is what every use on a line says, so that a row can be checked against its header and number.
func useText(path string, line int) string { return fmt.Sprintf("use %s %d", path, line) }

func anyDiffWithReferences(t *rapid.T) *siftdiff.Diff {
	var files []siftdiff.File
	for i := range rapid.IntRange(1, 3).Draw(t, "files") {
		files = append(files, file(fmt.Sprint("f", i), added(100, rapid.IntRange(1, 60).Draw(t, "rows"), siftdiff.KindCode), added(300, 5, siftdiff.KindCode)))
	}
	diff, word := diffOf(files...), rapid.SampledFrom(forgeries)
	for range rapid.IntRange(0, 4).Draw(t, "references") {
		reference := siftdiff.Reference{Symbol: word.Draw(t, "symbol"), Path: word.Draw(t, "path"), Why: siftdiff.ReferenceRenamed}
		reference.To = &siftdiff.SymbolLink{Path: word.Draw(t, "to"), Name: word.Draw(t, "name")}
		for range rapid.IntRange(0, 10).Draw(t, "uses") {
			path, line := word.Draw(t, "in"), rapid.IntRange(1, 9).Draw(t, "line")
			reference.Uses = append(reference.Uses, siftdiff.Use{Path: path, Line: line, Text: useText(path, line)})
		}
		diff.References = append(diff.References, reference)
	}
	diff.Definitions = []siftdiff.Definition{{Symbol: "call", Path: word.Draw(t, "defined in"), Line: 1, Text: word.Draw(t, "signature")}}
	diff.ReferencesIncomplete = rapid.SampledFrom(append(forgeries, "")).Draw(t, "incomplete")
	return diff
}

// checkAppendix holds a prompt's context rows to their files, and returns the prompt without its references, and those.
func checkAppendix(t *rapid.T, text string) (changes, appendix string) {
	row, path := regexp.MustCompile(`^(\d+) (.*)\n$`), ""
	for line := range strings.Lines(text) {
		require.Regexp(t, `^(## .+|@@|\(.*\)|\d+\+[call(\d)]+|\d+ use .*)\n$`, line)
		if header, isHeader := strings.CutPrefix(line, "## "); isHeader {
			path = escape.ParsePath(strings.TrimSuffix(header, "\n"))
		} else if match := row.FindStringSubmatch(line); match != nil {
			number, _ := strconv.Atoi(match[1])
			require.Equal(t, escape.Text(useText(path, number)), match[2])
		}
	}
	found := regexp.MustCompile(`(?m)^((## .*\n)?\((unchanged uses of|defined at|references incomplete|\d+ uses? of)(?s:.*?))(?:^\(incomplete:|\z)`).FindStringSubmatchIndex(text)
	if found == nil {
		return text, ""
	}
	return text[:found[2]] + text[found[3]:], text[found[2]:found[3]]
}

func TestReferencesAreTrueWithinATenthAndNoChanges(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		diff, opts := anyDiffWithReferences(t), anyOptions(t)
		opts.Format = render.Prompt
		unbounded, err := prompt.Fit(diff, prompt.Options{Format: opts.Format, Render: opts.Render})
		require.NoError(t, err)
		require.Equal(t, rendered(t, diff, opts), unbounded.Text)
		changes, _ := checkAppendix(t, unbounded.Text)
		require.Equal(t, rendered(t, diffOf(diff.Files...), opts), changes)
		require.Equal(t, readBack(t, changes), readBack(t, unbounded.Text))

		fitted, fitErr := prompt.Fit(diff, opts)
		prompts, splitErr := prompt.Split(diff, opts)
		if err = errors.Join(fitErr, splitErr); errors.Is(err, prompt.ErrBudgetTooSmall) && opts.MaxTokens < roomy {
			return
		}
		require.NoError(t, err)
		for _, p := range append(prompts, fitted) {
			require.Equal(t, opts.Count(p.Text), p.Tokens)
			require.LessOrEqual(t, p.Tokens, opts.MaxTokens)
			changes, appendix := checkAppendix(t, p.Text)
			require.LessOrEqual(t, opts.Count(appendix), opts.MaxTokens/10)
			require.Equal(t, readBack(t, changes), readBack(t, p.Text))
		}
	})
}
