package engine

import (
	"context"
	"slices"

	"github.com/siftdiff/siftdiff/internal/align"
	"github.com/siftdiff/siftdiff/internal/fallback"
	"github.com/siftdiff/siftdiff/internal/lineno"
	"github.com/siftdiff/siftdiff/internal/project"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/model"
)

// maxRepairs is how many blocks the check flags one by one before it flags them all.
const maxRepairs = 3

// check applies only the significant blocks to the old text, and confirms that
// this gives the new tree. Until it does, it takes in the blocks that they may
// depend on, and then flags more.
func (v *verdict) check(ctx context.Context) error {
	v.applied = make([]bool, len(v.pair.Excerpts.Blocks))
	for block := range v.applied {
		v.applied[block] = v.marks.AnyLine(int32(block), (*project.Side).Significant)
	}
	widenings := []func(){v.joinEntangled, func() { v.joinDeclarations(innermost) }, func() { v.joinDeclarations(outermost) }}
	var tried []bool
	var suspect lineno.Parsed
	for round := range len(widenings) + maxRepairs {
		if round < len(widenings) {
			widenings[round]()
		} else {
			v.flagAndApply(v.nearestUnapplied(suspect), project.Code)
			v.joinEntangled()
		}
		if !slices.Contains(v.applied, false) {
			return nil
		}
		if slices.Equal(tried, v.applied) {
			continue
		}
		tried = slices.Clone(v.applied)
		var err error
		suspect, err = v.firstWrongLine(ctx)
		if err != nil || suspect == lineno.None {
			return err
		}
	}
	for block, isApplied := range v.applied {
		if !isApplied {
			v.flagAndApply(block, project.Text)
		}
	}
	v.report(model.FallbackCheckFailed, "the significant lines alone did not give the new syntax tree: the rest is compared by line")
	return nil
}

func (v *verdict) flagAndApply(block int, kinds project.Kinds) {
	v.marks.MarkBlock(int32(block), kinds)
	v.applied[block] = true
}

// firstWrongLine is the new line at which the old text with the applied blocks
// is another program than the new text, or [lineno.None].
func (v *verdict) firstWrongLine(ctx context.Context) (lineno.Parsed, error) {
	patched, after := v.pair.Old.Tree, v.pair.New
	firstApplied := slices.Index(v.applied, true)
	if firstApplied >= 0 {
		mixture := v.pair.Excerpts.Patched(v.applied)
		var err error
		patched, err = v.parser.parse(ctx, &mixture)
		if fallback.IsRejection(err) {
			start, _ := after.Extent(int32(firstApplied))
			return start, nil
		}
		if err != nil {
			return 0, err
		}
		defer patched.Release()
	}
	if node := syntax.Divergence(patched, 0, after.Tree, 0); node >= 0 {
		return after.Atoms[after.Nodes[node].First].Line, nil
	}
	if firstApplied >= 0 && len(patched.Doubts) > len(after.Doubts) {
		// The mixture is invalid in a way that the tree does not show.
		return min(patched.Doubts[len(patched.Doubts)-1].CauseLine, after.Lines()), nil
	}
	return lineno.None, nil
}

// joinEntangled applies blocks together that trade tokens, as the parts of one
// re-wrapped statement do when the line diff finds an equal line among them.
func (v *verdict) joinEntangled() {
	// lastTrading has, for each block, the last one that holds the partner of one of its tokens.
	lastTrading := make([]int32, len(v.applied))
	for _, s := range v.pair.Sides() {
		for atom, partner := range s.Partner {
			if block := s.BlockOf(s.Atoms[atom].Line); block != align.None && !s.IsNovel(int32(atom)) {
				lastTrading[block] = max(lastTrading[block], s.Other.BlockOf(s.Other.Atoms[partner].Line))
			}
		}
	}
	start, reach := int32(0), int32(0)
	for block := range int32(len(v.applied)) {
		reach = max(reach, lastTrading[block])
		if reach <= block {
			applyAllOrNone(v.applied[start : block+1])
			start = block + 1
		}
	}
}

func applyAllOrNone(applied []bool) {
	if slices.Contains(applied, true) {
		for i := range applied {
			applied[i] = true
		}
	}
}

// A depth says which declarations count: a method, or the class around it.
type depth uint8

const (
	innermost depth = iota
	outermost
)

// joinDeclarations applies the blocks of one declaration together.
func (v *verdict) joinDeclarations(which depth) {
	isContainer := func(n syntax.Node) bool { return n.Flags&syntax.IsContainer != 0 }
	for _, s := range v.pair.Sides() {
		for node := int32(1); node < s.Nodes[0].Next; {
			end := s.Nodes[node].Next
			if which == innermost && slices.ContainsFunc(s.Nodes[node:end], isContainer) {
				node++
				continue
			}
			if from, to := s.BlocksIn(s.LinesOf(node)); from < to {
				applyAllOrNone(v.applied[from:to])
			}
			node = end
		}
	}
}

func (v *verdict) nearestUnapplied(line lineno.Parsed) (nearest int) {
	distance := func(block int) lineno.Parsed {
		start, end := v.pair.New.Extent(int32(block))
		return max(start-line, line-end+1, 0)
	}
	nearest = slices.Index(v.applied, false)
	for block, isApplied := range v.applied {
		if !isApplied && distance(block) < distance(nearest) {
			nearest = block
		}
	}
	return nearest
}
