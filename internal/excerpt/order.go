package excerpt

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lineno"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// mayReorder reports whether a statement that may trade places, such as an import, may have done so.
// A cut between its two places would make that significant.
func mayReorder(before, after *File, blocks []lineno.Block[lineno.File]) bool {
	dialect := after.language.Outline
	if dialect == nil || dialect.IsUnordered == nil {
		return false
	}
	const onOld, onNew = 1, 2
	sidesOf := map[int]int{}
	note := func(lines []string, side int) (mayHaveMoved bool) {
		for _, line := range lines {
			if line = strings.TrimSpace(line); !dialect.IsUnordered(line) {
				continue
			}
			sum := sumOfWords(line)
			sidesOf[sum] |= side
			mayGoOn := strings.Contains(line, "/") || strings.Count(line, "{") != strings.Count(line, "}") // with a comment, or below
			if mayGoOn || sidesOf[sum] == onOld|onNew {
				return true
			}
		}
		return false
	}
	for _, block := range blocks {
		if note(before.lines[block.Old.Start:block.Old.End], onOld) || note(after.lines[block.New.Start:block.New.End], onNew) {
			return true
		}
	}
	return false
}

// sumOfWords is the same for "use a::{b, c};" and "use a::{c,b};".
func sumOfWords(line string) (sum int) {
	for _, c := range []byte(line) {
		if syntax.IsWordByte(c) {
			sum += int(c) * int(c)
		}
	}
	return sum
}
