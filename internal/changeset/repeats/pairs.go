package repeats

import (
	"math/bits"

	"github.com/siftdiff/siftdiff/model"
)

const (
	// maxLineBytes bounds the work on one pair.
	maxLineBytes = 4096
	// reach is how many lines of each side are aligned at once.
	reach = 48
	// minLikeness is the share of their tokens, in percent, that the lines of a pair have in common.
	minLikeness = 35
	// minLikenessAfar holds where a line's true partner may be out of reach, so that a chance one would take it.
	minLikenessAfar = 60
)

// An aligner pairs the lines of change blocks. Pairs never cross, so a fold cannot hide a change of order.
type aligner struct {
	removed, added []sketch
	leastLikeness  int
	// best[i][j] is the highest score for the lines from i and j on.
	best [reach + 1][reach + 1]int32
}

// A sketch stands for a line by a set of its tokens' hashes.
type sketch struct {
	line   *model.Line
	tokens [2]uint64
	size   int
}

func sketchLines(sketches []sketch, lines []model.Line) []sketch {
	for i := range lines {
		line := &lines[i]
		if line.Move != nil || len(line.Text) > maxLineBytes || isBlank(line.Text) {
			continue
		}
		// One bit is common to all, so that lines of a single word can pair.
		s := sketch{line: line, tokens: [2]uint64{1}}
		for token := range tokens(line.Text) {
			if !isSpace(token[0]) {
				bit := hashToken(token) >> 25
				s.tokens[bit/64] |= 1 << (bit % 64)
			}
		}
		s.size = bits.OnesCount64(s.tokens[0]) + bits.OnesCount64(s.tokens[1])
		sketches = append(sketches, s)
	}
	return sketches
}

// hashToken is FNV-1a, stirred so that its high bits serve. It has no seed, as results must not vary.
func hashToken(token string) uint32 {
	hash := uint32(2166136261)
	for i := range len(token) {
		hash = (hash ^ uint32(token[i])) * 16777619
	}
	return hash * 0x9E3779B1
}

// score is 0 for lines that cannot pair. It is a square, so that one good pair beats two poor ones.
func (a *aligner) score(before, after *sketch) int32 {
	shared := bits.OnesCount64(before.tokens[0]&after.tokens[0]) + bits.OnesCount64(before.tokens[1]&after.tokens[1])
	if 200*shared < a.leastLikeness*(before.size+after.size) {
		return 0
	}
	likeness := int32(200 * shared / (before.size + after.size))
	if before.line.Counterpart == after.line.NewNo && after.line.Counterpart == before.line.OldNo {
		const syntaxAgrees = 25
		likeness += syntaxAgrees
	}
	return likeness * likeness
}

// pairLines calls found for each pair of a block, in order.
func (a *aligner) pairLines(block changeBlock, found func(before, after *model.Line)) {
	if len(block.removed) == 0 || len(block.added) == 0 {
		return
	}
	a.removed, a.added = sketchLines(a.removed[:0], block.removed), sketchLines(a.added[:0], block.added)
	for removed, added := a.removed, a.added; len(removed) > 0 && len(added) > 0; {
		oldTaken, newTaken := a.pairFirst(removed, added, found)
		removed, added = removed[oldTaken:], added[newTaken:]
	}
}

// pairFirst aligns the lines within reach, and says how many it has dealt with. If more
// follow, it keeps only the first half of the alignment, since the rest may be wrong.
func (a *aligner) pairFirst(removed, added []sketch, found func(before, after *model.Line)) (i, j int) {
	n, m := min(len(removed), reach), min(len(added), reach)
	surplus := len(removed) - len(added)
	isCut := len(removed) > reach || len(added) > reach
	a.leastLikeness = minLikeness
	if isCut && max(surplus, -surplus) > reach/2 {
		a.leastLikeness = minLikenessAfar
	}
	a.fill(removed[:n], added[:m])
	if a.best[0][0] == 0 {
		// Nothing here pairs. The partners of the shorter side's lines may be yet to come.
		switch {
		case surplus > 0:
			return min(surplus, n), 0
		case surplus < 0:
			return 0, min(-surplus, m)
		}
		return n, m
	}
	limit := reach
	if isCut {
		limit = reach / 2
	}
	for i < limit && j < limit && a.best[i][j] > 0 {
		switch own := a.score(&removed[i], &added[j]); {
		case own > 0 && a.best[i][j] == own+a.best[i+1][j+1]:
			found(removed[i].line, added[j].line)
			i, j = i+1, j+1
		case a.best[i][j] == a.best[i+1][j]:
			i++
		default:
			j++
		}
	}
	return i, j
}

func (a *aligner) fill(removed, added []sketch) {
	clear(a.best[len(removed)][:len(added)+1])
	for i := len(removed) - 1; i >= 0; i-- {
		row, below := &a.best[i], &a.best[i+1]
		row[len(added)] = 0
		for j := len(added) - 1; j >= 0; j-- {
			row[j] = max(below[j], row[j+1], below[j+1]+a.score(&removed[i], &added[j]))
		}
	}
}
