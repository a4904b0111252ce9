package siftdiff_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/filter"
	"github.com/siftdiff/siftdiff/render"
)

// notebookOf has one cell. Its output is on line 7, and its source starts on line 10.
func notebookOf(t *testing.T, output string, source ...string) string {
	for i := range source[:len(source)-1] {
		source[i] += "\n"
	}
	quoted, err := json.MarshalIndent(source, "   ", " ")
	require.NoError(t, err)
	return `{
 "cells": [
  {
   "cell_type": "code",
   "metadata": {},
   "outputs": [
    {"data": {"image/png": "` + output + `"}, "metadata": {}, "output_type": "display_data"}
   ],
   "source": ` + string(quoted) + `
  }
 ],
 "metadata": {},
 "nbformat": 4,
 "nbformat_minor": 4
}
`
}

func notebookDiff(t *testing.T, pair siftdiff.Pair) *siftdiff.Diff {
	diff, err := siftdiff.CompareAll(t.Context(), []siftdiff.Pair{pair}, siftdiff.Options{Context: 3})
	require.NoError(t, err)
	require.Empty(t, diff.Files[0].Fallback)
	return diff
}

// rerunNotebook has an edit on line 11, and another image of 3 MB.
func rerunNotebook(t *testing.T) *siftdiff.Diff {
	before := notebookOf(t, strings.Repeat("OLDIMG", 500_000), "def greet():", `    print("a\tb", 1)`, "greet( )")
	after := notebookOf(t, strings.Repeat("NEWIMG", 500_000), "def greet():", `    print("a\tb", 2)`, "greet()")
	return notebookDiff(t, siftdiff.Pair{NewPath: "a.ipynb", Old: []byte(before), New: []byte(after)})
}

func printed(t *testing.T, diff *siftdiff.Diff, format render.Format) string {
	var out strings.Builder
	require.NoError(t, render.Write(&out, format, diff, render.Options{}))
	return out.String()
}

func TestAModelSeesACellAsCodeAndNoOutput(t *testing.T) {
	assert.Equal(t, `## a.ipynb
@@ greet
10 def greet():
11-    print("a\tb", 1)
11+    print("a\tb", 2)
12 greet()
`, printed(t, rerunNotebook(t), render.Prompt))
}

func TestPeopleSeeACellAsCodeAndLittleOutput(t *testing.T) {
	diff := rerunNotebook(t)
	for _, format := range []render.Format{render.Inline, render.Side, render.Compare, render.Markdown, render.Numbered, render.Annotated} {
		text := printed(t, diff, format)
		assert.Contains(t, text, `print("a\tb", 2)`, format)
		assert.Less(t, len(text), 5000, format)
	}
	assert.Contains(t, printed(t, diff, render.Compare), "notebook output")
	assert.Less(t, len(printed(t, diff, render.HTML)), 100_000)
}

func TestProgramsGetTheLinesOfANotebookAsTheyAre(t *testing.T) {
	diff := rerunNotebook(t)
	assert.Contains(t, printed(t, diff, render.Patch), `+    "    print(\"a\\tb\", 2)\n",`)
	var changed []string
	for _, row := range changedRows(diff.Files[0]) {
		for _, span := range row.Spans {
			changed = append(changed, row.Text[span.Start:span.End])
		}
	}
	assert.Equal(t, []string{"1", "2"}, changed)
}

func TestAnAddedNotebookShowsNoOutput(t *testing.T) {
	added := notebookOf(t, "NEWIMG", "x = 1")
	text := printed(t, notebookDiff(t, siftdiff.Pair{NewPath: "a.ipynb", Status: siftdiff.StatusAdded, New: []byte(added)}), render.Prompt)
	assert.Contains(t, text, "10+x = 1\n")
	assert.NotContains(t, text, "NEWIMG")
}

func TestAQuoteOfACellFindsItsLine(t *testing.T) {
	diff := rerunNotebook(t)
	result, err := filter.Apply(diff, []filter.Suggestion{{Path: "a.ipynb", Start: 10, Quote: `print("a\tb", 2)`}}, filter.Options{})
	require.NoError(t, err)
	require.Len(t, result.Kept, 1)
	assert.Equal(t, 11, result.Kept[0].Start)
}
