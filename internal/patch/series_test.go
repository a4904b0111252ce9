package patch

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// randomSeries returns patches that each replace a few lines, and the file before and after them all.
func randomSeries(random *rand.Rand) (patches []string, before, after string) {
	made := 0
	fresh := func(count int) (lines []string) {
		for range count {
			made++
			lines = append(lines, fmt.Sprintln("line", made))
		}
		return lines
	}
	marked := func(mark string, lines []string) (rows string) {
		for _, line := range lines {
			rows += mark + line
		}
		return rows
	}
	lines := fresh(90)
	before = strings.Join(lines, "")
	for range 2 + random.IntN(30) {
		from := 1 + random.IntN(len(lines)-4)
		to := from + random.IntN(3)
		added := fresh(random.IntN(3))
		if from == to {
			added = fresh(1)
		}
		patches = append(patches, fmt.Sprintf("--- a/f\n+++ b/f\n@@ -%d,%d +%[1]d,%[3]d @@\n", from, to-from+2, len(added)+2)+
			" "+lines[from-1]+marked("-", lines[from:to])+marked("+", added)+" "+lines[to])
		lines = slices.Replace(lines, from, to, added...)
	}
	return patches, before, strings.Join(lines, "")
}

func TestSeriesGivesWhatItsPatchesGiveInTurn(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		patches, before, after := randomSeries(random)
		files, err := Parse(strings.Join(patches, ""))
		require.NoError(t, err)
		require.Len(t, files, 1)
		got, err := files[0].Apply([]byte(before), 0)
		require.NoError(t, err)
		require.Equal(t, after, string(got))
	}
}

func TestBrokenSeriesNamesThePatchThatDoesNotFit(t *testing.T) {
	const linesEach = 5
	for broken := 1; broken < 9; broken++ {
		var series strings.Builder
		for i := range 9 {
			expected := i
			if i == broken {
				expected = -1
			}
			fmt.Fprintf(&series, "--- a/f\n+++ b/f\n@@ -1 +1 @@\n-v%d\n+v%d\n", expected, i+1)
		}
		_, err := Parse(series.String())
		require.ErrorContains(t, err, fmt.Sprintf(`line %d: f does not follow from its change at line 1: it expects "v-1"`, 1+linesEach*broken))
	}
}
