package graph_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/graph"
	"github.com/siftdiff/siftdiff/internal/dev/graphtest"
)

func TestCostEqualsTheReference(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var searcher graph.Searcher
	for range 300 {
		leaving := make([][]graph.Edge, 2+rng.IntN(600))
		for from := range leaving {
			for range rng.IntN(5) {
				leaving[from] = append(leaving[from], graph.Edge{To: graph.Vertex(rng.IntN(len(leaving))), Cost: uint8(rng.IntN(1 << rng.IntN(9)))})
			}
		}
		edges := func(v graph.Vertex, out []graph.Edge) []graph.Edge { return append(out, leaving[v]...) }
		want := graphtest.CheapestCost(0, 1, edges)
		path, err := searcher.ShortestPath(0, 1, edges, len(leaving))
		if want < 0 {
			require.ErrorIs(t, err, graph.ErrUnreachable)
			continue
		}
		require.NoError(t, err)
		at, cost := graph.Vertex(0), 0
		for _, edge := range path {
			require.Contains(t, leaving[at], edge)
			at, cost = edge.To, cost+int(edge.Cost)
		}
		require.Equal(t, graph.Vertex(1), at)
		require.Equal(t, want, cost)
	}
}

func TestBudgetEndsAnEndlessSearch(t *testing.T) {
	var searcher graph.Searcher
	expanded := 0
	_, err := searcher.ShortestPath(1, 0, func(v graph.Vertex, out []graph.Edge) []graph.Edge {
		expanded++
		return append(out, graph.Edge{To: v + 1})
	}, 100)
	require.ErrorIs(t, err, graph.ErrOverBudget)
	assert.Equal(t, 100, expanded)
}
