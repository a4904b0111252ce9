package linediff

import (
	"fmt"
	"strings"
	"testing"
)

// BenchmarkReplay sets a replay beside one line diff of the same file.
func BenchmarkReplay(b *testing.B) {
	file := func(who string, every, offset int) string {
		var text strings.Builder
		for i := range 50_000 {
			if i%every == offset {
				text.WriteString(who)
			}
			fmt.Fprintln(&text, "line", i)
		}
		return text.String()
	}
	base, own := file("", 1, 0), file("own ", 4, 0)
	b.Run("diff", func(b *testing.B) {
		for b.Loop() {
			Lines(Split(base), Split(own), Options{})
		}
	})
	for name, offset := range map[string]int{"clean": 2, "conflicts": 0} {
		r := Revisions{base, own, file("upstream ", 4, offset), own}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Replay(r)
			}
		})
	}
}
