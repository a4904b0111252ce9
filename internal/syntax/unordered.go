package syntax

import (
	"cmp"
	"slices"
	"strings"
)

// sortUnordered puts each run of unordered siblings into the order of their
// texts. nodes are the siblings' subtrees, with sizes in Next.
func sortUnordered(nodes []Node, atoms []Atom) {
	type sibling struct {
		nodes []Node
		atoms []Atom
	}
	var siblings []sibling
	for restNodes, restAtoms := slices.Clone(nodes), slices.Clone(atoms); len(restNodes) > 0; {
		size, leaves := int(restNodes[0].Next), 0
		for _, node := range restNodes[:size] {
			leaves += int(node.Flags & IsAtom)
		}
		siblings = append(siblings, sibling{restNodes[:size], restAtoms[:leaves]})
		restNodes, restAtoms = restNodes[size:], restAtoms[leaves:]
	}
	for start := 0; start < len(siblings); start++ {
		end := start
		for end < len(siblings) && siblings[end].nodes[0].Flags&IsUnordered != 0 {
			end++
		}
		slices.SortStableFunc(siblings[start:end], func(a, b sibling) int {
			return slices.CompareFunc(a.atoms, b.atoms, func(x, y Atom) int { return strings.Compare(x.Text, y.Text) })
		})
		start = end
	}
	for _, s := range siblings {
		nodes, atoms = nodes[copy(nodes, s.nodes):], atoms[copy(atoms, s.atoms):]
	}
}

// SourceOrder lists the atoms in the order of the source. It is nil if that is their own order.
func (t *Tree) SourceOrder() []int32 {
	inOrder := true
	for i := 1; i < len(t.Atoms) && inOrder; i++ {
		inOrder = t.Atoms[i-1].Start <= t.Atoms[i].Start
	}
	if inOrder {
		return nil
	}
	order := make([]int32, len(t.Atoms))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(t.Atoms[a].Start, t.Atoms[b].Start) })
	return order
}
