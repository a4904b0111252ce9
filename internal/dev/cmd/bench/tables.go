//go:build unix

package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"
)

// rowsInARanking is how many of the slowest commits, and of the causes of a line diff, are listed.
const rowsInARanking = 10

// printTables prints the figures of each clone and of all together, as Markdown.
func printTables(w io.Writer, clones [][]measuredCommit) {
	fmt.Fprintln(w, "| Repository | Commits | Changed lines | By syntax | Noise | Removed by `git diff -w` | CPU | Median commit | CPU of `git diff` | Against git |")
	fmt.Fprintln(w, "|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|")
	for _, commits := range clones {
		printRow(w, commits[0].clone, commits)
	}
	all := slices.Concat(clones...)
	printRow(w, "All", all)

	fmt.Fprintln(w, "\n| Slowest commits | CPU | CPU of `git diff` | Changed lines |\n|---|--:|--:|--:|")
	slices.SortStableFunc(all, func(a, b measuredCommit) int { return cmp.Compare(b.cpu, a.cpu) })
	for _, c := range all[:min(rowsInARanking, len(all))] {
		fmt.Fprintf(w, "| %s %.10s | %d ms | %d ms | %d |\n", c.clone, c.id, c.cpu.Milliseconds(), c.gitsCPU.Milliseconds(), c.lines)
	}

	byLine := sum(all).byLine
	causes := slices.SortedFunc(maps.Keys(byLine), func(a, b cause) int {
		return cmp.Or(cmp.Compare(byLine[b], byLine[a]), cmp.Compare(a.fileType, b.fileType), cmp.Compare(a.reason, b.reason))
	})
	if len(causes) > 0 {
		fmt.Fprintln(w, "\n| Compared by line | Fallback | Changed lines |\n|---|---|--:|")
	}
	for _, why := range causes[:min(rowsInARanking, len(causes))] {
		fmt.Fprintf(w, "| `%s` | `%s` | %d |\n", why.fileType, why.reason, byLine[why])
	}
}

func printRow(w io.Writer, name string, commits []measuredCommit) {
	total := sum(commits)
	bySyntax := total.lines
	for _, lines := range total.byLine {
		bySyntax -= lines
	}
	var times []time.Duration
	for _, commit := range commits {
		times = append(times, commit.cpu)
	}
	slices.Sort(times)
	fmt.Fprintf(w, "| %s | %d | %d | %s | %s | %s | %.2f s | %d ms | %.2f s | %.1f |\n", name, len(commits), total.lines,
		share(bySyntax, total.lines), share(total.noise, total.lines), share(total.gitsNoise, total.gitsLines),
		total.cpu.Seconds(), times[len(times)/2].Milliseconds(), total.gitsCPU.Seconds(), total.cpu.Seconds()/total.gitsCPU.Seconds())
}

func sum(commits []measuredCommit) measuredCommit {
	total := measuredCommit{byLine: map[cause]int{}}
	for _, c := range commits {
		total.cpu, total.gitsCPU = total.cpu+c.cpu, total.gitsCPU+c.gitsCPU
		total.lines, total.noise = total.lines+c.lines, total.noise+c.noise
		total.gitsLines, total.gitsNoise = total.gitsLines+c.gitsLines, total.gitsNoise+c.gitsNoise
		for why, lines := range c.byLine {
			total.byLine[why] += lines
		}
	}
	return total
}

func share(part, whole int) string {
	if whole == 0 {
		return "–"
	}
	return fmt.Sprintf("%.1f%%", 100*float64(part)/float64(whole))
}
