package modeltext

import (
	"slices"
	"sort"
	"strings"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/model"
)

// editedLines finds the lines that changed without moving, in any file of a prompt.
type editedLines struct {
	files   map[fileSide]*model.File
	numbers map[fileSide][]int // filled on demand
}

type fileSide struct {
	path string
	side model.LineType
}

func newEditedLines(files []model.File) editedLines {
	e := editedLines{map[fileSide]*model.File{}, map[fileSide][]int{}}
	for i := range files {
		e.files[fileSide{files[i].OldPath, model.LineRemoved}], e.files[fileSide{files[i].NewPath, model.LineAdded}] = &files[i], &files[i]
	}
	return e
}

func (e editedLines) on(side model.LineType) editedTest {
	return func(path string, lines model.Range) bool {
		key := fileSide{path, side}
		file := e.files[key]
		if file == nil {
			return true
		}
		numbers, known := e.numbers[key]
		if !known {
			for _, hunk := range file.Hunks {
				for i := range hunk.Lines {
					line := &hunk.Lines[i]
					if line.Type == side && line.Move == nil && !isBlank(line) && (line.Significant || IsChangedComment(line)) {
						numbers = append(numbers, describe.LineNumber(line))
					}
				}
			}
			e.numbers[key] = numbers
		}
		next := sort.SearchInts(numbers, lines.Start)
		return next < len(numbers) && numbers[next] <= lines.End
	}
}

// shortMove is the most lines of a move that are printed at their new place. They cost little more than a quote would.
const shortMove = 3

// foldMoves gives each move a remark. Whole declarations need no more than that. Statements
// also get context, since what they now come before or after is the change.
func (f *fileLayout) foldMoves(plans []*hunkPlan) {
	var arrivals []arrival
	for _, side := range []model.LineType{model.LineAdded, model.LineRemoved} {
		declarations, otherSide := declarationsOn(f.file, side), model.LineAdded
		if side == model.LineAdded {
			otherSide = model.LineRemoved
		}
		slices.SortFunc(arrivals, func(a, b arrival) int { return a.from.Start - b.from.Start })
		for _, plan := range plans {
			lines, index := make([]*model.Line, len(plan.items)), map[*model.Line]int{}
			for i, it := range plan.items {
				if lines[i] = it.Line; it.Move != nil {
					index[it.Line] = i
				}
			}
			for _, m := range movesAmong(lines, side, f.edited.on(otherSide)) {
				first, last := index[m.lines[0]], index[m.lines[len(m.lines)-1]]
				names := declaredIn(declarations, span(m.here))
				isShort := len(names) == 0 && countNonBlank(m.lines) <= shortMove
				if isShort && m.leaves(f.file) {
					continue // The other file's path would take more room than the rows.
				}
				isShort = isShort && side == model.LineAdded
				words := f.moveWords(m, names, isShort)
				folded := &fold{lines: m.lines, words: func() string { return words }, isAlwaysSaid: true}
				if side == model.LineAdded && !isShort {
					folded.arrival = run{first, last + 1}
				}
				switch {
				case side == model.LineAdded && !m.leaves(f.file):
					for _, from := range m.there {
						arrivals = append(arrivals, arrival{from, folded})
					}
				case side == model.LineRemoved && !m.leaves(f.file) && len(names) > 0:
					folded.isAlwaysSaid = !leaveTo(arrivals, m.lines)
				}
				for _, line := range m.lines {
					state := &plan.states[index[line]]
					state.fold, state.isNear = folded, isShort
				}
				if len(names) == 0 {
					plan.wantContext = append(plan.wantContext, run{first, last + 1})
				}
			}
		}
	}
}

func (f *fileLayout) moveWords(m *move, names []string, isShown bool) string {
	words := m.words(m.there)
	if m.leaves(f.file) {
		words += " of " + remarkPath(m.path)
	}
	const maxNames, longestQuote = 4, 60
	switch {
	case len(names) > maxNames:
		return words + ": " + strings.Join(names[:maxNames-1], ", ") + " and " + describe.Plural(len(names)-maxNames+1, "other")
	case len(names) > 0:
		return words + ": " + strings.Join(names, ", ")
	case isShown:
		return words
	}
	first := max(slices.IndexFunc(m.lines, func(line *model.Line) bool { return line.Significant && !isBlank(line) }), 0)
	quote := clipEnd(strings.TrimSpace(m.lines[first].Text), longestQuote)
	if first < len(m.lines)-1 && !strings.HasSuffix(quote, ellipsis) {
		quote += " " + ellipsis
	}
	return words + ": " + quoteCode(quote)
}

// A declaration is a changed symbol and its lines on one side.
type declaration struct {
	name string
	model.Range
}

func declarationsOn(file *model.File, side model.LineType) (found []declaration) {
	for _, symbol := range file.Symbols {
		lines := model.Range{Start: symbol.NewLine, End: symbol.NewEnd}
		if side == model.LineRemoved {
			lines = model.Range{Start: symbol.OldLine, End: symbol.OldEnd}
		}
		// The order of values matters, as that of statements does.
		if isValue := symbol.Kind == "variable" || symbol.Kind == "constant" || symbol.Kind == "field"; lines.End > 0 && !isValue {
			found = append(found, declaration{symbol.Name, lines})
		}
	}
	slices.SortStableFunc(found, func(a, b declaration) int { return a.Start - b.Start })
	return found
}

// declaredIn names the outermost declarations that lie wholly within some lines.
func declaredIn(declarations []declaration, lines model.Range) (names []string) {
	end := 0
	first := sort.Search(len(declarations), func(i int) bool { return declarations[i].Start >= lines.Start })
	for _, d := range declarations[first:] {
		if d.Start > lines.End {
			break
		}
		if d.Start > end && d.End <= lines.End {
			names, end = append(names, symbolName(d.name)), d.End
		}
	}
	return names
}

// An arrival is the remark at the new place of code that moved within its file, and some old lines that it names.
type arrival struct {
	from model.Range
	fold *fold
}

// leaveTo reports whether the arrivals, which are sorted, name all of some old lines. Their folds then stand for those too.
func leaveTo(arrivals []arrival, lines []*model.Line) bool {
	folds := make([]*fold, len(lines))
	for i, line := range lines {
		after := sort.Search(len(arrivals), func(i int) bool { return arrivals[i].from.Start > line.OldNo })
		if after == 0 || arrivals[after-1].from.End < line.OldNo {
			return false
		}
		folds[i] = arrivals[after-1].fold
	}
	for i, line := range lines {
		folds[i].otherEnd = append(folds[i].otherEnd, line)
	}
	return true
}

func countNonBlank(lines []*model.Line) (count int) {
	for _, line := range lines {
		if !isBlank(line) {
			count++
		}
	}
	return count
}
