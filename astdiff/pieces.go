package astdiff

import (
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/linediff"
)

// pieceArea is about 100 nodes on each side, which is a few statements.
const pieceArea = 10_000

// searchInPieces aligns a region that is too large for one search and has no subtree to
// be cut at, as where a function was written anew. A Myers diff of its nodes gives the course,
// and each piece along it gets its own search. What is over the budget even so keeps that diff.
func (m *matcher) searchInPieces(whole region) {
	course, isReported := m.diffNodes(whole), false
	for rest := whole; rest.area() > 0; {
		piece, taken := firstPiece(rest, course)
		if piece == whole || (piece.area() > 0 && !m.search(piece)) {
			for _, step := range course[:taken] {
				m.pair(step.before, step.after)
			}
			if !isReported {
				m.Coarse, isReported = append(m.Coarse, piece.newStart), true
			}
		}
		rest.oldStart, rest.newStart, course = piece.oldEnd, piece.newEnd, course[taken:]
	}
}

// firstPiece cuts a region within the longest run of equal nodes that keeps the piece
// small, since a long run is the least likely to be chance. It counts the steps of the course in the piece.
func firstPiece(r region, course []anchor) (piece region, taken int) {
	if r.area() <= pieceArea || len(course) == 0 {
		return r, len(course)
	}
	upTo := func(step anchor) region { return region{r.oldStart, step.before + 1, r.newStart, step.after + 1} }
	run, longest := 0, 0
	for n, step := range course {
		area := upTo(step).area()
		if area > pieceArea && taken > 0 {
			break
		}
		if n > 0 && course[n-1] != (anchor{step.before - 1, step.after - 1}) {
			run = 0
		}
		// Short of half its size, a piece goes on whatever the runs.
		if run++; area < pieceArea/4 {
			longest = 0
		}
		if run >= longest {
			longest, taken = run, n+1
		}
	}
	return upTo(course[taken-1]), taken
}

// diffNodes pairs single nodes, by a Myers diff of the atoms and the kinds of the lists.
func (m *matcher) diffNodes(r region) (pairs []anchor) {
	i, j := r.oldStart, r.newStart
	pairUpTo := func(end int32) {
		for ; i < end; i, j = i+1, j+1 {
			if syntax.SameNode(m.before, i, m.after, j) {
				pairs = append(pairs, anchor{i, j})
			}
		}
	}
	for _, block := range linediff.Values(nodeKeys(m.before.Nodes[i:r.oldEnd]), nodeKeys(m.after.Nodes[j:r.newEnd])).Blocks {
		pairUpTo(r.oldStart + int32(block.OldStart))
		i, j = r.oldStart+int32(block.OldEnd), r.newStart+int32(block.NewEnd)
	}
	pairUpTo(r.oldEnd)
	return pairs
}

func nodeKeys(nodes []syntax.Node) []uint64 {
	keys := make([]uint64, len(nodes))
	for n, node := range nodes {
		if keys[n] = uint64(node.Kind); node.Flags&syntax.IsAtom != 0 {
			keys[n] = node.Hash
		}
	}
	return keys
}
