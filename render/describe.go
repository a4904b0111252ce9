package render

import (
	"fmt"
	"iter"
	"slices"
	"strconv"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/internal/escape"
)

// fileFacts says in a few words each what happened to a file that its lines do
// not show. The words are safe to print.
func fileFacts(file *siftdiff.File) []string {
	var facts []string
	add := func(applies bool, fact string) {
		if applies {
			facts = append(facts, fact)
		}
	}
	switch file.Status {
	case siftdiff.StatusAdded, siftdiff.StatusDeleted:
		facts = append(facts, string(file.Status))
	case siftdiff.StatusRenamed, siftdiff.StatusCopied:
		facts = append(facts, string(file.Status)+" from "+quotePath(file.OldPath))
	}
	is := func(mode siftdiff.Mode) bool { return file.OldMode == mode || file.NewMode == mode }
	switch {
	case file.OldMode.Retyped(file.NewMode):
		facts = append(facts, modeName(file.OldMode)+" became "+modeName(file.NewMode))
	case file.OldMode.Regular() && file.NewMode.Regular() && file.OldMode != file.NewMode:
		facts = append(facts, fmt.Sprintf("mode changed from %s to %s", file.OldMode, file.NewMode))
	default:
		add(is(siftdiff.ModeSymlink), modeName(siftdiff.ModeSymlink))
		add(is(siftdiff.ModeSubmodule), modeName(siftdiff.ModeSubmodule))
		add(file.Status == siftdiff.StatusAdded && is(siftdiff.ModeExecutable), "executable")
	}
	add(file.Binary, "binary")
	add(file.OldEncoding != "", escape.Text("encoding changed from "+file.OldEncoding+" to "+file.Encoding))
	add(file.Error != "", notCompared+escape.Text(file.Error))
	return facts
}

const notCompared = "not compared: "

func modeName(mode siftdiff.Mode) string {
	switch mode {
	case siftdiff.ModeSymlink:
		return "symbolic link"
	case siftdiff.ModeSubmodule:
		return "submodule"
	default:
		return "file"
	}
}

func quotePath(path string) string { return "'" + escape.Path(path) + "'" }

func noteText(note siftdiff.Note) string { return escape.Text(note.String()) }

// changeBlocks yields the runs of changed lines, each with the index of its first.
func changeBlocks(lines []siftdiff.Line) iter.Seq2[int, []siftdiff.Line] {
	return func(yield func(int, []siftdiff.Line) bool) {
		for start := 0; start < len(lines); start++ {
			end := start
			for end < len(lines) && lines[end].Type != siftdiff.LineContext {
				end++
			}
			if end > start && !yield(start, lines[start:end]) {
				return
			}
			start = end
		}
	}
}

// flags reports whether a line of the given type is significant.
func flags(lines []siftdiff.Line, lineType siftdiff.LineType) bool {
	return slices.ContainsFunc(lines, func(line siftdiff.Line) bool { return line.Significant && line.Type == lineType })
}

// lineNumber is a changed line's number on its own side.
func lineNumber(line *siftdiff.Line) int {
	if line.Type == siftdiff.LineRemoved {
		return line.OldNo
	}
	return line.NewNo
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
