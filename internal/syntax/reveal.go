package syntax

// reveal gives a leaf to each token that the grammar read but left out of its
// tree, so that rules can see it. Only a separator gets a kind of its own.
func (r *rawTree) reveal() {
	v := revealer{raw: r, separators: map[string]int{}, Sketch: Sketch{nodes: make([]rawNode, 0, len(r.nodes)+len(r.nodes)/16), open: -1, previous: -1, budget: &r.budget}}
	for id, s := range r.grammar.symbols {
		if (s.name == ";" || s.name == ",") && v.separators[s.name] == 0 {
			v.separators[s.name] = id
		}
	}
	v.copy(0)
	r.nodes = v.nodes
}

type revealer struct {
	Sketch
	raw        *rawTree
	separators map[string]int
	covered    int
}

func (v *revealer) copy(index int32) {
	node := &v.raw.nodes[index]
	v.openLike(node, int(node.start))
	for child := index + 1; child < node.next; child = v.raw.nodes[child].next {
		v.revealUpTo(int(v.raw.nodes[child].start))
		v.copy(child)
	}
	if node.next > index+1 {
		v.revealUpTo(int(node.end))
	}
	v.covered = max(v.covered, int(node.end))
	v.Close(int(node.end))
}

func (v *revealer) revealUpTo(offset int) {
	if start, end := trimmed(v.raw.source, v.covered, offset); start < end {
		v.Leaf(v.separators[v.raw.source[start:end]], start, end)
	}
	v.covered = max(v.covered, offset)
}
