package graph_test

import (
	"fmt"
	"log"

	"github.com/siftdiff/siftdiff/graph"
)

func ExampleSearcher_ShortestPath() {
	// From each number, adding one costs 1 and doubling costs 2.
	edges := func(from graph.Vertex, out []graph.Edge) []graph.Edge {
		return append(out, graph.Edge{To: from + 1, Cost: 1, Label: '+'}, graph.Edge{To: 2 * from, Cost: 2, Label: '*'})
	}
	var searcher graph.Searcher
	path, err := searcher.ShortestPath(3, 13, edges, 1000)
	if err != nil {
		log.Fatal(err)
	}
	for _, edge := range path {
		fmt.Printf("%c %d\n", edge.Label, edge.To)
	}
	// Output:
	// * 6
	// * 12
	// + 13
}
