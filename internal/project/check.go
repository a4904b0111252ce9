package project

import (
	"context"
	"slices"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// maxRepairs is how many blocks the check flags one by one before it flags them all.
const maxRepairs = 3

// check is the check by block. It applies only the significant blocks to the
// old text and confirms that this gives the new tree. Until it does, it takes
// in the blocks that they may depend on, and then flags more.
func (p *projection) check(ctx context.Context) ([]bool, error) {
	applied := make([]bool, len(p.Blocks))
	for block := range applied {
		applied[block] = p.anyLine(int32(block), (*side).significant)
	}
	widenings := []func([]bool){p.joinEntangled, p.joinDeclarations(innermost), p.joinDeclarations(outermost)}
	var tried []bool
	var suspect int32
	for round := range len(widenings) + maxRepairs {
		if round < len(widenings) {
			widenings[round](applied)
		} else {
			block := p.nearestUnapplied(applied, suspect)
			p.markBlock(block, Code)
			applied[block] = true
			p.joinEntangled(applied)
		}
		if !slices.Contains(applied, false) {
			return applied, nil
		}
		if slices.Equal(tried, applied) {
			continue
		}
		tried = slices.Clone(applied)
		var err error
		if suspect, err = p.firstWrongLine(ctx, applied); err != nil || suspect == none {
			return applied, err
		}
	}
	for block := range applied {
		if !applied[block] {
			p.markBlock(int32(block), Text)
			applied[block] = true
		}
	}
	p.report("the significant lines alone did not give the new syntax tree: the rest is compared by line")
	return applied, nil
}

// firstWrongLine is the new line at which the old text with these blocks applied is another program, or none.
func (p *projection) firstWrongLine(ctx context.Context, applied []bool) (int32, error) {
	patched := p.before.Tree
	if slices.Contains(applied, true) {
		var err error
		if patched, err = p.parseExcerpt(ctx, p.patched(applied)); isRejected(err) {
			start, _ := p.after.extent(int32(slices.Index(applied, true)))
			return start, nil
		} else if err != nil {
			return 0, err
		}
		defer patched.Release()
	}
	if node := syntax.Divergence(patched, 0, p.after.Tree, 0); node >= 0 {
		return p.after.Atoms[p.after.Nodes[node].First].Line, nil
	}
	if len(patched.Doubts) > len(p.after.Doubts) && patched != p.before.Tree {
		// The mixture is invalid in a way that the tree does not show.
		return int32(min(patched.Doubts[len(patched.Doubts)-1].CauseLine, len(p.after.raw))), nil
	}
	return none, nil
}

// joinEntangled applies blocks together that trade tokens, as the parts of one
// re-wrapped statement do when the line diff finds an equal line among them.
func (p *projection) joinEntangled(applied []bool) {
	start, reach := int32(0), int32(0)
	ends := p.after.lastTradingBlocks(p.before.lastTradingBlocks(make([]int32, len(applied))))
	for block := range int32(len(applied)) {
		if reach = max(reach, ends[block]); reach <= block {
			join(applied[start : block+1])
			start = block + 1
		}
	}
}

// lastTradingBlocks raises each block's entry to the last later block that holds one of its tokens.
func (s *side) lastTradingBlocks(last []int32) []int32 {
	for i, partner := range s.partner {
		if block := s.lines[s.Atoms[i].Line].block; block != none && !s.isNovel(int32(i)) {
			last[block] = max(last[block], s.other.lines[s.other.Atoms[partner].Line].block)
		}
	}
	return last
}

func join(applied []bool) {
	if slices.Contains(applied, true) {
		for i := range applied {
			applied[i] = true
		}
	}
}

const (
	innermost = true
	outermost = false
)

// joinDeclarations applies the blocks of one declaration together.
func (p *projection) joinDeclarations(descend bool) func([]bool) {
	return func(applied []bool) {
		for _, s := range p.sides() {
			for node := int32(1); node < s.Nodes[0].Next; {
				end := s.Nodes[node].Next
				if !descend || !slices.ContainsFunc(s.Nodes[node:end], func(n syntax.Node) bool { return n.Flags&syntax.IsContainer != 0 }) {
					if from, to := s.blocksIn(s.linesOf(node)); from < to {
						join(applied[from:to])
					}
					node = end
					continue
				}
				node++
			}
		}
	}
}

func (p *projection) nearestUnapplied(applied []bool, line int32) int32 {
	distance := func(block int) int32 {
		start, end := p.after.extent(int32(block))
		return max(start-line, line-end+1, 0)
	}
	nearest := slices.Index(applied, false)
	for block, done := range applied {
		if !done && distance(block) < distance(nearest) {
			nearest = block
		}
	}
	return int32(nearest)
}
