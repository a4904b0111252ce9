package linediff

// A Hunk is a run of blocks with the unchanged lines around them. The embedded
// Block gives its whole extent.
type Hunk struct {
	Block
	Blocks []Block
}

// Hunks gives each block up to context unchanged lines on either side, and joins
// blocks whose context would touch. oldLen is the number of old lines.
func Hunks(blocks []Block, oldLen, context int) []Hunk {
	context = min(context, oldLen)
	return HunksAround(blocks, oldLen, func(Block) (int, int) { return context, context })
}

// HunksAround is [Hunks] with the context chosen block by block, in order.
func HunksAround(blocks []Block, oldLen int, context func(Block) (above, below int)) []Hunk {
	type extent struct{ start, end, firstBlock int } // in old lines
	var extents []extent
	for i, b := range blocks {
		above, below := context(b)
		e := extent{max(b.OldStart-above, 0), min(b.OldEnd+below, oldLen), i}
		for len(extents) > 0 && extents[len(extents)-1].end >= e.start {
			last := extents[len(extents)-1]
			e = extent{min(last.start, e.start), max(last.end, e.end), last.firstBlock}
			extents = extents[:len(extents)-1]
		}
		extents = append(extents, e)
	}
	hunks := make([]Hunk, len(extents))
	for i, e := range extents {
		own := blocks[e.firstBlock:]
		if i+1 < len(extents) {
			own = blocks[e.firstBlock:extents[i+1].firstBlock]
		}
		first, last := own[0], own[len(own)-1]
		hunks[i] = Hunk{
			Block:  Block{e.start, e.end, first.NewStart - (first.OldStart - e.start), last.NewEnd + (e.end - last.OldEnd)},
			Blocks: own,
		}
	}
	return hunks
}
