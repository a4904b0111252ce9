package layout

import (
	"strings"

	"github.com/siftdiff/siftdiff/model"
)

// An Example is the first place of a repeat, which stays in view.
type Example struct {
	model.Repeat
	// Path and Line are where it starts.
	Path string
	Line *model.Line

	// lacking counts the lines that a block still needs, blank ones aside.
	lacking int
}

// has reports whether a line belongs to the example. Lines must come in order.
func (e *Example) has(file *model.File, line *model.Line) bool {
	if e.Path != file.Path() {
		return false
	}
	if !e.IsBlock() {
		isPartner := line.Type != e.Line.Type && e.Line.Counterpart == max(line.OldNo, line.NewNo)
		return line == e.Line || isPartner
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
		isExample := false
		var examples []*Example
		for _, id := range cell.Repeats {
			example := f.examples[id]
			// A comment makes no example for code.
			if repeat, known := model.FindRepeat(file.Repeats, id); example == nil && known && cell.Significant {
				example = &Example{Repeat: repeat, Path: file.Path(), Line: cell.Line, lacking: countNonBlank(repeat.Old + repeat.New)}
				f.examples[id], cell.Introduces = example, append(cell.Introduces, example)
			}
			isExample = example == nil || example.has(file, cell.Line) || isExample
			examples = append(examples, example)
		}
		if cell.Significant && cell.Move == nil && !isExample {
			cell.Echoes = examples
		}
	}
}

func countNonBlank(text string) (count int) {
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" {
			count++
		}
	}
	return count
}
