package interdiff

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/linediff"
)

// A sparse file is what a patch shows of a file. Marker lines enclose each
// hunk, so that lines of different hunks never become neighbours.
type sparse struct {
	base, head []row
}

// A row is a line and its number. A marker has the number of the line after it.
type row struct {
	text string
	no   int
}

// No line of a patch has a NUL byte, so these cannot be mistaken for one.
const (
	markerPrefix = "\x00"
	openMarker   = markerPrefix + "open "
	closeMarker  = markerPrefix + "close "
	noEOLSuffix  = "\x00\n"
)

func marker(kind string, no int) string { return kind + strconv.Itoa(no) + "\n" }

func isMarker(text string) bool { return strings.HasPrefix(text, markerPrefix) }

func textsOf(rows []row) []string {
	texts := make([]string, len(rows))
	for i, r := range rows {
		texts[i] = r.text
	}
	return texts
}

func joined(rows []row) string { return strings.Join(textsOf(rows), "") }

// newSparse names markers by their place, which lets hunks without context find each other.
func newSparse(hunks []siftdiff.Hunk) sparse {
	var s sparse
	for _, hunk := range hunks {
		oldNo, newNo := firstLine(hunk.OldStart, hunk.OldLines), firstLine(hunk.NewStart, hunk.NewLines)
		mark := func(kind string) {
			text := marker(kind, oldNo)
			s.base, s.head = append(s.base, row{text, oldNo}), append(s.head, row{text, newNo})
		}
		mark(openMarker)
		for _, line := range hunk.Lines {
			text := line.Text + line.EOL.Bytes()
			if line.EOL == siftdiff.EOLNone {
				text += noEOLSuffix
			}
			if line.Type != siftdiff.LineAdded {
				s.base, oldNo = append(s.base, row{text, oldNo}), oldNo+1
			}
			if line.Type != siftdiff.LineRemoved {
				s.head, newNo = append(s.head, row{text, newNo}), newNo+1
			}
		}
		mark(closeMarker)
	}
	return s
}

func firstLine(start, count int) int {
	if count == 0 {
		return start + 1
	}
	return start
}

// A gap is a stretch that a patch does not show, given by the rows after it.
type gap struct{ base, head int }

func (s sparse) gaps() []gap {
	starts := func(rows []row) (found []int) {
		for i, r := range rows {
			if strings.HasPrefix(r.text, openMarker) {
				found = append(found, i)
			}
		}
		return append(found, len(rows))
	}
	var gaps []gap
	heads := starts(s.head)
	for i, base := range starts(s.base) {
		gaps = append(gaps, gap{base, heads[i]})
	}
	return gaps
}

// adopt fills the gaps of s with the lines of an earlier base that it does not
// show, as unchanged. An edit to them then appears as undone, and cannot vanish.
func (s sparse) adopt(earlier []row) sparse {
	var filled sparse
	gaps, copied := s.gaps(), gap{}
	for _, b := range unlocated(earlier, s.base) {
		b = withoutShownEdges(b, earlier, s.base)
		for len(gaps) > 0 && gaps[0].base < b.NewStart {
			gaps = gaps[1:]
		}
		if b.OldStart == b.OldEnd || len(gaps) == 0 || gaps[0].base > b.NewEnd {
			continue
		}
		shift := 0 // by upstream's edits, as far as the lines above tell
		if b.OldStart > 0 {
			shift = s.base[b.NewStart-1].no - earlier[b.OldStart-1].no
		}
		for _, lost := range splitHunks(earlier[b.OldStart:b.OldEnd]) {
			for len(gaps) > 1 && gaps[1].base <= b.NewEnd && s.base[gaps[0].base].no < lost[0].no+shift {
				gaps = gaps[1:]
			}
			at := gaps[0]
			filled.base = append(filled.base, s.base[copied.base:at.base]...)
			filled.head = append(filled.head, s.head[copied.head:at.head]...)
			copied = at
			offset := shift
			if at.base > 0 {
				offset += s.head[at.head-1].no - s.base[at.base-1].no
			}
			filled.appendUnchanged(lost, offset)
		}
	}
	filled.base, filled.head = append(filled.base, s.base[copied.base:]...), append(filled.head, s.head[copied.head:]...)
	return filled
}

// withoutShownEdges trims the lines in whose place the later base shows others:
// upstream changed those, so they lie in no gap.
func withoutShownEdges(b linediff.Block, before, after []row) linediff.Block {
	shown := func(i, j int) bool {
		return b.OldStart < b.OldEnd && b.NewStart < b.NewEnd && !isMarker(before[i].text) && !isMarker(after[j].text)
	}
	for shown(b.OldStart, b.NewStart) {
		b.OldStart, b.NewStart = b.OldStart+1, b.NewStart+1
	}
	for shown(b.OldEnd-1, b.NewEnd-1) {
		b.OldEnd, b.NewEnd = b.OldEnd-1, b.NewEnd-1
	}
	return b
}

func splitHunks(rows []row) (hunks [][]row) {
	start := 0
	for i, r := range rows {
		if i == len(rows)-1 || strings.HasPrefix(r.text, closeMarker) {
			hunks, start = append(hunks, rows[start:i+1]), i+1
		}
	}
	return hunks
}

// appendUnchanged adds rows to both sides, set apart and numbered after those before them.
func (s *sparse) appendUnchanged(rows []row, offset int) {
	floor := 1
	if len(s.head) > 0 {
		floor = s.head[len(s.head)-1].no
	}
	offset = max(offset, floor-rows[0].no)
	fence := func(no int) []row { return []row{{marker(markerPrefix+"fence ", len(s.base)), no}} }
	last := rows[len(rows)-1]
	if !isMarker(last.text) {
		last.no++
	}
	for _, r := range slices.Concat(fence(rows[0].no), rows, fence(last.no)) {
		s.base, s.head = append(s.base, r), append(s.head, row{r.text, r.no + offset})
	}
}

// unlocated diffs two sparse bases, and distrusts matches that chance could give.
func unlocated(before, after []row) (blocks []linediff.Block) {
	texts := textsOf(before)
	for _, b := range linediff.Lines(texts, textsOf(after), linediff.Options{}).Blocks {
		if last := len(blocks) - 1; last >= 0 && !isTelling(texts, blocks[last].OldEnd, b.OldStart) {
			blocks[last].OldEnd, blocks[last].NewEnd = b.OldEnd, b.NewEnd
		} else {
			blocks = append(blocks, b)
		}
	}
	return blocks
}

// isTelling accepts a run with a word in it that has two lines or is a whole hunk.
func isTelling(texts []string, start, end int) bool {
	whole := start > 0 && end < len(texts) && isMarker(texts[start-1]) && isMarker(texts[end])
	return (whole || end-start > 1) && slices.ContainsFunc(texts[start:end], func(text string) bool {
		return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
	})
}
