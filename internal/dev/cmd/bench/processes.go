//go:build unix

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/siftdiff/siftdiff"
)

// cost runs a command and discards its output. The CPU time includes its children's.
func cost(ctx context.Context, env string, command ...string) (cpu, wall time.Duration, err error) {
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Env = append(os.Environ(), strings.Fields(env)...)
	start := time.Now()
	var exit *exec.ExitError
	if err := cmd.Run(); err != nil && (!errors.As(err, &exit) || exit.ExitCode() != 1) {
		return 0, 0, fmt.Errorf("%s: %w", strings.Join(command, " "), err)
	}
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), time.Since(start), nil
}

// writePairs puts each pair under dir/old/N and dir/new/N, with its own file name.
func writePairs(dir string, pairs []measuredPair) (paths [][2]string, err error) {
	for i, pair := range pairs {
		var written [2]string
		for side, content := range [][]byte{pair.Old, pair.New} {
			written[side] = filepath.Join(dir, []string{"old", "new"}[side], strconv.Itoa(i), path.Base(pair.Path()))
			if err := writeFile(written[side], content); err != nil {
				return nil, err
			}
		}
		paths = append(paths, written)
	}
	return paths, nil
}

func writeFile(name string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	return os.WriteFile(name, content, 0o600)
}

// sample spreads a choice of modified pairs evenly over all of them.
func sample(pairs []measuredPair, count int) (chosen []measuredPair) {
	modified := slices.DeleteFunc(slices.Clone(pairs), func(p measuredPair) bool { return p.Status != siftdiff.StatusModified })
	for i := 0; i < count && len(modified) > 0; i++ {
		chosen = append(chosen, modified[i*len(modified)/count])
	}
	return chosen
}

func measureProcesses(ctx context.Context, s settings, all []measuredPair) error {
	paths, err := writePairs(filepath.Join(s.scratch, "sample"), sample(all, min(s.processes, len(all))))
	if err != nil {
		return err
	}
	// Memory follows the work done, so its peak is among the costliest pairs.
	costliest := slices.SortedFunc(slices.Values(all), func(a, b measuredPair) int { return cmp.Compare(b.cost, a.cost) })
	heavyPaths, err := writePairs(filepath.Join(s.scratch, "costliest"), costliest[:min(30, len(all))])
	if err != nil {
		return err
	}
	tools := [][]string{{"git", "diff", "--no-index", "--no-ext-diff"}, {s.binary, "--format", "numbered"}}
	if _, err := exec.LookPath("difft"); err == nil {
		tools = append(tools, []string{"difft"})
	}
	costs := make([]series, len(tools))
	for _, pair := range paths {
		for t, tool := range tools {
			cpu, _, err := cost(ctx, "", slices.Concat(tool, pair[:])...)
			if err != nil {
				return err
			}
			costs[t] = append(costs[t], cpu)
		}
	}
	fmt.Printf("one process for each of %d pairs; peak memory over the %d costliest of all\n", len(paths), len(heavyPaths))
	for t, tool := range tools {
		peak := 0
		for _, pair := range heavyPaths {
			used, err := measureAlone(ctx, slices.Concat(tool, pair[:]))
			if err != nil {
				return err
			}
			peak = max(peak, used.peak)
		}
		fmt.Printf("  %-12s %v   peak %4d MiB   against git: %.2f\n", filepath.Base(tool[0]), costs[t], peak>>20, float64(costs[t].total())/float64(costs[0].total()))
	}
	return nil
}

// bestOf runs commands in turn several times, and gives each one's least times.
func bestOf(ctx context.Context, envs []string, commands ...[]string) (cpus, walls []time.Duration, err error) {
	cpus, walls = make([]time.Duration, len(commands)), make([]time.Duration, len(commands))
	for range 5 {
		for i, command := range commands {
			cpu, wall, err := cost(ctx, envs[i], command...)
			if err != nil {
				return nil, nil, err
			}
			cpus[i], walls[i] = min(cmp.Or(cpus[i], cpu), cpu), min(cmp.Or(walls[i], wall), wall)
		}
	}
	return cpus, walls, nil
}

func measureTrees(ctx context.Context, s settings, clones []string, all []measuredPair) error {
	var ours, gits time.Duration
	for _, clone := range clones {
		ids, err := exec.CommandContext(ctx, "git", "-C", clone, "rev-list", "--first-parent", "--max-count", strconv.Itoa(s.commits), "HEAD").Output()
		if err != nil {
			return err
		}
		commits := strings.Fields(string(ids))
		oldest := commits[len(commits)-1]
		cpus, _, err := bestOf(ctx, []string{"", ""},
			[]string{s.binary, "git", "-C", clone, oldest, "HEAD", "--ignore", "none", "--format", "patch"},
			[]string{"git", "-C", clone, "diff", "--no-ext-diff", "--find-renames", oldest, "HEAD"})
		if err != nil {
			return err
		}
		ours, gits = ours+cpus[0], gits+cpus[1]
	}
	printRatio("--ignore none against git diff, CPU, revisions", ours, gits)

	dir := filepath.Join(s.scratch, "trees")
	if _, err := writePairs(dir, sample(all, 1000)); err != nil {
		return err
	}
	trees := []string{filepath.Join(dir, "old"), filepath.Join(dir, "new")}
	numbered := append([]string{s.binary, "--format", "numbered"}, trees...)
	cpus, walls, err := bestOf(ctx, []string{"", "", "GOMAXPROCS=2", "GOMAXPROCS=1"},
		append([]string{s.binary, "--ignore", "none", "--format", "patch"}, trees...),
		append([]string{"git", "diff", "--no-index", "--no-ext-diff"}, trees...), numbered, numbered)
	if err != nil {
		return err
	}
	printRatio("--ignore none against git diff, CPU, directories of 1,000 files", cpus[0], cpus[1])
	printRatio("two cores against one, wall time, 1,000 files", walls[2], walls[3])
	return nil
}

func printRatio(what string, a, b time.Duration) {
	fmt.Printf("%s: %.2f (%v and %v)\n", what, float64(a)/float64(b), a.Round(time.Millisecond), b.Round(time.Millisecond))
}
