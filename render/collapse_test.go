package render_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/render"
)

func TestLabelledFileIsOneLineUnlessAskedFor(t *testing.T) {
	diff, err := siftdiff.CompareAll(t.Context(), []siftdiff.Pair{{
		NewPath: "it' (gen)", Label: siftdiff.LabelGenerated, Old: []byte("a\n"), New: []byte("b\nsecond\n"),
		OldMode: siftdiff.ModeFile, NewMode: siftdiff.ModeExecutable,
	}}, siftdiff.Options{})
	require.NoError(t, err)
	for _, format := range []render.Format{render.Numbered, render.Annotated} {
		var collapsed, shown strings.Builder
		require.NoError(t, render.Write(&collapsed, format, diff, render.Options{}))
		assert.Equal(t, "## file: 'it' (gen)' (generated file, not shown: +2 -1)\n(mode changed from 100644 to 100755)\n", collapsed.String())
		readBack, err := render.ReadRanges(strings.NewReader(collapsed.String()), 0)
		require.NoError(t, err)
		assert.Equal(t, "it' (gen)", readBack.Files[0].Path())
		require.NoError(t, render.Write(&shown, format, diff, render.Options{ShowLabelled: true}))
		assert.Contains(t, shown.String(), "+second\n")
	}
}

func TestFileThatWasNotComparedReadsBackAsIncomplete(t *testing.T) {
	diff, err := render.ReadRanges(strings.NewReader("## file: 'a.py'\n(added; not compared: no access)\n"), 0)
	require.NoError(t, err)
	require.True(t, diff.Truncated)
	require.Equal(t, "no access", diff.Files[0].Error)
}
