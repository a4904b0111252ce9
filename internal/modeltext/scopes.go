package modeltext

import (
	"sort"

	"github.com/siftdiff/siftdiff/model"
)

// A scopeTree finds the declarations around a line of a file's new side.
type scopeTree struct {
	scopes  []model.Scope
	parents []int
}

func newScopeTree(file *model.File) scopeTree {
	tree := scopeTree{file.Scopes, make([]int, len(file.Scopes))}
	for i, scope := range file.Scopes {
		tree.parents[i] = tree.outwardsTo(i-1, scope.Range)
	}
	return tree
}

// outwardsTo goes from a scope through its parents to the first that holds the lines.
func (t scopeTree) outwardsTo(at int, lines model.Range) int {
	for at != none && t.scopes[at].End < lines.End {
		at = t.parents[at]
	}
	return at
}

func (t scopeTree) innermost(lines model.Range) int {
	startsAbove := sort.Search(len(t.scopes), func(i int) bool { return t.scopes[i].Start > lines.Start })
	return t.outwardsTo(startsAbove-1, lines)
}

// around finds the innermost declaration that holds an item.
func (t scopeTree) around(items []item, i int) int {
	it := items[i]
	if it.Type == model.LineRemoved && it.partner != none {
		it = items[it.partner] // A line that was edited goes by its new name.
	}
	if it.Type == model.LineRemoved {
		return t.innermost(model.Range{Start: it.at.new - 1, End: it.at.new})
	}
	return t.innermost(model.Range{Start: it.at.new, End: it.at.new})
}

// nameFor names the declaration around the first of the items from start to end that passes the test and lies in one.
func (t scopeTree) nameFor(items []item, start, end int, test func(i int) bool) string {
	for i := start; i < end; i++ {
		if !test(i) {
			continue
		}
		if at := t.around(items, i); at != none {
			return t.scopes[at].Name
		}
	}
	return ""
}

func (t scopeTree) functionAround(at int) int {
	for at != none && !t.scopes[at].Function {
		at = t.parents[at]
	}
	return at
}

// inChangedFunctions marks the items that share a function with one that passes the test.
func (t scopeTree) inChangedFunctions(items []item, test func(i int) bool) []bool {
	changed := map[int]bool{}
	for i, it := range items {
		if !test(i) {
			continue
		}
		changed[t.functionAround(t.around(items, i))] = true
		if it.Type == model.LineRemoved && it.partner == none {
			// The last line of a Python function may be the one that went.
			changed[t.functionAround(t.innermost(model.Range{Start: it.at.new - 1, End: it.at.new - 1}))] = true
		}
	}
	marks := make([]bool, len(items))
	for i := range items {
		for at := t.around(items, i); at != none && !marks[i]; at = t.parents[at] {
			marks[i] = changed[at]
		}
	}
	return marks
}
