package prompt

import (
	"fmt"
	"strings"

	"github.com/siftdiff/siftdiff/internal/escape"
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
	switch {
	case level != withCount:
		return "(incomplete: left out to fit the token budget)\n"
	case files == 1:
		return "(incomplete: 1 file left out)\n"
	default:
		return fmt.Sprintf("(incomplete: %d files left out)\n", files)
	}
}

// entry names a file and the pieces of it that were left out.
func entry(s *section, left []*piece, level detail) string {
	if level == withCount {
		return ""
	}
	words := []string{"'" + escape.Path(s.file.Path()) + "'"}
	if level == withNames && len(s.pieces) > 1 && len(left) < len(s.pieces) {
		words = append(words, "in part")
	}
	for _, p := range left {
		if level == withLines {
			words = append(words, place(p))
		}
	}
	return "(" + strings.Join(words, ", ") + ")\n"
}

// place spans the piece's significant added lines or, without any, its removed ones.
func place(p *piece) string {
	lines := significantLines(p)
	side, ranges := "", lines.Ranges
	if len(ranges) == 0 {
		side, ranges = "old ", lines.OldRanges
	}
	if len(ranges) == 0 || p.hunk == nil {
		return string(p.section.file.Status)
	}
	first, last := ranges[0].Start, ranges[len(ranges)-1].End
	if first == last {
		return fmt.Sprintf("%sline %d", side, first)
	}
	return fmt.Sprintf("%slines %d-%d", side, first, last)
}
