package modeltext_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/prompt"
	"github.com/siftdiff/siftdiff/render"
	"github.com/siftdiff/siftdiff/source"
)

var update = flag.Bool("update", false, "rewrite the expected texts in testdata")

var goldenOptions = map[string]render.Options{"": {}, "--hide-comments": {HideComments: true}, "--unfold": {Unfold: true}}

// A case holds the directories old and new, and then texts of them, each named by its format and a flag.
func TestGoldenTexts(t *testing.T) {
	cases, _ := filepath.Glob("testdata/*.txtar")
	require.NotEmpty(t, cases)
	for _, path := range cases {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			require.NoError(t, err)
			firstText := slices.IndexFunc(archive.Files, func(f txtar.File) bool { return !strings.Contains(f.Name, "/") })
			dir := t.TempDir()
			require.NoError(t, txtar.Write(&txtar.Archive{Files: archive.Files[:firstText]}, dir))
			set, err := source.Files(t.Context(), dir+"/old", dir+"/new", source.Options{})
			require.NoError(t, err)
			for i := firstText; i < len(archive.Files); i++ {
				want := &archive.Files[i]
				format, option, _ := strings.Cut(want.Name, " ")
				require.Contains(t, goldenOptions, option)
				got := compared(t, render.Format(format), set.Pairs, siftdiff.Options{}).written(t, render.Format(format), goldenOptions[option])
				if *update {
					want.Data = []byte(got)
				}
				assert.Equal(t, string(want.Data), got, "go test ./internal/modeltext -update rewrites the file")
			}
			if *update {
				require.NoError(t, os.WriteFile(path, txtar.Format(archive), 0o600))
			}
		})
	}
}

func TestNoiseDoesNotCrowdOutASmallChange(t *testing.T) {
	for noise, line := range map[string]string{"spacing": "x%d = %d\n", "comments": "x%d=%d  # a new remark\n"} {
		var before, after strings.Builder
		for n := 1; n <= 300; n++ {
			fmt.Fprintf(&before, "x%d=%d\n", n, n)
			fmt.Fprintf(&after, line, n, map[bool]int{false: n, true: 999}[n == 150])
		}
		pairs := []siftdiff.Pair{{NewPath: "a.py", Old: []byte(before.String()), New: []byte(after.String())}}
		for _, format := range []render.Format{render.Prompt, render.Numbered, render.Annotated} {
			for _, budget := range []int{150, 1000} {
				fitted, err := prompt.Fit(compared(t, format, pairs, siftdiff.Options{}).diff, prompt.Options{Format: format, MaxTokens: budget})
				require.NoError(t, err)
				assert.Regexp(t, `(?s)-x150=150\n.*\+x150 ?= ?999|\+x150 ?= ?999.*-x150=150\n`, fitted.Text, "%s, %s, %d", noise, format, budget)
			}
		}
		if noise == "spacing" {
			assert.Equal(t, "## file: 'a.py'\n\n@@ -150 +150 @@\n__new hunk__\n150 +x150 = 999\n__old hunk__\n-x150=150\n",
				compared(t, render.Numbered, pairs, siftdiff.Options{Context: siftdiff.NoContext}).written(t, render.Numbered, render.Options{}))
		}
	}
}

// The release that first had these formats wrote each text, and then read it into the JSON beside it.
func TestStoredTextsReadAsTheyDid(t *testing.T) {
	for _, format := range []string{"numbered", "annotated"} {
		text, err := os.ReadFile("../../testdata/stored/" + format + ".txt")
		require.NoError(t, err)
		stored, err := os.ReadFile("../../testdata/stored/" + format + ".json")
		require.NoError(t, err)
		want, err := siftdiff.ReadDiff(bytes.NewReader(stored))
		require.NoError(t, err)
		got, err := render.ReadRanges(bytes.NewReader(text), 0)
		require.NoError(t, err)
		assert.Equal(t, change{diff: want}.written(t, render.JSON, render.Options{}), change{diff: got}.written(t, render.JSON, render.Options{}))
	}
}
