// Package realign departs from the shortest line diff where that pairs lines which
// are equal by chance. Each result is still a true edit script of the two texts.
package realign

import (
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/linediff"
)

const (
	// blocksOfAMove are its removal and its insertion.
	blocksOfAMove = 2
	// minUniqueLines must stay for a move to be likely. With one, two values may have been swapped.
	minUniqueLines = 2
)

// LookAlikes turns scattered edits into the move that they stand for. Where one of
// several functions that differ in a few lines moves, the shortest diff renames each to the next:
//
//	-func a() {
//	+func b() {
//	 	shared()
//	 }
//	-func b() {
//	+func c() {
//
// It needs no tree, and must come before one is made: an excerpt would leave the shared lines out.
func LookAlikes(before, after []string, blocks []linediff.Block) []linediff.Block {
	if len(blocks) < blocksOfAMove || !addsWhatItRemoves(before, after, blocks) {
		return blocks
	}
	census := countLines(before, after)
	var result []linediff.Block
	start, room := 0, linediff.Block{}
	for i, block := range blocks {
		// The sides are in step at the end, and at a unique line that stays.
		shared := len(before) - block.OldEnd
		if i+1 < len(blocks) {
			if shared = slices.IndexFunc(before[block.OldEnd:blocks[i+1].OldStart], census.isUnique); shared < 0 {
				continue
			}
		}
		room.OldEnd, room.NewEnd = block.OldEnd+shared, block.NewEnd+shared
		result = append(result, census.asMove(before, after, blocks[start:i+1], room)...)
		start, room = i+1, linediff.Block{OldStart: room.OldEnd + 1, NewStart: room.NewEnd + 1}
	}
	return result
}

// addsWhatItRemoves spares most files the census. A bracket or a blank line is seldom unique, so it does not count.
func addsWhatItRemoves(before, after []string, blocks []linediff.Block) bool {
	removed, found := map[string]bool{}, 0
	for _, block := range blocks {
		for _, line := range before[block.OldStart:block.OldEnd] {
			if len(strings.TrimSpace(line)) > len("});") {
				removed[line] = true
			}
		}
	}
	for _, block := range blocks {
		for _, line := range after[block.NewStart:block.NewEnd] {
			if removed[line] {
				found++
			}
		}
	}
	return found >= minUniqueLines
}

func extentOf(blocks []linediff.Block) linediff.Block {
	first, last := blocks[0], blocks[len(blocks)-1]
	return linediff.Block{OldStart: first.OldStart, OldEnd: last.OldEnd, NewStart: first.NewStart, NewEnd: last.NewEnd}
}

// A census says how often each old line occurs on both sides.
type census map[string]occurrences

type occurrences struct{ old, new int32 }

func countLines(before, after []string) census {
	c := make(census, len(before))
	for _, line := range before {
		c[line] = occurrences{old: c[line].old + 1}
	}
	for _, line := range after {
		if seen, isOld := c[line]; isOld {
			c[line] = occurrences{old: seen.old, new: seen.new + 1}
		}
	}
	return c
}

func (c census) isUnique(line string) bool { return c[line] == occurrences{old: 1, new: 1} }

// uniqueAmong gives the unique lines and their indexes.
func (c census) uniqueAmong(lines []string) (unique []string, indexes []int) {
	for i, line := range lines {
		if c.isUnique(line) {
			unique, indexes = append(unique, line), append(indexes, i)
		}
	}
	return unique, indexes
}

// asMove diffs anew around the unique lines that can stay, if that gives fewer blocks.
// They may lie anywhere in room, since a function reaches beyond its lines that differ.
func (c census) asMove(before, after []string, blocks []linediff.Block, room linediff.Block) []linediff.Block {
	// Without such a block the unique lines have plainly moved, and pinning them would move everything else.
	swapsUniqueLines := func(b linediff.Block) bool {
		return slices.ContainsFunc(before[b.OldStart:b.OldEnd], c.isUnique) && slices.ContainsFunc(after[b.NewStart:b.NewEnd], c.isUnique)
	}
	if len(blocks) < blocksOfAMove || !slices.ContainsFunc(blocks, swapsUniqueLines) {
		return blocks
	}
	within := extentOf(blocks)
	oldUnique, oldAt := c.uniqueAmong(before[within.OldStart:within.OldEnd])
	newUnique, newAt := c.uniqueAmong(after[within.NewStart:within.NewEnd])
	var pins []linediff.Pin
	for i, j := range unchanged(linediff.Values(oldUnique, newUnique).Blocks, len(oldUnique)) {
		pins = append(pins, linediff.Pin{Old: within.OldStart + oldAt[i], New: within.NewStart + newAt[j]})
	}
	if len(pins) < minUniqueLines {
		return blocks
	}
	moved := diffAround(before, after, room, pins)
	// Among two or three look-alikes, the move has hardly fewer blocks than the edits.
	editsBecomeOneMove := len(moved) == blocksOfAMove && !slices.ContainsFunc(blocks, isOneSided)
	if 2*len(moved) <= len(blocks) || editsBecomeOneMove {
		return moved
	}
	return blocks
}

func isOneSided(b linediff.Block) bool { return b.OldStart == b.OldEnd || b.NewStart == b.NewEnd }
