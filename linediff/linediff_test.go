package linediff

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func apply(before, after []string, blocks []Block) []string {
	out, at := []string{}, 0
	for _, b := range blocks {
		out = append(append(out, before[at:b.OldStart]...), after[b.NewStart:b.NewEnd]...)
		at = b.OldEnd
	}
	return append(out, before[at:]...)
}

func edits(blocks []Block) (n int) {
	for _, b := range blocks {
		n += b.OldEnd - b.OldStart + b.NewEnd - b.NewStart
	}
	return n
}

func commonLength(a, b []string) int {
	row := make([]int, len(b)+1)
	for i := range a {
		above := slices.Clone(row)
		for j := range b {
			if row[j+1] = max(row[j], above[j+1]); a[i] == b[j] {
				row[j+1] = above[j] + 1
			}
		}
	}
	return row[len(b)]
}

func randomLines(rng *rand.Rand, n, alphabet int) []string {
	lines := make([]string, n)
	for i := range lines {
		if v := rng.IntN(alphabet); v > 0 {
			lines[i] = strings.Repeat(" ", v%3) + fmt.Sprint(v)
		}
	}
	return lines
}

func numbered(n int) []string {
	lines := make([]string, n)
	for i := range lines {
		lines[i] = fmt.Sprintf("row %d\n", i)
	}
	return lines
}

func TestScriptIsMinimalAndRebuilds(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		alphabet := 1 + rng.IntN(8)
		before, after := randomLines(rng, rng.IntN(25), alphabet), randomLines(rng, rng.IntN(25), alphabet)
		result := Lines(before, after, Options{SlideDown: rng.IntN(2) == 0})
		require.False(t, result.Approximate)
		require.Equal(t, after, apply(before, after, result.Blocks))
		require.Equal(t, len(before)+len(after)-2*commonLength(before, after), edits(result.Blocks), "%q %q", before, after)
		var extents []Block
		for _, hunk := range Hunks(result.Blocks, len(before), rng.IntN(4)) {
			extents = append(extents, hunk.Block)
		}
		require.Equal(t, after, apply(before, after, extents))
	}
}

func TestThreeEditsGiveThreeSmallHunks(t *testing.T) {
	before := numbered(780)
	after := slices.Clone(before)
	after[20], after[700] = "first\n", "third\n"
	after = slices.Insert(after, 400, slices.Repeat([]string{"second\n"}, 10)...)
	hunks := Hunks(Lines(before, after, Options{}).Blocks, len(before), 3)
	require.Len(t, hunks, 3)
	assert.Equal(t, []Block{{17, 24, 17, 24}, {397, 403, 397, 413}, {697, 704, 707, 714}},
		[]Block{hunks[0].Block, hunks[1].Block, hunks[2].Block})
}

func TestEveryThirdRowOfAHugeTable(t *testing.T) {
	repeating := make([]string, 250000)
	for i := range repeating {
		repeating[i] = fmt.Sprintf("row %d\n", i%1000)
	}
	for name, before := range map[string][]string{"unique": numbered(250000), "repeating": repeating} {
		after := slices.Clone(before)
		var want []Block
		for i := 0; i < len(after); i += 3 {
			after[i] = "changed " + after[i]
			want = append(want, Block{i, i + 1, i, i + 1})
		}
		assert.True(t, slices.Equal(want, Lines(before, after, Options{}).Blocks), name)
	}
}

func TestCostLimitIsReportedAndStaysADiff(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	before, after := randomLines(rng, 20000, 20), randomLines(rng, 15000, 20)
	result := Lines(before, after, Options{})
	assert.True(t, result.Approximate)
	assert.Equal(t, after, apply(before, after, result.Blocks))
	assert.Less(t, edits(result.Blocks), 25000)
}

func TestLongMoveCostsOnlyTheMovedLines(t *testing.T) {
	before := numbered(20000)
	after := slices.Concat(before[3000:], before[:3000])
	assert.Equal(t, 6000, edits(Lines(before, after, Options{}).Blocks))
}

func TestSliders(t *testing.T) {
	before := Split("/**\n * b\n */\nb()\n")
	after := Split("/**\n * a\n */\na()\n\n/**\n * b\n */\nb()\n")
	assert.Equal(t, []Block{{0, 0, 0, 5}}, Lines(before, after, Options{}).Blocks)
	assert.Equal(t, []Block{{1, 1, 1, 6}}, Lines(before, after, Options{SlideDown: true}).Blocks)
}

func TestPinsChooseWhichLineMoved(t *testing.T) {
	before, after := []string{"a", "b", "c"}, []string{"c", "a", "b"}
	pins := []Pin{{0, 0}, {2, 0}, {1, 2}, {9, 9}}
	assert.Equal(t, []Block{{0, 2, 0, 0}, {3, 3, 1, 3}}, Lines(before, after, Options{Pins: pins}).Blocks)
}

func TestOnlyLFEndsALine(t *testing.T) {
	assert.Equal(t, []string{"a\rb\u2028c\r\n", "d"}, Split("a\rb\u2028c\r\nd"))
	assert.Empty(t, Split(""))
}

func TestDoneEndsTheSearchWithATrueScript(t *testing.T) {
	done := make(chan struct{})
	close(done)
	before, after := []string{"a", "b", "c"}, []string{"c", "b", "a"}
	assert.Equal(t, Result{Blocks: []Block{{0, 3, 0, 3}}, Approximate: true}, Lines(before, after, Options{Done: done}))
}
