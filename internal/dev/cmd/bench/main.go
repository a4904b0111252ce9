//go:build unix

// Command bench measures siftdiff against git diff, difftastic and the parse
// floor: a fresh tree-sitter parse of both sides of each modified file.
//
//	bench -binary bin/siftdiff [CLONE...]
//
// Without a clone it makes one from Go's standard library and seeded edits.
// With -extremes, arguments select inputs by name.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"runtime/pprof"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/internal/dev/history"
)

type settings struct {
	binary, profile    string
	commits, processes int
	extremes           bool
	scratch            string
}

func main() {
	var s settings
	flag.StringVar(&s.binary, "binary", "", "the siftdiff command; without it, only the library is measured")
	flag.StringVar(&s.profile, "profile", "", "write a CPU profile of the library to this file")
	flag.IntVar(&s.commits, "commits", 300, "commits of each clone")
	flag.IntVar(&s.processes, "processes", 1000, "pairs that are also compared in a process of their own")
	flag.BoolVar(&s.extremes, "extremes", false, "measure the command on extreme inputs instead")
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
	var all []measuredPair
	for _, clone := range clones {
		commits, err := history.Recent(ctx, clone, s.commits)
		if err != nil {
			return err
		}
		pairs, err := measureLibrary(ctx, commits)
		if err != nil {
			return err
		}
		printLibrary(clone, pairs)
		all = append(all, pairs...)
	}
	if len(clones) > 1 {
		printLibrary("all", all)
	}
	if s.profile != "" {
		if err := profile(ctx, s.profile, all); err != nil {
			return err
		}
	}
	if s.binary == "" {
		return nil
	}
	if err := measureProcesses(ctx, s, all); err != nil {
		return err
	}
	return measureTrees(ctx, s, clones, all)
}

func profile(ctx context.Context, path string, pairs []measuredPair) error {
	out, err := os.Create(path)
	if err != nil {
		return err
	}
	if err := pprof.StartCPUProfile(out); err != nil {
		return err
	}
	for _, pair := range pairs {
		if _, err := siftdiff.Compare(ctx, pair.Pair, siftdiff.Options{}); err != nil {
			return err
		}
	}
	pprof.StopCPUProfile()
	return out.Close()
}
