package astdiff

import "github.com/siftdiff/siftdiff/internal/syntax"

// slideSeparators settles a tie. Where novel atoms start within a line and go on below it, an equal
// atom after them hands its partner to the first. So the line above stays as it was:
//
//	a[,        a,            a [INT,        a INT[,
//	b],        [b,]          b] INT         b INT]
func slideSeparators(tree, other *syntax.Tree, partners, otherPartners []int32) {
	isNovel := func(atom int) bool { return partners[tree.Atoms[atom].Node] == Novel }
	startsLine := func(t *syntax.Tree, atom int32) bool { return t.Atoms[atom].Apart&syntax.Newlines != 0 }
	for first := 1; first < len(tree.Atoms); first++ {
		if !isNovel(first) {
			continue
		}
		next := first + 1
		for isNovel(next) {
			next++
		}
		for slides := true; slides && !isNovel(next); {
			from, to := tree.Atoms[next].Node, tree.Atoms[first].Node
			partner := partners[from]
			there := other.Nodes[partner].First
			leavesLine := startsLine(tree, int32(first+1)) || (tree.Atoms[next].Line > tree.Atoms[first].Line && !startsLine(other, there))
			onlyHere := there == other.Nodes[max(partners[tree.Atoms[first-1].Node], 0)].First+1
			areTwins := tree.Nodes[from].Parent == tree.Nodes[to].Parent && syntax.SameSubtree(tree, from, tree, to)
			if slides = !startsLine(tree, int32(first)) && leavesLine && onlyHere && areTwins; slides {
				partners[from], partners[to], otherPartners[partner] = Novel, partner, to
				first, next = first+1, next+1
			}
		}
		first = next - 1
	}
}
