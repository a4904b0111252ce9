package layout

import (
	"strings"

	"github.com/siftdiff/siftdiff/model"
)

// An Example is the first place of a repeat, which stays in view.
type Example struct {
	model.Repeat

	path       string
	first      *model.Line
	introduced bool
	// lacking counts the lines that a block still needs, blank ones aside.
	lacking int
}

// has reports whether a line belongs to the example. Lines must come in order.
func (e *Example) has(file *model.File, line *model.Line) bool {
	if e.path != file.Path() {
		return false
	}
	if !e.IsBlock() {
		isPartner := line.Type != e.first.Type && e.first.Counterpart == max(line.OldNo, line.NewNo)
		return line == e.first || isPartner
	}
	if e.lacking == 0 {
		return false
	}
	if strings.TrimSpace(line.Text) != "" {
		e.lacking--
	}
	return true
}

// markRepeats tells the examples in one hunk from the later places.
func (f *Folder) markRepeats(file *model.File, rows []Row) {
	for cell := range Unified(rows) {
		if cell.Move != nil {
			continue // It may be folded as a move.
		}
		isEcho := cell.Significant
		var examples []*Example
		for _, id := range cell.Repeats {
			example := f.exampleOf(id, file, cell.Line)
			if example != nil && !example.has(file, cell.Line) {
				examples = append(examples, example)
				continue
			}
			isEcho = false
			if example != nil && cell.Significant && !example.introduced {
				example.introduced, cell.Introduces = true, append(cell.Introduces, example)
			}
		}
		if isEcho {
			cell.Echoes = examples
		}
	}
}

// exampleOf returns a repeat's example, which starts at this line if there is none yet. It may be nil.
func (f *Folder) exampleOf(id int, file *model.File, line *model.Line) *Example {
	repeat, known := model.FindRepeat(file.Repeats, id)
	// An edited comment makes no example for code, but a block may start with one.
	if f.examples[id] == nil && known && (line.Significant || repeat.IsBlock()) {
		f.examples[id] = &Example{Repeat: repeat, path: file.Path(), first: line, lacking: countNonBlank(repeat.Old + repeat.New)}
	}
	return f.examples[id]
}

func countNonBlank(text string) (count int) {
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" {
			count++
		}
	}
	return count
}
