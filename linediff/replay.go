package linediff

import (
	"math"
	"slices"
	"strings"
)

// Revisions holds one file in two revisions of a change: Base1 to Head1, and
// Base2 to Head2. An absent file is empty.
type Revisions struct{ Base1, Head1, Base2, Head2 string }

// A Replayed file is revision 1 carried over to the second base. What differs
// between Text and Head2 is the author's work.
type Replayed struct {
	Text string
	// Pins, for the comparison of Text with Head2, keep upstream's lines from
	// being the ones shown as moved.
	Pins     []Pin
	Meetings []Meeting
}

// A Meeting is a place where the edits of revision 1 and of upstream touch.
type Meeting struct {
	Kind MeetingKind
	// Line indexes the nearest line of Head2, or is 0 if it has none.
	Line int
	// OwnLines and UpstreamLines count what each side added, unless it was absorbed.
	OwnLines, UpstreamLines int
}

// A MeetingKind says how two edits met.
type MeetingKind int

// The ways in which edits meet.
const (
	Absorbed MeetingKind = iota + 1 // both made the same edit
	Adjacent                        // the edits touch without overlapping
	Conflict                        // they overlap, or insert at one point
)

// Replay merges the author's edits, Base1 to Head1, with upstream's, Base1 to
// Base2. It never fails: a conflict keeps the lines that either side added,
// interleaved as Head2 has them.
func Replay(r Revisions) Replayed {
	switch r.Base1 {
	case r.Base2:
		return Replayed{Text: r.Head1}
	case r.Head1:
		return Replayed{Text: r.Base2}
	}
	r = r.withConvertedEndings()
	ending, open := r.lineEnding(), r.replayEndsOpen()
	base, own, upstream, head := closedLines(r.Base1, ending), closedLines(r.Head1, ending), closedLines(r.Base2, ending), closedLines(r.Head2, ending)

	upstreamEdits := editsBetween(base, upstream)
	pieces := mergePieces(base, chainEdits(editsBetween(base, own), upstreamEdits))
	resolveConflicts(pieces, head)
	var lines []string
	for _, p := range pieces {
		lines = append(lines, p.lines...)
	}
	replayed := Replayed{Pins: pinUpstream(upstreamEdits, upstream, lines, head)}
	replayed.Meetings = locateMeetings(pieces, lines, head, replayed.Pins)
	if last := len(lines) - 1; open && last >= 0 {
		lines[last] = withoutEnding(lines[last], ending)
	}
	replayed.Text = strings.Join(lines, "")
	return replayed
}

// An edit replaces base[start:end].
type edit struct {
	start, end int
	added      []string
}

// editsBetween slides every edit down, so that one edit made on both sides is found at one place.
func editsBetween(base, changed []string) []edit {
	var edits []edit
	for _, b := range Lines(base, changed, Options{SlideDown: true}).Blocks {
		edits = append(edits, edit{b.OldStart, b.OldEnd, changed[b.NewStart:b.NewEnd]})
	}
	return edits
}

// A piece is a stretch of the replay.
type piece struct {
	lines         []string    // of a conflict, only once it is resolved
	kind          MeetingKind // 0 where at most one side edited
	own, upstream []string    // what each side added
}

// A chunk is the edits of both sides to base[start:end].
type chunk struct {
	start, end    int
	own, upstream []edit
}

// chainEdits makes chunks of edits that touch.
func chainEdits(own, upstream []edit) (chunks []chunk) {
	for len(own)+len(upstream) > 0 {
		start := math.MaxInt
		for _, side := range [][]edit{own, upstream} {
			if len(side) > 0 {
				start = min(start, side[0].start)
			}
		}
		end, i, j := start, 0, 0
		for {
			if i < len(own) && own[i].start <= end {
				end, i = max(end, own[i].end), i+1
			} else if j < len(upstream) && upstream[j].start <= end {
				end, j = max(end, upstream[j].end), j+1
			} else {
				break
			}
		}
		chunks = append(chunks, chunk{start, end, own[:i], upstream[:j]})
		own, upstream = own[i:], upstream[j:]
	}
	return chunks
}

// mergePieces cuts the replay into the base lines that both sides kept, and chunks.
func mergePieces(base []string, chunks []chunk) []piece {
	var pieces []piece
	at := 0
	for len(chunks) > 0 {
		pieces = append(pieces, piece{lines: base[at:chunks[0].start]})
		p, n := absorb(base, chunks)
		if n == 0 {
			p, n = mergeChunk(chunks[0]), 1
		}
		pieces, at, chunks = append(pieces, p), chunks[n-1].end, chunks[n:]
	}
	return append(pieces, piece{lines: base[at:]})
}

// How far absorb looks: over so many chunks, with so many kept lines between two.
const maxAbsorbedChunks, maxAbsorbedGap = 16, 4

// absorb counts the leading chunks over which both sides end up the same, if any.
// One edit can span several, where the two diffs kept different blank lines of it.
func absorb(base []string, chunks []chunk) (absorbed piece, count int) {
	var own, upstream []string
	at, agreed := chunks[0].start, 0
	for i, c := range chunks[:min(len(chunks), maxAbsorbedChunks)] {
		if c.start-at > maxAbsorbedGap {
			break
		}
		own, upstream = appendEdited(own, base[:c.end], at, c.own), appendEdited(upstream, base[:c.end], at, c.upstream)
		both := min(len(own), len(upstream))
		if !slices.Equal(own[agreed:both], upstream[agreed:both]) {
			break
		}
		if len(own) == len(upstream) {
			return piece{lines: own, kind: Absorbed}, i + 1
		}
		at, agreed = c.end, both
	}
	return piece{}, 0
}

func mergeChunk(c chunk) piece {
	p := piece{own: addedLines(c.own), upstream: addedLines(c.upstream)}
	all := slices.Concat(c.own, c.upstream)
	slices.SortFunc(all, func(a, b edit) int { return a.start + a.end - b.start - b.end })
	switch {
	case len(all) == 1:
		p.lines = all[0].added
	case overlap(all):
		p.kind = Conflict
	default:
		p.kind, p.lines = Adjacent, addedLines(all)
	}
	return p
}

// overlap reports whether edits, sorted by their middles, have no one order.
func overlap(edits []edit) bool {
	for i, next := range edits[1:] {
		if previous := edits[i]; next.start < previous.end || next.end == previous.start {
			return true
		}
	}
	return false
}

func addedLines(edits []edit) (lines []string) {
	for _, e := range edits {
		lines = append(lines, e.added...)
	}
	return lines
}

func appendEdited(lines, base []string, at int, edits []edit) []string {
	for _, e := range edits {
		lines = append(append(lines, base[at:e.start]...), e.added...)
		at = e.end
	}
	return append(lines, base[at:]...)
}

// pinUpstream pins the unique lines that upstream added and revision 2 keeps.
func pinUpstream(upstreamEdits []edit, upstream, replay, head []string) []Pin {
	added := map[string]bool{}
	for _, line := range addedLines(upstreamEdits) {
		added[line] = true
	}
	kept := make([]bool, len(head))
	for _, at := range matches(upstream, head, Options{}) {
		if at != unmatched {
			kept[at] = true
		}
	}
	return longestAscending(slices.DeleteFunc(uniquePairs(replay, head), func(p Pin) bool {
		return !kept[p.New] || !added[head[p.New]]
	}))
}

// uniquePairs lists the lines that occur once on each side, in the old side's order.
func uniquePairs(before, after []string) []Pin {
	type occurrence struct{ oldCount, newCount, at int }
	seen := make(map[string]occurrence, len(after))
	for i, line := range after {
		seen[line] = occurrence{newCount: seen[line].newCount + 1, at: i}
	}
	for _, line := range before {
		if o, ok := seen[line]; ok {
			o.oldCount++
			seen[line] = o
		}
	}
	var pairs []Pin
	for i, line := range before {
		if o := seen[line]; o.oldCount == 1 && o.newCount == 1 {
			pairs = append(pairs, Pin{i, o.at})
		}
	}
	return pairs
}

const unmatched = -1

// matches gives each old line its index among the new lines, or unmatched.
func matches(before, after []string, opts Options) []int {
	found := make([]int, 0, len(before))
	end := Block{len(before), len(before), len(after), len(after)}
	for _, b := range append(Lines(before, after, opts).Blocks, end) {
		for len(found) < b.OldStart {
			found = append(found, len(found)+b.NewStart-b.OldStart)
		}
		for len(found) < b.OldEnd {
			found = append(found, unmatched)
		}
	}
	return found
}

func locateMeetings(pieces []piece, replay, head []string, pins []Pin) []Meeting {
	if !slices.ContainsFunc(pieces, func(p piece) bool { return p.kind != 0 }) {
		return nil
	}
	var meetings []Meeting
	places, next := matches(replay, head, Options{Pins: pins}), 0
	for _, p := range pieces {
		if p.kind != 0 {
			meetings = append(meetings, Meeting{p.kind, max(min(next, len(head)-1), 0), len(p.own), len(p.upstream)})
		}
		for _, at := range places[:len(p.lines)] {
			next = max(next, at+1)
		}
		places = places[len(p.lines):]
	}
	return meetings
}
