package render_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/render"
)

func renames(files int, oldName, newName string) (pairs []siftdiff.Pair) {
	for i := range files {
		code := fmt.Sprintf("a%d = @(1, %[1]d)\nkeep()\nb%[1]d = @(2, %[1]d)\n", i)
		pairs = append(pairs, siftdiff.Pair{
			NewPath: fmt.Sprintf("f%d.py", i), Old: []byte(strings.ReplaceAll(code, "@", oldName)), New: []byte(strings.ReplaceAll(code, "@", newName)),
		})
	}
	return pairs
}

func TestOnlyMovesAndRepeatsFoldAndAllAreCounted(t *testing.T) {
	totalFolded := 0
	for _, file := range compared(t, append(editedPrograms(), hostilePairs()[:30]...)...).Files {
		for _, format := range terminalViews {
			text := rendered(t, format, siftdiff.NewDiff([]siftdiff.File{file}), render.Options{})
			shown, folded := shownLines(format, text), 0
			for _, hunk := range file.Hunks {
				for _, line := range hunk.Lines {
					if name := fmt.Sprint(line.Type, max(line.OldNo, line.NewNo)); line.Significant && !slices.Contains(shown, name) {
						require.True(t, line.Move != nil || line.Repeats != nil, "%s of %q hides %s", format, file.Path(), name)
						folded++
					}
				}
			}
			said := 0
			if match := regexp.MustCompile(`folded, (\d+) significant.*--unfold`).FindStringSubmatch(text); match != nil {
				said, _ = strconv.Atoi(match[1])
			}
			require.Equal(t, folded, said, "%s of %q", format, file.Path())
			totalFolded += folded
		}
	}
	assert.Positive(t, totalFolded)
}

func TestARepeatIsSaidOnceAndAnotherEditStaysInView(t *testing.T) {
	pairs := renames(4, "load", "fetch")
	pairs[3].New = []byte(strings.Replace(string(pairs[3].New), "(2,", "(999,", 1))
	diff := compared(t, pairs...)
	for _, format := range views {
		assert.Equal(t, 1, strings.Count(rendered(t, format, diff, render.Options{}), "places: load → fetch"), format)
	}
	text := rendered(t, render.Inline, diff, render.Options{})
	assert.Contains(t, text, "a0 = fetch(1, 0)")
	assert.NotContains(t, text, "a1 = ")
	assert.Contains(t, text, "b3 = fetch(999, 3)")
}

func TestTheExampleIsNotLeftInAClosedFile(t *testing.T) {
	diff := compared(t, renames(4, "load", "fetch")...)
	diff.Files[0].Label = siftdiff.LabelGenerated
	assert.Contains(t, rendered(t, render.Inline, diff, render.Options{}), "a1 = fetch(1, 1)")
}

func TestFoldsKeepContentAsText(t *testing.T) {
	diff := compared(t, renames(4, "load", "fetch")...)
	require.Len(t, diff.Repeats, 1)
	diff.Repeats[0].New = "<img>\x1b```\u202e"
	diff.LinkRepeats()
	for _, format := range views {
		text := rendered(t, format, diff, render.Options{})
		assert.False(t, strings.ContainsAny(text, "\x1b\u202e"), format)
	}
	assert.NotContains(t, rendered(t, render.HTML, diff, render.Options{}), "<img>")
	assert.NotRegexp(t, "(?m)^```diff\n.*\n.*<img>", rendered(t, render.Markdown, diff, render.Options{}))
}

func TestMarkdownGivesUpFoldedLinesFirst(t *testing.T) {
	text := rendered(t, render.Markdown, compared(t, renames(220, "load", "fetch")...), render.Options{})
	assert.LessOrEqual(t, len(text), 65536)
	assert.Contains(t, text, "**Cut to fit a comment:** the lines behind some folds.")
	assert.Equal(t, strings.Count(text, "<details>"), strings.Count(text, "</details>"))
}

func TestCollapsedFilesStartClosedAndSayWhy(t *testing.T) {
	diff := compared(t,
		siftdiff.Pair{NewPath: "locales/de.json", Old: []byte(`{"a": "eins"}`), New: []byte(`{"a": "zwei"}`)},
		siftdiff.Pair{NewPath: "a.golden", Old: []byte("1\n"), New: []byte("2\n")},
	)
	for _, format := range append(views, render.Stat) {
		assert.Regexp(t, `(?s)translation, only strings changed.*snapshot`, rendered(t, format, diff, render.Options{}), format)
	}
	openFiles := regexp.MustCompile(`<details class="file"[^>]* open>`)
	assert.Empty(t, openFiles.FindAllString(rendered(t, render.HTML, diff, render.Options{}), -1))
	assert.Len(t, openFiles.FindAllString(rendered(t, render.HTML, diff, render.Options{ShowLabelled: true}), -1), 2)
}
