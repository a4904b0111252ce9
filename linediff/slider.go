package linediff

import "cmp"

// A slider is a run of changed lines on one side, together with the run of the
// other side that stands at the same place. Either may be empty.
type slider struct {
	lines                []string
	changed, other       []bool
	start, end           int
	otherStart, otherEnd int
	// top and bottom bound the lines that the run may cover, end excluded.
	top, bottom int
}

// slide moves each run of changed lines whose place is ambiguous. Runs that can
// touch are joined; a run then faces a change of the other side if it can, and
// otherwise goes where its edges read best. No run passes a pinned line.
func slide(lines []string, changed, other []bool, pinned []int, fullyDown bool) {
	s := slider{lines: lines, changed: changed, other: other}
	for s.start <= len(lines) {
		for ; len(pinned) > 0 && pinned[0] < s.start; pinned = pinned[1:] {
			s.top = pinned[0] + 1
		}
		if s.bottom = len(lines); len(pinned) > 0 {
			s.bottom = pinned[0]
		}
		s.end, s.otherEnd = runEnd(changed, s.start), runEnd(other, s.otherStart)
		if s.end > s.start {
			s.settle(fullyDown)
		}
		s.start, s.otherStart = s.end+1, s.otherEnd+1
	}
}

func (s *slider) settle(fullyDown bool) {
	var firstEnd, facingEnd int
	for size := 0; size != s.end-s.start; {
		size = s.end - s.start
		for s.canRise() {
			s.rise()
		}
		firstEnd, facingEnd = s.end, -1
		for {
			if s.otherEnd > s.otherStart {
				facingEnd = s.end
			}
			if s.end == s.bottom || s.lines[s.start] != s.lines[s.end] {
				break
			}
			s.sink()
		}
	}
	target := facingEnd
	if target < 0 {
		if fullyDown || firstEnd == s.end {
			return
		}
		target = s.mostReadableEnd(firstEnd)
	}
	for s.end > target {
		s.rise()
	}
}

func (s *slider) canRise() bool { return s.start > s.top && s.lines[s.start-1] == s.lines[s.end-1] }

func (s *slider) rise() {
	s.changed[s.start-1], s.changed[s.end-1] = true, false
	s.start, s.end = runStart(s.changed, s.start), s.end-1
	s.otherEnd = s.otherStart - 1
	s.otherStart = runStart(s.other, s.otherEnd)
}

func (s *slider) sink() {
	s.changed[s.start], s.changed[s.end] = false, true
	s.start, s.end = s.start+1, runEnd(s.changed, s.end)
	s.otherStart = s.otherEnd + 1
	s.otherEnd = runEnd(s.other, s.otherStart)
}

func runStart(changed []bool, i int) int {
	for i > 0 && changed[i-1] {
		i--
	}
	return i
}

// The weights are those of git's indent heuristic, so that our blocks mostly
// sit where a code host shows them.
const (
	maxPlaces     = 100
	maxBlankLines = 20

	weightIndent         = 60
	weightFileStart      = 1
	weightFileEnd        = 21
	weightBlankLine      = -30
	weightBlankLineBelow = 6
	weightDeeper         = -4
	weightDeeperAtBlank  = 10
	weightOpensBlock     = 24
	weightClosesBlock    = 23
	weightShallowAtBlank = 17

	noIndent = -1 // of a blank line, or beyond the file
)

func (s *slider) mostReadableEnd(firstEnd int) int {
	size := s.end - s.start
	best, bestIndent, bestPenalty := -1, 0, 0
	for end := max(firstEnd, s.end-size-1, s.end-maxPlaces); end <= s.end; end++ {
		topIndent, topPenalty := rateCut(s.lines, end-size)
		indent, penalty := rateCut(s.lines, end)
		indent, penalty = indent+topIndent, penalty+topPenalty
		if best < 0 || weightIndent*cmp.Compare(indent, bestIndent)+penalty-bestPenalty <= 0 {
			best, bestIndent, bestPenalty = end, indent, penalty
		}
	}
	return best
}

// rateCut rates a boundary just above lines[at]. Lower is better for both results.
func rateCut(lines []string, at int) (indent, penalty int) {
	above, blanksAbove := nearestIndent(lines, at-1, -1)
	indent, blanksBelow := nearestIndent(lines, at, 1)
	if at == 0 {
		penalty += weightFileStart
	}
	if at == len(lines) {
		penalty += weightFileEnd
		blanksBelow = 1
	}
	blanks := blanksAbove + blanksBelow
	penalty += weightBlankLine*blanks + weightBlankLineBelow*blanksBelow
	switch {
	case indent == noIndent || above == noIndent || indent == above:
	case indent > above && blanks > 0:
		penalty += weightDeeperAtBlank
	case indent > above:
		penalty += weightDeeper
	case blanks > 0:
		penalty += weightShallowAtBlank
	default:
		if next, _ := nearestIndent(lines, at+1, 1); next > indent {
			return indent, penalty + weightOpensBlock
		}
		penalty += weightClosesBlock
	}
	return indent, penalty
}

// nearestIndent walks from lines[at] to the first line that is not blank.
func nearestIndent(lines []string, at, step int) (indent, blanks int) {
	for ; at >= 0 && at < len(lines); at += step {
		if indent = indentOf(lines[at]); indent != noIndent {
			return indent, blanks
		}
		if blanks++; blanks == maxBlankLines {
			return 0, blanks
		}
	}
	return noIndent, blanks
}

func indentOf(line string) int {
	const tabWidth = 8
	width := 0
	for i := range len(line) {
		switch line[i] {
		case ' ':
			width++
		case '\t':
			width += tabWidth - width%tabWidth
		case '\r', '\n':
		default:
			return width
		}
	}
	return noIndent
}
