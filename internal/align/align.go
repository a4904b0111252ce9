// Package align holds two versions of a text with both of their diffs: the line
// diff, and the change map of their trees. It answers questions about them, and
// decides nothing.
package align

import (
	"github.com/siftdiff/siftdiff/astdiff"
	"github.com/siftdiff/siftdiff/internal/excerpt"
	"github.com/siftdiff/siftdiff/internal/fallback"
	"github.com/siftdiff/siftdiff/internal/lineno"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/model"
)

// None is no node, atom, line or block.
const None = astdiff.Novel

// A Pair is both versions.
type Pair struct {
	Old, New *Side
	// Excerpts has the blocks of the line diff. Everywhere else, a block is an index into them.
	Excerpts *excerpt.Pair
}

// A Side is one version. Code that is written for a side and its other holds in both directions.
type Side struct {
	*syntax.Tree
	Excerpt *excerpt.Excerpt
	Other   *Side
	IsNew   bool

	// NodePartner and Partner give each node and each atom its equal or its
	// replacement on the other side, or [None].
	NodePartner, Partner []int32

	blocks []lineno.Block[lineno.Parsed]
	// lines has one more entry, an unchanged one, for the end of the text.
	lines           []lineInDiff
	novelBefore     []int32 // how many atoms before each have no equal partner
	keptNamesBefore []int32 // how many named atoms before each have one
	nextAligned     []int32 // the first atom from each on that has a partner
	inSource        []int32 // the atoms in source order, if that is not their own
}

// Lines pairs the trees of two excerpts by their line diff. [Pair.Adopt] adds the change map.
func Lines(excerpts *excerpt.Pair, before, after *syntax.Tree) *Pair {
	p := &Pair{
		Old:      &Side{Tree: before, Excerpt: &excerpts.Old, blocks: excerpts.Blocks},
		New:      &Side{Tree: after, Excerpt: &excerpts.New, blocks: excerpts.Blocks, IsNew: true},
		Excerpts: excerpts,
	}
	p.Old.Other, p.New.Other = p.New, p.Old
	p.Old.indexLines()
	p.New.indexLines()
	return p
}

// Rediff replaces the line diff by another of the same excerpts.
func (p *Pair) Rediff(blocks []lineno.Block[lineno.Parsed]) {
	p.Excerpts.Blocks, p.Old.blocks, p.New.blocks = blocks, blocks, blocks
	p.Old.indexLines()
	p.New.indexLines()
}

// Sides lists the old side and the new.
func (p *Pair) Sides() [2]*Side { return [2]*Side{p.Old, p.New} }

// Release lets a later parse reuse the memory of both trees.
func (p *Pair) Release() {
	p.Old.Release()
	p.New.Release()
}

// Guide is the line diff as [astdiff.Options] takes it.
func (p *Pair) Guide() []int32 {
	guide := make([]int32, len(p.Old.lines))
	for i, line := range p.Old.lines {
		guide[i] = int32(line.twin)
	}
	return guide
}

// Adopt takes the change map of the trees, unless the tokens that it leaves
// unchanged are not the same sequence on both sides.
func (p *Pair) Adopt(changes astdiff.ChangeMap) error {
	p.Old.indexAtoms(changes.Old)
	p.New.indexAtoms(changes.New)
	if !p.partnersAscend() {
		return fallback.New(model.FallbackCheckFailed, "the change map failed its check")
	}
	return nil
}

func (p *Pair) partnersAscend() bool {
	previous := int32(None)
	for atom, partner := range p.Old.Partner {
		if partner == None {
			continue
		}
		if partner <= previous || p.New.Partner[partner] != int32(atom) {
			return false
		}
		previous = partner
	}
	return previous == p.New.EndAtom()
}
