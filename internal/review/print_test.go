package review_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/internal/review"
	"github.com/siftdiff/siftdiff/render"
	"github.com/siftdiff/siftdiff/source"
)

// noiseThenChange has enough noise to fill any buffer before its one significant file.
func noiseThenChange() *source.Set {
	return &source.Set{Pairs: []siftdiff.Pair{
		{NewPath: "a.py", Old: []byte(strings.Repeat("x=1\n", 500)), New: []byte(strings.Repeat("x = 1\n", 500))},
		{NewPath: "b.py", Old: []byte("y = 1\n"), New: []byte("y = 2\n")},
	}}
}

func TestVerdictOutlivesTheReaderOnlyIfNeeded(t *testing.T) {
	for _, needed := range []bool{true, false} {
		reader, closed := io.Pipe()
		require.NoError(t, reader.Close())
		significant, err := review.PrintSet(t.Context(), closed, noiseThenChange(), review.Comparison{}, review.Output{Format: render.JSON, NeedsVerdict: needed})
		require.ErrorIs(t, err, io.ErrClosedPipe)
		assert.Equal(t, needed, significant)
	}
}

func TestProgressCountsOnlyTheChosenFiles(t *testing.T) {
	var counts [][2]int
	comparison := review.Comparison{
		Exclude:  []string{"b.py"},
		Progress: func(begun, total int) { counts = append(counts, [2]int{begun, total}) },
	}
	significant, err := review.PrintSet(t.Context(), io.Discard, noiseThenChange(), comparison, review.Output{Format: render.JSON})
	require.NoError(t, err)
	assert.False(t, significant)
	assert.Equal(t, [][2]int{{1, 1}}, counts)
}
