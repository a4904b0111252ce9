// Package moves finds removed lines that stand again among added lines.
//
// A reader may be spared a moved line, so in doubt a line has not moved. The steps are:
//
//	moves.go      pick two equal lines as a seed
//	chain.go      grow it into a chain of links, up and down and past small edits
//	judge.go      drop the links that changed their meaning, and the chains that match by chance
//	edits.go      pair the lines that were edited on the way
//	followers.go  take along comments and blank lines
//
// link.go says when lines are equal. The cost is linear in the number of lines.
package moves

import "github.com/siftdiff/siftdiff/internal/engine"

// A File is the movable lines of one side of a file, in order.
type File struct {
	Lines []engine.Movable
	// Type keeps apart lines of which nothing is known: the same bytes may mean something else in another type of file.
	Type string
}

// A Fate is what became of a removed line, or where an added one came from.
type Fate struct {
	// File and Index find the other end among the other side's files, if there is an Outcome.
	File, Index int32
	Outcome     Outcome
}

// An Outcome says how a line relates to its other end.
type Outcome uint8

// The outcomes.
const (
	Stayed Outcome = iota // it is part of no move
	Moved
	Edited // it changed, amid code that moved
)

const (
	maxCandidates = 8 // seeds that are tried for one added line
	// maxVisits is how many chains may grow through an added line. It keeps the cost linear among look-alikes.
	maxVisits = 4 * maxCandidates
)

type finder struct {
	removed, added side
	// chains are those that were accepted.
	chains []chain
}

// Find gives the fate of each line. Equal indexes of removed and added are the two sides of one file.
func Find(removed, added []File) (oldFates, newFates [][]Fate) {
	f := finder{removed: newSide(removed), added: newSide(added)}
	if f.removed.hasLines() && f.added.hasLines() {
		f.findChains()
		f.addFollowers()
	}
	return f.removed.fates, f.added.fates
}

func (f *finder) findChains() {
	keys := map[key]int32{}
	f.removed.listCode(keys, true)
	f.added.listCode(keys, false)
	f.removed.noteBlocks(&f.added)
	f.added.noteBlocks(&f.removed)

	seeds := make([][]int32, len(keys))
	for i := range f.removed.code {
		if line := &f.removed.code[i]; line.canSeed() {
			seeds[line.key] = append(seeds[line.key], int32(i))
		}
	}
	// Rare lines go first. They carry the common ones along, which could not tell their own copy from another.
	for _, onlyRare := range []bool{true, false} {
		for j := range f.added.code {
			line := &f.added.code[j]
			isUntried := line.key != noKey && line.canSeed() && line.isFree() && !line.seeded
			if !isUntried || (onlyRare && len(seeds[line.key]) > 1) {
				continue
			}
			candidates := &seeds[line.key]
			for len(*candidates) > 0 && f.removed.code[(*candidates)[0]].claimed {
				*candidates = (*candidates)[1:]
			}
			line.seeded = true
			f.acceptBest((*candidates)[:min(len(*candidates), maxCandidates)], j)
		}
	}
}

// acceptBest takes the heaviest of the chains from each candidate to added line j.
func (f *finder) acceptBest(candidates []int32, j int) {
	var best chain
	for _, i := range candidates {
		if c := f.judge(f.chainThrough(int(i), j)); c.weight > best.weight {
			best = c
		}
	}
	for _, l := range best.links {
		f.removed.claim(l.old, l.oldEnd)
		f.added.claim(l.new, l.newEnd)
	}
	if !best.isMove {
		return
	}
	f.chains = append(f.chains, best)
	for _, l := range best.links {
		if !l.changed {
			f.markMoved(l)
		}
	}
}

func (f *finder) markMoved(l link) {
	before, after := f.removed.code[l.old:l.oldEnd], f.added.code[l.new:l.newEnd]
	for n := range before {
		*f.removed.fateOf(before[n].place) = after[min(n, len(after)-1)].as(Moved)
	}
	for n := range after {
		*f.added.fateOf(after[n].place) = before[min(n, len(before)-1)].as(Moved)
	}
}
