//go:build unix && !siftdiff_no_bash && (!siftdiff_only || siftdiff_bash)

package bash

import (
	"math"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkGrowth holds ten times the text to 15 times the CPU time.
func BenchmarkGrowth(b *testing.B) {
	// Only the larger text would start the collector.
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	for name, shape := range map[string]struct{ start, repeated, end string }{
		"heredoc-line":       {"cat <<A\n", "a b ", "\nA\n"},
		"heredoc-expansions": {"cat <<A\n", "$a ", "\nA\n"},
		"heredoc-continued":  {"cat <<A\n", "a\\\n", "\nA\n"},
		"heredocs":           {"", "cat <<A\na\nA\n", ""},
		"commands":           {"", "a b | c; ", "\n"},
		"words":              {"a", " $b", "\n"},
		"substitutions":      {"a ", "$(b)", "\n"},
		"comments":           {"f() {\n", "# a\n", "b\n}\n"},
		"continuations":      {"a ", "\\\n", "b\n"},
		"assignments":        {"", "a=$0\n", ""},
	} {
		b.Run(name, func(b *testing.B) {
			fastest := [2]time.Duration{math.MaxInt64, math.MaxInt64}
			for b.Loop() {
				for i, size := range []int{40_000, 400_000} {
					source := shape.start + strings.Repeat(shape.repeated, size/len(shape.repeated)) + shape.end
					runtime.GC()
					start := cpuTime(b)
					tree, err := parse(b.Context(), source)
					fastest[i] = min(fastest[i], cpuTime(b)-start)
					require.NoError(b, err)
					tree.Release()
				}
			}
			growth := float64(fastest[1]) / float64(fastest[0])
			b.ReportMetric(growth, "times")
			b.ReportMetric(float64(fastest[0].Microseconds()), "µs/40KB")
			require.LessOrEqual(b, growth, 15.0)
		})
	}
}
