//go:build unix

package main

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"syscall"
	"time"

	sitter "github.com/smacker/go-tree-sitter"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/internal/dev/history"
	"github.com/siftdiff/siftdiff/internal/lang"
)

// Below this size a pair's own parse floor is too small to divide by.
const slowestFromBytes = 10_000

type measuredPair struct {
	siftdiff.Pair
	commit, language string
	cost, floor      time.Duration
	// leastCost leaves out a collection that happened to land on this pair.
	leastCost time.Duration
}

func (p *measuredPair) againstFloor() float64 {
	if p.floor == 0 || min(len(p.Old), len(p.New)) <= slowestFromBytes {
		return 0
	}
	return float64(p.leastCost) / float64(p.floor)
}

// cpuOf is the CPU time, on all threads, that the process uses during work.
func cpuOf(work func() error) (time.Duration, error) {
	used := func() time.Duration {
		var usage syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only for a bad argument.
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	start := used()
	err := work()
	return used() - start, err
}

func measureLibrary(ctx context.Context, commits []history.Commit) (pairs []measuredPair, err error) {
	runtime.GC()
	for _, commit := range commits {
		for _, pair := range commit.Pairs {
			p := measuredPair{Pair: pair, commit: commit.ID}
			if p.cost, err = cpuOf(func() error { return p.compare(ctx) }); err != nil {
				return nil, err
			}
			if p.floor, err = p.parseFloor(ctx); err != nil {
				return nil, err
			}
			p.leastCost = p.cost
			for retry := 0; retry < 2 && p.againstFloor() > 1; retry++ {
				again, err := cpuOf(func() error { return p.compare(ctx) })
				if err != nil {
					return nil, err
				}
				p.leastCost = min(p.leastCost, again)
			}
			pairs = append(pairs, p)
		}
	}
	return pairs, nil
}

func (p *measuredPair) compare(ctx context.Context) error {
	file, err := siftdiff.Compare(ctx, p.Pair, siftdiff.Options{})
	p.language = file.Language
	return err
}

func (p *measuredPair) parseFloor(ctx context.Context) (time.Duration, error) {
	language := lang.Named(p.language)
	if language == nil || language.Grammar == nil || p.Status == siftdiff.StatusAdded || p.Status == siftdiff.StatusDeleted {
		return 0, nil
	}
	return cpuOf(func() error {
		parser := sitter.NewParser()
		defer parser.Close()
		parser.SetLanguage(language.Grammar())
		for _, content := range [][]byte{p.Old, p.New} {
			tree, err := parser.ParseCtx(ctx, nil, content)
			if err != nil {
				return err
			}
			tree.Close()
		}
		return nil
	})
}

func printLibrary(name string, pairs []measuredPair) {
	if len(pairs) == 0 {
		return
	}
	var costs, floors series
	size := 0
	for _, p := range pairs {
		costs, size = append(costs, p.cost), size+len(p.Old)+len(p.New)
		if p.floor > 0 {
			floors = append(floors, p.floor)
		}
	}
	slowest := slices.MaxFunc(pairs, func(a, b measuredPair) int { return cmp.Compare(a.againstFloor(), b.againstFloor()) })
	fmt.Printf("%s: %d pairs, %.1f MB, in one process\n", name, len(pairs), float64(size)/1e6)
	fmt.Printf("  parse floor  %v\n  siftdiff     %v\n", floors, costs)
	fmt.Printf("  against the floor: %.2f; slowest pair: %.2f (%.10s %s)\n",
		float64(costs.total())/float64(floors.total()), slowest.againstFloor(), slowest.commit, slowest.Path())
}

// A series is the CPU time of each pair.
type series []time.Duration

func (s series) total() (sum time.Duration) {
	for _, d := range s {
		sum += d
	}
	return sum
}

func (s series) String() string {
	if len(s) == 0 {
		return "nothing measured"
	}
	sorted := slices.Sorted(slices.Values(s))
	return fmt.Sprintf("CPU %7.2f s   median %6.2f ms   99th percentile %7.2f ms",
		s.total().Seconds(), sorted[len(s)/2].Seconds()*1e3, sorted[len(s)*99/100].Seconds()*1e3)
}
