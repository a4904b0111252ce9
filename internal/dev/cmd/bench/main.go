//go:build unix

// Command bench measures the siftdiff command against git diff on whole commits, and prints Markdown tables.
//
//	bench -binary bin/siftdiff [CLONE...]
//
// Without a clone it makes one from Go's standard library and seeded edits.
// With -pairs it measures the clones' files outside of git, and difftastic too if it is installed.
// With -extremes, arguments select inputs by name.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
)

type settings struct {
	binary         string
	commits, pairs int
	extremes       bool
	scratch        string
}

func main() {
	var s settings
	flag.StringVar(&s.binary, "binary", "siftdiff", "the siftdiff command")
	flag.IntVar(&s.commits, "commits", 100, "commits of each clone")
	flag.IntVar(&s.pairs, "pairs", 0, "measure this many pairs of files instead, one process each and as two directories")
	flag.BoolVar(&s.extremes, "extremes", false, "measure extreme inputs instead")
	flag.Parse()
	var err error
	if flag.Arg(0) == launcher {
		err = launch(context.Background(), flag.Args()[1:])
	} else {
		err = run(context.Background(), s, flag.Args())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
}

func run(ctx context.Context, s settings, clones []string) (err error) {
	if s.scratch, err = os.MkdirTemp("", "siftdiff-bench"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(s.scratch) }()
	if s.extremes {
		return measureExtremes(ctx, s, clones)
	}
	if len(clones) == 0 {
		clone, err := makeClone(ctx, s.scratch)
		if err != nil {
			return err
		}
		clones = []string{clone}
	}
	if s.pairs > 0 {
		return measurePairs(ctx, s, clones)
	}
	measured := make([][]measuredCommit, len(clones))
	for i, clone := range clones {
		if measured[i], err = measureClone(ctx, s, clone); err != nil {
			return err
		}
	}
	printTables(os.Stdout, measured)
	return nil
}
