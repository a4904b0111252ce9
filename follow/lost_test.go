package follow_test

import (
	"strings"
	"testing"

	"github.com/siftdiff/siftdiff"
)

func TestTextThatWasAddedTooOftenIsNotCalledDeleted(t *testing.T) {
	const moved = "the quick brown fox jumps over the lazy dog every single morning|return err"
	amongCopies := func(copies int) []siftdiff.Pair {
		return []siftdiff.Pair{pair("a.txt", "stays|"+moved, "stays"), pair("b.txt", "stays", "stays|"+strings.Repeat("return err|", copies)+strings.ReplaceAll(moved, "|", "|\t"))}
	}
	check(t, map[string]followCase{
		"at the limit": {amongCopies(999), 3, 3, "moved b.txt:1002-1002"},
		"past it":      {amongCopies(1000), 3, 3, "unknown: the lines are gone, and their text was added in over 1,000 places"},
	})
}
