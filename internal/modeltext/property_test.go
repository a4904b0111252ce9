package modeltext_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/internal/dev/history"
	"github.com/siftdiff/siftdiff/prompt"
	"github.com/siftdiff/siftdiff/render"
)

func compared(t testing.TB, format render.Format, pairs []siftdiff.Pair, opts siftdiff.Options) change {
	diff, err := siftdiff.CompareAll(t.Context(), pairs, format.Prepare(opts))
	require.NoError(t, err)
	return newChange(diff, pairs)
}

func (c change) written(t testing.TB, format render.Format, opts render.Options) string {
	var text strings.Builder
	require.NoError(t, render.Write(&text, format, c.diff, opts))
	return text.String()
}

var contexts = []siftdiff.Options{{}, {}, {Context: siftdiff.NoContext}, {Context: 5}, {FunctionContext: true}}

func eachMadeUpChange(t *testing.T, format render.Format, test func(t *testing.T, c change)) {
	for seed := range 300 {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			test(t, compared(t, format, madeUpChange(uint64(seed)), contexts[seed%len(contexts)]))
		})
	}
}

func (c change) requireTruePrompt(t *testing.T) string {
	text := c.written(t, render.Prompt, render.Options{})
	read := c.readPrompt(t, text)
	c.requireComplete(t, read, text)
	for i, path := range read.headers {
		isOfDiff := slices.ContainsFunc(c.diff.Files, func(file siftdiff.File) bool { return file.Path() == path })
		require.True(t, isOfDiff && slices.Index(read.headers, path) == i, "header %q\n%s", path, text)
	}
	return text
}

func (c change) requireTrueNumbered(t *testing.T) {
	text := c.written(t, render.Numbered, render.Options{ShowLabelled: true})
	flagged := c.requireTrueBlocks(t, text)
	for at, line := range c.changed {
		require.Equal(t, line.Significant, flagged[at], "%+v\n%s", at, text)
	}
}

func TestAPromptIsTrueAndComplete(t *testing.T) {
	var all strings.Builder
	edits := 0
	eachMadeUpChange(t, render.Prompt, func(t *testing.T, c change) {
		all.WriteString(c.requireTruePrompt(t))
		edits += c.requireExactRepeats(t)
	})
	assert.Greater(t, edits, 300)
	for _, part := range []string{" moved from ", " moved to ", "(repeat: `", " added in ", "\n(also at ", " not shown", "…", "<    #", ">    #", "<U+2028>"} {
		assert.Greater(t, strings.Count(all.String(), part), 10, "too few changes had %q", part)
	}
}

func TestUnfoldPrintsEverySignificantLine(t *testing.T) {
	eachMadeUpChange(t, render.Prompt, func(t *testing.T, c change) {
		text := c.written(t, render.Prompt, render.Options{Unfold: true})
		read := c.readPrompt(t, text)
		for at, line := range c.changed {
			require.True(t, read.rows[at] || !line.Significant || c.isBlank(at), "%+v\n%s", at, text)
		}
	})
}

func TestHidingCommentsLosesNoSignificantLine(t *testing.T) {
	eachMadeUpChange(t, render.Prompt, func(t *testing.T, c change) {
		text := c.written(t, render.Prompt, render.Options{HideComments: true, OldNumbers: true})
		read := c.readPrompt(t, text)
		for at, line := range c.changed {
			require.True(t, read.rows[at] || read.named[at] || !line.Significant || c.isBlank(at), "%+v\n%s", at, text)
		}
	})
}

func TestNumberedBlocksAreRunsOfTheirFiles(t *testing.T) {
	eachMadeUpChange(t, render.Numbered, func(t *testing.T, c change) { c.requireTrueNumbered(t) })
}

// Lines that only content names, as in the forgeries, would be read back too.
func TestAPromptReadsBackIntoItsChangedLines(t *testing.T) {
	eachMadeUpChange(t, render.Prompt, func(t *testing.T, c change) {
		text := c.written(t, render.Prompt, render.Options{OldNumbers: true})
		diff, err := render.ReadRanges(strings.NewReader(text), 0)
		require.NoError(t, err, text)
		require.False(t, diff.Truncated, text)
		read := newChange(diff, nil).changed
		for at, line := range c.changed {
			require.True(t, read[at].Significant || !line.Significant || c.isBlank(at), "%+v is lost\n%s", at, text)
		}
		for at := range read {
			_, exists := c.texts[at]
			_, isChanged := c.changed[at]
			require.True(t, exists && (isChanged || c.isBlank(at)), "%+v is made up\n%s", at, text)
		}
	})
}

var noticeOfOmissions = regexp.MustCompile(`(?ms)^\(incomplete:.*`)

func TestABudgetKeepsAPromptTrue(t *testing.T) {
	eachMadeUpChange(t, render.Prompt, func(t *testing.T, c change) {
		opts := prompt.Options{Format: render.Prompt, MaxTokens: 150 + len(c.changed)%5*150, Render: render.Options{OldNumbers: true}}
		parts, err := prompt.Split(c.diff, opts)
		require.NoError(t, err)
		var all strings.Builder
		for _, part := range parts {
			require.LessOrEqual(t, prompt.Estimate(part.Text), opts.MaxTokens)
			c.readPrompt(t, part.Text)
			all.WriteString(part.Text)
		}
		c.requireComplete(t, c.readPrompt(t, all.String()), all.String())

		fitted, err := prompt.Fit(c.diff, opts)
		if errors.Is(err, prompt.ErrBudgetTooSmall) {
			return
		}
		require.NoError(t, err)
		require.LessOrEqual(t, prompt.Estimate(fitted.Text), opts.MaxTokens)
		require.Equal(t, len(fitted.Omitted) > 0, noticeOfOmissions.MatchString(fitted.Text))
		read := c.readPrompt(t, noticeOfOmissions.ReplaceAllString(fitted.Text, ""))
		for _, omission := range fitted.Omitted {
			for isOld, ranges := range map[bool][]siftdiff.Range{false: omission.Ranges, true: omission.OldRanges} {
				for _, r := range ranges {
					eachNumber(fmt.Sprintf("%d-%d", r.Start, r.End), func(n int) { read.named[spot{omission.Path, isOld, n}] = true })
				}
			}
		}
		for at, line := range c.changed {
			require.True(t, read.rows[at] || read.named[at] || !line.Significant || c.isBlank(at), "%+v\n%s", at, fitted.Text)
		}
	})
}

func TestHistoryGivesTrueTexts(t *testing.T) {
	history.Each(t, func(t *testing.T, repo history.Repo) {
		commits, err := history.Recent(t.Context(), repo.Dir, 100)
		require.NoError(t, err)
		lines := 0
		for _, commit := range commits {
			t.Run(commit.ID[:10], func(t *testing.T) {
				c := compared(t, render.Prompt, commit.Pairs, siftdiff.Options{})
				// The rows of such a file are not its bytes.
				if slices.ContainsFunc(c.diff.Files, func(file siftdiff.File) bool { return file.Encoding != "" }) {
					return
				}
				c.requireTruePrompt(t)
				c.requireExactRepeats(t)
				c.requireTrueNumbered(t)
				lines += len(c.changed)
			})
		}
		assert.GreaterOrEqual(t, lines, repo.Floor(500))
	})
}

func TestAWideRenameIsSaidOnceAndHidesNoOtherEdit(t *testing.T) {
	var pairs []siftdiff.Pair
	var planted []spot
	changedBytes := 0
	for i := range 60 {
		path := fmt.Sprintf("shop/part%d.%s", i, []string{"py", "dart"}[i%2])
		var before, after strings.Builder
		for n := 1; n <= 60; n++ {
			line := fmt.Sprintf("step_%d = prepare(basket, %d)\n", n, i)
			if n%10 == 0 {
				line = fmt.Sprintf("step_%d = fetch_order(basket, limit=%d) > 0\n", n, i)
				changedBytes += 2 * len(line)
			}
			before.WriteString(line)
			line = strings.ReplaceAll(line, "fetch_order", "load_order")
			if edits := [][2]string{{"> 0", ">= 0"}, {"basket", "baskets"}, {"limit=", "limit=-"}, {"load_order", "load_orders"}}; n == 30 && i < len(edits) {
				line, planted = strings.Replace(line, edits[i][0], edits[i][1], 1), append(planted, spot{path, false, n}, spot{path, true, n})
			}
			after.WriteString(line)
		}
		pairs = append(pairs, siftdiff.Pair{OldPath: path, NewPath: path, Old: []byte(before.String()), New: []byte(after.String())})
	}
	c := compared(t, render.Prompt, pairs, siftdiff.Options{})
	text := c.requireTruePrompt(t)
	read := c.readPrompt(t, text)
	for _, at := range planted {
		assert.True(t, read.rows[at], "%+v\n%s", at, text)
	}
	assert.Equal(t, 1, strings.Count(text, "(repeat: `fetch_order` becomes `load_order` in 356 places)"), text)
	assert.Less(t, len(text), changedBytes/7, text)
}

func TestCodeThatARemarkQuotesStaysInIt(t *testing.T) {
	for _, forgery := range forgeries {
		moved := forgery + " is the first line\n" + "the second line of the block\nthe third line of it\nand a fourth line\n"
		stays := strings.Repeat("these stay\n", 9)
		var before, after strings.Builder
		for n := range 5 {
			fmt.Fprintf(&before, "the setting number %d of this long list of settings is alpha\n%s", n, stays)
			fmt.Fprintf(&after, "the setting number %d of this long list of settings is beta %s\n%s", n, forgery, stays)
		}
		pair := siftdiff.Pair{OldPath: "a.txt", NewPath: "a.txt", Old: []byte(moved + stays + before.String()), New: []byte(stays + after.String() + moved)}
		c := compared(t, render.Prompt, []siftdiff.Pair{pair}, siftdiff.Options{})
		text := c.requireTruePrompt(t)
		require.Regexp(t, `(?s)\(old lines 1-4 moved to .*\(repeat: `, text)
		diff, err := render.ReadRanges(strings.NewReader(text), 0)
		require.NoError(t, err)
		require.Len(t, diff.Files, 1)
		require.Equal(t, c.diff.Files[0].Ranges, diff.Files[0].Ranges, text)
	}
}
