package interdiff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/linediff"
)

const approximateContext = 3

// approximateInto makes an interdiff of two changes whose files are not at hand.
// A zero pair stands for a revision that leaves the file alone.
func approximateInto(pair, first, second *siftdiff.Pair) {
	one, two := newSparse(hunksOf(first)), newSparse(hunksOf(second))
	pair.Binary = first.Binary || second.Binary
	if pair.Binary || !slices.Equal(one.base, two.base) || !slices.Equal(one.head, two.head) {
		pair.Notes = []siftdiff.Note{approximateNote}
		replaySparse(pair, one, two.adopt(one.base))
	}
	base := cmp.Or(first.OldMode, second.OldMode)
	pair.OldMode, pair.NewMode = cmp.Or(first.NewMode, base), cmp.Or(second.NewMode, base)
	if first.OldMode == first.NewMode {
		pair.OldMode = cmp.Or(second.OldMode, base)
	}
	inReplay := pair.OldPath != "" && first.Status != siftdiff.StatusDeleted
	inHead := pair.NewPath != "" && (second.Path() != "" || !isAdded(first))
	setStatus(pair, inReplay, inHead)
}

func replaySparse(pair *siftdiff.Pair, one, two sparse) {
	replayed := linediff.Replay(linediff.Revisions{Base1: joined(one.base), Head1: joined(one.head), Base2: joined(two.base), Head2: joined(two.head)})
	for _, m := range replayed.Meetings {
		if m.Kind != linediff.Adjacent && len(two.head) > 0 {
			m.Line = two.head[m.Line].no - 1
			pair.Notes = append(pair.Notes, meetingNotes([]linediff.Meeting{m}, true)...)
		}
	}
	before := linediff.Split(replayed.Text)
	blocks := linediff.Lines(before, textsOf(two.head), linediff.Options{Pins: replayed.Pins}).Blocks
	builder := hunkBuilder{head: two.head}
	for _, extent := range linediff.Hunks(blocks, len(before), approximateContext) {
		builder.next = extent.NewStart
		at := extent.OldStart
		for _, b := range extent.Blocks {
			builder.add(siftdiff.LineContext, before[at:b.OldStart])
			builder.add(siftdiff.LineRemoved, before[b.OldStart:b.OldEnd])
			builder.add(siftdiff.LineAdded, textsOf(two.head[b.NewStart:b.NewEnd]))
			at = b.OldEnd
		}
		builder.add(siftdiff.LineContext, before[at:extent.OldEnd])
		builder.flush()
	}
	pair.Hunks, pair.Fallback = builder.hunks, "only the patches are at hand"
}

// A hunkBuilder turns rows of a sparse file into hunks, which end at each marker.
type hunkBuilder struct {
	head     []row
	next     int // index into head
	lines    []siftdiff.Line
	newFirst int
	growth   int // of the file by the hunks so far
	hunks    []siftdiff.Hunk
}

func (b *hunkBuilder) add(lineType siftdiff.LineType, texts []string) {
	for _, text := range texts {
		switch {
		case !isMarker(text):
			if b.lines == nil {
				b.newFirst = b.head[min(b.next, len(b.head)-1)].no
			}
			b.lines = append(b.lines, siftdiff.NewLine(lineType, strings.TrimSuffix(text, noEOLSuffix)))
		case lineType != siftdiff.LineRemoved:
			b.flush()
		}
		if lineType != siftdiff.LineRemoved {
			b.next++
		}
	}
}

func (b *hunkBuilder) flush() {
	if slices.ContainsFunc(b.lines, func(l siftdiff.Line) bool { return l.Type != siftdiff.LineContext }) {
		hunk := siftdiff.NewHunk(max(b.newFirst-b.growth, 1), b.newFirst, b.lines)
		b.hunks, b.growth = append(b.hunks, hunk), b.growth+hunk.NewLines-hunk.OldLines
	}
	b.lines = nil
}

// hunksOf gives contents as one hunk.
func hunksOf(p *siftdiff.Pair) []siftdiff.Hunk {
	if p.Hunks != nil || len(p.Old)+len(p.New) == 0 {
		return p.Hunks
	}
	var lines []siftdiff.Line
	for raw := range strings.Lines(string(oldSide(p).content)) {
		lines = append(lines, siftdiff.NewLine(siftdiff.LineRemoved, raw))
	}
	for raw := range strings.Lines(string(p.New)) {
		lines = append(lines, siftdiff.NewLine(siftdiff.LineAdded, raw))
	}
	return []siftdiff.Hunk{siftdiff.NewHunk(1, 1, lines)}
}

// withWholeFile gives contents to an added or deleted file, since its patch holds all of it.
func withWholeFile(p *siftdiff.Pair) *siftdiff.Pair {
	hasOneSide := p.Status == siftdiff.StatusAdded || p.Status == siftdiff.StatusDeleted
	if len(p.Hunks) != 1 || !hasOneSide {
		return p
	}
	var content []byte
	for _, line := range p.Hunks[0].Lines {
		content = append(append(content, line.Text...), line.EOL.Bytes()...)
	}
	whole := *p
	if whole.Hunks = nil; p.Status == siftdiff.StatusAdded {
		whole.New = content
	} else {
		whole.Old = content
	}
	return &whole
}
