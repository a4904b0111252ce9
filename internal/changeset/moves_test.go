package changeset

import (
	"fmt"
	"strings"
	"testing"

	"github.com/siftdiff/siftdiff/internal/engine"
	"github.com/siftdiff/siftdiff/model"
)

// BenchmarkLookAlikes times moves and links alone. The time for each line must not grow with their number.
func BenchmarkLookAlikes(b *testing.B) {
	const function = "func f%d(a, b int) int {\n\t// Adds them.\n\tsum := add(a, b, offset)\n\tlog(\"sum\", sum)\n\treturn sum * %d\n}\n\n"
	for _, c := range []struct{ name, extension, before, after string }{
		{"renamed", ".go", function, strings.Replace(function, "func f", "func g", 1)},
		{"chance", ".go", function, "func g%d() {\n\tlog(\"sum\", sum)\n\tother(%d)\n}\n"},
		{"text", ".txt", function, function},
		{"text with edits", ".txt", "the same words\nold %d %d\n", "the same words\nnew %d %d\n"},
	} {
		for _, count := range []int{500, 5000} {
			source := func(format string) []byte {
				text := []byte("package p\n")
				for i := range count {
					text = fmt.Appendf(text, format, i, i%3)
				}
				return text
			}
			b.Run(fmt.Sprintf("%s/%d", c.name, count), func(b *testing.B) {
				window := []engine.Result{
					engine.Compare(b.Context(), model.Pair{OldPath: "a" + c.extension, Status: model.StatusDeleted, Old: source(c.before)}, engine.Options{}),
					engine.Compare(b.Context(), model.Pair{NewPath: "b" + c.extension, Status: model.StatusAdded, New: source(c.after)}, engine.Options{}),
				}
				for b.Loop() {
					markMoves(window)
					linkSymbols(window)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*(len(window[0].Removed)+len(window[1].Added))), "ns/line")
			})
		}
	}
}
