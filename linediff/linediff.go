// Package linediff compares two sequences of lines with Myers' algorithm in
// linear space, and groups the result into hunks.
//
// The result is a shortest edit script unless [Result.Approximate] says
// otherwise. No input size turns it into "everything replaced". Which of
// several equally short scripts is chosen may change between releases.
package linediff

import (
	"hash/maphash"
	"math/bits"
	"strings"
)

// A Block is one run of removed lines and the run of added lines that takes
// its place. Indexes count from 0 and ends are excluded; one run may be empty.
type Block struct {
	OldStart, OldEnd int
	NewStart, NewEnd int
}

// A Result lists the blocks in order. Equal inputs have none.
type Result struct {
	Blocks []Block
	// Approximate reports that the search hit its cost limit: the script is
	// correct, but a shorter one may exist.
	Approximate bool
}

// A Pin forces two equal lines, given by index, to be matched with each other.
type Pin struct{ Old, New int }

// Options tunes [Lines]. The zero value is ready to use.
type Options struct {
	// SlideDown puts a block that could sit at several places at the last of
	// them, rather than where it reads best.
	SlideDown bool
	// Pins must ascend on both sides. One that does not, or that names unequal
	// lines, is skipped.
	Pins []Pin
	// Done, once closed, ends the search: what is left counts as changed, and the result as approximate.
	Done <-chan struct{}
}

// Split cuts text after each LF, so the lines concatenate to text. No other
// character ends a line.
func Split(text string) []string {
	lines := make([]string, 0, strings.Count(text, "\n")+1)
	for line := range strings.Lines(text) {
		lines = append(lines, line)
	}
	return lines
}

// Lines compares two sequences of lines byte for byte.
func Lines(before, after []string, opts Options) Result {
	removed, added := make([]bool, len(before)), make([]bool, len(after))
	approximate, oldAt, newAt := false, 0, 0
	compareUpTo := func(oldEnd, newEnd int) {
		inexact := mark(before[oldAt:oldEnd], after[newAt:newEnd], removed[oldAt:oldEnd], added[newAt:newEnd], opts.Done)
		approximate = approximate || inexact
	}
	var oldPinned, newPinned []int
	for _, pin := range opts.Pins {
		inOrder := pin.Old >= oldAt && pin.New >= newAt && pin.Old < len(before) && pin.New < len(after)
		if inOrder && before[pin.Old] == after[pin.New] {
			compareUpTo(pin.Old, pin.New)
			oldAt, newAt = pin.Old+1, pin.New+1
			oldPinned, newPinned = append(oldPinned, pin.Old), append(newPinned, pin.New)
		}
	}
	compareUpTo(len(before), len(after))
	slide(before, removed, added, oldPinned, opts.SlideDown)
	slide(after, added, removed, newPinned, opts.SlideDown)
	return Result{Blocks: blocks(removed, added), Approximate: approximate}
}

// Values compares two sequences of anything comparable, such as token hashes.
// Blocks stay where the search found them.
func Values[T comparable](before, after []T) Result {
	removed, added := make([]bool, len(before)), make([]bool, len(after))
	approximate := mark(before, after, removed, added, nil)
	return Result{Blocks: blocks(removed, added), Approximate: approximate}
}

// mark flags the elements that the edit script removes and adds.
func mark[T comparable](before, after []T, removed, added []bool, done <-chan struct{}) (approximate bool) {
	start, oldEnd, newEnd := 0, len(before), len(after)
	for start < oldEnd && start < newEnd && before[start] == after[start] {
		start++
	}
	for start < oldEnd && start < newEnd && before[oldEnd-1] == after[newEnd-1] {
		oldEnd--
		newEnd--
	}
	a, b, distinct := intern(before[start:oldEnd], after[start:newEnd], removed[start:oldEnd], added[start:newEnd])
	return search(a, b, distinct, done)
}

// A sequence holds the elements that the search must place.
type sequence struct {
	ids     []int32
	origin  []int32 // index into changed
	changed []bool
}

func (s *sequence) markRange(from, to int) {
	for _, i := range s.origin[from:to] {
		s.changed[i] = true
	}
}

// intern numbers the elements and discards those that occur on one side only.
// They can match nothing, and without them the search is often trivial.
func intern[T comparable](before, after []T, removed, added []bool) (a, b sequence, distinct int) {
	a.changed, b.changed = removed, added
	if len(after) == 0 {
		before = nil
		for i := range removed {
			removed[i] = true
		}
	}
	ids := newNumbering(before)
	oldIDs := make([]int32, len(before))
	for i, value := range before {
		slot := ids.slot(value)
		if *slot == 0 {
			*slot = int32(i + 1)
		}
		oldIDs[i] = *slot - 1
	}
	shared := make([]bool, len(before))
	b.ids, b.origin = make([]int32, 0, len(after)), make([]int32, 0, len(after))
	for i, value := range after {
		id := *ids.slot(value) - 1
		if id < 0 {
			added[i] = true
			continue
		}
		shared[id] = true
		b.ids, b.origin = append(b.ids, id), append(b.origin, int32(i))
	}
	a.ids, a.origin = oldIDs[:0], make([]int32, 0, len(before))
	for i, id := range oldIDs {
		if !shared[id] {
			removed[i] = true
			continue
		}
		a.ids, a.origin = append(a.ids, id), append(a.origin, int32(i))
	}
	return a, b, len(before)
}

// A numbering gives a value the index of its first occurrence. It is smaller and
// faster than a map, which cost more than the search in a typical diff.
type numbering[T comparable] struct {
	values []T
	table  []int32 // an index into values, plus one
	seed   maphash.Seed
}

func newNumbering[T comparable](values []T) numbering[T] {
	return numbering[T]{values, make([]int32, 2<<bits.Len(uint(len(values)))), maphash.MakeSeed()}
}

func (n *numbering[T]) slot(value T) *int32 {
	for i := maphash.Comparable(n.seed, value); ; i++ {
		if slot := &n.table[i&uint64(len(n.table)-1)]; *slot == 0 || n.values[*slot-1] == value {
			return slot
		}
	}
}

func blocks(removed, added []bool) []Block {
	var found []Block
	for i, j := 0, 0; i < len(removed) || j < len(added); i, j = i+1, j+1 {
		block := Block{i, runEnd(removed, i), j, runEnd(added, j)}
		if block.OldEnd > i || block.NewEnd > j {
			found = append(found, block)
		}
		i, j = block.OldEnd, block.NewEnd
	}
	return found
}

// runEnd returns the first unchanged index at or after i.
func runEnd(changed []bool, i int) int {
	for i < len(changed) && changed[i] {
		i++
	}
	return i
}
