package linediff

import "math"

// maxRounds caps the edits that one search for a midpoint explores from each
// end. It keeps the total cost linear in the input, and any script of up to
// twice as many edits is still the shortest.
const maxRounds = 1024

// Once the script is approximate anyway, a huge box gets a shorter search.
const (
	hugeBox       = 50_000
	hugeBoxRounds = 256
)

// A box is the part of the edit graph that is still to be solved.
type box struct{ x0, x1, y0, y1 int }

// A searcher runs the linear-space variant of "An O(ND) Difference Algorithm
// and Its Variations" (Myers, 1986, section 4b).
type searcher struct {
	a, b              sequence
	distinct          int
	forward, backward []int32 // furthest x on each diagonal, around the start diagonal
	approximate       bool
}

func search(a, b sequence, distinct int, done <-chan struct{}) (approximate bool) {
	width := 2*min(maxRounds, len(a.ids)+len(b.ids)) + 5
	reach := make([]int32, 2*width)
	s := searcher{a: a, b: b, distinct: distinct, forward: reach[:width], backward: reach[width:]}
	pending := []box{{0, len(a.ids), 0, len(b.ids)}}
	for len(pending) > 0 {
		last := len(pending) - 1
		select {
		case <-done:
			s.replace(pending[last])
			pending, s.approximate = pending[:last], true
		default:
			pending = s.divide(pending[last], pending[:last])
		}
	}
	return s.approximate
}

func (s *searcher) replace(r box) {
	s.a.markRange(r.x0, r.x1)
	s.b.markRange(r.y0, r.y1)
}

// divide solves r or appends its smaller parts to pending.
func (s *searcher) divide(r box, pending []box) []box {
	a, b := s.a.ids, s.b.ids
	for r.x0 < r.x1 && r.y0 < r.y1 && a[r.x0] == b[r.y0] {
		r.x0++
		r.y0++
	}
	for r.x0 < r.x1 && r.y0 < r.y1 && a[r.x1-1] == b[r.y1-1] {
		r.x1--
		r.y1--
	}
	if r.x0 == r.x1 || r.y0 == r.y1 {
		s.replace(r)
		return pending
	}
	x, y, exact := s.midpoint(r)
	if !exact && !s.approximate {
		s.approximate = true
		if parts := s.splitAtUniqueLines(r); parts != nil {
			return append(pending, parts...)
		}
	}
	return append(pending, box{r.x0, x, r.y0, y}, box{x, r.x1, y, r.y1})
}

// midpoint returns a point on a shortest path through r or, past maxRounds,
// the point that got furthest from its corner.
func (s *searcher) midpoint(r box) (x, y int, exact bool) {
	a, b := s.a.ids[r.x0:r.x1], s.b.ids[r.y0:r.y1]
	n, m := len(a), len(b)
	delta := n - m
	forward, backward := s.forward, s.backward
	// Diagonal k holds the points with x-y == k. It is stored at mid+k going
	// forward and at mid+k-delta going backward.
	mid := len(forward) / 2
	forward[mid], backward[mid] = 0, int32(n)
	fLow, fHigh, bLow, bHigh := 0, 0, delta, delta
	rounds := maxRounds
	if s.approximate && n+m > hugeBox {
		rounds = hugeBoxRounds
	}
	for range rounds {
		fLow, fHigh = widen(forward, mid, fLow, fHigh, -m, n, -1)
		for k := fHigh; k >= fLow; k -= 2 {
			x := min(int(max(forward[mid+k-1]+1, forward[mid+k+1])), n, m+k)
			for x < n && x-k < m && a[x] == b[x-k] {
				x++
			}
			forward[mid+k] = int32(x)
			if delta&1 != 0 && bLow <= k && k <= bHigh && int(backward[mid+k-delta]) <= x {
				return r.x0 + x, r.y0 + x - k, true
			}
		}
		bLow, bHigh = widen(backward, mid-delta, bLow, bHigh, -m, n, math.MaxInt32)
		for k := bHigh; k >= bLow; k -= 2 {
			at := mid + k - delta
			x := max(int(min(backward[at-1], backward[at+1]-1)), 0, k)
			for x > 0 && x-k > 0 && a[x-1] == b[x-k-1] {
				x--
			}
			backward[at] = int32(x)
			if delta&1 == 0 && fLow <= k && k <= fHigh && x <= int(forward[mid+k]) {
				return r.x0 + x, r.y0 + x - k, true
			}
		}
	}
	best := -1
	for k := fHigh; k >= fLow; k -= 2 {
		if at := int(forward[mid+k]); 2*at-k > best {
			best, x, y = 2*at-k, at, at-k
		}
	}
	for k := bHigh; k >= bLow; k -= 2 {
		if at := int(backward[mid+k-delta]); n+m-(2*at-k) > best {
			best, x, y = n+m-(2*at-k), at, at-k
		}
	}
	return r.x0 + x, r.y0 + y, false
}

// widen gives the next round's diagonals, which stay inside the box, and puts
// a value that never wins beside each new outermost one.
func widen(reach []int32, offset, low, high, lowest, highest int, unreachable int32) (newLow, newHigh int) {
	newLow, newHigh = low+1, high-1
	if low > lowest {
		newLow = low - 1
		reach[offset+newLow-1] = unreachable
	}
	if high < highest {
		newHigh = high + 1
		reach[offset+newHigh+1] = unreachable
	}
	return newLow, newHigh
}
