package modeltext

import (
	"slices"
	"strconv"
	"strings"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/model"
)

// remarkWidth is the length past which a list goes on in another remark.
const remarkWidth = 200

func writeRemark(out *strings.Builder, text string) {
	if text != "" {
		out.WriteString("(" + text + ")\n")
	}
}

// writeList writes items in as few remarks as their width allows. Each starts with lead.
func writeList(out *strings.Builder, lead, separator string, items []string) {
	for len(items) > 0 {
		count, width := 1, len(lead)+len(items[0])
		for count < len(items) && width+len(separator)+len(items[count]) <= remarkWidth {
			count, width = count+1, width+len(separator)+len(items[count])
		}
		writeRemark(out, lead+strings.Join(items[:count], separator))
		items = items[count:]
	}
}

// writeFileRemarks writes the facts about a file, and its notes.
func writeFileRemarks(out *strings.Builder, file *model.File, facts []string) {
	writeRemark(out, strings.Join(facts, "; "))
	for _, note := range file.Notes {
		writeRemark(out, describe.Note(note))
	}
}

// numbers gives "3,7-9".
func numbers(ranges []model.Range) string {
	words := make([]string, len(ranges))
	for i, r := range ranges {
		if words[i] = strconv.Itoa(r.Start); r.End > r.Start {
			words[i] += "-" + strconv.Itoa(r.End)
		}
	}
	return strings.Join(words, ",")
}

// linesOn gives "line 3", "lines 3,7-9" or, for the removed side, "old line 3".
func linesOn(side model.LineType, ranges []model.Range) string {
	text := "lines " + numbers(ranges)
	if len(ranges) == 1 && ranges[0].Start == ranges[0].End {
		text = "line " + numbers(ranges)
	}
	if side == model.LineRemoved {
		return "old " + text
	}
	return text
}

// linesOnBothSides gives "lines 3-4; old line 3", without a side that has none.
func linesOnBothSides(added, removed []model.Range) string {
	var sides []string
	if len(added) > 0 {
		sides = append(sides, linesOn(model.LineAdded, added))
	}
	if len(removed) > 0 {
		sides = append(sides, linesOn(model.LineRemoved, removed))
	}
	return strings.Join(sides, "; ")
}

// Ranges joins the numbers of those lines that are on one side. They may come in any order, and twice.
func Ranges(lines []*model.Line, side model.LineType) []model.Range {
	var all []int
	for _, line := range lines {
		if line.Type == side {
			all = append(all, describe.LineNumber(line))
		}
	}
	slices.Sort(all)
	ranges := []model.Range{}
	for _, number := range all {
		if last := len(ranges) - 1; last >= 0 && number <= ranges[last].End+1 {
			ranges[last].End = number
		} else {
			ranges = append(ranges, model.Range{Start: number, End: number})
		}
	}
	return ranges
}

func span(ranges []model.Range) model.Range {
	return model.Range{Start: ranges[0].Start, End: ranges[len(ranges)-1].End}
}

// remarkPath quotes a path that has a character with a meaning in a remark.
func remarkPath(path string) string {
	if strings.ContainsAny(path, " ;:`") {
		return strconv.Quote(path)
	}
	return escape.Path(path)
}

// quoteCode sets code off from the words of a remark.
func quoteCode(code string) string {
	if strings.Contains(code, "`") {
		return escape.Text(strconv.Quote(code))
	}
	return "`" + escape.Text(code) + "`"
}

const ellipsis = "…"

// clipEnd keeps about the first limit bytes of a longer text.
func clipEnd(text string, limit int) string {
	if len(text) <= limit+len(ellipsis) {
		return text
	}
	return text[:describe.RuneStart(text, limit)] + ellipsis
}

// symbolName keeps a name short, since a key of a data file can be any text.
func symbolName(name string) string { return escape.Text(clipEnd(name, 120)) }

// endingRemarks explains rows that look alike because only their line endings differ.
func endingRemarks(rows []Row) (remarks []string) {
	for removed, added := range replacements(rows) {
		for i := range min(len(removed), len(added)) {
			before, after := removed[i].Line, added[i].Line
			if before.EOL == after.EOL || !after.Significant || before.Text != after.Text {
				continue
			}
			remark := "line ending changed from " + endingName(before.EOL) + " to " + endingName(after.EOL)
			if !slices.Contains(remarks, remark) {
				remarks = append(remarks, remark)
			}
		}
	}
	return remarks
}

func endingName(eol model.EOL) string {
	switch eol {
	case model.EOLCRLF:
		return "CRLF"
	case model.EOLNone:
		return "none"
	default:
		return "LF"
	}
}
