package follow

import (
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/siftdiff/siftdiff"
)

// fileLines gives a compared file's rows by their numbers.
type fileLines struct {
	*siftdiff.File
	old, new map[int]*siftdiff.Line
	blocks   []block
	// nextTraced has, for each added line, the next line that is not added or that came from an old one.
	nextTraced map[int]int
	oldCounts  map[string]int // of each trimmed text, once asked for
}

// A block is a run of changed rows.
type block struct {
	removed, added []*siftdiff.Line
	oldEnd         int        // the first old line after it
	shift          int        // of the lines after it
	addedWords     [][]string // once asked for
}

func indexLines(file *siftdiff.File) *fileLines {
	f := &fileLines{File: file, old: map[int]*siftdiff.Line{}, new: map[int]*siftdiff.Line{}}
	shift := 0
	for _, hunk := range file.Hunks {
		oldNo, inBlock := hunk.OldStart, false
		if hunk.OldLines == 0 {
			oldNo++
		}
		for i := range hunk.Lines {
			line := &hunk.Lines[i]
			if line.Type != siftdiff.LineAdded {
				f.old[line.OldNo], oldNo = line, oldNo+1
			}
			if line.Type != siftdiff.LineRemoved {
				f.new[line.NewNo] = line
			}
			if line.Type == siftdiff.LineContext {
				inBlock = false
				continue
			}
			if !inBlock {
				f.blocks, inBlock = append(f.blocks, block{}), true
			}
			b := &f.blocks[len(f.blocks)-1]
			if line.Type == siftdiff.LineAdded {
				b.added, shift = append(b.added, line), shift+1
			} else {
				b.removed, shift = append(b.removed, line), shift-1
			}
			b.oldEnd, b.shift = oldNo, shift
		}
	}
	f.nextTraced = map[int]int{}
	for _, b := range slices.Backward(f.blocks) {
		for _, line := range slices.Backward(b.added) {
			next := line.NewNo + 1
			if f.isAdded(next) && f.origin(next) == 0 {
				next = f.nextTraced[next]
			}
			f.nextTraced[line.NewNo] = next
		}
	}
	return f
}

func (f *fileLines) isAdded(newNo int) bool {
	line := f.new[newNo]
	return line != nil && line.Type == siftdiff.LineAdded
}

// origin is the old line of this file that an added line came from, or 0.
func (f *fileLines) origin(newNo int) int {
	line := f.new[newNo]
	if line.Move != nil && line.Move.Path == f.OldPath {
		return line.Move.Line
	}
	return line.Counterpart
}

func (f *fileLines) occursOnceInOld(text string) bool {
	if f.oldCounts == nil {
		f.oldCounts = map[string]int{}
		for _, line := range f.old {
			f.oldCounts[trimmed(line)]++
		}
	}
	return f.oldCounts[text] == 1
}

// blockAfter indexes the block that removes an old line or, for a kept line, the next block.
func (f *fileLines) blockAfter(oldNo int) int {
	return sort.Search(len(f.blocks), func(i int) bool { return f.blocks[i].oldEnd > oldNo })
}

// A spot is where one old line went. The zero value is nowhere.
type spot struct {
	path string
	line int
	fate fate
}

// A fate ranks how much is known of a line, from least to most.
type fate int

const (
	fateGone      fate = iota
	fateReplaced       // another line has its position
	fateCarried        // edited, within code that moved
	fateEdited         // a similar line is in its block
	fateRelocated      // the same code is in another place
	fateReformatted
	fateKept
)

func (f *fileLines) locate(oldNo int) spot {
	line, at := f.old[oldNo], f.blockAfter(oldNo)
	if line == nil || line.Type == siftdiff.LineContext {
		if at > 0 {
			oldNo += f.blocks[at-1].shift
		}
		return spot{f.NewPath, oldNo, fateKept}
	}
	b := &f.blocks[at]
	switch {
	case line.Move != nil:
		return spot{line.Move.Path, line.Move.Line, fateRelocated}
	case !line.Significant && line.Counterpart > 0:
		return spot{f.NewPath, line.Counterpart, fateReformatted}
	}
	position := oldNo - b.removed[0].OldNo
	similar, carried := b.mostSimilar(line, position), f.carried(b.removed, position)
	switch {
	case similar != nil && !line.Significant:
		return spot{f.NewPath, similar.NewNo, fateReformatted}
	case similar != nil:
		return spot{f.NewPath, similar.NewNo, fateEdited}
	case !line.Significant:
		return spot{fate: fateReformatted} // a blank line, or punctuation that is optional
	case carried.line > 0:
		return carried
	case f.trustsCounterpart(line):
		return spot{f.NewPath, line.Counterpart, fateReplaced}
	case len(b.added) == len(b.removed):
		return spot{f.NewPath, b.added[position].NewNo, fateReplaced}
	default:
		return spot{}
	}
}

// trustsCounterpart wants a shared word or a neighbour in step: the token that survived may be a mere bracket.
func (f *fileLines) trustsCounterpart(line *siftdiff.Line) bool {
	other := f.new[line.Counterpart]
	inStep := func(step int) bool {
		neighbour := f.old[line.OldNo+step]
		return neighbour != nil && neighbour.Counterpart > 0 && neighbour.Counterpart == line.Counterpart+step
	}
	return other != nil && (inStep(-1) || inStep(1) || similarity(words(line.Text), words(other.Text)) > 0)
}

// carried places an edited line by the removed lines around it that moved: between
// their new places or, if it is at the edge, on a similar line next to them.
func (f *fileLines) carried(removed []*siftdiff.Line, position int) spot {
	const reach = 5
	nearest := func(step int) (end siftdiff.Move, guess int) {
		for i := position + step; i >= max(position-reach, 0) && i < min(position+reach+1, len(removed)); i += step {
			if move := removed[i].Move; move != nil {
				return *move, move.Line + position - i
			}
		}
		return siftdiff.Move{}, 0
	}
	above, fromAbove := nearest(-1)
	below, fromBelow := nearest(1)
	for _, guess := range []int{fromAbove, fromBelow} {
		if line := f.new[guess]; line != nil && line.Type == siftdiff.LineAdded && similarity(words(line.Text), words(removed[position].Text)) >= minSimilarity {
			return spot{f.NewPath, guess, fateCarried}
		}
	}
	if room := below.Line - above.Line - 1; above.Line > 0 && above.Path == below.Path && room > 0 && room <= 2*reach {
		return spot{above.Path, min(fromAbove, below.Line-1), fateCarried}
	}
	return spot{}
}

const (
	minSimilarity = 50  // percent of two lines' words
	maxDistance   = 500 // rows from a line's position in its block
)

// mostSimilar prefers, of equally similar lines, the engine's counterpart and then the nearest.
func (b *block) mostSimilar(line *siftdiff.Line, position int) (best *siftdiff.Line) {
	if b.addedWords == nil {
		for _, added := range b.added {
			b.addedWords = append(b.addedWords, words(added.Text))
		}
	}
	own, bestRank := words(line.Text), [2]int{minSimilarity, -maxDistance - 1}
	for i := max(position-maxDistance, 0); i < min(position+maxDistance, len(b.added)); i++ {
		rank := [2]int{similarity(own, b.addedWords[i]), -max(i-position, position-i)}
		mayBeEqual := rank[0] == 100 || len(own) == 0
		if mayBeEqual && trimmed(b.added[i]) == trimmed(line) {
			rank[0] = 101
		}
		if b.added[i].NewNo == line.Counterpart {
			rank[1] = 1
		}
		if slices.Compare(rank[:], bestRank[:]) > 0 {
			best, bestRank = b.added[i], rank
		}
	}
	return best
}

func trimmed(line *siftdiff.Line) string { return strings.TrimSpace(line.Text) }

// words are sorted.
func words(text string) []string {
	found := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	slices.Sort(found)
	return found
}

// similarity is the percentage of the words of both that they share.
func similarity(a, b []string) int {
	total, shared := len(a)+len(b), 0
	for len(a) > 0 && len(b) > 0 {
		order := strings.Compare(a[0], b[0])
		if order == 0 {
			shared += 2
		}
		if order <= 0 {
			a = a[1:]
		}
		if order >= 0 {
			b = b[1:]
		}
	}
	return 100 * shared / max(total, 1)
}

// weight counts the bytes of a line's words: braces and blank lines tell nothing.
func weight(text string) (n int) {
	for _, word := range words(text) {
		n += len(word)
	}
	return n
}
