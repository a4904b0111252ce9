package layout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/model"
)

// ContextOf is the context that the hunk was made with, as far as its ends show, and at least git's default.
func ContextOf(hunk *model.Hunk) int {
	const gitDefault = 3
	unchanged := func(line *model.Line) bool { return line.Type == model.LineContext }
	trailing := 0
	for trailing < len(hunk.Lines) && unchanged(&hunk.Lines[len(hunk.Lines)-1-trailing]) {
		trailing++
	}
	return max(leading(hunk.Lines, unchanged), trailing, gitDefault)
}

// fold marks the rows of one hunk that a reviewer can do without.
func fold(rows []Row, context int) {
	for i := range rows {
		rows[i].Folded = !rows[i].isNews()
	}
	if !slices.ContainsFunc(rows, func(row Row) bool { return !row.Folded }) {
		return
	}
	showTied(rows)
	for i := range rows {
		if rows[i].isNews() {
			showAround(rows, i, -1, context)
			showAround(rows, i, +1, context)
		}
	}
	// A move has its context like any change, since its new place is the change.
	for i := range rows {
		rows[i].Folded = rows[i].Folded || rows[i].Move != nil
	}
	for part := range Parts(rows) {
		if part[0].Folded && savesNothing(part) {
			for i := range part {
				part[i].Folded = false
			}
		}
	}
}

// savesNothing allows for a fold being a line too. It must stand for a change, and for more than one blank or repeated row.
func savesNothing(part []Row) bool {
	if len(part) == 1 && (blank(&part[0]) || part[0].Significant()) {
		return true
	}
	return !slices.ContainsFunc(part, func(row Row) bool { return !row.Context() })
}

// showTied keeps a statement whole when it was split or joined as well as changed.
func showTied(rows []Row) {
	var significant [2][]int // line numbers, ascending
	for i := range rows {
		if cell := &rows[i].Old; cell.significant() && !rows[i].Folded {
			significant[0] = append(significant[0], cell.OldNo)
		}
		if cell := &rows[i].New; cell.significant() && !rows[i].Folded {
			significant[1] = append(significant[1], cell.NewNo)
		}
	}
	for i := range rows {
		for side, cell := range [...]*Cell{&rows[i].Old, &rows[i].New} {
			if cell.Noise() {
				_, cell.tied = slices.BinarySearch(significant[1-side], cell.Counterpart)
				rows[i].Folded = rows[i].Folded && !cell.tied
			}
		}
	}
}

// showAround unfolds the context on one side of a significant row. Reformatted
// code that touches the row is its only context, and stays too.
func showAround(rows []Row, from, step, context int) {
	const reformattedContext = 2
	touching := true
	for i, distance := from+step, 1; 0 <= i && i < len(rows) && distance <= context && !rows[i].isNews(); i, distance = i+step, distance+1 {
		row := &rows[i]
		if row.Context() {
			row.Folded, touching = false, false
		} else if touching = touching && !row.Significant() && (reformatted(row) || blank(row)); touching && distance <= reformattedContext {
			row.Folded = false
		}
	}
}

func reformatted(row *Row) bool {
	return row.New.Line != nil && (row.New.Kind == model.KindFormat || row.New.Kind == model.KindStyle)
}

func blank(row *Row) bool {
	return (row.Old.Line == nil) != (row.New.Line == nil) && strings.TrimSpace(cmp.Or(row.Old.Line, row.New.Line).Text) == ""
}
