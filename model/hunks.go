package model

import (
	"strconv"
	"strings"
)

// NewHunk makes a hunk of rows that have their Type, Text and EOL, and numbers
// them. oldFirst and newFirst are the numbers that each side's first line would have.
func NewHunk(oldFirst, newFirst int, lines []Line) Hunk {
	hunk := Hunk{OldStart: oldFirst, NewStart: newFirst, Lines: lines}
	for i := range lines {
		if lines[i].Type != LineAdded {
			lines[i].OldNo = oldFirst + hunk.OldLines
			hunk.OldLines++
		}
		if lines[i].Type != LineRemoved {
			lines[i].NewNo = newFirst + hunk.NewLines
			hunk.NewLines++
		}
	}
	if hunk.OldLines == 0 {
		hunk.OldStart--
	}
	if hunk.NewLines == 0 {
		hunk.NewStart--
	}
	hunk.Header = "@@ -" + headerRange(hunk.OldStart, hunk.OldLines) + " +" + headerRange(hunk.NewStart, hunk.NewLines) + " @@"
	return hunk
}

func headerRange(start, count int) string {
	if count == 1 {
		return strconv.Itoa(start)
	}
	return strconv.Itoa(start) + "," + strconv.Itoa(count)
}

// NewLine makes a row of a line as it stands in a file, ending included.
func NewLine(lineType LineType, raw string) Line {
	body, ended := strings.CutSuffix(raw, "\n")
	if !ended {
		return Line{Type: lineType, Text: raw, EOL: EOLNone}
	}
	if body, crlf := strings.CutSuffix(body, "\r"); crlf {
		return Line{Type: lineType, Text: body, EOL: EOLCRLF}
	}
	return Line{Type: lineType, Text: body}
}
