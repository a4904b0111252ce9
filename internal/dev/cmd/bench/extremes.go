//go:build unix

package main

import (
	"context"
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
	name  string
	size  int
	files int // copies in a directory; the size is then the number of files
	// text gives one side at a size; side is 0 or 1.
	text func(size, side int) string
}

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

func extremes() []extreme {
	function := func(i, side int) string {
		return fmt.Sprintf("func f%d(a, b int) int {\n\tif a > b {\n\t\treturn a - %d\n\t}\n\treturn g(a, b)\n}\n\n", i, side)
	}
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
		{name: "line.js", size: 1_000_000, text: func(size, side int) string {
			return rows(size/10, func(i int) string { return fmt.Sprintf("a=f(b,%d); ", every(1000, i, side)) }) + "\n"
		}},
		{name: "dense.js", size: 1_000_000, text: func(size, side int) string {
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
		{name: "commit.go", size: 10_000, files: 1, text: func(i, side int) string {
			return "package p\n\n" + rows(30, func(n int) string { return function(i*30+n, every(3, n, side)) })
		}},
	}
}

func (e extreme) measure(ctx context.Context, s settings, size int, shell string) (cpu time.Duration, peak int, err error) {
	dir := filepath.Join(s.scratch, "extreme")
	defer func() { _ = os.RemoveAll(dir) }()
	for side, name := range []string{"old", "new"} {
		if e.files == 0 {
			err = writeFile(filepath.Join(dir, name, e.name), []byte(e.text(size, side)))
		}
		for i := 0; i < size*e.files && err == nil; i++ {
			err = writeFile(filepath.Join(dir, name, fmt.Sprint(i, e.name)), []byte(e.text(i, side)))
		}
		if err != nil {
			return 0, 0, err
		}
	}
	return measureAlone(ctx, []string{"sh", "-c", shell + `exec "$@"`, "sh", s.binary, "--format", "json", filepath.Join(dir, "old"), filepath.Join(dir, "new")})
}

// measureExtremes runs each input under a cap of 512 MiB, and then at another size.
func measureExtremes(ctx context.Context, s settings, only []string) error {
	const capped = "ulimit -d 524288; "
	for _, e := range extremes() {
		if len(only) > 0 && !slices.Contains(only, e.name) {
			continue
		}
		small, large, largeShell := e.size, 10*e.size, ""
		if e.files > 0 {
			small, large, largeShell = e.size/10, e.size, capped
		}
		cpu, peak, err := e.measure(ctx, s, small, capped)
		if err != nil {
			return err
		}
		largeCPU, largePeak, err := e.measure(ctx, s, large, largeShell)
		if err != nil {
			return err
		}
		fmt.Printf("%-13s %9d: %5.2f s %4d MiB   %9d: %5.2f s %4d MiB   growth: time %4.1f, memory %4.1f\n", e.name,
			small, cpu.Seconds(), peak>>20, large, largeCPU.Seconds(), largePeak>>20, float64(largeCPU)/float64(cpu), float64(largePeak)/float64(peak))
	}
	return nil
}
