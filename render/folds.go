package render

import (
	"fmt"
	"strings"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/model"
	"github.com/siftdiff/siftdiff/render/internal/layout"
)

// This file holds the words for moves and repeats in the views for people. All are safe to print.

// foldText is the one line that stands for folded rows.
func foldText(file *model.File, rows []layout.Row) string {
	if move := rows[0].Move; move != nil {
		return describe.Plural(move.Lines, "line") + " " + moveText(file, move.First) + ": " + clip(move.Title.Text)
	}
	parts, noise := repeatTexts(rows), countNoise(rows)
	if len(parts) == 0 {
		return noise.String()
	}
	if len(noise) > 0 {
		parts = append(parts, "noise, "+noise.String())
	}
	return strings.Join(parts, "; ")
}

// moveText names the other end of a moved line.
func moveText(file *model.File, line *model.Line) string {
	direction, samePath := "from", file.OldPath
	if line.Type == model.LineRemoved {
		direction, samePath = "to", file.NewPath
	}
	if path := line.Move.Path; path != samePath && path != "" {
		return fmt.Sprintf("moved %s %s:%d", direction, escape.Path(path), line.Move.Line)
	}
	return fmt.Sprintf("moved %s line %d", direction, line.Move.Line)
}

// exampleText stands above a repeat's first place: "repeat 1, in 36 places: load → fetch".
func exampleText(example *layout.Example) string {
	what := editText(example.Repeat)
	if example.IsBlock() {
		verb := " added"
		if example.New == "" {
			verb = " removed"
		}
		what = describe.Plural(strings.Count(example.Old+example.New, "\n")+1, "line") + verb
	}
	return fmt.Sprintf("repeat %d, in %d places: %s", example.ID, example.Count, what)
}

func editText(repeat model.Repeat) string { return clip(repeat.Old) + " → " + clip(repeat.New) }

// repeatTexts names each repeat among some rows, and its places: "repeat 1 (load → fetch) at lines 4, 9-10".
func repeatTexts(rows []layout.Row) (texts []string) {
	var examples []*layout.Example
	places := map[*layout.Example][]model.Range{}
	for cell := range layout.Unified(rows) {
		for _, example := range cell.Echoes {
			ranges, seen := places[example]
			if !seen {
				examples = append(examples, example)
			}
			// An edit is named by its new lines.
			if example.IsBlock() || cell.Type == model.LineAdded {
				ranges = withLine(ranges, describe.LineNumber(cell.Line))
			}
			places[example] = ranges
		}
	}
	for _, example := range examples {
		what, side := editText(example.Repeat), ""
		if example.IsBlock() {
			what = "+ " + clip(example.New)
		}
		if example.New == "" {
			what, side = "- "+clip(example.Old), "old "
		}
		text := fmt.Sprintf("repeat %d (%s)", example.ID, what)
		if ranges := places[example]; len(ranges) > 0 {
			text += " at " + side + linesText(ranges)
		}
		texts = append(texts, text)
	}
	return texts
}

func withLine(ranges []model.Range, line int) []model.Range {
	if last := len(ranges) - 1; last >= 0 && ranges[last].End == line-1 {
		ranges[last].End = line
		return ranges
	}
	return append(ranges, model.Range{Start: line, End: line})
}

func linesText(ranges []model.Range) string {
	const most = 12
	if len(ranges) == 1 && ranges[0].Start == ranges[0].End {
		return fmt.Sprint("line ", ranges[0].Start)
	}
	texts := make([]string, len(ranges))
	for i, r := range ranges {
		if texts[i] = fmt.Sprint(r.Start); r.End > r.Start {
			texts[i] += fmt.Sprint("-", r.End)
		}
	}
	return "lines " + strings.Join(few(texts, most), ", ")
}

// clip gives the start of some code, on one line.
func clip(code string) string {
	const longest = 48
	line, _, isCut := strings.Cut(strings.TrimSpace(code), "\n")
	if runes := []rune(line[:min(len(line), 8*longest)]); len(runes) > longest {
		line, isCut = string(runes[:longest]), true
	}
	if line = escape.Text(line); isCut {
		return line + "…"
	}
	return line
}

// A foldCount counts the significant lines that are folded.
type foldCount struct{ repeated, moved int }

func countFolded(rows []layout.Row) (count foldCount) {
	count.add(rows)
	return count
}

func (f *foldCount) add(rows []layout.Row) {
	for i := range rows {
		for _, cell := range [...]*layout.Cell{&rows[i].Old, &rows[i].New} {
			switch {
			case !rows[i].Folded || !cell.Changed() || !cell.Significant:
			case rows[i].Move != nil:
				f.moved++
			default:
				f.repeated++
			}
		}
	}
}

func (f foldCount) lines() int { return f.repeated + f.moved }

// String is "14 significant lines: moved", or "14 significant lines: 10 repeated, 4 moved".
func (f foldCount) String() string {
	kinds := fmt.Sprintf("%d repeated, %d moved", f.repeated, f.moved)
	if f.moved == 0 {
		kinds = "repeated"
	} else if f.repeated == 0 {
		kinds = "moved"
	}
	return describe.Plural(f.lines(), "significant line") + ": " + kinds
}

// foldName says why a significant line of a folded row is folded.
func foldName(cell *layout.Cell) string {
	if len(cell.Echoes) == 0 {
		return "moved"
	}
	var ids []string
	for _, example := range cell.Echoes {
		ids = append(ids, fmt.Sprint(example.ID))
	}
	return "repeat " + strings.Join(ids, ", ")
}
