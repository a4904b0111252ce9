package interdiff_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/interdiff"
	"github.com/siftdiff/siftdiff/linediff"
)

type acceptanceCase struct {
	ID, Path                   string
	Base1, Head1, Base2, Head2 string
	MustAdd                    []string   `json:"must_add"`
	MustRemove                 []string   `json:"must_remove"`
	MustTouch                  [][]string `json:"must_touch"`
	MustNotShow                []string   `json:"must_not_show"`
	Empty                      bool
}

func acceptanceCases(t *testing.T) (cases []acceptanceCase) {
	t.Helper()
	file, err := os.Open("../testdata/interdiff.jsonl")
	require.NoError(t, err)
	defer func() { require.NoError(t, file.Close()) }()
	for decoder := json.NewDecoder(file); decoder.More(); {
		var c acceptanceCase
		require.NoError(t, decoder.Decode(&c))
		cases = append(cases, c)
	}
	require.NotEmpty(t, cases)
	return cases
}

func texts(lineType siftdiff.LineType, files ...siftdiff.File) (found []string) {
	for _, file := range files {
		for _, hunk := range file.Hunks {
			for _, line := range hunk.Lines {
				if line.Type == lineType {
					found = append(found, line.Text)
				}
			}
		}
	}
	return found
}

func (c *acceptanceCase) check(t *testing.T, files ...siftdiff.File) {
	t.Helper()
	added, removed := texts(siftdiff.LineAdded, files...), texts(siftdiff.LineRemoved, files...)
	changed := slices.Concat(added, removed)
	assert.Subset(t, added, c.MustAdd)
	assert.Subset(t, removed, c.MustRemove)
	for _, group := range c.MustTouch {
		assert.True(t, slices.ContainsFunc(group, func(text string) bool { return slices.Contains(changed, text) }), "none of %q in %q", group, changed)
	}
	for _, text := range c.MustNotShow {
		assert.NotContains(t, changed, text)
	}
	assert.Equal(t, c.Empty, len(changed) == 0, "changed: %q", changed)
}

func compareFile(t *testing.T, path, base1, head1, base2, head2 string) siftdiff.File {
	t.Helper()
	file, err := siftdiff.Compare(t.Context(), interdiff.File(path, []byte(base1), []byte(head1), []byte(base2), []byte(head2)), siftdiff.Options{})
	require.NoError(t, err)
	return file
}

func compareRevisions(t *testing.T, revisions interdiff.Revisions) []siftdiff.File {
	t.Helper()
	pairs, err := interdiff.Pairs(t.Context(), revisions)
	require.NoError(t, err)
	diff, err := siftdiff.CompareAll(t.Context(), pairs, siftdiff.Options{})
	require.NoError(t, err)
	return diff.Files
}

// asPatch keeps only what a patch with that much context would show.
func asPatch(t *testing.T, before, after string, context int) (pairs []siftdiff.Pair) {
	t.Helper()
	file, err := siftdiff.Compare(t.Context(), siftdiff.Pair{NewPath: "a.txt", Old: []byte(before), New: []byte(after)}, siftdiff.Options{Context: context})
	require.NoError(t, err)
	if file.Changed() {
		pairs = append(pairs, siftdiff.Pair{NewPath: "a.txt", Hunks: file.Hunks})
	}
	return pairs
}

func TestAcceptanceCases(t *testing.T) {
	for _, c := range acceptanceCases(t) {
		t.Run(c.ID, func(t *testing.T) {
			file := compareFile(t, c.Path, c.Base1, c.Head1, c.Base2, c.Head2)
			c.check(t, file)
			assert.True(t, file.OldIsReplay)
			if !strings.Contains(c.Base1+c.Head1+c.Base2+c.Head2, "\r") {
				crlf := strings.NewReplacer("\n", "\r\n").Replace
				c.check(t, compareFile(t, c.Path, crlf(c.Base1), crlf(c.Head1), crlf(c.Base2), crlf(c.Head2)))
			}
		})
	}
}

func TestAcceptanceCasesFromPatches(t *testing.T) {
	// Patches do not show that upstream took a hunk, or which of two equal stretches is meant.
	undecidable := []string{"absorbed-whole", "absorbed-one-hunk-plus-amend", "repeated-line-changes-block"}
	for _, c := range acceptanceCases(t) {
		t.Run(c.ID, func(t *testing.T) {
			files := compareRevisions(t, interdiff.Revisions{First: asPatch(t, c.Base1, c.Head1, 3), Second: asPatch(t, c.Base2, c.Head2, 3)})
			if slices.Contains(undecidable, c.ID) {
				require.Len(t, files, 1)
			} else {
				c.check(t, files...)
			}
			for _, file := range files {
				assert.Equal(t, siftdiff.NoteApproximate, file.Notes[0].Kind)
				assertNewNumbers(t, file, c.Base1, c.Head2)
			}
		})
	}
}

// assertNewNumbers checks the added lines of an interdiff against the second
// head. Those of the first base are reversed edits, whose place is an estimate.
func assertNewNumbers(t *testing.T, file siftdiff.File, base1, head2 string) {
	t.Helper()
	lines := linediff.Split(head2)
	for _, hunk := range file.Hunks {
		for _, line := range hunk.Lines {
			if line.Type == siftdiff.LineAdded && !strings.Contains(base1, line.Text) {
				require.LessOrEqual(t, line.NewNo, len(lines))
				assert.Equal(t, lines[line.NewNo-1], line.Text+line.EOL.Bytes(), "line %d", line.NewNo)
			}
		}
	}
}
