package siftdiff_test

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
)

func memoryInUse(b *testing.B) (goHeap, resident float64) {
	runtime.GC() // The second collection, below, empties the pools.
	debug.FreeOSMemory()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	status, err := os.ReadFile("/proc/self/status")
	require.NoError(b, err)
	_, anonymous, _ := strings.Cut(string(status), "RssAnon:")
	_, err = fmt.Sscan(anonymous, &resident)
	require.NoError(b, err)
	return float64(stats.HeapAlloc), resident
}

// BenchmarkSoak reports the memory after 110,000 comparisons over that after the
// first 10,000. Resident memory includes C's. Some calls are cancelled or time out.
func BenchmarkSoak(b *testing.B) {
	cases := verdictCases(b)
	run := func(count int) {
		for i := range count {
			c, opts := cases[i%len(cases)], siftdiff.Options{}
			ctx, cancel := context.WithCancel(b.Context())
			switch i % 97 {
			case 0:
				cancel()
			case 1:
				c.New, opts.Limits.ParseTimeout = strings.Repeat(c.New, 20), time.Nanosecond
			}
			_, err := siftdiff.Compare(ctx, siftdiff.Pair{NewPath: c.Path, Old: []byte(c.Old), New: []byte(c.New)}, opts)
			require.Equal(b, ctx.Err(), err)
			cancel()
		}
	}
	for b.Loop() {
		run(10_000)
		heap, resident := memoryInUse(b)
		run(100_000)
		laterHeap, laterResident := memoryInUse(b)
		b.ReportMetric(laterHeap/heap, "go-heap-ratio")
		b.ReportMetric(laterResident/resident, "resident-ratio")
	}
}

// BenchmarkCancellation reports how much of a long comparison is still done after it is cancelled.
func BenchmarkCancellation(b *testing.B) {
	pair := siftdiff.Pair{NewPath: "a.py", Old: []byte("a\n"), New: []byte(strings.Repeat("f(a, [b, c])\n", 40000))}
	for b.Loop() {
		start := time.Now()
		_, err := siftdiff.Compare(b.Context(), pair, siftdiff.Options{})
		require.NoError(b, err)
		whole := time.Since(start)
		ctx, cancel := context.WithTimeout(b.Context(), whole/10)
		_, err = siftdiff.Compare(ctx, pair, siftdiff.Options{})
		deadline, _ := ctx.Deadline()
		b.ReportMetric(float64(time.Since(deadline))/float64(whole), "share-after-cancel")
		cancel()
		require.ErrorIs(b, err, context.DeadlineExceeded)
	}
}
