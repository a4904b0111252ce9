package modeltext

import (
	"slices"
	"strconv"
	"strings"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/model"
)

// runMark starts a run of rows.
const runMark = "@@"

func runPassage(rows []Row, symbol string) *Passage {
	printRun := func(out *strings.Builder, rows []Row, note string) {
		if slices.ContainsFunc(rows, func(row Row) bool { return row.Line != nil }) {
			out.WriteString(strings.TrimSpace(runMark+" "+symbolName(symbol)) + "\n")
			writeRemark(out, note)
		}
		writeList(out, "", "; ", endingRemarks(rows))
		for _, row := range clipped(rows) {
			if row.Line == nil {
				writeRemark(out, row.Text)
				continue
			}
			out.WriteString(strconv.Itoa(describe.LineNumber(row.Line)))
			out.WriteByte(markOf(row.Line))
			out.WriteString(escape.Text(row.Text))
			out.WriteByte('\n')
		}
	}
	passage := &Passage{Rows: rows, print: printRun}
	if lean := withoutComments(rows); lean != nil {
		passage.Lean = &Passage{Rows: lean, print: printRun}
	}
	return passage
}

func markOf(line *model.Line) byte {
	switch {
	case line.Type == model.LineContext:
		return ' '
	case line.Significant:
		return line.Type[0]
	case line.Type == model.LineRemoved:
		return '<'
	case IsChangedComment(line):
		return '>'
	default:
		return ' '
	}
}

// withoutComments puts one remark in place of a run's changed comments. It is nil unless the run has both those and significant rows.
func withoutComments(rows []Row) []Row {
	isComment := func(row Row) bool { return row.Line != nil && IsChangedComment(row.Line) }
	isSignificant := func(row Row) bool { return row.Line != nil && row.Line.Significant }
	if !slices.ContainsFunc(rows, isComment) || !slices.ContainsFunc(rows, isSignificant) {
		return nil
	}
	return append([]Row{{Text: "changed comments left out"}}, slices.DeleteFunc(slices.Clone(rows), isComment)...)
}

const (
	longContext = 160
	longRemoved = 120
	// keptAround is how much of what did not change stays on each side of what did.
	keptAround = 30
)

// clipped shortens the long context rows, and the long removed rows whose added rows are among those given.
func clipped(rows []Row) []Row {
	if !slices.ContainsFunc(rows, func(row Row) bool { return len(row.Text) > longRemoved }) {
		return rows
	}
	rows = slices.Clone(rows)
	for removed, added := range replacements(rows) {
		for i := range removed {
			if row := &removed[i]; markOf(row.Line) == '-' && len(row.Text) > longRemoved {
				row.Text = clipToChange(row.Text, likelySuccessors(removed, added, i))
			}
		}
	}
	for i := range rows {
		if row := &rows[i]; row.Line != nil && markOf(row.Line) == ' ' {
			row.Text = clipEnd(row.Text, longContext)
		}
	}
	return rows
}

// likelySuccessors returns the texts of the significant added rows that a removed row may have become.
func likelySuccessors(removed, added []Row, i int) (texts []string) {
	candidates := []int{i, len(added) - (len(removed) - i)}
	if counterpart := removed[i].Line.Counterpart; counterpart > 0 {
		at, found := slices.BinarySearchFunc(added, counterpart, func(row Row, number int) int { return row.Line.NewNo - number })
		if candidates = nil; found {
			candidates = []int{at}
		}
	}
	for _, at := range candidates {
		if 0 <= at && at < len(added) && added[at].Line.Significant {
			texts = append(texts, added[at].Text)
		}
	}
	return texts
}

// clipToChange takes off the start and the end that text shares with the most similar of its successors.
func clipToChange(text string, successors []string) string {
	shortest := text
	for _, successor := range successors {
		limit, prefix, suffix := min(len(text), len(successor)), 0, 0
		for prefix < limit && text[prefix] == successor[prefix] {
			prefix++
		}
		for prefix+suffix < limit && text[len(text)-1-suffix] == successor[len(successor)-1-suffix] {
			suffix++
		}
		clip := text
		if suffix > 2*keptAround {
			clip = clip[:describe.RuneStart(text, len(text)-suffix+keptAround)] + ellipsis
		}
		if prefix > 2*keptAround {
			clip = ellipsis + clip[describe.RuneStart(text, prefix-keptAround):]
		}
		if len(clip) < len(shortest) {
			shortest = clip
		}
	}
	return shortest
}
