package moves

import (
	"slices"

	"github.com/siftdiff/siftdiff/internal/engine"
)

// A side is the removed lines of all files, or the added ones.
type side struct {
	files []File
	fates [][]Fate
	// code lists the lines that are neither blank nor only a comment. Chains are made of these.
	code []line
}

// A place finds a line among the files of a side.
type place struct{ file, index int32 }

func (p place) as(outcome Outcome) Fate { return Fate{File: p.file, Index: p.index, Outcome: outcome} }

// A line is a line of code.
type line struct {
	*engine.Movable
	place
	// key is the same for lines that may be equal.
	key int32
	// size is in tokens or, without a tree, in letters divided by lettersPerToken.
	size int32

	staysInBlock  bool // its block has it on both sides, so it has not left, whatever copies there are elsewhere
	facesCode     bool // its block has code on the other side
	editedInPlace bool // the line that faces it starts with the same word

	claimed, seeded bool
	visits          uint8
}

const (
	noKey           = -1
	lettersPerToken = 3
	seedSize        = 3 // a shorter line starts no move
)

func (l *line) isShort() bool { return l.size < seedSize }

func (l *line) canSeed() bool { return !l.isShort() && !l.Noise && !l.staysInBlock }

func (l *line) isFree() bool { return !l.claimed && l.visits < maxVisits }

// unlistedAbove counts the file's lines above this one that cannot move, such as unchanged ones.
func (l *line) unlistedAbove() int { return int(l.Number) - int(l.index) }

func newSide(files []File) side {
	s := side{files: files, fates: make([][]Fate, len(files))}
	for i, file := range files {
		s.fates[i] = make([]Fate, len(file.Lines))
	}
	return s
}

func (s *side) hasLines() bool {
	return slices.ContainsFunc(s.files, func(file File) bool { return len(file.Lines) > 0 })
}

func (s *side) fateOf(p place) *Fate { return &s.fates[p.file][p.index] }

// at is nil past the ends of a file.
func (s *side) at(p place) *engine.Movable {
	if lines := s.files[p.file].Lines; p.index >= 0 && int(p.index) < len(lines) {
		return &lines[p.index]
	}
	return nil
}

func (s *side) claim(from, to int) {
	for i := from; i < to; i++ {
		s.code[i].claimed = true
	}
}

func isCode(m *engine.Movable) bool {
	if m.Form != nil {
		return m.Form.Size > 0
	}
	return m.Body() != ""
}

// A key is compared whole, so lines with one key are equal and do not merely hash alike.
type key struct {
	text, fileType string
	hasTree        bool
}

// listCode fills code. Unless it may add keys, a line that the other side lacks gets [noKey].
func (s *side) listCode(keys map[key]int32, mayAdd bool) {
	count := 0
	for _, file := range s.files {
		count += len(file.Lines)
	}
	s.code = make([]line, 0, count)
	for i, file := range s.files {
		for index := range file.Lines {
			l := line{Movable: &file.Lines[index], place: place{int32(i), int32(index)}}
			var k key
			switch {
			case !isCode(l.Movable):
				continue
			case l.Form != nil:
				k, l.size = key{text: l.Form.Core(), hasTree: true}, l.Form.Size
			default:
				k, l.size = key{text: l.Body(), fileType: file.Type}, countLetters(l.Text)/lettersPerToken
			}
			id, known := keys[k]
			if !known {
				if id = noKey; mayAdd {
					id = int32(len(keys))
					keys[k] = id
				}
			}
			l.key = id
			s.code = append(s.code, l)
		}
	}
}

func countLetters(text string) (letters int32) {
	for i := range len(text) {
		if engine.IsWordByte(text[i]) {
			letters++
		}
	}
	return letters
}

// noteBlocks tells each line what its change block holds on the other side.
func (s *side) noteBlocks(other *side) {
	isBefore := func(a, b *line) bool { return a.file < b.file || (a.file == b.file && a.Block < b.Block) }
	blockLen := func(lines []line, first *line) (n int) {
		for n < len(lines) && !isBefore(first, &lines[n]) {
			n++
		}
		return n
	}
	// lastBlockWith has, for each key, the first line of the latest block in which the other side has it.
	var lastBlockWith []*line
	for here, there := s.code, other.code; len(here) > 0; {
		first := &here[0]
		for len(there) > 0 && isBefore(&there[0], first) {
			there = there[1:]
		}
		block, facing := here[:blockLen(here, first)], there[:blockLen(there, first)]
		for i := range facing {
			if key := int(facing[i].key); key != noKey {
				lastBlockWith = append(lastBlockWith, make([]*line, max(key+1-len(lastBlockWith), 0))...)
				lastBlockWith[key] = first
			}
		}
		for i := range block {
			l := &block[i]
			l.facesCode = len(facing) > 0
			l.staysInBlock = l.key != noKey && int(l.key) < len(lastBlockWith) && lastBlockWith[l.key] == first
			l.editedInPlace = i < len(facing) && firstWord(l.Text) == firstWord(facing[i].Text)
		}
		here = here[len(block):]
	}
}

func firstWord(text string) string {
	start := 0
	for start < len(text) && !engine.IsWordByte(text[start]) {
		start++
	}
	end := start
	for end < len(text) && engine.IsWordByte(text[end]) {
		end++
	}
	return text[start:end]
}
