//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// An extreme is an input at the edge of what users bring, or past it.
type extreme struct {
	name string
	size int
	// text gives one side of a file of that name at a size; side is 0 or 1.
	text func(size, side int) string
	// prepare takes the place of text for any other input.
	prepare preparer
}

// A preparer writes an input into dir, and returns the command's arguments.
type preparer func(ctx context.Context, s settings, dir string, size int) ([]string, error)

// maxGrowth is how many times the CPU time an input of ten times the size may take.
const maxGrowth = 15

func rows(count int, row func(i int) string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(row(i))
	}
	return text.String()
}

func every(period, i, side int) int {
	if i%period == 0 {
		return side
	}
	return 0
}

func largeFiles() []extreme {
	random := func(size, side int, words ...string) string {
		rng := rand.New(rand.NewPCG(uint64(side), 1))
		return rows(size, func(int) string { return words[rng.IntN(len(words))] })
	}
	return []extreme{
		{name: "entries.json", size: 20_000, text: func(size, side int) string {
			return "[\n" + rows(size, func(i int) string { return fmt.Sprintf("{\"n\":%d,\"v\":\"%d\"},\n", i, every(2, i, side)) }) + "{}\n]\n"
		}},
		{name: "table.csv", size: 250_000, text: func(size, side int) string {
			return rows(size, func(i int) string { return fmt.Sprintf("%d,item,%d\n", i, every(3, i, side)) })
		}},
		{name: "table.go", size: 250_000, text: func(size, side int) string {
			return "package p\n\nvar table = [][]int{\n" + rows(size, func(i int) string { return fmt.Sprintf("\t{%d, %d},\n", i, every(3, i, side)) }) + "}\n"
		}},
		{name: "brackets.js", size: 50_000, text: func(size, side int) string {
			return fmt.Sprintf("x = %s%d%s\n", strings.Repeat("[", size), side, strings.Repeat("]", size))
		}},
		{name: "line.ts", size: 1_000_000, text: func(size, side int) string {
			return rows(size/10, func(i int) string { return fmt.Sprintf("a=f(b,%d); ", every(1000, i, side)) }) + "\n"
		}},
		{name: "dense.ts", size: 1_000_000, text: func(size, side int) string {
			return strings.Repeat("a;", size/2) + fmt.Sprintln(side)
		}},
		{name: "string.py", size: 1_000_000, text: func(size, side int) string {
			return fmt.Sprintf("s = \"%s%d\"\n", strings.Repeat("x", size), side)
		}},
		{name: "unrelated.py", size: 100_000, text: func(size, side int) string {
			return random(size, side, strings.SplitAfter(rows(2000, func(i int) string { return fmt.Sprintf("v%d = f(%d)\n", i%50, i) }), "\n")...)
		}},
		{name: "errors.ts", size: 100_000, text: func(size, side int) string {
			return random(size, side, "<", "(", "{", "a ", "=>", ",", "?", ":", "\n", "class ", "[", "/")
		}},
		{name: "errors.cpp", size: 100_000, text: func(size, side int) string {
			return random(size, side, "<", "(", "a ", "::", "*", ">", "\n", "template ", "&")
		}},
	}
}

// longRuns repeat what makes a scanner, or tree-sitter's recovery from errors, go over the same text again.
func longRuns() []extreme {
	// The last part of a shape has a verb for the side.
	run := func(name string, size int, head, unit, tail string) extreme {
		return extreme{name: name, size: size, text: func(size, side int) string {
			return head + strings.Repeat(unit, size) + fmt.Sprintf(tail, side)
		}}
	}
	return []extreme{
		run("comments.py", 5000, "def f():\n    a()\n", "    # some words\n", "    return %d\n"),
		run("comments.js", 5000, "a\n", "  // some words\n", "  .b(%d)\n"),
		run("comments.ts", 5000, "a\n", "  // some words\n", "  .b(%d)\n"),
		run("comments.php", 5000, "<?php\na()\n", "  // some words\n", "  ->b(%d);\n"),
		run("blocks.js", 5000, "a\n", "  /* some words */\n", "  .b(%d)\n"),
		run("items.scala", 15_000, "val a = List(", "1, ", "%d)\n"),
		run("heredoc.sh", 20_000, "cat <<E\n", "a ", "\nE\necho %d\n"),
		run("heredoc.rb", 20_000, "a = <<E\n", "a ", "\nE\nf(%d)\n"),
		run("spaces.tf", 20_000, "a = 1", " ", "\nb = %d\n"),
		run("hashes.swift", 5000, "let a = ", "#", "\nf(%d)\n"),
		run("openers.kt", 5000, "val a = 1\n", "/*", "\nval b = %d\n"),
		run("errors.toml", 5000, "a = 1\n", "a(); ", "\nb = %d\n"),
	}
}

func (e extreme) arguments(ctx context.Context, s settings, dir string, size int) ([]string, error) {
	if e.prepare != nil {
		return e.prepare(ctx, s, dir, size)
	}
	return writeSides(dir, e.name, func(side int) string { return e.text(size, side) })
}

// writeSides adds a file to two directories, and returns the arguments that compare them.
func writeSides(dir, name string, text func(side int) string) (arguments []string, err error) {
	arguments = []string{"--format", "json"}
	for side, sideName := range []string{"old", "new"} {
		arguments = append(arguments, filepath.Join(dir, sideName))
		err = errors.Join(err, writeFile(filepath.Join(dir, sideName, name), []byte(text(side))))
	}
	return arguments, err
}

// measure gives the least CPU time of up to five runs, as many as fit into two seconds.
func (e extreme) measure(ctx context.Context, s settings, size int, shell string) (best usage, err error) {
	dir := filepath.Join(s.scratch, "extreme")
	defer func() { _ = os.RemoveAll(dir) }()
	arguments, err := e.arguments(ctx, s, dir, size)
	if err != nil {
		return best, err
	}
	var spent time.Duration
	for try := 0; try < 5 && spent < 2*time.Second; try++ {
		used, err := measureAlone(ctx, append([]string{"sh", "-c", shell + `exec "$@"`, "sh", s.binary}, arguments...))
		if err != nil {
			return best, err
		}
		if spent += used.cpu; try == 0 || used.cpu < best.cpu {
			best = used
		}
	}
	return best, nil
}

// printGrowth prints a row, and returns the growth in time.
func printGrowth(name string, smallSize int, small usage, largeSize int, large usage) float64 {
	inTime, inMemory := float64(large.cpu)/float64(small.cpu), float64(large.peak)/float64(small.peak)
	fmt.Printf("%-16s %7d: %v  %8d: %v  growth: time %4.1f, memory %4.1f\n", name, smallSize, small, largeSize, large, inTime, inMemory)
	return inTime
}

// measureExtremes runs each input under a cap of 512 MiB, and then at ten times the size.
func measureExtremes(ctx context.Context, s settings, only []string) error {
	var steep []string
	for _, e := range slices.Concat(largeFiles(), longRuns(), workloads()) {
		if len(only) > 0 && !slices.Contains(only, e.name) {
			continue
		}
		small, err := e.measure(ctx, s, e.size, "ulimit -d 524288; ")
		if err != nil {
			return err
		}
		large, err := e.measure(ctx, s, 10*e.size, "")
		if err != nil {
			return err
		}
		if printGrowth(e.name, e.size, small, 10*e.size, large) > maxGrowth {
			steep = append(steep, e.name)
		}
	}
	if len(only) == 0 || slices.Contains(only, "jobs") {
		if err := measureJobs(ctx, s); err != nil {
			return err
		}
	}
	if len(steep) > 0 {
		return fmt.Errorf("time grew more than %d times for %s", maxGrowth, strings.Join(steep, ", "))
	}
	return nil
}
