package astdiff

import "github.com/siftdiff/siftdiff/internal/syntax"

// slideSeparators settles a tie. In a list with an element on each line, it
// calls "b," new rather than ", b", which would involve the line above.
func slideSeparators(tree, other *syntax.Tree, partners, otherPartners []int32) {
	isNovel := func(atom int) bool { return partners[tree.Atoms[atom].Node] == Novel }
	for first := 1; first < len(tree.Atoms); first++ {
		if !isNovel(first) {
			continue
		}
		next := first + 1
		for isNovel(next) {
			next++
		}
		from, to := tree.Atoms[next].Node, tree.Atoms[first].Node
		partner := partners[from]
		endsLine := tree.Atoms[first].Apart&syntax.Newlines == 0 && tree.Atoms[first+1].Apart&syntax.Newlines != 0
		onlyHere := other.Nodes[partner].First == other.Nodes[max(partners[tree.Atoms[first-1].Node], 0)].First+1
		if endsLine && onlyHere && tree.Nodes[from].Parent == tree.Nodes[to].Parent && syntax.SameSubtree(tree, from, tree, to) {
			partners[from], partners[to], otherPartners[partner] = Novel, partner, to
		}
		first = next
	}
}
