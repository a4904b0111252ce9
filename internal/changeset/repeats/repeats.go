// Package repeats finds the edits, and the added or removed blocks, that recur across a change.
// It reads only the text of changed lines, in these steps:
//
//	pair     pairs.go    each removed line with the added line that took its place
//	compare  changes.go  the runs of tokens that differ in each pair
//	narrow   stems.go    a changed word to the renamed word inside it
//	choose   wording.go  for each change, the Old and New that most of its like can share
//	settle   edits.go    the pairs that those edits explain byte for byte
//	blocks   blocks.go   the copies among the lines that are left
//
// Time and memory grow in line with the changed text.
package repeats

import (
	"iter"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/model"
)

// minPlaces is how often something must occur to be a repeat.
const minPlaces = 4

// A Finder marks the repeats of one diff. The zero value is ready to use.
type Finder struct{ lastID int }

// Mark finds the repeats among files, and notes them on the lines and the files.
// Their IDs follow those of earlier calls.
func (f *Finder) Mark(files []*model.File) {
	var blocks []changeBlock
	for _, file := range files {
		blocks = slices.AppendSeq(blocks, changeBlocks(file))
	}
	found := catalogue{firstID: f.lastID + 1}
	markEdits(blocks, &found)
	markBlocks(blocks, &found)
	f.lastID += len(found.repeats)
	if len(found.repeats) > 0 {
		for _, file := range files {
			file.LinkRepeats(found.repeats)
		}
	}
}

// CanHold reports whether a line of the file could be part of a repeat.
func CanHold(file *model.File) bool {
	for block := range changeBlocks(file) {
		if anyOpen(block.removed) || anyOpen(block.added) {
			return true
		}
	}
	return false
}

// A catalogue numbers the repeats of one call.
type catalogue struct {
	firstID int
	repeats []model.Repeat
}

func (c *catalogue) add(repeat model.Repeat) (id int) {
	repeat.ID = c.firstID + len(c.repeats)
	c.repeats = append(c.repeats, repeat)
	return repeat.ID
}

// A changeBlock is a run of removed lines and the run of added lines that takes its place.
type changeBlock struct{ removed, added []model.Line }

// changeBlocks yields nothing for a file that is folded as a whole.
func changeBlocks(file *model.File) iter.Seq[changeBlock] {
	return func(yield func(changeBlock) bool) {
		if file.Label != "" || file.Collapsed || file.Status == model.StatusDeleted {
			return
		}
		for _, hunk := range file.Hunks {
			for rest := hunk.Lines; len(rest) > 0; {
				var block changeBlock
				block.removed, rest = cutLeading(rest, model.LineRemoved)
				block.added, rest = cutLeading(rest, model.LineAdded)
				if len(block.removed)+len(block.added) == 0 {
					rest = rest[1:]
				} else if !yield(block) {
					return
				}
			}
		}
	}
}

func cutLeading(lines []model.Line, lineType model.LineType) (leading, rest []model.Line) {
	n := 0
	for n < len(lines) && lines[n].Type == lineType {
		n++
	}
	return lines[:n], lines[n:]
}

// isOpen reports whether a changed line has text that a reader would be shown, and is not folded yet.
func isOpen(line *model.Line) bool {
	isShown := line.Significant || line.Kind == model.KindComment || line.Kind == model.KindDocstring
	return isShown && line.Move == nil && line.Repeats == nil && !isBlank(line.Text)
}

func anyOpen(lines []model.Line) bool {
	for i := range lines {
		if isOpen(&lines[i]) {
			return true
		}
	}
	return false
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }
