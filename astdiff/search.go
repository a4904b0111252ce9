package astdiff

import (
	"github.com/siftdiff/siftdiff/graph"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A vertex is the next node to place on each side, in preorder. Lists are the
// delimiters: stepping to the next index enters one.
//
//	old: (call f (args "(" a ")"))    new: (call g (args "(" a ")"))
//	           ^                                 ^
func vertex(i, j int32) graph.Vertex { return graph.Vertex(i)<<32 | graph.Vertex(j) }

func positions(v graph.Vertex) (i, j int32) { return int32(v >> 32), int32(uint32(v)) }

// The labels of the edges.
const (
	unchangedNode uint8 = iota
	enterDelimiters
	replacedAtom
	novelOldAtom
	novelNewAtom
	novelOldDelimiter
	novelNewDelimiter
)

const (
	// Every step costs a little, so that one large match beats scattered small ones.
	costUnchanged = 1
	costEnter     = 2
	// Where there is a choice, stay at the same depth, with the line diff and at the same end of a line.
	costPerDepth     = 2
	maxDepthCost     = 8
	costAgainstGuide = 3
	costRewrapped    = 1
	// Brackets and commas of unrelated constructs are seldom the same token.
	costStrayPunctuation = 120
	// A delimiter is no text of its own, so it weighs less than an atom.
	costNovelAtom      = 100
	costNovelDelimiter = 30
	// A replacement is cheaper than two novel atoms, the more so the more alike the texts are.
	costReplaced   = 180
	maxResemblance = 40
)

// search aligns a region by its cheapest path, unless that is over the budget.
func (m *matcher) search(r region) (found bool) {
	// Novel nodes that only even out the sides' sizes are free (see novelEdge),
	// so the search may see every vertex in that band.
	oldSize, newSize := int(r.oldEnd-r.oldStart), int(r.newEnd-r.newStart)
	budget := min(m.MaxVertices, m.spare+verticesPerNode*(oldSize+newSize))
	if min(oldSize, newSize)*(abs(oldSize-newSize)+1) > 2*budget {
		return false
	}
	edges := func(v graph.Vertex, out []graph.Edge) []graph.Edge {
		m.spare = max(m.spare-1, 0)
		return m.edges(r, v, out)
	}
	path, err := m.searcher.ShortestPath(vertex(r.oldStart, r.newStart), vertex(r.oldEnd, r.newEnd), edges, budget)
	if err != nil {
		return false
	}
	i, j := r.oldStart, r.newStart
	for _, edge := range path {
		switch edge.Label {
		case unchangedNode:
			m.pairSubtrees(i, j)
		case enterDelimiters, replacedAtom:
			m.pair(i, j)
		}
		i, j = positions(edge.To)
	}
	return true
}

func (m *matcher) edges(r region, v graph.Vertex, out []graph.Edge) []graph.Edge {
	i, j := positions(v)
	oldAtoms, newAtoms := m.before.Nodes[r.oldEnd].First-m.before.Nodes[i].First, m.after.Nodes[r.newEnd].First-m.after.Nodes[j].First
	atomSurplus := oldAtoms - newAtoms
	listSurplus := (r.oldEnd - i) - (r.newEnd - j) - atomSurplus
	if j < r.newEnd {
		out = append(out, novelEdge(&m.after.Nodes[j], vertex(i, j+1), -atomSurplus, -listSurplus, novelNewAtom, novelNewDelimiter))
	}
	if i < r.oldEnd {
		out = append(out, novelEdge(&m.before.Nodes[i], vertex(i+1, j), atomSurplus, listSurplus, novelOldAtom, novelOldDelimiter))
	}
	if i < r.oldEnd && j < r.newEnd && m.before.Nodes[i].Kind == m.after.Nodes[j].Kind {
		out = m.matchEdge(r, i, j, out)
	}
	return out
}

// novelEdge charges for a novel node. The side with more nodes left must lose
// its surplus on every path, so that part is taken out: such a step is free, and
// a step that adds to the surplus costs double. The cheapest path stays the
// same, and the search no longer fans out over every insertion.
func novelEdge(node *syntax.Node, to graph.Vertex, atomSurplus, listSurplus int32, atomLabel, listLabel uint8) graph.Edge {
	edge, surplus := graph.Edge{To: to, Cost: 2 * costNovelDelimiter, Label: listLabel}, listSurplus
	if node.Flags&syntax.IsAtom != 0 {
		edge.Cost, edge.Label, surplus = 2*costNovelAtom, atomLabel, atomSurplus
	}
	if surplus > 0 {
		edge.Cost = 0
	}
	return edge
}

// matchEdge adds the edge that pairs two nodes of one kind, if there is one.
func (m *matcher) matchEdge(r region, i, j int32, out []graph.Edge) []graph.Edge {
	x, y := &m.before.Nodes[i], &m.after.Nodes[j]
	cost := min(costPerDepth*abs(int(x.Depth)-int(y.Depth)), maxDepthCost)
	if m.againstGuide(i, j) {
		cost += costAgainstGuide
	}
	if m.rewrapped(i, j) {
		cost += costRewrapped
	}
	edge := graph.Edge{To: vertex(i+1, j+1)}
	switch shape := x.Flags & (syntax.IsAtom | syntax.IsNamed); {
	case m.equal(r, i, j) && !m.mayHaveOtherBrackets(i, j):
		edge.To, edge.Label, cost = vertex(x.Next, y.Next), unchangedNode, cost+costUnchanged
		if shape == syntax.IsAtom && m.before.Nodes[x.Parent].Kind != m.after.Nodes[y.Parent].Kind {
			cost += costStrayPunctuation
		}
	case (x.Flags|y.Flags)&syntax.IsAtom == 0:
		edge.Label, cost = enterDelimiters, cost+costEnter
	case shape&y.Flags == syntax.IsAtom|syntax.IsNamed:
		edge.Label, cost = replacedAtom, cost+costReplaced-resemblance(m.before.Atoms[x.First].Text, m.after.Atoms[y.First].Text)
	default:
		return out
	}
	edge.Cost = uint8(cost)
	return append(out, edge)
}

// resemblance compares only the ends of two texts, so a long string costs no more than a short one.
func resemblance(a, b string) int {
	const window = 32
	limit := min(len(a), len(b), window)
	prefix, suffix := 0, 0
	for prefix < limit && a[prefix] == b[prefix] {
		prefix++
	}
	for suffix < limit && a[len(a)-1-suffix] == b[len(b)-1-suffix] {
		suffix++
	}
	return min(maxResemblance, maxResemblance*(prefix+suffix)/max(1, min(max(len(a), len(b)), 2*window)))
}

func abs(n int) int { return max(n, -n) }
