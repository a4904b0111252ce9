// Package cells shows the rows of a notebook to a reader: a cell's source as code, and little of the rest.
// It goes by [model.Line.Cell] alone, so it works on a stored diff, and keeps every line number.
package cells

import (
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/model"
)

// AreIn reports whether a file has rows of a notebook.
func AreIn(file *model.File) bool {
	return slices.ContainsFunc(file.Hunks, func(hunk model.Hunk) bool {
		return slices.ContainsFunc(hunk.Lines, func(line model.Line) bool { return line.Cell != "" })
	})
}

// maxOutputBytes is how much of a line of output a person sees. An image is one line of a megabyte.
const maxOutputBytes = 200

// ForPeople gives the file with its sources decoded and its outputs clipped. Any other file is returned as it is.
func ForPeople(file *model.File) *model.File {
	if !AreIn(file) {
		return file
	}
	shown := *file
	shown.Hunks = slices.Clone(file.Hunks)
	for i := range shown.Hunks {
		lines := slices.Clone(shown.Hunks[i].Lines)
		for j := range lines {
			switch line := &lines[j]; {
			case line.Cell == model.CellSource:
				decode(line)
			case line.Cell == model.CellOutput && !line.Significant && len(line.Text) > maxOutputBytes:
				line.Text = line.Text[:describe.RuneStart(line.Text, maxOutputBytes)] + "…"
			}
		}
		shown.Hunks[i].Lines = lines
	}
	return &shown
}

// ForModel is [ForPeople] without the outputs and the framing, unless they are significant. Hunks end where those were.
func ForModel(file *model.File) *model.File {
	shown := ForPeople(file)
	if shown == file {
		return file
	}
	var hunks []model.Hunk
	for _, hunk := range shown.Hunks {
		hunks = append(hunks, withoutIdleRows(hunk)...)
	}
	shown.Hunks = hunks
	return shown
}

func withoutIdleRows(hunk model.Hunk) (parts []model.Hunk) {
	// A side without lines starts at the line before the hunk.
	oldNext, newNext := hunk.OldStart+1-min(hunk.OldLines, 1), hunk.NewStart+1-min(hunk.NewLines, 1)
	var current part
	for _, line := range hunk.Lines {
		if !line.Cell.IsIdle() || line.Significant {
			if current.old.hasGapBefore(line.OldNo) || current.new.hasGapBefore(line.NewNo) {
				parts, current = append(parts, current.hunkLike(&hunk)), part{}
			}
			current.rows = append(current.rows, line)
			current.old.pass(line.OldNo, oldNext)
			current.new.pass(line.NewNo, newNext)
		}
		oldNext, newNext = max(oldNext, line.OldNo+1), max(newNext, line.NewNo+1)
	}
	if len(current.rows) > 0 {
		parts = append(parts, current.hunkLike(&hunk))
	}
	return parts
}

// A part is rows whose numbers have no gap on either side.
type part struct {
	rows     []model.Line
	old, new partSide
}

// A partSide is the numbers of one side's lines. While it has none, last is 0 and first is where they would start.
type partSide struct{ first, last int }

func (s *partSide) hasGapBefore(number int) bool {
	return number > 0 && s.last > 0 && number != s.last+1
}

// pass takes a row's number on this side, or 0, and the number of the side's next line.
func (s *partSide) pass(number, next int) {
	if s.last == 0 {
		s.first = next
	}
	s.last = max(s.last, number)
}

func (p *part) hunkLike(whole *model.Hunk) model.Hunk {
	hunk := model.NewHunk(p.old.first, p.new.first, p.rows)
	hunk.Context, hunk.FunctionContext = whole.Context, whole.FunctionContext
	return hunk
}

// Text is a line as a reader sees it.
func Text(line *model.Line) string {
	shown := model.Line{Text: line.Text}
	if line.Cell == model.CellSource {
		decode(&shown)
	}
	return shown.Text
}

// decode turns `    "print(\"a\")\n",` into `print("a")`, and moves the spans along.
func decode(line *model.Line) {
	start := strings.IndexByte(line.Text, '"')
	if key, _, isPair := strings.Cut(line.Text, ":"); isPair && strings.TrimSpace(key) == `"source"` {
		start = len(key) + strings.IndexByte(line.Text[len(key):], '"')
	}
	end := StringEnd(line.Text, start)
	if start < 0 || end < 0 {
		return
	}
	pieces := slices.Collect(Pieces(line.Text, start, end))
	var code strings.Builder
	starts := make([]int, len(pieces))
	for i, piece := range pieces {
		starts[i] = code.Len()
		code.WriteString(piece.Text)
	}
	text := strings.TrimSuffix(code.String(), "\n")
	inCode := func(offset int) int {
		i, _ := slices.BinarySearchFunc(pieces, offset+1, func(piece Piece, at int) int { return piece.End - at })
		if i == len(pieces) {
			return len(text)
		}
		return min(starts[i]+min(max(offset-pieces[i].Start, 0), len(pieces[i].Text)), len(text))
	}
	spans, tokens := line.Spans, line.Tokens
	line.Text, line.Spans, line.Tokens = text, nil, nil
	for _, span := range spans {
		if moved := (model.Span{Start: inCode(span.Start), End: inCode(span.End)}); moved.Start < moved.End {
			line.Spans = append(line.Spans, moved)
		}
	}
	for _, token := range tokens {
		if token.Start, token.End = inCode(token.Start), inCode(token.End); token.Start < token.End {
			line.Tokens = append(line.Tokens, token)
		}
	}
}
