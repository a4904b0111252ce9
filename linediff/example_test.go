package linediff_test

import (
	"fmt"

	"github.com/siftdiff/siftdiff/linediff"
)

func ExampleLines() {
	before, after := linediff.Split("a\nb\nc\n"), linediff.Split("a\nB\nc\nd\n")
	for _, block := range linediff.Lines(before, after, linediff.Options{}).Blocks {
		fmt.Printf("%q becomes %q\n", before[block.OldStart:block.OldEnd], after[block.NewStart:block.NewEnd])
	}
	// Output:
	// ["b\n"] becomes ["B\n"]
	// [] becomes ["d\n"]
}
