// Package describe has the words and the small queries that several output formats share.
package describe

import (
	"fmt"
	"iter"
	"strconv"

	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/model"
)

// FileFacts says in a few words each what happened to a file that its lines do
// not show. The words are safe to print.
func FileFacts(file *model.File) []string {
	var facts []string
	add := func(applies bool, fact string) {
		if applies {
			facts = append(facts, fact)
		}
	}
	switch file.Status {
	case model.StatusAdded, model.StatusDeleted:
		facts = append(facts, string(file.Status))
	case model.StatusRenamed, model.StatusCopied:
		facts = append(facts, string(file.Status)+" from "+Path(file.OldPath))
	}
	is := func(mode model.Mode) bool { return file.OldMode == mode || file.NewMode == mode }
	switch {
	case file.OldMode.Retyped(file.NewMode):
		facts = append(facts, modeName(file.OldMode)+" became "+modeName(file.NewMode))
	case file.OldMode.Regular() && file.NewMode.Regular() && file.OldMode != file.NewMode:
		facts = append(facts, fmt.Sprintf("mode changed from %s to %s", file.OldMode, file.NewMode))
	default:
		add(is(model.ModeSymlink), modeName(model.ModeSymlink))
		add(is(model.ModeSubmodule), modeName(model.ModeSubmodule))
		add(file.Status == model.StatusAdded && is(model.ModeExecutable), "executable")
	}
	add(file.Binary, "binary")
	add(file.OldEncoding != "", escape.Text("encoding changed from "+file.OldEncoding+" to "+file.Encoding))
	add(file.Error != "", NotCompared+escape.Text(file.Error))
	return facts
}

// NotCompared comes before a file's error.
const NotCompared = "not compared: "

func modeName(mode model.Mode) string {
	switch mode {
	case model.ModeSymlink:
		return "symbolic link"
	case model.ModeSubmodule:
		return "submodule"
	default:
		return "file"
	}
}

// Path puts a path in single quotes, safe to print.
func Path(path string) string { return "'" + escape.Path(path) + "'" }

// Note gives a note on one line, safe to print.
func Note(note model.Note) string { return escape.Text(note.String()) }

// Noise says what changed on a line of noise.
func Noise(line *model.Line) string {
	switch {
	case line.Cell == model.CellOutput:
		return "notebook output"
	case line.Kind == model.KindFormat:
		return "formatting"
	default:
		return escape.Text(string(line.Kind))
	}
}

// ChangeBlocks yields the runs of changed lines, each with the index of its first.
func ChangeBlocks(lines []model.Line) iter.Seq2[int, []model.Line] {
	return func(yield func(int, []model.Line) bool) {
		for start := 0; start < len(lines); start++ {
			end := start
			for end < len(lines) && lines[end].Type != model.LineContext {
				end++
			}
			if end > start && !yield(start, lines[start:end]) {
				return
			}
			start = end
		}
	}
}

// LineNumber is a changed line's number on its own side.
func LineNumber(line *model.Line) int {
	if line.Type == model.LineRemoved {
		return line.OldNo
	}
	return line.NewNo
}

// Plural gives "1 line" or "2 lines".
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
