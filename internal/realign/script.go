package realign

import (
	"iter"

	"github.com/siftdiff/siftdiff/linediff"
)

// unchanged yields the old and the new index of each element that is in no block.
func unchanged(blocks []linediff.Block, oldLen int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		i, j := 0, 0
		for rest := blocks; i < oldLen; {
			if len(rest) > 0 && rest[0].OldStart == i {
				i, j, rest = rest[0].OldEnd, rest[0].NewEnd, rest[1:]
				continue
			}
			if !yield(i, j) {
				return
			}
			i, j = i+1, j+1
		}
	}
}

// diffAround diffs a part of two texts. Like the result, the pins count from the start of the texts.
func diffAround(before, after []string, within linediff.Block, pins []linediff.Pin) []linediff.Block {
	var opts linediff.Options
	for _, pin := range pins {
		opts.Pins = append(opts.Pins, linediff.Pin{Old: pin.Old - within.OldStart, New: pin.New - within.NewStart})
	}
	blocks := linediff.Lines(before[within.OldStart:within.OldEnd], after[within.NewStart:within.NewEnd], opts).Blocks
	for i := range blocks {
		b := &blocks[i]
		b.OldStart, b.OldEnd = b.OldStart+within.OldStart, b.OldEnd+within.OldStart
		b.NewStart, b.NewEnd = b.NewStart+within.NewStart, b.NewEnd+within.NewStart
	}
	return blocks
}
