package render

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/internal/input"
	"github.com/siftdiff/siftdiff/internal/patch"
	"github.com/siftdiff/siftdiff/model"
)

// ReadRanges reads [Numbered] or [Annotated] text back, for a caller that kept
// only the prompt. Each file gets its path, its ranges, and hunks that hold the
// flagged rows alone. Removed rows count only if they have [Options.OldNumbers].
// A notice of what a token budget left out sets Truncated, and the Error of each
// file that it names. Text of more than maxBytes is refused; 0 means 256 MiB.
func ReadRanges(r io.Reader, maxBytes int) (*model.Diff, error) {
	text, err := input.ReadText(r, maxBytes)
	if err != nil {
		return nil, err
	}
	var reader modelReader
	number := 0
	for line := range strings.Lines(text) {
		number++
		if err := reader.read(strings.TrimRight(line, "\r\n")); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	if len(reader.files) == 0 && !reader.noticed && strings.TrimSpace(text) != "" {
		return nil, errors.New(`no "## file:" header found`)
	}
	reader.markLeftOut()
	for i := range reader.files {
		reader.files[i].Summarize()
		reader.files[i].Significant = true
	}
	diff := model.NewDiff(reader.files)
	diff.Truncated = diff.Truncated || reader.noticed
	return diff, nil
}

type modelReader struct {
	files []model.File
	// The last flagged lines of the current file.
	lastOld, lastNew int
	// cutLine reports that the current hunk holds a part of one line.
	cutLine bool
	// noticed reports a notice, and leftOut lists the files that it names.
	noticed bool
	leftOut []string
}

func promptFile(path string) model.File {
	return model.File{OldPath: path, NewPath: path, Status: model.StatusModified, Engine: model.EngineLine}
}

// readRemark reads the remarks on what a prompt lacks, and reports whether text is one.
func (r *modelReader) readRemark(text string) bool {
	entry, isEntry := strings.CutPrefix(text, "('")
	end := strings.LastIndexByte(entry, '\'')
	_, cause, unread := strings.Cut(text, describe.NotCompared)
	switch {
	case unread && text[0] == '(' && len(r.files) > 0 && !r.noticed:
		r.files[len(r.files)-1].Error = strings.TrimSuffix(cause, ")")
	case text == "(part of a longer line)":
		r.cutLine = true
	case strings.HasPrefix(text, "(incomplete:"):
		r.noticed = true
	case r.noticed && isEntry && end > 0:
		r.leftOut = append(r.leftOut, escape.ParsePath(entry[:end]))
	default:
		return false
	}
	return true
}

func (r *modelReader) markLeftOut() {
	index := make(map[string]int, len(r.files))
	for i := range r.files {
		index[r.files[i].NewPath] = i
	}
	for _, path := range r.leftOut {
		if _, shown := index[path]; !shown {
			index[path], r.files = len(r.files), append(r.files, promptFile(path))
		}
		r.files[index[path]].Error = "the prompt leaves some of its changes out"
	}
}

func (r *modelReader) read(text string) error {
	const fileMark = "## file: '"
	if len(text) > len(fileMark) && strings.EqualFold(text[:len(fileMark)], fileMark) {
		rest := strings.TrimRight(text[len(fileMark):], " \t")
		if summary := strings.LastIndex(rest, "' ("); summary >= 0 && strings.HasSuffix(rest, ")") {
			rest = rest[:summary+1] // The file was collapsed.
		}
		quoted, closed := strings.CutSuffix(rest, "'")
		path := escape.ParsePath(quoted)
		if !closed || path == "" {
			return errors.New("bad or truncated file header")
		}
		if len(r.files) == 0 || r.files[len(r.files)-1].NewPath != path {
			r.files = append(r.files, promptFile(path))
			r.lastOld, r.lastNew = 0, 0
		}
		return nil
	}
	if r.readRemark(strings.TrimRight(text, " \t")) || len(r.files) == 0 {
		return nil // A prompt may start with instructions.
	}
	file := &r.files[len(r.files)-1]
	if strings.HasPrefix(text, "@@ -") {
		hunk, ok := patch.Header(text)
		if !ok {
			return errors.New("bad or truncated hunk header")
		}
		file.Hunks, r.cutLine = append(file.Hunks, hunk), false
	} else if row, ok := flaggedRow(text); ok {
		return r.add(file, row)
	}
	return nil
}

func (r *modelReader) add(file *model.File, row model.Line) error {
	if len(file.Hunks) == 0 {
		return errors.New("a numbered row comes before any hunk header")
	}
	hunk := &file.Hunks[len(file.Hunks)-1]
	last, start, count := &r.lastNew, hunk.NewStart, hunk.NewLines
	if row.Type == model.LineRemoved {
		last, start, count = &r.lastOld, hunk.OldStart, hunk.OldLines
	}
	n := describe.LineNumber(&row)
	if earlier := file.Hunks[:len(file.Hunks)-1]; r.cutLine && n == *last && len(earlier) > 0 && len(hunk.Lines) == 0 {
		if first := earlier[len(earlier)-1].Lines; len(first) == 1 && first[0].Type == row.Type {
			first[0].Text += row.Text
			file.Hunks, r.cutLine = earlier, false
			return nil
		}
	}
	if n <= *last || n < start || n >= start+count {
		return fmt.Errorf("row %d is out of order, or outside its hunk", n)
	}
	*last, hunk.Lines = n, append(hunk.Lines, row)
	return nil
}

// flaggedRow reads "3 +text", "[Line 3] +text" or "[Old 3] -text".
func flaggedRow(text string) (model.Line, bool) {
	row := model.Line{Type: model.LineAdded, Kind: model.KindText, Significant: true}
	separator, number := " +", &row.NewNo
	if rest, ok := strings.CutPrefix(text, "[Line "); ok {
		text, separator = rest, "] +"
	} else if rest, ok := strings.CutPrefix(text, "[Old "); ok {
		text, separator, number, row.Type = rest, "] -", &row.OldNo, model.LineRemoved
	}
	digits, content, found := strings.Cut(text, separator)
	n, err := strconv.ParseUint(digits, 10, 31)
	*number, row.Text = int(n), content
	return row, found && err == nil
}
