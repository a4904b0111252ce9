package siftdiff_test

import (
	"context"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/internal/dev/mallocinfo"
)

func memoryInUse() (goHeap, cHeap float64) {
	runtime.GC()
	runtime.GC() // The second collection empties the pools.
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc), float64(mallocinfo.InUse())
}

// BenchmarkSoak reports the memory in use after 110,000 comparisons over that
// after the first 10,000. Some calls are cancelled or time out.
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
		goHeap, cHeap := memoryInUse()
		run(100_000)
		laterGoHeap, laterCHeap := memoryInUse()
		b.ReportMetric(laterGoHeap/goHeap, "go-heap-ratio")
		if cHeap > 0 {
			b.ReportMetric(laterCHeap/cHeap, "c-heap-ratio")
		}
		b.Logf("C heap: %.0f bytes, then %.0f", cHeap, laterCHeap)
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
