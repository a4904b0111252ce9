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
	"github.com/siftdiff/siftdiff/internal/dev/history"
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
func writePairs(dir string, pairs []siftdiff.Pair) (paths [][2]string, err error) {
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

// measurePairs takes modified files from all over the clones' latest commits.
func measurePairs(ctx context.Context, s settings, clones []string) error {
	var modified, chosen []siftdiff.Pair
	for _, clone := range clones {
		commits, err := history.Recent(ctx, clone, s.commits)
		if err != nil {
			return err
		}
		for _, commit := range commits {
			modified = append(modified, slices.DeleteFunc(commit.Pairs, func(p siftdiff.Pair) bool { return p.Status != siftdiff.StatusModified })...)
		}
	}
	if len(modified) == 0 {
		return errors.New("the commits modify no file")
	}
	for i := range s.pairs {
		chosen = append(chosen, modified[i*len(modified)/s.pairs])
	}
	dir := filepath.Join(s.scratch, "pairs")
	paths, err := writePairs(dir, chosen)
	if err != nil {
		return err
	}
	if err := measureProcesses(ctx, s, paths); err != nil {
		return err
	}
	return measureDirectories(ctx, s, dir)
}

// measureProcesses starts each tool once for each pair, as git starts an external diff.
func measureProcesses(ctx context.Context, s settings, paths [][2]string) error {
	tools := [][]string{{"git", "diff", "--no-index", "--no-ext-diff"}, {s.binary, "--format", "numbered"}}
	if _, err := exec.LookPath("difft"); err == nil {
		tools = append(tools, []string{"difft"})
	}
	costs := make([]time.Duration, len(tools))
	for _, pair := range paths {
		for t, tool := range tools {
			cpu, _, err := cost(ctx, "", slices.Concat(tool, pair[:])...)
			if err != nil {
				return err
			}
			costs[t] += cpu
		}
	}
	fmt.Println("| Measure | Ratio | Times |\n|---|--:|--:|")
	for t := 1; t < len(tools); t++ {
		printRatio("CPU of "+filepath.Base(tools[t][0])+" against `git diff --no-index`, one process for each pair", costs[t], costs[0])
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

func measureDirectories(ctx context.Context, s settings, dir string) error {
	trees := []string{filepath.Join(dir, "old"), filepath.Join(dir, "new")}
	numbered := append([]string{s.binary, "--format", "numbered"}, trees...)
	cpus, walls, err := bestOf(ctx, []string{"", "", "GOMAXPROCS=2", "GOMAXPROCS=1"},
		append([]string{s.binary, "--ignore", "none", "--format", "patch"}, trees...),
		append([]string{"git", "diff", "--no-index", "--no-ext-diff"}, trees...), numbered, numbered)
	if err != nil {
		return err
	}
	printRatio("CPU of `--ignore none` against `git diff --no-index`, on two directories", cpus[0], cpus[1])
	printRatio("Wall time on two cores against one, on two directories", walls[2], walls[3])
	return nil
}

func printRatio(what string, a, b time.Duration) {
	fmt.Printf("| %s | %.2f | %v and %v |\n", what, float64(a)/float64(b), a.Round(time.Millisecond), b.Round(time.Millisecond))
}
