package excerpt

import (
	"github.com/siftdiff/siftdiff/internal/lineno"
	"github.com/siftdiff/siftdiff/internal/outline"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/model"
)

const (
	// A file of fewer lines is parsed whole, and a shorter run is not worth a cut.
	minLinesToCut = 60
	minCutLines   = 3
	// margin is how many lines stay on each side of a change. What stays decides
	// how the trees are aligned, so it must not follow any option of the display.
	margin = 1
)

type run = lineno.Run[lineno.File]

// A File is one version of a file, from which excerpts are taken.
type File struct {
	language *syntax.Language
	path     string
	lines    []string
	text     syntax.Text
	seams    []outline.Seam   // above each line, once asked for
	parts    []model.CellPart // of each line of a notebook
}

// NewFile takes lines with their endings.
func NewFile(language *syntax.Language, path string, lines []string) *File {
	f := &File{language: language, path: path, lines: lines, text: language.Prepare(lines)}
	if language.CellParts != nil {
		f.parts = language.CellParts(f.text.Source)
	}
	return f
}

// CellPart says what a line holds, if the file is a notebook.
func (f *File) CellPart(line lineno.File) model.CellPart {
	if int(line) >= len(f.parts) {
		return ""
	}
	return f.parts[line]
}

// Whole is the excerpt that leaves nothing out.
func (f *File) Whole() Excerpt { return Excerpt{Lines: f.lines, Text: f.text, file: f} }

// Uncut pairs two whole files.
func Uncut(before, after *File, blocks []lineno.Block[lineno.File]) Pair {
	return pairWithout(before, after, blocks, nil, nil)
}

// AroundChanges leaves out the longest runs of unchanged statements that both
// versions can lose. It reports false if there are none.
func AroundChanges(before, after *File, blocks []lineno.Block[lineno.File]) (Pair, bool) {
	if min(len(before.lines), len(after.lines)) < minLinesToCut || !before.canBeCut() || !after.canBeCut() {
		return Pair{}, false
	}
	finder := newCutFinder(before, after)
	finder.keepsUnordered = mayReorder(before, after, blocks)
	var oldAt, newAt lineno.File
	for _, block := range blocks {
		finder.cutWithin(run{Start: oldAt + margin, End: block.Old.Start - margin}, newAt-oldAt)
		oldAt, newAt = block.Old.End, block.New.End
	}
	finder.cutWithin(run{Start: oldAt + margin, End: before.end() - margin}, newAt-oldAt)
	if len(finder.oldCuts) == 0 {
		return Pair{}, false
	}
	return pairWithout(before, after, blocks, finder.oldCuts, finder.newCuts), true
}

// Around leaves out all that it can but the given lines, which ascend. The file
// must be one that [AroundChanges] has cut.
func (f *File) Around(kept []lineno.File) Excerpt {
	finder := newCutFinder(f, f)
	at := lineno.File(0)
	for _, line := range kept {
		finder.cutWithin(run{Start: at, End: line}, 0)
		at = line + 1
	}
	finder.cutWithin(run{Start: at, End: f.end()}, 0)
	return f.without(finder.newCuts)
}

func (f *File) end() lineno.File { return lineno.File(len(f.lines)) }

func (f *File) canBeCut() bool { return f.language.CanBeCut(f.path, f.text.Source) }

func (f *File) findSeams() []outline.Seam {
	if f.seams == nil {
		f.seams = make([]outline.Seam, len(f.lines)+1)
		line := lineno.Parsed(0) // of the whole text, and so also of the file
		f.language.FindSeams(f.path, f.text.Source, func(offset int, seam outline.Seam) {
			for f.text.LineStart(line) < offset {
				line++
			}
			f.seams[line] = seam
		})
	}
	return f.seams
}

type cutFinder struct {
	oldSeams, newSeams []outline.Seam
	oldCuts, newCuts   []run
	lastLineOf         map[[2]outline.Seam]lineno.File
	// keepsUnordered says that a run of statements which may trade places is cut whole or not at all.
	keepsUnordered bool
}

func newCutFinder(before, after *File) *cutFinder {
	return &cutFinder{oldSeams: before.findSeams(), newSeams: after.findSeams(), lastLineOf: map[[2]outline.Seam]lineno.File{}}
}

// cutWithin finds the cuts in a run of old lines that stands again, shifted, in the new version.
// The lines between two equal seams are whole siblings.
func (c *cutFinder) cutWithin(within run, shift lineno.File) {
	seamsAt := func(line lineno.File) (seams [2]outline.Seam, onBothSides bool) {
		seams = [2]outline.Seam{c.oldSeams[line], c.newSeams[line+shift]}
		if !c.keepsUnordered {
			seams[0].PinsOrder, seams[1].PinsOrder = false, false
		}
		return seams, !seams[0].PinsOrder && !seams[1].PinsOrder && seams[0] != outline.Seam{} && seams[1] != outline.Seam{}
	}
	clear(c.lastLineOf)
	for line := within.Start; line <= within.End; line++ {
		if seams, onBothSides := seamsAt(line); onBothSides {
			c.lastLineOf[seams] = line
		}
	}
	for line := within.Start; line < within.End; line++ {
		seams, onBothSides := seamsAt(line)
		if !onBothSides {
			continue
		}
		if last := c.lastLineOf[seams]; last-line >= minCutLines {
			c.oldCuts = append(c.oldCuts, run{Start: line, End: last})
			c.newCuts = append(c.newCuts, run{Start: line + shift, End: last + shift})
			line = last
		}
	}
}

func pairWithout(before, after *File, blocks []lineno.Block[lineno.File], oldCuts, newCuts []run) Pair {
	pair := Pair{Old: before.without(oldCuts), New: after.without(newCuts), Blocks: make([]lineno.Block[lineno.Parsed], len(blocks))}
	skipped := lineno.File(0)
	renumber := func(r run) lineno.Run[lineno.Parsed] {
		return lineno.Run[lineno.Parsed]{Start: lineno.Parsed(r.Start - skipped), End: lineno.Parsed(r.End - skipped)}
	}
	for i, block := range blocks {
		for ; len(oldCuts) > 0 && oldCuts[0].Start < block.Old.Start; oldCuts = oldCuts[1:] {
			skipped += oldCuts[0].End - oldCuts[0].Start
		}
		pair.Blocks[i] = lineno.Block[lineno.Parsed]{Old: renumber(block.Old), New: renumber(block.New)}
	}
	return pair
}
