package modeltext

import (
	"fmt"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/model"
)

// A repeatBook has the repeats of one prompt, by ID.
type repeatBook map[int]*repeatNote

// A repeatNote is what a prompt says of a repeat: its first place as an example, and then a list of the others.
type repeatNote struct {
	model.Repeat
	// inCode reports that some place is significant, and not all are comments.
	inCode bool
	// example has the lines of the example so far, which are in the file at path.
	example []*model.Line
	path    string
	// lacking counts the lines, blank ones aside, that the example still needs.
	lacking int
	// list follows the example, once that is laid out. Later files add their places to it.
	list *Passage
}

func (b repeatBook) register(file *model.File) {
	for _, repeat := range file.Repeats {
		if b[repeat.ID] == nil {
			b[repeat.ID] = &repeatNote{Repeat: repeat, lacking: linesInOnePlace(repeat)}
		}
	}
	for _, hunk := range file.Hunks {
		for i := range hunk.Lines {
			for _, note := range b.of(&hunk.Lines[i]) {
				note.inCode = note.inCode || hunk.Lines[i].Significant
			}
		}
	}
}

func linesInOnePlace(repeat model.Repeat) (count int) {
	if !repeat.IsBlock() {
		return 1
	}
	for line := range strings.Lines(repeat.Old + repeat.New) {
		if strings.TrimSpace(line) != "" {
			count++
		}
	}
	return count
}

// of returns the repeats that explain a line: all of them, or none if one is unknown.
func (b repeatBook) of(line *model.Line) (notes []*repeatNote) {
	for _, id := range line.Repeats {
		if b[id] == nil {
			return nil
		}
		notes = append(notes, b[id])
	}
	return notes
}

// takeAsExample reports whether the line belongs to the repeat's example.
func (n *repeatNote) takeAsExample(file *model.File, line *model.Line) bool {
	waitsForCode := n.inCode && !n.IsBlock() && !line.Significant
	if n.lacking == 0 || waitsForCode {
		return false
	}
	if n.example, n.path = append(n.example, line), file.Path(); !isBlank(line) {
		n.lacking--
	}
	return true
}

func (n *repeatNote) side() model.LineType {
	if n.New == "" {
		return model.LineRemoved
	}
	return model.LineAdded
}

func (n *repeatNote) exampleLines() string {
	return linesOn(n.side(), []model.Range{span(Ranges(n.example, n.side()))})
}

// startList makes the list of places, as yet empty.
func (n *repeatNote) startList() *Passage {
	const longest = 200
	what := quoteCode(clipEnd(n.Old, longest)) + " becomes " + quoteCode(clipEnd(n.New, longest))
	if n.IsBlock() {
		what = n.exampleLines() + " added"
		if n.side() == model.LineRemoved {
			what = n.exampleLines() + " removed"
		}
	}
	n.list = listPassage(fmt.Sprintf("repeat: %s in %d places", what, n.Count), placesLead, "; ", nil)
	return n.list
}

// The words of a list of places, such as "also at a.go:3,9 comments 4 old 2,8".
const (
	placesLead   = "also at "
	commentsWord = "comments"
	oldWord      = "old"
)

// A place is a run of lines of one file that a repeat explains, and that are not rows.
type place struct {
	// lines are those of both sides.
	lines     []*model.Line
	numbers   model.Range
	inComment bool
}

// maxPlacesInRow keeps a row of the list within a remark's width.
const maxPlacesInRow = 24

// listPlaces adds one file's places to the list.
func (n *repeatNote) listPlaces(file *model.File, places []place, opts Options) {
	if opts.HideComments {
		places = slices.DeleteFunc(places, func(p place) bool { return p.inComment })
	}
	for some := range slices.Chunk(places, maxPlacesInRow) {
		row := Row{File: file}
		var code, comments []model.Range
		for _, p := range some {
			if row.Folded = append(row.Folded, p.lines...); p.inComment {
				comments = append(comments, p.numbers)
			} else {
				code = append(code, p.numbers)
			}
		}
		var words []string
		addGroup := func(name string, ranges []model.Range) {
			if len(ranges) > 0 {
				words = append(words, strings.TrimSpace(name+" "+numbers(ranges)))
			}
		}
		if n.side() == model.LineRemoved {
			addGroup(oldWord, code)
			addGroup(oldWord+" "+commentsWord, comments)
		} else {
			addGroup("", code)
			addGroup(commentsWord, comments)
		}
		if opts.OldNumbers && !n.IsBlock() {
			significant := slices.DeleteFunc(slices.Clone(row.Folded), isNoise)
			addGroup(oldWord, Ranges(significant, model.LineRemoved))
		}
		row.Text = remarkPath(file.Path()) + ":" + strings.Join(words, " ")
		n.list.Rows = append(n.list.Rows, row)
	}
}

// foldRepeats folds the lines that repeats explain, but for the examples.
func (f *fileLayout) foldRepeats(plan *hunkPlan) {
	var block *fold // the copy of a block that the last line was in
	var blockNote *repeatNote
	var blockStart int
	for i, it := range plan.items {
		notes := f.repeats.of(it.Line)
		isPair := it.partner != none && plan.items[it.partner].partner == i && slices.Equal(plan.items[it.partner].Repeats, it.Repeats)
		if len(notes) == 0 || (!notes[0].IsBlock() && !isPair) || plan.states[i].fold != nil {
			if !isBlank(it.Line) {
				block = nil
			}
			continue
		}
		state := &plan.states[i]
		state.repeats = notes
		if isSecondOfPair := !notes[0].IsBlock() && it.partner < i; isSecondOfPair {
			state.isExample, state.fold = plan.states[it.partner].isExample, plan.states[it.partner].fold
			continue
		}
		for _, note := range notes {
			state.isExample = note.takeAsExample(f.file, it.Line) || state.isExample
		}
		switch {
		case state.isExample:
		case !notes[0].IsBlock():
			state.fold = &fold{}
		default:
			if block == nil || blockNote != notes[0] {
				block, blockNote, blockStart = &fold{}, notes[0], i
				block.words = f.copyWords(block, blockNote)
			}
			block.lines, state.fold = append(block.lines, it.Line), block
			if it.Type == model.LineAdded && len(block.lines) > shortMove {
				block.arrival = run{blockStart, i + 1}
			}
		}
	}
}

// copyWords gives the remark for a copy of a block that stands next to rows.
func (f *fileLayout) copyWords(block *fold, note *repeatNote) func() string {
	return func() string {
		words := linesOn(note.side(), []model.Range{span(Ranges(block.lines, note.side()))}) + " as " + note.exampleLines()
		if note.path != f.file.Path() {
			words += " of " + remarkPath(note.path)
		}
		return "repeat: " + words
	}
}

// notePlaces remembers the lines of a hunk that stayed folded into repeats.
func (f *fileLayout) notePlaces(plan *hunkPlan) {
	var lastFold *fold
	for i, it := range plan.items {
		state := &plan.states[i]
		if state.shown || state.fold == nil {
			continue
		}
		for _, note := range state.repeats {
			if it.Type != note.side() {
				continue
			}
			found := place{lines: []*model.Line{it.Line}, inComment: !it.Significant}
			found.numbers.Start, found.numbers.End = describe.LineNumber(it.Line), describe.LineNumber(it.Line)
			if !note.IsBlock() {
				before := plan.items[it.partner].Line
				found.lines, found.inComment = append(found.lines, before), found.inComment && !before.Significant
			}
			f.addPlace(note, found, note.IsBlock() && state.fold == lastFold)
		}
		lastFold = state.fold
	}
}

func (f *fileLayout) addPlace(note *repeatNote, found place, inSameBlock bool) {
	places := f.places[note]
	if len(places) == 0 {
		f.placed = append(f.placed, note)
	} else if last := &places[len(places)-1]; inSameBlock || (last.numbers.End+1 == found.numbers.Start && last.inComment == found.inComment) {
		last.lines, last.numbers.End = append(last.lines, found.lines...), found.numbers.End
		last.inComment = last.inComment && found.inComment
		return
	}
	f.places[note] = append(places, found)
}
