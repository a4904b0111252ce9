// Package moves finds removed lines that stand again, token for token, among added lines.
package moves

import (
	"slices"

	"github.com/siftdiff/siftdiff/internal/engine"
	"github.com/siftdiff/siftdiff/internal/lineno"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A Line is a significant changed line of one of several files.
type Line struct {
	File int32
	engine.Movable
}

// Stayed marks a line that did not move.
const Stayed = -1

const (
	seedTokens    = 3 // a shorter line starts no move
	maxCandidates = 8 // of one repeated line
	maxRewrap     = 12
	maxEdit       = 6 // lines skipped on each side to get past an edit
	maxWeakEdit   = 2 // the same, to reach a line shorter than a seed
	maxHole       = 4 // unflagged lines within a move

	// Amid other changes, short runs are equal by chance. A run that stands
	// alone needs only a seed within a file, and aloneTokens between files.
	amidTokens  = 16
	aloneTokens = 8
)

// A link pairs runs of lines that hold the same tokens; they differ in length if re-wrapped.
type link struct{ old, oldCount, new, newCount int }

type finder struct {
	removed, added    []Line
	movedTo, cameFrom []int32
}

// Find gives each line the index of its other end, or [Stayed]. Lines must be
// in order of file and number.
func Find(removed, added []Line) (movedTo, cameFrom []int32) {
	f := finder{removed, added, stayed(len(removed)), stayed(len(added))}
	if len(added) == 0 || len(removed) == 0 {
		return f.movedTo, f.cameFrom
	}
	// A line that stands again in its own block has not left, whatever copies there are elsewhere.
	oldPlaces, newPlaces := placesOf(removed), placesOf(added)
	seeds := make(map[uint64][]int32)
	for i := range removed {
		if key := fingerprint(&removed[i]); key != 0 && !newPlaces[placeOf(&removed[i])] {
			seeds[key] = append(seeds[key], int32(i))
		}
	}
	for j := range added {
		if f.cameFrom[j] != Stayed || oldPlaces[placeOf(&added[j])] {
			continue
		}
		key := fingerprint(&added[j])
		candidates := seeds[key]
		for len(candidates) > 0 && f.movedTo[candidates[0]] != Stayed {
			candidates = candidates[1:]
			seeds[key] = candidates
		}
		var best []link
		bestWeight := 0
		for _, i := range candidates[:min(len(candidates), maxCandidates)] {
			if chain, weight := f.chainThrough(int(i), j); weight > bestWeight {
				best, bestWeight = chain, weight
			}
		}
		f.commit(best)
	}
	adoptBlankLines(removed, added, f.movedTo)
	adoptBlankLines(added, removed, f.cameFrom)
	return f.movedTo, f.cameFrom
}

type place struct {
	file, block int32
	fingerprint uint64
}

func placeOf(line *Line) place { return place{line.File, line.Block, fingerprint(line)} }

func placesOf(lines []Line) map[place]bool {
	places := make(map[place]bool, len(lines))
	for i := range lines {
		places[placeOf(&lines[i])] = true
	}
	return places
}

func stayed(n int) []int32 {
	return slices.Repeat([]int32{Stayed}, n)
}

// fingerprint is 0 for a line too short to be a seed.
func fingerprint(line *Line) (hash uint64) {
	if len(line.Prints) < seedTokens {
		return 0
	}
	for _, print := range line.Prints {
		hash = syntax.Mix(hash, uint64(print))
	}
	return hash
}

// chainThrough grows a move both ways from two equal lines. Its weight is 0 if it is too slight.
func (f *finder) chainThrough(i, j int) (chain []link, weight int) {
	shift := f.added[j].Nesting - f.removed[i].Nesting
	seed, ok := f.linkAt(i, j, 1, shift)
	if !ok {
		return nil, 0
	}
	chain = f.grow([]link{seed}, i-1, j-1, -1, shift)
	first := chain[len(chain)-1]
	chain = f.grow(append(chain[1:], seed), i+seed.oldCount, j+seed.newCount, 1, shift)
	last, lines := chain[len(chain)-1], 0
	for _, l := range chain {
		for _, line := range f.added[l.new : l.new+l.newCount] {
			weight, lines = weight+len(line.Prints), lines+1
		}
	}
	alone := standsAlone(f.removed, first.old, last.old+last.oldCount-1) || standsAlone(f.added, first.new, last.new+last.newCount-1)
	sameFile := f.removed[i].File == f.added[j].File
	if weight >= amidTokens && lines > 1 || alone && (sameFile || weight >= aloneTokens && lines > 1) {
		return chain, weight
	}
	return nil, 0
}

func standsAlone(lines []Line, first, last int) bool {
	touches := func(at, step int) bool {
		for ; neighbours(lines, at, at+step, 1); at += step {
			if len(lines[at+step].Prints) > 0 {
				return true
			}
		}
		return false
	}
	return !touches(first, -1) && !touches(last, 1)
}

func neighbours(lines []Line, a, b int, distance lineno.Number) bool {
	if min(a, b) < 0 || max(a, b) >= len(lines) {
		return false
	}
	return lines[a].File == lines[b].File && max(lines[a].Number-lines[b].Number, lines[b].Number-lines[a].Number) <= distance
}

// grow appends links from lines i and j on, going down or up by step, past small edits.
func (f *finder) grow(chain []link, i, j, step int, shift int16) []link {
	for {
		next, ok := f.nextLink(i, j, step, shift)
		if !ok {
			return chain
		}
		chain = append(chain, next)
		if i, j = next.old-1, next.new-1; step > 0 {
			i, j = next.old+next.oldCount, next.new+next.newCount
		}
	}
}

func (f *finder) nextLink(i, j, step int, shift int16) (link, bool) {
	for skipped := 0; skipped <= 2*maxEdit; skipped++ {
		for oldSkip := max(0, skipped-maxEdit); oldSkip <= min(skipped, maxEdit); oldSkip++ {
			newSkip := skipped - oldSkip
			x, y := i+oldSkip*step, j+newSkip*step
			if !neighbours(f.removed, i-step, x, lineno.Number(oldSkip+maxHole)) || !neighbours(f.added, j-step, y, lineno.Number(newSkip+maxHole)) {
				continue
			}
			if l, ok := f.linkAt(x, y, step, shift); ok && (max(oldSkip, newSkip) <= maxWeakEdit || len(f.added[y].Prints) >= seedTokens) {
				return l, true
			}
		}
	}
	return link{}, false
}

// linkAt reads equal tokens from lines i and j until a line ends on both sides at once.
func (f *finder) linkAt(i, j, step int, shift int16) (link, bool) {
	from, to := &f.removed[i], &f.added[j]
	samePlace := from.File == to.File && (from.Block == to.Block || from.Counterpart == to.Number)
	if samePlace || len(from.Prints) == 0 || len(to.Prints) == 0 || to.Nesting-from.Nesting != shift {
		return link{}, false
	}
	x, y := cursor{f.removed, f.movedTo, i, i, step, 0}, cursor{f.added, f.cameFrom, j, j, step, 0}
	for {
		a, oldOK := x.next()
		b, newOK := y.next()
		if !oldOK || !newOK || a != b {
			return link{}, false
		}
		if x.atLineEnd() && y.atLineEnd() {
			return link{min(i, x.line), (x.line-i)*step + 1, min(j, y.line), (y.line-j)*step + 1}, true
		}
	}
}

// A cursor reads the tokens of consecutive lines that no move has claimed.
type cursor struct {
	lines                   []Line
	ends                    []int32
	start, line, step, read int
}

func (c *cursor) atLineEnd() bool { return c.read == len(c.lines[c.line].Prints) }

func (c *cursor) next() (token uint32, ok bool) {
	for c.atLineEnd() {
		if !neighbours(c.lines, c.line, c.line+c.step, 1) || (c.line-c.start)*c.step == maxRewrap {
			return 0, false
		}
		c.line, c.read = c.line+c.step, 0
	}
	prints := c.lines[c.line].Prints
	if c.read++; c.step < 0 {
		return prints[len(prints)-c.read], c.ends[c.line] == Stayed
	}
	return prints[c.read-1], c.ends[c.line] == Stayed
}

func (f *finder) commit(chain []link) {
	for _, l := range chain {
		for n := range l.oldCount {
			f.movedTo[l.old+n] = int32(l.new + min(n, l.newCount-1))
		}
		for n := range l.newCount {
			f.cameFrom[l.new+n] = int32(l.old + min(n, l.oldCount-1))
		}
	}
}

// adoptBlankLines lets a line without tokens go with the moved line above it.
func adoptBlankLines(lines, others []Line, ends []int32) {
	for i := range lines {
		if len(lines[i].Prints) > 0 || ends[i] != Stayed || !neighbours(lines, i-1, i, 1) || ends[i-1] == Stayed {
			continue
		}
		end := int(ends[i-1])
		if neighbours(others, end, end+1, 1) && len(others[end+1].Prints) == 0 {
			end++
		}
		ends[i] = int32(end)
	}
}
