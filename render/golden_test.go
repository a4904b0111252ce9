package render_test

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/render"
	"github.com/siftdiff/siftdiff/source"
)

var update = flag.Bool("update", false, "rewrite the expected views in testdata/views")

func rendered(t testing.TB, format render.Format, diff *siftdiff.Diff, opts render.Options) string {
	var out strings.Builder
	require.NoError(t, render.Write(&out, format, diff, opts))
	return out.String()
}

func compared(t testing.TB, pairs ...siftdiff.Pair) *siftdiff.Diff {
	diff, err := siftdiff.CompareAll(t.Context(), pairs, siftdiff.Options{Highlight: true})
	require.NoError(t, err)
	return diff
}

// A case holds the directories old and new, then each view of them.
func TestGoldenViews(t *testing.T) {
	cases, _ := filepath.Glob("testdata/views/*.txtar")
	require.NotEmpty(t, cases)
	for _, path := range cases {
		t.Run(filepath.Base(path), func(t *testing.T) {
			stored, err := os.ReadFile(path)
			require.NoError(t, err)
			archive, dir := txtar.Parse(stored), t.TempDir()
			archive.Files = slices.DeleteFunc(archive.Files, func(f txtar.File) bool { return !strings.Contains(f.Name, "/") })
			require.NoError(t, txtar.Write(archive, dir))
			set, err := source.Files(t.Context(), dir+"/old", dir+"/new", source.Options{})
			require.NoError(t, err)
			diff := compared(t, set.Pairs...)

			add := func(name, text string) {
				archive.Files = append(archive.Files, txtar.File{Name: name, Data: []byte(text)})
			}
			add("side", rendered(t, render.Side, diff, render.Options{Width: 100}))
			add("side unfolded", rendered(t, render.Side, diff, render.Options{Width: 100, Unfold: true}))
			add("inline", rendered(t, render.Inline, diff, render.Options{Width: 60}))
			add("inline with emphasis in braces", showEmphasis(rendered(t, render.Inline, diff, render.Options{Color: true})))
			add("compare", rendered(t, render.Compare, diff, render.Options{Width: 100}))
			add("markdown", rendered(t, render.Markdown, diff, render.Options{}))
			add("html body", regexp.MustCompile(`(?s)<main .*</nav>\n`).FindString(rendered(t, render.HTML, diff, render.Options{})))
			if *update {
				require.NoError(t, os.WriteFile(path, txtar.Format(archive), 0o600))
				return
			}
			assert.Equal(t, string(stored), string(txtar.Format(archive)), "go test ./render -update rewrites the file")
		})
	}
}

func withoutColour(text string) string {
	return regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(text, "")
}

func showEmphasis(text string) string {
	return withoutColour(regexp.MustCompile("\x1b\\[38;5;231;[0-9;]*m([^\x1b]*)").ReplaceAllString(text, "{$1}"))
}
