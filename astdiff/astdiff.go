// Package astdiff matches the nodes of two syntax trees.
//
// Equal subtrees are matched by hash, which cuts the rest into small regions.
// Dijkstra's algorithm then finds the cheapest alignment of each region. [Parse]
// makes the trees, [Match] aligns them and [Describe] tells what a node is. A
// program that wants changed lines rather than nodes should use package siftdiff.
package astdiff

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/siftdiff/siftdiff/graph"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/model"
)

// Novel is the partner of a node that has none.
const Novel = -1

// A ChangeMap gives each node, in preorder, its partner in the other tree. Partners ascend,
// and have the same kind. Two atoms that are partners but not equal are a
// replacement; the parents of partners need not be partners.
type ChangeMap struct {
	Old, New []int32
	// Coarse lists the first new node of each region that was over the budget,
	// and so was aligned by a token diff.
	Coarse []int32
}

// Options tunes [Match]. The zero value is ready to use.
type Options struct {
	// Guide gives each old line the new line that the line diff calls equal, or
	// -1. It decides between equally good matches.
	Guide []int32
	// MaxVertices is the search budget of one region; 0 means the default of [model.Limits].
	MaxVertices int
}

// A region is a run of nodes, in preorder, on each side.
type region struct{ oldStart, oldEnd, newStart, newEnd int32 }

func (r region) area() int { return int(r.oldEnd-r.oldStart) * int(r.newEnd-r.newStart) }

type matcher struct {
	ChangeMap
	Options
	before, after *syntax.Tree
	// spare is what is left of the file's own budget. Without it, a region gets
	// verticesPerNode, so the whole search stays linear in the size of the file.
	spare int
	// hasTwin says of each new line whether the guide leads to it.
	hasTwin []bool
	*buffers
}

const (
	regionBudgetsPerFile = 8
	verticesPerNode      = 16
)

type buffers struct {
	searcher graph.Searcher
	census   []occurrence
}

var spareBuffers = sync.Pool{New: func() any { return new(buffers) }}

// Match aligns two trees of one language. It fails for two languages, or if ctx is done.
func Match(ctx context.Context, before, after *Tree, opts Options) (ChangeMap, error) {
	if before.Language != after.Language {
		return ChangeMap{}, fmt.Errorf("cannot match %s with %s", before.Language.Name, after.Language.Name)
	}
	opts.MaxVertices = model.Limits{MaxVertices: opts.MaxVertices}.WithDefaults().MaxVertices
	m := newMatcher(before, after, opts)
	m.buffers, _ = spareBuffers.Get().(*buffers)
	defer spareBuffers.Put(m.buffers)

	// The roots and the two ends of file always match.
	oldEnd, newEnd := before.Nodes[0].Next-1, after.Nodes[0].Next-1
	m.pair(0, 0)
	m.pair(oldEnd, newEnd)
	pending := m.cutAt(m.seams(), task{region: region{1, oldEnd, 1, newEnd}}, nil)
	for len(pending) > 0 && ctx.Err() == nil {
		last := len(pending) - 1
		pending = m.shrink(pending[last], pending[:last])
	}
	slideSeparators(before, after, m.Old, m.New)
	slideSeparators(after, before, m.New, m.Old)
	slices.Sort(m.Coarse)
	return m.ChangeMap, ctx.Err()
}

func newMatcher(before, after *syntax.Tree, opts Options) *matcher {
	m := &matcher{Options: opts, before: before, after: after, spare: regionBudgetsPerFile * min(opts.MaxVertices, 1<<24)}
	m.Old, m.New = slices.Repeat([]int32{Novel}, len(before.Nodes)), slices.Repeat([]int32{Novel}, len(after.Nodes))
	m.hasTwin = make([]bool, after.Lines()+1)
	for _, line := range opts.Guide {
		if line >= 0 && int(line) < len(m.hasTwin) {
			m.hasTwin[line] = true
		}
	}
	return m
}

func (m *matcher) pair(i, j int32) { m.Old[i], m.New[j] = j, i }

func (m *matcher) pairSubtrees(i, j int32) {
	for end := m.before.Nodes[i].Next; i < end; i, j = i+1, j+1 {
		m.pair(i, j)
	}
}

// equal reports whether two subtrees are the same and lie within the region.
func (m *matcher) equal(r region, i, j int32) bool {
	return m.before.Nodes[i].Next <= r.oldEnd && m.after.Nodes[j].Next <= r.newEnd && syntax.SameSubtree(m.before, i, m.after, j)
}

// guided is the new line on which the line diff expects an old node, or -1.
func (m *matcher) guided(i int32) int32 {
	if line := int(m.before.Atoms[m.before.Nodes[i].First].Line); line < len(m.Guide) {
		return m.Guide[line]
	}
	return -1
}

func (m *matcher) newLine(j int32) int32 { return int32(m.after.Atoms[m.after.Nodes[j].First].Line) }

// againstGuide reports that the line diff pairs the line of either node with another line.
func (m *matcher) againstGuide(i, j int32) bool {
	expected, line := m.guided(i), m.newLine(j)
	return expected != line && (expected >= 0 || m.hasTwin[line])
}

// mayHaveOtherBrackets reports equal lists of which perhaps only the contents are the same code.
// Without its "if", the function's body equals the block that the "if" had:
//
//	 func f() {
//	-	if a {
//	-		b()
//	-	}
//	+	b()
//	 }
func (m *matcher) mayHaveOtherBrackets(i, j int32) bool {
	x := &m.before.Nodes[i]
	startsWithBracket := x.Flags&syntax.IsAtom == 0 && m.before.Nodes[i+1].Flags&(syntax.IsAtom|syntax.IsNamed) == syntax.IsAtom
	return startsWithBracket && x.Depth != m.after.Nodes[j].Depth && m.againstGuide(i, j)
}

// rewrapped reports that only one of two nodes starts a line.
func (m *matcher) rewrapped(i, j int32) bool {
	return (m.before.Atoms[m.before.Nodes[i].First].Apart^m.after.Atoms[m.after.Nodes[j].First].Apart)&syntax.Newlines != 0
}
