package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/model"
	"github.com/siftdiff/siftdiff/render/internal/layout"
)

// This file holds the words that the views for people share. All are safe to print.

// fileRemarks adds to a file's facts how it was compared.
func fileRemarks(file *model.File) []string {
	remarks := describe.FileFacts(file)
	if file.Label != "" {
		remarks = append(remarks, escape.Text(string(file.Label)))
	}
	if file.Collapsed && file.Role == model.RoleTranslation {
		remarks = append(remarks, "translation, only strings changed")
	} else if file.Collapsed {
		remarks = append(remarks, escape.Text(string(file.Role)))
	}
	if file.Fallback != "" && file.Error == "" && !file.Binary {
		remarks = append(remarks, "fallback: "+escape.Text(file.Fallback))
	}
	if file.Approximate {
		remarks = append(remarks, "a shorter diff may exist")
	}
	return remarks
}

// isRoutine reports whether a reader may be spared a file's lines.
func isRoutine(file *model.File) bool { return file.Label != "" || file.Collapsed }

func noteTexts(file *model.File) (texts []string) {
	for _, note := range file.Notes {
		texts = append(texts, describe.Note(note))
	}
	return texts
}

func hiddenLines(stats model.Stats) int {
	return stats.Insertions + stats.Deletions - stats.SignificantInsertions - stats.SignificantDeletions
}

const incomplete = "incomplete: some files were not compared"

func totalsText(totals *model.Diff) string {
	stats := totals.Stats
	text := fmt.Sprintf("%s changed, +%d -%d significant, %s hidden", describe.Plural(stats.FilesChanged, "file"),
		stats.SignificantInsertions, stats.SignificantDeletions, describe.Plural(hiddenLines(stats), "noise line"))
	if totals.Truncated {
		text += "; " + incomplete
	}
	return text
}

// spanText names the commits, if there are any.
func spanText(span *model.CommitSpan) string {
	if span == nil {
		return ""
	}
	return escape.Text(strings.TrimPrefix(fmt.Sprintf("%.10s..%.10s", span.FromSHA, span.ToSHA), ".."))
}

// sign marks a line's type, so that no view depends on colour.
func sign(line *model.Line) string {
	if line.Type != model.LineContext && !line.Significant {
		return "~"
	}
	return string(line.Type)
}

// A noiseCount counts noise lines by kind, in the order in which the kinds appear.
type noiseCount []kindCount

type kindCount struct {
	name  string
	lines int
}

func countNoise(rows []layout.Row) (count noiseCount) {
	count.add(rows)
	return count
}

func (n *noiseCount) add(rows []layout.Row) {
	for cell := range layout.Unified(rows) {
		if cell.Noise() {
			name := describe.Noise(cell.Line)
			at := slices.IndexFunc(*n, func(k kindCount) bool { return k.name == name })
			if at < 0 {
				at, *n = len(*n), append(*n, kindCount{name: name})
			}
			(*n)[at].lines++
		}
	}
}

// String is "14 lines: formatting", or "14 lines: 10 formatting, 4 comment".
func (n noiseCount) String() string {
	if len(n) == 1 {
		return describe.Plural(n[0].lines, "line") + ": " + n[0].name
	}
	total, kinds := 0, make([]string, len(n))
	for i, k := range slices.SortedStableFunc(slices.Values(n), func(a, b kindCount) int { return b.lines - a.lines }) {
		total, kinds[i] = total+k.lines, fmt.Sprint(k.lines, " ", k.name)
	}
	return describe.Plural(total, "line") + ": " + strings.Join(kinds, ", ")
}
