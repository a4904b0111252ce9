package filter_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/filter"
)

// After many quotes a file is searched through an index, which a suggestion on its own never meets.
func TestManyQuotesAreJudgedLikeOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := []string{"alpha", "alphabet", "beta(", ")", "gamma.", "é"}
	lines := make([]string, 200)
	for i := range lines {
		for range 1 + random.IntN(4) {
			lines[i] += words[random.IntN(len(words))] + " "
		}
	}
	diff := compare(t, edit("a.txt", "old\n", strings.Join(lines, "\n")+"\n"))
	suggestions := make([]filter.Suggestion, 500)
	for i := range suggestions {
		from := random.IntN(len(lines) - 1)
		quote := strings.Join(lines[from:from+1+random.IntN(2)], "\n")
		suggestions[i] = filter.Suggestion{Path: "a.txt", Start: 1 + random.IntN(len(lines)), Quote: quote}
	}
	together, err := filter.Apply(diff, suggestions, filter.Options{})
	require.NoError(t, err)
	require.Len(t, together.Kept, len(suggestions))
	corrected := 0
	for i, kept := range together.Kept {
		alone, err := filter.Apply(diff, suggestions[i:i+1], filter.Options{})
		require.NoError(t, err)
		require.Equal(t, alone.Kept[0], kept)
		if kept.Corrected {
			corrected++
		}
	}
	assert.Greater(t, corrected, 100)
}
