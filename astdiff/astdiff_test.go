package astdiff

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/graph"
	"github.com/siftdiff/siftdiff/internal/dev/graphtest"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func parse(t *testing.T, source string) *Tree {
	tree, err := Parse(t.Context(), "a.py", source)
	require.NoError(t, err)
	return tree
}

func expression(rng *rand.Rand, depth int) string {
	if depth == 0 || rng.IntN(4) == 0 {
		return []string{"a", "b", "1", `"text"`, `"test"`}[rng.IntN(5)]
	}
	form := []string{"f(_, _)", "[_, _]", "_ + _", "g(_)"}[rng.IntN(4)]
	for strings.Contains(form, "_") {
		form = strings.Replace(form, "_", expression(rng, depth-1), 1)
	}
	return form
}

// plainCost undoes the discount on novel nodes that speeds up the search.
func plainCost(edge graph.Edge) uint8 {
	switch edge.Label {
	case novelOldAtom, novelNewAtom:
		return costNovelAtom
	case novelOldDelimiter, novelNewDelimiter:
		return costNovelDelimiter
	default:
		return edge.Cost
	}
}

func TestFastSearchIsAsCheapAsThePlainOne(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	labels := map[uint8]bool{}
	var searcher graph.Searcher
	for range 300 {
		m := newMatcher(parse(t, expression(rng, 3)), parse(t, expression(rng, 3)), Options{})
		r := region{1, m.before.Nodes[0].Next - 1, 1, m.after.Nodes[0].Next - 1}
		start, goal := vertex(1, 1), vertex(r.oldEnd, r.newEnd)
		path, err := searcher.ShortestPath(start, goal, func(v graph.Vertex, out []graph.Edge) []graph.Edge { return m.edges(r, v, out) }, 1<<20)
		require.NoError(t, err)
		cost := 0
		for _, edge := range path {
			cost, labels[edge.Label] = cost+int(plainCost(edge)), true
		}
		require.Equal(t, graphtest.CheapestCost(start, goal, func(v graph.Vertex, out []graph.Edge) []graph.Edge {
			out = m.edges(r, v, out)
			for i := range out {
				out[i].Cost = plainCost(out[i])
			}
			return out
		}), cost)
	}
	assert.Len(t, labels, 7, "every kind of edge was taken")
}

func novelTokens(tree, other *syntax.Tree, partners []int32) (texts []string) {
	for _, atom := range tree.Atoms {
		if partner := partners[atom.Node]; partner == Novel || !syntax.SameNode(tree, atom.Node, other, partner) {
			texts = append(texts, atom.Text)
		}
	}
	return texts
}

func TestRegionOverBudgetLeavesTheOthersAlone(t *testing.T) {
	const anchor = "\nunique(1, 2, 3, 4, 5, 6)\n"
	before := parse(t, "x = [a, a, a, a, a, a, a, a]"+anchor+"y = 1")
	after := parse(t, "x = [b, a, b, a, b, a, b, a]"+anchor+"y = 2")
	for budget, coarse := range map[int]int{40: 1, 50000: 0} {
		changes, err := Match(t.Context(), before, after, Options{MaxVertices: budget})
		require.NoError(t, err)
		assert.Len(t, changes.Coarse, coarse)
		assert.Equal(t, []string{"b", "b", "b", "b", "2"}, novelTokens(after, before, changes.New))
	}
}

func TestEqualHashesAreNotTrusted(t *testing.T) {
	before, after := parse(t, "pay(1)"), parse(t, "pay(2)")
	for i := range after.Nodes {
		after.Nodes[i].Hash = before.Nodes[i].Hash
	}
	assert.False(t, syntax.SameSubtree(before, 1, after, 1))
	changes, err := Match(t.Context(), before, after, Options{MaxVertices: 1000})
	require.NoError(t, err)
	assert.Equal(t, []string{"2"}, novelTokens(after, before, changes.New))
}

func TestCheapestPathPairsTheRightTokens(t *testing.T) {
	for _, c := range []struct{ before, after, replaced string }{
		{`fail("file not found")`, `fail("io", "file was not found", "eof")`, `"file not found"→"file was not found"`},
		{`connect(timeout_ms)`, `connect(retries, timeout_s, host)`, `timeout_ms→timeout_s`},
		{`total = add(tax)`, "fee = get(rate)\ntotal = add(taxes)", `tax→taxes`},
	} {
		before, after := parse(t, c.before), parse(t, c.after)
		changes, err := Match(t.Context(), before, after, Options{})
		require.NoError(t, err)
		var replaced []string
		for i, partner := range changes.Old {
			if partner != Novel && Describe(before, i).Text != Describe(after, int(partner)).Text {
				replaced = append(replaced, Describe(before, i).Text+"→"+Describe(after, int(partner)).Text)
			}
		}
		assert.Equal(t, []string{c.replaced}, replaced)
	}
}

func TestParseRefusesWhatATreeCannotVouchFor(t *testing.T) {
	_, err := Parse(t.Context(), "a.unknown", "a\n")
	assert.ErrorContains(t, err, "no grammar")
	_, err = Parse(t.Context(), "a.py", "a = 1\nb = )\n")
	assert.ErrorContains(t, err, "line 2")

	json, err := Parse(t.Context(), "a.json", "1\n")
	require.NoError(t, err)
	_, err = Match(t.Context(), parse(t, "1"), json, Options{})
	assert.ErrorContains(t, err, "python with json")
}

func TestEveryNodeHasItsPlaceInTheSourceAsSaved(t *testing.T) {
	tree := parse(t, "\ufeffa = 1\r\nbb = 22")
	var tokens []Node
	for i := range Len(tree) {
		if node := Describe(tree, i); node.Text == "a" || node.Text == "22" {
			tokens = append(tokens, Node{Text: node.Text, Line: node.Line, Column: node.Column})
		}
	}
	assert.Equal(t, []Node{{Text: "a", Line: 1, Column: 3}, {Text: "22", Line: 2, Column: 5}}, tokens)
}
