package prompt

import (
	"fmt"
	"strings"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/internal/modeltext"
	"github.com/siftdiff/siftdiff/model"
)

// A detail is how much the notice says of what was left out.
type detail int

const (
	withLines detail = iota
	withNames
	withCount
)

// The notice is made of remarks: lines in parentheses, like the formats' own.
func headline(files int, level detail) string {
	if level != withCount {
		return modeltext.Incomplete + " left out to fit the token budget)\n"
	}
	return fmt.Sprintf("%s %s left out)\n", modeltext.Incomplete, describe.Plural(files, "file"))
}

// entry names a file and the shares of it that were left out.
func entry(file *model.File, left []share, isShownInPart bool, level detail) string {
	if level == withCount {
		return ""
	}
	words := []string{describe.Path(file.Path())}
	if level == withNames && isShownInPart {
		words = append(words, "in part")
	}
	for _, told := range left {
		if level == withLines {
			words = append(words, told.place())
		}
	}
	return "(" + strings.Join(words, ", ") + ")\n"
}

// place spans the share's significant added lines or, without any, its removed ones, or its comments.
func (s share) place() string {
	lines, prefix := s.significant, ""
	if len(lines) == 0 {
		lines, prefix = s.comments, "comments at "
	}
	ranges := modeltext.Ranges(lines, model.LineAdded)
	if len(ranges) == 0 {
		ranges, prefix = modeltext.Ranges(lines, model.LineRemoved), prefix+"old "
	}
	if len(ranges) == 0 || s.isHeader {
		return string(s.file.Status)
	}
	first, last := ranges[0].Start, ranges[len(ranges)-1].End
	if first == last {
		return fmt.Sprintf("%sline %d", prefix, first)
	}
	return fmt.Sprintf("%slines %d-%d", prefix, first, last)
}

func omission(file *model.File, left []share, level detail) Omission {
	var lines []*model.Line
	for _, told := range left {
		lines = append(lines, told.significant...)
	}
	return Omission{
		Path: file.Path(), Unnamed: level == withCount,
		Ranges: modeltext.Ranges(lines, model.LineAdded), OldRanges: modeltext.Ranges(lines, model.LineRemoved),
	}
}
