package astdiff

import (
	"math/bits"
	"slices"
	"sort"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

const (
	// A subtree of this many atoms is seldom equal to another by chance.
	distinctiveAtoms = 6
	// A region up to this area is searched at once; one up to searchArea is cut
	// only at distinctive subtrees.
	tinyArea   = 400
	searchArea = 6000
	// maxCuts bounds how often one region is cut again, and so the total work.
	maxCuts = 24
	// An anchor that the line diff confirms outweighs this many times its size in others.
	guideWeight = 4
)

type task struct {
	region
	cuts int
}

// An anchor is a pair of equal subtrees.
type anchor struct{ before, after int32 }

// shrink aligns a region, or cuts it and appends the parts to pending.
func (m *matcher) shrink(t task, pending []task) []task {
	r := m.trim(t.region)
	if r.area() == 0 {
		return pending
	}
	var anchors []anchor
	if r.area() > tinyArea && t.cuts < maxCuts {
		m.count(r)
		anchors = m.uniqueSubtrees(r, distinctiveAtoms)
		if len(anchors) == 0 && r.area() > searchArea {
			if anchors = m.uniqueSubtrees(r, 1); len(anchors) == 0 {
				anchors = m.subtreesOnEqualLines(r)
			}
		}
	}
	if len(anchors) == 0 {
		if !m.search(r) {
			m.searchInPieces(r)
		}
		return pending
	}
	return m.cutAt(m.heaviestChain(r, anchors), task{r, t.cuts + 1}, pending)
}

// cutAt pairs anchors that ascend on both sides, and appends the parts between them to pending.
func (m *matcher) cutAt(anchors []anchor, rest task, pending []task) []task {
	for _, a := range anchors {
		m.pairSubtrees(a.before, a.after)
		pending = append(pending, task{region{rest.oldStart, a.before, rest.newStart, a.after}, rest.cuts})
		rest.oldStart, rest.newStart = m.before.Nodes[a.before].Next, m.after.Nodes[a.after].Next
	}
	return append(pending, rest)
}

// seams pairs the atoms that stand for what an excerpt left out. That code is
// unchanged and may be of any size, so no other match is worth parting them.
func (m *matcher) seams() (anchors []anchor) {
	seamsOf := func(tree *syntax.Tree) (nodes []int32) {
		for i := 0; i < len(tree.Atoms) && len(nodes) < len(tree.Seams); i++ {
			if tree.Atoms[i].IsSeam() {
				nodes = append(nodes, tree.Atoms[i].Node)
			}
		}
		return nodes
	}
	before, after := seamsOf(m.before), seamsOf(m.after)
	for n := range min(len(before), len(after)) {
		if syntax.SameNode(m.before, before[n], m.after, after[n]) {
			anchors = append(anchors, anchor{before[n], after[n]})
		}
	}
	return anchors
}

// trim matches the equal subtrees at both ends of a region.
func (m *matcher) trim(r region) region {
	for r.area() > 0 && m.before.Nodes[r.oldStart].Depth == m.after.Nodes[r.newStart].Depth && m.equal(r, r.oldStart, r.newStart) && m.isSure(r.oldStart, r.newStart) {
		m.pairSubtrees(r.oldStart, r.newStart)
		r.oldStart, r.newStart = m.before.Nodes[r.oldStart].Next, m.after.Nodes[r.newStart].Next
	}
	for r.area() > 0 {
		i, j := lastSubtree(m.before, r.oldStart, r.oldEnd), lastSubtree(m.after, r.newStart, r.newEnd)
		if m.before.Nodes[i].Depth != m.after.Nodes[j].Depth || !m.equal(r, i, j) || !m.isSure(i, j) {
			break
		}
		m.pairSubtrees(i, j)
		r.oldEnd, r.newEnd = i, j
	}
	return r
}

// isSure is false for a node that may have a better partner: one of which the line
// diff chose another copy, or a punctuation mark that changed ends of a line.
func (m *matcher) isSure(i, j int32) bool {
	if m.before.Nodes[i].Flags&syntax.IsNamed != 0 {
		return !m.againstGuide(i, j)
	}
	return !m.rewrapped(i, j)
}

// lastSubtree is the largest subtree that ends a run of nodes. Taking less
// would pair the closing bracket of one function with that of another.
func lastSubtree(tree *syntax.Tree, start, end int32) int32 {
	node := end - 1
	for parent := tree.Nodes[node].Parent; parent >= start && tree.Nodes[parent].Next == end; parent = tree.Nodes[node].Parent {
		node = parent
	}
	return node
}

// An occurrence counts, up to two, the subtrees of a region that have one hash.
type occurrence struct {
	hash               uint64
	after              int32
	oldCount, newCount uint8
}

func (m *matcher) count(r region) {
	size := 1 << bits.Len(uint(r.oldEnd-r.oldStart)*3/2)
	m.census = slices.Grow(m.census[:0], size)[:size]
	clear(m.census)
	for _, node := range m.before.Nodes[r.oldStart:r.oldEnd] {
		if node.Flags&syntax.IsNamed != 0 {
			o := m.occurrenceOf(node.Hash)
			o.hash, o.oldCount = node.Hash, min(o.oldCount+1, 2)
		}
	}
	for j := r.newStart; j < r.newEnd; j++ {
		if node := &m.after.Nodes[j]; node.Flags&syntax.IsNamed != 0 {
			if o := m.occurrenceOf(node.Hash); o.oldCount > 0 {
				o.after, o.newCount = j, min(o.newCount+1, 2)
			}
		}
	}
}

func (m *matcher) occurrenceOf(hash uint64) *occurrence {
	for i := int(hash >> 32); ; i++ {
		if o := &m.census[i&(len(m.census)-1)]; o.oldCount == 0 || o.hash == hash {
			return o
		}
	}
}

// uniqueSubtrees finds the largest subtrees that occur once on each side.
func (m *matcher) uniqueSubtrees(r region, minAtoms int32) []anchor {
	var anchors []anchor
	for i := r.oldStart; i < r.oldEnd; {
		node := &m.before.Nodes[i]
		if m.before.AtomEnd(i)-node.First < minAtoms {
			i = node.Next
			continue
		}
		o := m.occurrenceOf(node.Hash)
		if isUnique := o.oldCount == 1 && o.newCount == 1; isUnique && !m.mayHaveOtherBrackets(i, o.after) && m.equal(r, i, o.after) {
			anchors = append(anchors, anchor{i, o.after})
			i = node.Next
			continue
		}
		i++
	}
	return anchors
}

// subtreesOnEqualLines follows the line diff through code in which nothing is unique.
func (m *matcher) subtreesOnEqualLines(r region) []anchor {
	var anchors []anchor
	previous := int32(-1)
	for i := r.oldStart; i < r.oldEnd; i++ {
		line := m.guided(i)
		if line <= previous || m.before.Nodes[i].Flags&syntax.IsNamed == 0 {
			continue
		}
		first := r.newStart + int32(sort.Search(int(r.newEnd-r.newStart), func(n int) bool { return m.newLine(r.newStart+int32(n)) >= line }))
		for j := first; j < r.newEnd && m.after.Nodes[j].First == m.after.Nodes[first].First; j++ {
			if m.newLine(j) == line && m.equal(r, i, j) {
				anchors, previous = append(anchors, anchor{i, j}), line
				i = m.before.Nodes[i].Next - 1
				break
			}
		}
	}
	return anchors
}

// heaviestChain keeps, of anchors that ascend on the old side, those that also
// ascend on the new side and cover the most code. The others have moved.
func (m *matcher) heaviestChain(r region, anchors []anchor) []anchor {
	inOrder := true
	for n := 1; n < len(anchors) && inOrder; n++ {
		inOrder = m.after.Nodes[anchors[n-1].after].Next <= anchors[n].after
	}
	if inOrder {
		return anchors
	}
	type chain struct{ weight, last int32 }
	// A Fenwick tree over the new side holds the best chain that ends by each node.
	best := make([]chain, r.newEnd-r.newStart+1)
	bestBefore := func(node int32) chain {
		found := chain{last: -1}
		for at := node - r.newStart; at > 0; at &= at - 1 {
			if best[at].weight > found.weight {
				found = best[at]
			}
		}
		return found
	}
	previous := make([]int32, len(anchors))
	for n, a := range anchors {
		end := m.after.Nodes[a.after].Next
		weight := end - a.after
		if m.guided(a.before) == m.newLine(a.after) {
			weight *= guideWeight
		}
		base := bestBefore(a.after)
		previous[n] = base.last
		for at := end - r.newStart; int(at) < len(best); at += at & -at {
			if base.weight+weight > best[at].weight {
				best[at] = chain{base.weight + weight, int32(n)}
			}
		}
	}
	var kept []anchor
	for n := bestBefore(r.newEnd).last; n >= 0; n = previous[n] {
		kept = append(kept, anchors[n])
	}
	slices.Reverse(kept)
	return kept
}
