package modeltext

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/internal/patch"
	"github.com/siftdiff/siftdiff/model"
)

// A numberedReader reads the formats numbered and annotated.
type numberedReader struct {
	book *fileBook
	// last has the last flagged lines of the current file.
	last position
	// inCutLine reports that the current hunk holds a part of one line.
	inCutLine bool
}

const quotedFileMark = numberedFileMark + "'"

func hasNumberedFileMark(text string) bool {
	return len(text) > len(quotedFileMark) && strings.EqualFold(text[:len(quotedFileMark)], quotedFileMark)
}

func (*numberedReader) finish() {}

func (r *numberedReader) read(text string) error {
	if hasNumberedFileMark(text) {
		return r.readHeader(strings.TrimRight(text[len(quotedFileMark):], " \t"))
	}
	current, trimmed := len(r.book.files)-1, strings.TrimRight(text, " \t")
	if r.book.readGap(trimmed, current) || current == none {
		return nil // A prompt may start with instructions.
	}
	file := &r.book.files[current]
	switch row, isRow := flaggedRow(text); {
	case trimmed == "("+PartOfLine+")":
		r.inCutLine = true
	case strings.HasPrefix(text, "@@ -"):
		hunk, ok := patch.Header(text)
		if !ok {
			return errors.New("bad or truncated hunk header")
		}
		file.Hunks, r.inCutLine = append(file.Hunks, hunk), false
	case isRow:
		return r.add(file, row)
	}
	return nil
}

func (r *numberedReader) readHeader(rest string) error {
	if summary := strings.LastIndex(rest, "' ("); summary >= 0 && strings.HasSuffix(rest, ")") {
		rest = rest[:summary+1] // The file was collapsed.
	}
	quoted, closed := strings.CutSuffix(rest, "'")
	path := escape.ParsePath(quoted)
	if !closed || path == "" {
		return errors.New("bad or truncated file header")
	}
	if files := r.book.files; len(files) == 0 || files[len(files)-1].NewPath != path {
		r.book.add(path)
		r.last = position{}
	}
	return nil
}

func (r *numberedReader) add(file *model.File, row model.Line) error {
	if len(file.Hunks) == 0 {
		return errors.New("a numbered row comes before any hunk header")
	}
	hunk := &file.Hunks[len(file.Hunks)-1]
	last, start, count := &r.last.new, hunk.NewStart, hunk.NewLines
	if row.Type == model.LineRemoved {
		last, start, count = &r.last.old, hunk.OldStart, hunk.OldLines
	}
	n := describe.LineNumber(&row)
	if earlier := file.Hunks[:len(file.Hunks)-1]; r.inCutLine && n == *last && len(earlier) > 0 && len(hunk.Lines) == 0 {
		if first := earlier[len(earlier)-1].Lines; len(first) == 1 && first[0].Type == row.Type {
			first[0].Text += row.Text
			file.Hunks, r.inCutLine = earlier, false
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
