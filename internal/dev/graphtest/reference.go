// Package graphtest holds the plain search that tests hold the fast one to.
package graphtest

import (
	"github.com/emirpasic/gods/queues/priorityqueue"

	"github.com/siftdiff/siftdiff/graph"
)

// CheapestCost is textbook Dijkstra on a binary heap. It returns -1 if there is no path.
func CheapestCost(start, goal graph.Vertex, edges graph.Edges) int {
	type entry struct {
		vertex   graph.Vertex
		distance int
	}
	queue := priorityqueue.NewWith(func(a, b any) int { return a.(entry).distance - b.(entry).distance })
	queue.Enqueue(entry{start, 0})
	settled := map[graph.Vertex]bool{}
	for !queue.Empty() {
		value, _ := queue.Dequeue()
		current := value.(entry)
		if current.vertex == goal {
			return current.distance
		}
		if !settled[current.vertex] {
			settled[current.vertex] = true
			for _, edge := range edges(current.vertex, nil) {
				queue.Enqueue(entry{edge.To, current.distance + int(edge.Cost)})
			}
		}
	}
	return -1
}
