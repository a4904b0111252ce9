package audit

import (
	"slices"
	"strings"
)

// A mutant's setting is a real change that draws flags of its own, behind which the mutant could hide.

// wholeLines widens an edit's extent to the lines that it touches, without the last line feed.
func wholeLines(text string, e edit) edit {
	rest, _, _ := strings.Cut(text[e.end:], "\n")
	return edit{start: strings.LastIndexByte(text[:e.start], '\n') + 1, end: e.end + len(rest)}
}

// neighbours edits the line above a change, the line below it, or both.
func (e *editor) neighbours(change edit) (edits []edit) {
	own, sides := wholeLines(e.text, change), e.oneOf("above", "below", "below", "both")
	if sides != "below" && own.start > 0 {
		edits = append(edits, e.neighbour(own.start-1, own.start))
	}
	if sides != "above" && own.end+1 < len(e.text) {
		edits = append(edits, e.neighbour(own.end+1, own.end+1))
	}
	return edits
}

// neighbour deletes or edits the line that holds an offset, or inserts an edited copy of it at its border with the change.
func (e *editor) neighbour(offset, border int) edit {
	extent := wholeLines(e.text, insert(offset, ""))
	line := e.text[extent.start:extent.end]
	edited := line + "x"
	if rename := e.rename(e.tokenAt(extent.start + e.random.IntN(len(line)/2+1))); extent.touches(rename) {
		edited = line[:rename.start-extent.start] + rename.text + line[rename.end-extent.start:]
	}
	// Deleting or repeating "if a {" would only break the file.
	switch sort := e.random.IntN(3); {
	case sort == 0 && bracketBalance(line) == 0:
		return edit{extent.start, min(extent.end+1, len(e.text)), ""}
	case sort == 1 && bracketBalance(line) == 0:
		return insert(border, edited+"\n")
	}
	return edit{extent.start, extent.end, edited}
}

func bracketBalance(text string) (open int) {
	for _, c := range []byte(text) {
		switch c {
		case '(', '[', '{':
			open++
		case ')', ']', '}':
			open--
		}
	}
	return open
}

// A move swaps two runs of whole lines that meet at the offset middle.
type move struct{ start, middle, end int }

func (m *move) apply(text string) string {
	return text[:m.start] + text[m.middle:m.end] + text[m.start:m.middle] + text[m.end:]
}

// follow says where an offset in one of the runs goes.
func (m *move) follow(offset int) int {
	if offset < m.middle {
		return offset + m.end - m.middle
	}
	return offset - (m.middle - m.start)
}

// shorter is the run that a line diff shows as removed and added.
func (m *move) shorter(text string) (start, end int) {
	if strings.Count(text[m.start:m.middle], "\n") <= strings.Count(text[m.middle:m.end], "\n") {
		return m.start, m.middle
	}
	return m.middle, m.end
}

// holds reports whether an edit lies inside the shorter run. It must spare the first line's
// indentation, or the run may just have moved to another depth.
func (m *move) holds(text string, change edit) bool {
	start, end := m.shorter(text)
	firstToken := end - len(strings.TrimLeft(text[start:end], " \t\r\n"))
	return firstToken < change.start && change.end < end
}

// The size of a run that is worth moving, in lines.
const minMovedLines, maxMovedLines = 3, 60

// move swaps two runs of what look like sibling statements. The judge must still accept the result.
func (e *editor) move() *move {
	for range 20 {
		starts := e.siblings(e.lineStart(e.tokens[e.place()].start))
		if len(starts) < 3 {
			continue
		}
		middle := 1 + e.random.IntN(len(starts)-2)
		m := &move{starts[max(middle-1-e.random.IntN(6), 0)], starts[middle], starts[min(middle+1+e.random.IntN(6), len(starts)-1)]}
		start, end := m.shorter(e.text)
		if strings.Count(strings.TrimSpace(e.text[start:end]), "\n")+1 >= minMovedLines && strings.Count(e.text[m.start:m.end], "\n") <= 2*maxMovedLines {
			return m
		}
	}
	return nil
}

// siblings lists the starts of the lines from an offset on that have its indentation and begin something, and the end of the last.
func (e *editor) siblings(offset int) (starts []int) {
	indent, open, isContinued := e.indentAt(offset), 0, false
	for line := range strings.Lines(e.text[offset:]) {
		code := strings.TrimSpace(line)
		isOutside := code != "" && !strings.HasPrefix(line, indent)
		if isOutside || !strings.HasSuffix(line, "\n") {
			break
		}
		if code != "" {
			if e.indentAt(offset) == indent && open == 0 && !isContinued && !continuesStatement(code) {
				starts = append(starts, offset)
			}
			// A comment or an annotation moves with the code below it.
			open, isContinued = open+bracketBalance(code), strings.HasSuffix(code, `\`) || code[0] == '@' || e.looksLikeComment(code)
		}
		offset += len(line)
	}
	if isContinued {
		return starts
	}
	return append(starts, offset)
}

func continuesStatement(code string) bool {
	word := strings.TrimRight(strings.Fields(code)[0], ":;,)")
	return strings.HasPrefix(code, "</") || strings.ContainsAny(code[:1], "{)]}*") ||
		slices.Contains([]string{"end", "else", "elif", "elsif", "except", "finally", "rescue", "fi", "done", "esac"}, word)
}

// mutationIn makes an edit inside the moved run that is no further move.
func (e *editor) mutationIn(m *move) (change edit, ok bool) {
	start, end := m.shorter(e.text)
	change = e.mutation(e.tokenAt(start + e.random.IntN(end-start)))
	sortedLines := func(text string) []string { return slices.Sorted(strings.Lines(text)) }
	reordersLines := slices.Equal(sortedLines(e.text[change.start:change.end]), sortedLines(change.text))
	return change, m.holds(e.text, change) && !reordersLines
}
