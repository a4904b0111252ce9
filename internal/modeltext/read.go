package modeltext

import (
	"errors"
	"fmt"
	"strings"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/model"
)

// Read reads text in any of the formats back into the files that it names and the lines that it flags.
func Read(text string) (*model.Diff, error) {
	book := &fileBook{index: map[string]int{}}
	var reader lineReader = &promptReader{book: book}
	for line := range strings.Lines(text) {
		if hasNumberedFileMark(line) {
			reader = &numberedReader{book: book}
			break
		}
	}
	number := 0
	for line := range strings.Lines(text) {
		number++
		if err := reader.read(strings.TrimRight(line, "\r\n")); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	reader.finish()
	if len(book.files) == 0 && !book.noticed && !book.hasUses && strings.TrimSpace(text) != "" {
		return nil, errors.New(`no "## file:" header found, nor a prompt's "## PATH"`)
	}
	for _, path := range book.leftOut {
		book.files[book.find(path)].Error = "the prompt leaves some of its changes out"
	}
	for i := range book.files {
		file := &book.files[i]
		file.Summarize()
		// A file is there for a reason, even without a flagged row, unless that reason is its comments.
		file.Significant = file.Significant || !hasLines(file)
	}
	diff := model.NewDiff(book.files)
	diff.Truncated = diff.Truncated || book.noticed
	return diff, nil
}

func hasLines(file *model.File) bool {
	for _, hunk := range file.Hunks {
		if len(hunk.Lines) > 0 {
			return true
		}
	}
	return false
}

// A lineReader reads one format into a fileBook.
type lineReader interface {
	read(line string) error
	finish()
}

// A fileBook has the files that were read so far.
type fileBook struct {
	files []model.File
	index map[string]int
	// noticed reports a notice of what a budget left out, and leftOut lists the files that it names.
	noticed bool
	leftOut []string
	// hasUses reports a header above unchanged lines that use a changed symbol.
	hasUses bool
}

func (b *fileBook) add(path string) int {
	b.index[path] = len(b.files)
	b.files = append(b.files, model.File{OldPath: path, NewPath: path, Status: model.StatusModified, Engine: model.EngineLine})
	return len(b.files) - 1
}

// find adds a file if it is new.
func (b *fileBook) find(path string) int {
	if at, found := b.index[path]; found {
		return at
	}
	return b.add(path)
}

// readGap reads the remarks on what a prompt lacks, and reports whether text is one. current may be none.
func (b *fileBook) readGap(text string, current int) bool {
	entry, isEntry := strings.CutPrefix(text, "('")
	end := strings.LastIndexByte(entry, '\'')
	_, cause, isUnread := strings.Cut(text, describe.NotCompared)
	switch {
	case isUnread && text[0] == '(' && current != none && !b.noticed:
		b.files[current].Error = strings.TrimSuffix(cause, ")")
	case strings.HasPrefix(text, Incomplete):
		b.noticed = true
	case b.noticed && isEntry && end > 0:
		b.leftOut = append(b.leftOut, escape.ParsePath(entry[:end]))
	default:
		return false
	}
	return true
}
