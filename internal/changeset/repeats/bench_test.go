package repeats_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/siftdiff/siftdiff/internal/changeset/repeats"
	"github.com/siftdiff/siftdiff/model"
)

// BenchmarkMark times one change block. The time for a line should not grow with its size.
func BenchmarkMark(b *testing.B) {
	shapes := []struct{ name, before, after string }{
		{"rename", "v# = fetch(#)", "v# = load(#)"},
		{"vote", "v# = fetch(prefetch#)", "v# = load(prefetch#)"},
		{"unrelated", "one# two# three#", "[four#, five#]"},
		{"same", "", "registry.install(plugin, defaults)"},
		{"copies", "", "registry.install(plugin%, defaults)"},
		{"long", strings.Repeat("word# + ", 300) + "end", "start" + strings.Repeat(" - word#", 300)},
	}
	for _, shape := range shapes {
		for _, n := range []int{1_000, 10_000, 100_000} {
			if len(shape.before)*n > 48<<20 {
				continue // More than a window holds.
			}
			b.Run(fmt.Sprint(shape.name, "/", n), func(b *testing.B) {
				lines := append(linesOf(model.LineRemoved, shape.before, n), linesOf(model.LineAdded, shape.after, n)...)
				file := &model.File{Hunks: []model.Hunk{model.NewHunk(1, 1, lines)}}
				for b.Loop() {
					for i := range lines {
						lines[i].Repeats, lines[i].Counterpart = nil, 0
					}
					new(repeats.Finder).Mark([]*model.File{file})
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(lines)), "ns/line")
			})
		}
	}
}

// linesOf puts each line's number for "#", and its number within a quarter of the lines for "%".
func linesOf(side model.LineType, pattern string, n int) (lines []model.Line) {
	for i := 0; i < n && pattern != ""; i++ {
		text := strings.NewReplacer("#", fmt.Sprint(i), "%", fmt.Sprint(i%(n/4))).Replace(pattern)
		lines = append(lines, model.Line{Type: side, Text: text, Significant: true})
	}
	return lines
}
