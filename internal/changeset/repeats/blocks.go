package repeats

import (
	"cmp"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/model"
)

// A size measures lines by what they tell a reader.
type size struct {
	lines int // that have a name
	names int
	bytes int // of those names
}

func (s size) plus(t size) size { return size{s.lines + t.lines, s.names + t.names, s.bytes + t.bytes} }

func (s size) reaches(least size) bool {
	return s.lines >= least.lines && s.names >= least.names && s.bytes >= least.bytes
}

// The least that is worth a remark. The more that a fold cuts into code which stays in view, the more it must save.
var (
	leastAlone      = size{names: 2, bytes: 7} // dir="auto"
	leastOneName    = size{bytes: 10}          // an entry in a list of imports
	leastAtEdge     = size{lines: 2, bytes: 60}
	leastInTheMidst = size{lines: 8, bytes: 160}
)

// maxSeedLines is the most lines over which a copy may take to reach leastAtEdge.
const maxSeedLines = 12

// A row is a line that a block could take: an open one, or a blank one between two of those.
type row struct {
	line *model.Line
	// text is the same number for rows of the same type and text.
	text int32
	run  int32
}

// A run is a stretch of consecutive rows.
type run struct {
	start, end int
	// block numbers its change block.
	block int
}

type blockFinder struct {
	found *catalogue
	rows  []row
	runs  []run
	// uses and sizes are by row.text. A text that is too rare for a repeat is not measured.
	uses  []int32
	sizes []size
}

func markBlocks(blocks []changeBlock, found *catalogue) {
	f := blockFinder{found: found}
	for i, block := range blocks {
		f.addRuns(block.removed, i)
		f.addRuns(block.added, i)
	}
	f.numberTexts()
	f.markWholeRuns()
	f.markParts()
}

func (f *blockFinder) addRuns(lines []model.Line, block int) {
	for start := 0; start < len(lines); start++ {
		if !isOpen(&lines[start]) {
			continue
		}
		last := start
		for i := start + 1; i < len(lines); i++ {
			if isOpen(&lines[i]) {
				last = i
			} else if !isBlank(lines[i].Text) || lines[i].Move != nil {
				break
			}
		}
		f.runs = append(f.runs, run{len(f.rows), len(f.rows) + last + 1 - start, block})
		for i := start; i <= last; i++ {
			f.rows = append(f.rows, row{line: &lines[i], run: int32(len(f.runs) - 1)})
		}
		start = last
	}
}

func (f *blockFinder) numberTexts() {
	removed, added := map[string]int32{}, map[string]int32{}
	for i := range f.rows {
		r, numbers := &f.rows[i], added
		if r.line.Type == model.LineRemoved {
			numbers = removed
		}
		number, known := numbers[r.line.Text]
		if !known {
			number = int32(len(f.uses))
			numbers[r.line.Text], f.uses, f.sizes = number, append(f.uses, 0), append(f.sizes, size{})
		}
		r.text = number
		if f.uses[number]++; f.uses[number] == minPlaces {
			f.sizes[number] = measure(r.line.Text)
		}
	}
}

func measure(text string) (s size) {
	for token := range tokens(text) {
		if isName(token) {
			s = size{1, s.names + 1, s.bytes + len(token)}
		}
	}
	return s
}

func (f *blockFinder) sizeOf(start, length int) (s size) {
	for _, r := range f.rows[start : start+length] {
		s = s.plus(f.sizes[r.text])
	}
	return s
}

// isFree reports whether a row is common enough for a block, and in none yet.
func (f *blockFinder) isFree(at int) bool {
	return f.uses[f.rows[at].text] >= minPlaces && f.rows[at].line.Repeats == nil
}

// copies are stretches of rows with the same texts, in order.
type copies struct {
	starts []int
	length int
}

// A sorter gathers stretches into copies, in order of first occurrence.
type sorter struct {
	groups []copies
	byKey  map[string]int
	key    []byte
}

func (s *sorter) add(rows []row, start, length int) (group int) {
	s.key = s.key[:0]
	for _, r := range rows[start : start+length] {
		s.key = append(s.key, byte(r.text), byte(r.text>>8), byte(r.text>>16), byte(r.text>>24))
	}
	group, known := s.byKey[string(s.key)]
	if !known {
		if s.byKey == nil {
			s.byKey = map[string]int{}
		}
		group = len(s.groups)
		s.byKey[string(s.key)], s.groups = group, append(s.groups, copies{length: length})
	}
	s.groups[group].starts = append(s.groups[group].starts, start)
	return group
}

// markWholeRuns folds the runs of change blocks that have nothing but copies left in
// them. Those may be short, since the context around them is saved too.
func (f *blockFinder) markWholeRuns() {
	var whole sorter
	groupOf := slices.Repeat([]int{-1}, len(f.runs))
	for i, r := range f.runs {
		isRare := func(r row) bool { return f.uses[r.text] < minPlaces }
		if slices.ContainsFunc(f.rows[r.start:r.end], isRare) {
			continue
		}
		if s := f.sizeOf(r.start, r.end-r.start); s.reaches(leastAlone) || s.reaches(leastOneName) {
			groupOf[i] = whole.add(f.rows, r.start, r.end-r.start)
		}
	}
	staysInView := map[int]bool{}
	for i, group := range groupOf {
		if group < 0 || len(whole.groups[group].starts) < minPlaces {
			staysInView[f.runs[i].block] = true
		}
	}
	for _, c := range whole.groups {
		// A large one is left to markParts, which also finds the copies that are not whole runs.
		if f.seedLength(c.starts[0]) == 0 {
			c.starts = slices.DeleteFunc(c.starts, func(start int) bool { return staysInView[f.runOf(start).block] })
			f.mark(c)
		}
	}
}

func (f *blockFinder) runOf(at int) run { return f.runs[f.rows[at].run] }

// seedLength is the fewest free rows from start on that reach leastAtEdge, or 0.
func (f *blockFinder) seedLength(start int) int {
	if isBlank(f.rows[start].line.Text) {
		return 0
	}
	var s size
	for at := start; at < min(f.runOf(start).end, start+maxSeedLines) && f.isFree(at); at++ {
		if s = s.plus(f.sizes[f.rows[at].text]); s.reaches(leastAtEdge) {
			return at + 1 - start
		}
	}
	return 0
}

// markParts folds the large blocks, wherever they stand. Each grows from a seed, the commonest first.
func (f *blockFinder) markParts() {
	var seeds sorter
	for start := range f.rows {
		if length := f.seedLength(start); length > 0 {
			seeds.add(f.rows, start, length)
		}
	}
	slices.SortStableFunc(seeds.groups, func(a, b copies) int { return cmp.Compare(len(b.starts), len(a.starts)) })
	// A row may be grown over a few times in vain, but not once for each seed of a long block.
	const triesPerRow = 16
	budget := triesPerRow * len(f.rows)
	for _, c := range seeds.groups {
		if c = f.freeCopies(c); len(c.starts) < minPlaces || budget < 0 {
			continue
		}
		c = f.grow(c)
		budget -= len(c.starts) * c.length
		if !f.sizeOf(c.starts[0], c.length).reaches(leastInTheMidst) {
			c.starts = slices.DeleteFunc(c.starts, func(start int) bool { return !f.isAtEdge(start, c.length) })
		}
		f.mark(c)
	}
}

// freeCopies keeps the copies that overlap neither a block nor each other.
func (f *blockFinder) freeCopies(c copies) copies {
	kept, end := c.starts[:0], 0
	for _, start := range c.starts {
		if start >= end && f.seedLength(start) == c.length {
			kept, end = append(kept, start), start+c.length
		}
	}
	return copies{kept, c.length}
}

// grow takes in the rows above and below on which all the copies agree, but no blank ones at the ends.
func (f *blockFinder) grow(c copies) copies {
	room := len(f.rows)
	for i := 1; i < len(c.starts); i++ {
		room = min(room, c.starts[i]-c.starts[i-1]-c.length)
	}
	extent := func(from, step int) (rows int) {
		for n := 1; n <= room && f.agreeAt(c, from+n*step); n++ {
			if !isBlank(f.rows[c.starts[0]+from+n*step].line.Text) {
				rows = n
			}
		}
		room -= rows
		return rows
	}
	below, above := extent(c.length-1, 1), extent(0, -1)
	for i := range c.starts {
		c.starts[i] -= above
	}
	return copies{c.starts, above + c.length + below}
}

// agreeAt reports whether every copy has the same free row at an offset from its start.
func (f *blockFinder) agreeAt(c copies, offset int) bool {
	for _, start := range c.starts {
		at, r := start+offset, f.runOf(start)
		if at < r.start || at >= r.end || !f.isFree(at) || f.rows[at].text != f.rows[c.starts[0]+offset].text {
			return false
		}
	}
	return true
}

func (f *blockFinder) isAtEdge(start, length int) bool {
	r := f.runOf(start)
	return start == r.start || start+length == r.end
}

// mark makes a repeat of the copies, if there are enough.
func (f *blockFinder) mark(c copies) {
	if len(c.starts) < minPlaces {
		return
	}
	var text strings.Builder
	for i, r := range f.rows[c.starts[0]:][:c.length] {
		if i > 0 {
			text.WriteByte('\n')
		}
		text.WriteString(r.line.Text)
	}
	repeat := model.Repeat{New: text.String(), Count: len(c.starts)}
	if f.rows[c.starts[0]].line.Type == model.LineRemoved {
		repeat.Old, repeat.New = repeat.New, ""
	}
	id := f.found.add(repeat)
	for _, start := range c.starts {
		for _, r := range f.rows[start:][:c.length] {
			r.line.Repeats = []int{id}
		}
	}
}
