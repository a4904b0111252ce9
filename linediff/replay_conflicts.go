package linediff

import (
	"math"
	"slices"
)

// maxInterleaveCells bounds the tables of the exact search, summed over one
// file. Conflicts past it are interleaved by line diffs, which may keep a line
// from its match and so show more.
const maxInterleaveCells = 1 << 21

// resolveConflicts fills in each conflict's lines. Conflicts are solved between
// anchors, lines outside them whose place in head is beyond doubt, because the
// blank lines and braces next to a conflict could as well be its own.
func resolveConflicts(pieces []piece, head []string) {
	if !slices.ContainsFunc(pieces, func(p piece) bool { return p.kind == Conflict }) {
		return
	}
	anchors := anchorsOutsideConflicts(pieces, head)
	budget := maxInterleaveCells
	var region []*piece // from the last anchor on
	at, headAt := 0, 0
	solveUpTo := func(headEnd int) {
		if slices.ContainsFunc(region, func(p *piece) bool { return p.kind == Conflict }) {
			budget -= interleave(region, head[headAt:headEnd], budget)
		}
		region, headAt = region[:0], headEnd+1
	}
	for i := range pieces {
		if pieces[i].kind == Conflict {
			region = append(region, &pieces[i])
			continue
		}
		rest := pieces[i].lines
		for ; len(anchors) > 0 && anchors[0].Old < at+len(rest); anchors = anchors[1:] {
			above := anchors[0].Old - at
			region = append(region, &piece{lines: rest[:above]})
			solveUpTo(anchors[0].New)
			rest, at = rest[above+1:], at+above+1
		}
		region, at = append(region, &piece{lines: rest}), at+len(rest)
	}
	solveUpTo(len(head))
}

// anchorsOutsideConflicts indexes the old side as if conflicts had no lines.
func anchorsOutsideConflicts(pieces []piece, head []string) []Pin {
	var settled, disputed []string
	for _, p := range pieces {
		settled = append(settled, p.lines...)
		if p.kind == Conflict {
			disputed = append(append(disputed, p.own...), p.upstream...)
		}
	}
	pairs := uniquePairs(slices.Concat(settled, disputed), head)
	return longestAscending(slices.DeleteFunc(pairs, func(p Pin) bool { return p.Old >= len(settled) }))
}

// interleave brings the region's conflicts closest to window, and returns how
// much of the budget that took.
func interleave(region []*piece, window []string, budget int) (cells int) {
	for _, p := range region {
		own, upstream := p.strands()
		cells += (len(own) + 1) * (len(upstream) + 1) * (len(window) + 1)
		if cells > budget {
			interleaveByDiffs(region, window)
			return 0
		}
	}
	tables := make([]weave, len(region))
	var following []int64
	for i, p := range slices.Backward(region) {
		tables[i] = newWeave(p, window, following)
		following = tables[i].row(0, 0)
	}
	at := 0
	for i, p := range region {
		p.lines, at = tables[i].cheapest(at)
	}
	return cells
}

// strands returns the two sequences that the piece's lines are woven from.
func (p *piece) strands() (own, upstream []string) {
	if p.kind == Conflict {
		return p.own, p.upstream
	}
	return p.lines, nil
}

// A weave holds, for each count of lines used from own, upstream and window,
// the least cost of the rest of the region.
type weave struct {
	own, upstream, window []string
	costs                 []int64
}

// Counting a line of both sides once must save an edit to be worth it.
const (
	costOfSharing = 1
	costOfEdit    = 1 << 12 // no table within the budget shares this many lines
)

// A stitch uses up one line of some of the three sequences.
type stitch struct{ own, upstream, window int }

// Of equally cheap stitches the first wins.
var stitches = [...]stitch{{0, 1, 1}, {1, 0, 1}, {1, 1, 1}, {0, 1, 0}, {1, 0, 0}, {1, 1, 0}, {0, 0, 1}}

// newWeave takes the costs of the next piece by window position, or nil for the last piece.
func newWeave(p *piece, window []string, following []int64) weave {
	w := weave{window: window}
	w.own, w.upstream = p.strands()
	w.costs = make([]int64, (len(w.own)+1)*(len(w.upstream)+1)*(len(window)+1))
	for i := len(w.own); i >= 0; i-- {
		for j := len(w.upstream); j >= 0; j-- {
			row := w.row(i, j)
			for k := len(window); k >= 0; k-- {
				switch {
				case i < len(w.own) || j < len(w.upstream):
					_, row[k] = w.bestStitch(i, j, k)
				case following != nil:
					row[k] = following[k]
				default:
					row[k] = int64(len(window)-k) * costOfEdit
				}
			}
		}
	}
	return w
}

func (w *weave) row(i, j int) []int64 {
	width := len(w.window) + 1
	return w.costs[(i*(len(w.upstream)+1)+j)*width:][:width]
}

func (w *weave) bestStitch(i, j, k int) (best stitch, least int64) {
	least = math.MaxInt64
	for _, s := range stitches {
		if i+s.own > len(w.own) || j+s.upstream > len(w.upstream) || k+s.window > len(w.window) {
			continue
		}
		cost := w.row(i+s.own, j+s.upstream)[k+s.window]
		if s.own+s.upstream == 2 {
			if w.own[i] != w.upstream[j] {
				continue
			}
			cost += costOfSharing
		}
		if s.window == 0 || s.own+s.upstream == 0 {
			cost += costOfEdit
		} else if w.line(s, i, j) != w.window[k] {
			continue
		}
		if cost < least {
			best, least = s, cost
		}
	}
	return best, least
}

func (w *weave) line(s stitch, i, j int) string {
	if s.own == 1 {
		return w.own[i]
	}
	return w.upstream[j]
}

// cheapest weaves the lines from window position k, and says where that ends.
func (w *weave) cheapest(k int) (lines []string, end int) {
	for i, j := 0, 0; i < len(w.own) || j < len(w.upstream); {
		s, _ := w.bestStitch(i, j, k)
		if s.own+s.upstream > 0 {
			lines = append(lines, w.line(s, i, j))
		}
		i, j, k = i+s.own, j+s.upstream, k+s.window
	}
	return lines, k
}

// interleaveByDiffs gives each conflict the part of window between the settled
// lines around it, and the closest of a few likely orders.
func interleaveByDiffs(region []*piece, window []string) {
	var draft []string
	for _, p := range region {
		if p.kind == Conflict {
			p.lines = slices.Concat(p.upstream, p.own)
		}
		draft = append(draft, p.lines...)
	}
	places, start := matches(draft, window, Options{}), 0
	for _, p := range region {
		own, later := places[:len(p.lines)], places[len(p.lines):]
		places = later
		if p.kind != Conflict {
			start = max(start, slices.Max(append([]int{unmatched}, own...))+1)
			continue
		}
		end := len(window)
		if next := slices.IndexFunc(later, func(at int) bool { return at != unmatched }); next >= 0 {
			end = later[next]
		}
		part := window[start:end]
		p.lines = closest(part, p.lines, slices.Concat(p.own, p.upstream), zipByPlace(p.own, p.upstream, part))
		start = end
	}
}

func closest(target []string, candidates ...[]string) (best []string) {
	least := math.MaxInt
	for _, candidate := range candidates {
		distance := 0
		for _, b := range Values(candidate, target).Blocks {
			distance += b.OldEnd - b.OldStart + b.NewEnd - b.NewStart
		}
		if distance < least {
			best, least = candidate, distance
		}
	}
	return best
}

// zipByPlace orders the lines of both sides by where window has them.
func zipByPlace(own, upstream, window []string) (lines []string) {
	ownAt, upstreamAt := matches(own, window, Options{}), matches(upstream, window, Options{})
	i, j := 0, 0
	for i < len(own) && j < len(upstream) {
		switch {
		case ownAt[i] == upstreamAt[j] && own[i] == upstream[j]:
			lines, i, j = append(lines, own[i]), i+1, j+1
		case ownAt[i] < upstreamAt[j]:
			lines, i = append(lines, own[i]), i+1
		default:
			lines, j = append(lines, upstream[j]), j+1
		}
	}
	return slices.Concat(lines, own[i:], upstream[j:])
}
