package modeltext_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/internal/escape"
)

// This file judges a text by the files that it was made from. It shares no code with the readers of package modeltext.

// A spot is one line of one version of a file, by the path of the file's header.
type spot struct {
	path   string
	isOld  bool
	number int
}

// A change is a diff with the texts of its files.
type change struct {
	diff    *siftdiff.Diff
	texts   map[spot]string // escaped, as in a row
	changed map[spot]siftdiff.Line
}

func newChange(diff *siftdiff.Diff, pairs []siftdiff.Pair) change {
	c := change{diff, map[spot]string{}, map[spot]siftdiff.Line{}}
	for _, pair := range pairs {
		for isOld, content := range map[bool][]byte{true: pair.Old, false: pair.New} {
			for i, line := range slices.Collect(strings.Lines(strings.TrimPrefix(string(content), "\ufeff"))) {
				if text, isEnded := strings.CutSuffix(line, "\n"); isEnded {
					line = strings.TrimSuffix(text, "\r")
				}
				c.texts[spot{pair.Path(), isOld, i + 1}] = escape.Text(line)
			}
		}
	}
	for _, file := range diff.Files {
		for _, hunk := range file.Hunks {
			for _, line := range hunk.Lines {
				if line.Type != siftdiff.LineContext {
					c.changed[spot{file.Path(), line.Type == siftdiff.LineRemoved, describe.LineNumber(&line)}] = line
				}
			}
		}
	}
	return c
}

// sameText overlooks a byte order mark.
func sameText(row, line string) bool {
	return strings.TrimPrefix(strings.TrimPrefix(row, "<U+FEFF>"), "\ufeff") == line
}

func (c change) isBlank(at spot) bool { return strings.TrimSpace(c.texts[at]) == "" }

func (c change) isComment(at spot) bool {
	line, isChanged := c.changed[at]
	return isChanged && !line.Significant && line.Kind == siftdiff.KindComment && strings.TrimSpace(line.Text) != ""
}

func (c change) marksFor(at spot) string {
	switch isSignificant := c.changed[at].Significant; {
	case isSignificant && at.isOld:
		return "-"
	case isSignificant:
		return "+"
	case at.isOld:
		return "<"
	case c.isComment(at):
		return ">"
	default:
		return " "
	}
}

var (
	promptRow   = regexp.MustCompile(`^(\d+)([-+<> ])(.*)$`)
	namedLines  = regexp.MustCompile(`(old )?lines? (\d+(?:[-,]\d+)*)( of )?`)
	placeInList = regexp.MustCompile(`("(?:[^"\\]|\\.)*"|[^:; ]+):([^;]+)`)
)

func eachNumber(ranges string, do func(number int)) {
	for one := range strings.SplitSeq(ranges, ",") {
		from, to, _ := strings.Cut(one, "-")
		first, _ := strconv.Atoi(from)
		last, _ := strconv.Atoi(to)
		for number := first; number <= max(first, last); number++ {
			do(number)
		}
	}
}

// namedBy lists the lines that a remark under the header of path stands for.
func namedBy(remark, path string) (named []spot) {
	if list, isList := strings.CutPrefix(remark, "also at "); isList {
		for _, place := range placeInList.FindAllStringSubmatch(list, -1) {
			isOld := false
			for word := range strings.FieldsSeq(place[2]) {
				if isOld = isOld || word == "old"; word != "old" && word != "comments" {
					eachNumber(word, func(n int) { named = append(named, spot{escape.ParsePath(place[1]), isOld, n}) })
				}
			}
		}
		return named
	}
	remark, _, _ = strings.Cut(remark, ": `") // What follows is code.
	remark, _, _ = strings.Cut(remark, `: "`)
	remark, _, _ = strings.Cut(remark, " as ")
	for _, match := range namedLines.FindAllStringSubmatch(remark, -1) {
		if isInOtherFile := match[3] != ""; !isInOtherFile {
			eachNumber(match[2], func(n int) { named = append(named, spot{path, match[1] != "", n}) })
		}
	}
	return named
}

// A reading is what a prompt said.
type reading struct {
	headers []string
	rows    map[spot]bool
	named   map[spot]bool
}

// readPrompt fails unless each line is a header, a run's mark, a remark or a true row, and no run skips a line in silence.
func (c change) readPrompt(t testing.TB, text string) reading {
	r, path := reading{rows: map[spot]bool{}, named: map[spot]bool{}}, ""
	inRun, isCut, maySkip, lastOld, lastNew := false, false, false, 0, 0
	justNamed := map[spot]bool{} // since the last row of the new side
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(line, "\n")
		fail := func(why string) { t.Fatalf("%s: %s: %q\n%s", path, why, line, text) }
		row := promptRow.FindStringSubmatch(line)
		switch {
		case strings.ContainsFunc(line, escape.Unsafe):
			fail("unsafe character")
		case strings.HasPrefix(line, "## "):
			path, inRun = escape.ParsePath(line[3:]), false
			r.headers = append(r.headers, path)
		case line == "@@" || strings.HasPrefix(line, "@@ "):
			inRun, isCut, maySkip, lastOld, lastNew = true, false, false, 0, 0
		case strings.HasPrefix(line, "(") && strings.HasSuffix(line, ")"):
			isCut = isCut || line == "(part of a longer line)"
			maySkip = maySkip || line == "(part of a larger hunk)" || line == "(changed comments left out)"
			for _, at := range namedBy(line[1:len(line)-1], path) {
				r.named[at], justNamed[at] = true, true
			}
		case row == nil || !inRun:
			fail("not of the format")
		default:
			number, _ := strconv.Atoi(row[1])
			at, last := spot{path, row[2] == "-" || row[2] == "<", number}, &lastNew
			if at.isOld {
				last = &lastOld
			}
			whole, exists := c.texts[at]
			isPart := (isCut || row[2] != "+") && strings.Contains(whole, strings.Trim(row[3], "…")) && (isCut || strings.Contains(row[3], "…"))
			switch {
			case !exists || (!sameText(row[3], whole) && !isPart):
				fail(fmt.Sprintf("the file has %q", whole))
			case row[2] != c.marksFor(at):
				fail("wrong mark")
			case number <= *last || (r.rows[at] && !isCut):
				fail("out of order, or said twice")
			}
			for skipped := (spot{path, false, lastNew + 1}); !at.isOld && lastNew > 0 && skipped.number < number; skipped.number++ {
				if !c.isBlank(skipped) && !justNamed[skipped] && !maySkip {
					fail(fmt.Sprintf("line %d is skipped", skipped.number))
				}
			}
			if r.rows[at], *last = true, number; !at.isOld {
				clear(justNamed)
			}
		}
	}
	return r
}

// requireComplete fails unless each significant line and each changed comment is a row or is named.
func (c change) requireComplete(t testing.TB, r reading, text string) {
	isCollapsed := map[string]bool{}
	for _, file := range c.diff.Files {
		isCollapsed[file.Path()] = file.Label != "" || file.Collapsed
		// A file that has only places of repeats is named in their lists.
		if file.Significant && len(file.Repeats) == 0 {
			require.Contains(t, r.headers, file.Path(), text)
		}
	}
	for at, line := range c.changed {
		// The place of a repeated edit is named by its new line.
		becameNamedLine := at.isOld && len(line.Repeats) > 0 && r.named[spot{at.path, false, line.Counterpart}]
		isSaid := r.rows[at] || r.named[at] || becameNamedLine
		isOwed := (line.Significant && !c.isBlank(at)) || (c.isComment(at) && !isCollapsed[at.path])
		if isOwed && !isSaid {
			t.Fatalf("%+v is neither a row nor named: %q\n%s", at, line.Text, text)
		}
		if isFolded := line.Move != nil || len(line.Repeats) > 0; isOwed && !r.rows[at] && !isFolded && !isCollapsed[at.path] {
			_, fileRemains := c.texts[spot{at.path, false, 1}]
			require.False(t, fileRemains, "%+v is folded without a reason: %q\n%s", at, line.Text, text)
		}
	}
}

// requireExactRepeats fails unless a repeat's edits turn each of its old lines into the new one.
func (c change) requireExactRepeats(t testing.TB) (edits int) {
	for at, line := range c.changed {
		text, isEdit := line.Text, false
		for _, repeat := range c.diff.Repeats {
			switch {
			case !slices.Contains(line.Repeats, repeat.ID):
			case repeat.IsBlock():
				require.Contains(t, strings.Split(repeat.Old+repeat.New, "\n"), line.Text)
			case at.isOld:
				text, isEdit = strings.ReplaceAll(text, repeat.Old, repeat.New), true
			}
		}
		if isEdit {
			require.Equal(t, c.changed[spot{at.path, false, line.Counterpart}].Text, text, "%+v", at)
			edits++
		}
	}
	return edits
}

var numberedHunk = regexp.MustCompile(`^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@`)

// requireTrueBlocks fails unless each block of a numbered text is the run of its file that the hunk's header gives.
func (c change) requireTrueBlocks(t testing.TB, text string) (flagged map[spot]bool) {
	flagged = map[spot]bool{}
	var header []string
	var at spot
	left := 0
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(line, "\n")
		switch {
		case left > 0:
			mark := strings.NewReplacer("<", " ", ">", " ").Replace(c.marksFor(at))
			if !at.isOld {
				mark = strconv.Itoa(at.number) + " " + mark
			}
			content, isMarked := strings.CutPrefix(line, mark)
			if !isMarked || !sameText(content, c.texts[at]) {
				t.Fatalf("%+v is %q, not %q\n%s", at, mark+c.texts[at], line, text)
			}
			flagged[at] = c.changed[at].Significant
			at.number, left = at.number+1, left-1
		case strings.HasPrefix(line, "## file: '"):
			at.path = escape.ParsePath(line[len("## file: '"):strings.LastIndexByte(line, '\'')])
		case strings.HasPrefix(line, "@@"):
			header = numberedHunk.FindStringSubmatch(line)
		case line == "__old hunk__" || line == "__new hunk__":
			extent := header[3:]
			if at.isOld = line == "__old hunk__"; at.isOld {
				extent = header[1:]
			}
			at.number, _ = strconv.Atoi(extent[0])
			if left = 1; extent[1] != "" {
				left, _ = strconv.Atoi(extent[1])
			}
		case line != "" && line[0] != '(':
			t.Fatalf("%q stands outside a block\n%s", line, text)
		}
	}
	return flagged
}
