package linediff

import "sort"

// minAnchorShare is the least share of a box's shorter side, as a divisor, that
// anchors must cover. A few stray unique lines could pin the sides far apart.
const minAnchorShare = 16

// splitAtUniqueLines cuts r at the longest ascending run of lines that occur
// once on each side. That keeps the sides in step across edits too long for the
// search to see past. It returns nil if there are too few such lines.
func (s *searcher) splitAtUniqueLines(r box) []box {
	type occurrence struct{ oldCount, newCount, y int32 }
	seen := make([]occurrence, s.distinct)
	for _, id := range s.a.ids[r.x0:r.x1] {
		seen[id].oldCount++
	}
	for y := r.y0; y < r.y1; y++ {
		o := &seen[s.b.ids[y]]
		o.newCount, o.y = o.newCount+1, int32(y)
	}
	var unique []Pin
	for x := r.x0; x < r.x1; x++ {
		if o := seen[s.a.ids[x]]; o.oldCount == 1 && o.newCount == 1 {
			unique = append(unique, Pin{x, int(o.y)})
		}
	}
	anchors := longestAscending(unique)
	if len(anchors) == 0 || len(anchors) < min(r.x1-r.x0, r.y1-r.y0)/minAnchorShare {
		return nil
	}
	parts := make([]box, 0, len(anchors)+1)
	x, y := r.x0, r.y0
	for _, anchor := range anchors {
		parts = append(parts, box{x, anchor.Old, y, anchor.New})
		x, y = anchor.Old+1, anchor.New+1
	}
	return append(parts, box{x, r.x1, y, r.y1})
}

// longestAscending picks, from pins that ascend on the old side, the most that
// also ascend on the new side.
func longestAscending(pins []Pin) []Pin {
	var tails []int // tails[n] ends the best run of n+1 pins
	previous := make([]int, len(pins))
	for i, pin := range pins {
		n := sort.Search(len(tails), func(n int) bool { return pins[tails[n]].New > pin.New })
		if n > 0 {
			previous[i] = tails[n-1]
		}
		if n == len(tails) {
			tails = append(tails, i)
		}
		tails[n] = i
	}
	run := make([]Pin, len(tails))
	if len(run) > 0 {
		for n, i := len(run)-1, tails[len(run)-1]; n >= 0; n, i = n-1, previous[i] {
			run[n] = pins[i]
		}
	}
	return run
}
