package render_test

import (
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/render"
	"github.com/siftdiff/siftdiff/source"
)

// BenchmarkViews reports each view's time as a share of the comparison's, on one
// core and with the contents in memory. It fails if a view costs more.
func BenchmarkViews(b *testing.B) {
	inputs := map[string][]siftdiff.Pair{"generated": editedPrograms()}
	for _, dir := range filepath.SplitList(os.Getenv("SIFTDIFF_REPOS")) {
		set, err := source.Git(b.Context(), source.Revisions{Dir: dir, Revs: []string{"HEAD~50", "HEAD"}}, source.Options{})
		require.NoError(b, err)
		for _, pair := range set.Pairs {
			require.NoError(b, pair.Load(b.Context(), &pair))
			pair.Load = nil
			inputs["history"] = append(inputs["history"], pair)
		}
		require.NoError(b, set.Close())
	}
	for name, pairs := range inputs {
		for _, format := range views {
			b.Run(name+"/"+string(format), func(b *testing.B) {
				var comparing, rendering time.Duration
				for b.Loop() {
					start := time.Now()
					diff, err := siftdiff.CompareAll(b.Context(), pairs, format.Prepare(siftdiff.Options{Jobs: 1}))
					require.NoError(b, err)
					middle := time.Now()
					require.NoError(b, render.Write(io.Discard, format, diff, render.Options{Color: true, Width: 160}))
					comparing, rendering = comparing+middle.Sub(start), rendering+time.Since(middle)
				}
				b.ReportMetric(float64(rendering)/float64(comparing), "render/compare")
				require.Less(b, rendering, comparing)
			})
		}
	}
}
