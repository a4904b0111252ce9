// Package graph finds cheapest paths in graphs that are too large to build, with
// Dijkstra's algorithm and a budget. The budget counts vertices, not time, so a
// search always gives the same result.
package graph

import (
	"errors"
	"math/bits"
	"slices"
)

// A Vertex is whatever the caller packs into it.
type Vertex uint64

// An Edge leads to a vertex. Label is the caller's own.
type Edge struct {
	To    Vertex
	Cost  uint8
	Label uint8
}

// Edges appends the edges that leave a vertex.
type Edges func(from Vertex, edges []Edge) []Edge

// Errors of [Searcher.ShortestPath].
var (
	ErrOverBudget  = errors.New("graph: search is over its budget")
	ErrUnreachable = errors.New("graph: goal is unreachable")
)

// A Searcher keeps its buffers from one search to the next. The zero value is
// ready to use, by one goroutine at a time.
type Searcher struct {
	seen  []record
	table []int32 // open addressing; an index into seen, plus one
	shift int

	// Costs are small, so the queue is a ring with one stack for each distance
	// (Dial's algorithm). That is many times faster than a heap.
	buckets [256]int32 // an index into queue, plus one
	queue   []queued
	edges   []Edge
}

type record struct {
	arrival  Edge
	from     int32
	distance uint32
}

type queued struct{ record, below int32 }

const initialTableBits = 8

// ShortestPath returns the edges of a cheapest path. It gives up once it has
// seen more than budget vertices.
func (s *Searcher) ShortestPath(start, goal Vertex, edges Edges, budget int) ([]Edge, error) {
	s.seen, s.queue, s.buckets = s.seen[:0], s.queue[:0], [256]int32{}
	s.resize(initialTableBits)
	s.reach(Edge{To: start}, -1, 0)
	for distance, popped := uint32(0), 0; popped < len(s.queue); distance++ {
		for top := &s.buckets[uint8(distance)]; *top != 0; popped++ {
			entry := s.queue[*top-1]
			*top = entry.below
			current := s.seen[entry.record]
			switch {
			case current.distance != distance:
				continue // It was reached more cheaply since.
			case current.arrival.To == goal:
				return s.pathTo(entry.record), nil
			case len(s.seen) > budget:
				return nil, ErrOverBudget
			}
			s.edges = edges(current.arrival.To, s.edges[:0])
			for _, edge := range s.edges {
				s.reach(edge, entry.record, distance+uint32(edge.Cost))
			}
		}
	}
	return nil, ErrUnreachable
}

func (s *Searcher) reach(edge Edge, from int32, distance uint32) {
	slot := s.slot(edge.To)
	index := *slot - 1
	switch {
	case index < 0:
		index = int32(len(s.seen))
		*slot = index + 1
		s.seen = append(s.seen, record{edge, from, distance})
		if 2*len(s.seen) > len(s.table) {
			s.resize(bits.Len(uint(len(s.table))) + 1)
		}
	case distance < s.seen[index].distance:
		s.seen[index] = record{edge, from, distance}
	default:
		return
	}
	top := &s.buckets[uint8(distance)]
	s.queue = append(s.queue, queued{index, *top})
	*top = int32(len(s.queue))
}

func (s *Searcher) slot(v Vertex) *int32 {
	for i := int(uint64(v) * 0x9e3779b97f4a7c15 >> s.shift); ; i = (i + 1) & (len(s.table) - 1) {
		if slot := &s.table[i]; *slot == 0 || s.seen[*slot-1].arrival.To == v {
			return slot
		}
	}
}

func (s *Searcher) resize(tableBits int) {
	s.table, s.shift = slices.Grow(s.table[:0], 1<<tableBits)[:1<<tableBits], 64-tableBits
	clear(s.table)
	for i := range s.seen {
		*s.slot(s.seen[i].arrival.To) = int32(i + 1)
	}
}

func (s *Searcher) pathTo(index int32) []Edge {
	var path []Edge
	for ; s.seen[index].from >= 0; index = s.seen[index].from {
		path = append(path, s.seen[index].arrival)
	}
	slices.Reverse(path)
	return path
}
