package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A comparison holds the old binary's values at index 0 of each pair, and the new one's at 1.
type comparison struct {
	binaries [2]string
	commits  int
	dropped  []string
	saveDir  string
	log      io.Writer

	commitsRun, runs, differences, bothFailed int
	filesByLanguage                           map[string]int
	cpu                                       [2]time.Duration
}

// A variant is one way to print a diff.
type variant struct{ format, colour string }

func (v variant) String() string {
	if v.colour == "always" {
		return v.format + "-colour"
	}
	return v.format
}

var terminalViews = []string{"side", "inline", "compare", "stat"}

type output struct {
	stdout []byte
	status int
}

func (c *comparison) run(ctx context.Context, clones []string) error {
	variants, err := c.sharedVariants(ctx)
	if err != nil {
		return err
	}
	c.filesByLanguage = map[string]int{}
	for _, clone := range clones {
		ids, err := exec.CommandContext(ctx, "git", "-C", clone, "rev-list", "--no-merges", "--max-count", strconv.Itoa(c.commits), "HEAD").Output()
		if err != nil {
			return fmt.Errorf("listing the commits of %s: %w", clone, err)
		}
		for commit := range strings.FieldsSeq(string(ids)) {
			c.commitsRun++
			for _, v := range variants {
				if err := c.compare(ctx, clone, commit, v); err != nil {
					return fmt.Errorf("%s %s %s: %w", clone, commit, v, err)
				}
			}
		}
	}
	c.summarise(variants)
	if c.bothFailed == c.runs {
		return errors.New("no run succeeded")
	}
	return nil
}

// sharedVariants asks each binary for its formats, as a shell's completion does.
func (c *comparison) sharedVariants(ctx context.Context) (variants []variant, err error) {
	var formats [2][]string
	for i, binary := range c.binaries {
		out, err := exec.CommandContext(ctx, binary, "__completeNoDesc", "git", "--format", "").Output()
		if err != nil {
			return nil, fmt.Errorf("listing the formats of %s: %w", binary, err)
		}
		names, _, _ := strings.Cut(string(out), ":") // The list ends in a directive such as ":4".
		formats[i] = strings.Fields(names)
	}
	for _, format := range formats[0] {
		if !slices.Contains(formats[1], format) {
			c.logf("only the old binary has the format %s", format)
			continue
		}
		variants = append(variants, variant{format, "never"})
		if slices.Contains(terminalViews, format) {
			variants = append(variants, variant{format, "always"})
		}
	}
	return variants, nil
}

func (c *comparison) compare(ctx context.Context, clone, commit string, v variant) (err error) {
	args := []string{"git", "-C", clone, commit + "^!", "--format", v.format, "--color", v.colour, "--theme", "dark", "--width", "160"}
	var outputs [2]output
	// The binaries take turns to go first, since the second finds the caches warm.
	first := c.commitsRun % 2
	for _, side := range []int{first, 1 - first} {
		if outputs[side], err = c.execute(ctx, side, args); err != nil {
			return err
		}
		if v.format == "json" {
			outputs[side].stdout = dropFields(outputs[side].stdout, c.dropped)
		}
	}
	before, after := outputs[0], outputs[1]
	c.runs++
	if v.format == "json" {
		c.countLanguages(before.stdout)
	}
	if before.status != 0 && after.status != 0 {
		c.bothFailed++
	}
	if before.status == after.status && bytes.Equal(before.stdout, after.stdout) {
		return nil
	}
	c.differences++
	c.logf("%s %.12s %s differs: %d and %d bytes, exit status %d and %d", clone, commit, v, len(before.stdout), len(after.stdout), before.status, after.status)
	if c.saveDir == "" {
		return nil
	}
	stem := filepath.Join(c.saveDir, fmt.Sprintf("%.12s.%s", commit, v))
	return errors.Join(os.MkdirAll(c.saveDir, 0o777), os.WriteFile(stem+".old", before.stdout, 0o666), os.WriteFile(stem+".new", after.stdout, 0o666))
}

// execute fails only if the binary does not start. The CPU time includes the git processes that it waited for.
func (c *comparison) execute(ctx context.Context, side int, args []string) (output, error) {
	command := exec.CommandContext(ctx, c.binaries[side], args...)
	stdout, err := command.Output()
	state := command.ProcessState
	if state == nil {
		return output{}, err
	}
	c.cpu[side] += state.UserTime() + state.SystemTime()
	return output{stdout, state.ExitCode()}, nil
}

func (c *comparison) countLanguages(stdout []byte) {
	var diff struct{ Files []struct{ Language string } }
	if json.Unmarshal(stdout, &diff) != nil {
		return // A run that failed prints no diff.
	}
	for _, file := range diff.Files {
		c.filesByLanguage[cmp.Or(file.Language, "none")]++
	}
}

func (c *comparison) summarise(variants []variant) {
	var counts []string
	for _, language := range slices.Sorted(maps.Keys(c.filesByLanguage)) {
		counts = append(counts, fmt.Sprint(language, " ", c.filesByLanguage[language]))
	}
	c.logf("Formats: %v", variants)
	c.logf("Changed files by language: %s", strings.Join(counts, ", "))
	c.logf("%d commits, %d outputs: %d differ, and both binaries failed on %d", c.commitsRun, c.runs, c.differences, c.bothFailed)
	c.logf("CPU: old %.1f s, new %.1f s, ratio %.3f", c.cpu[0].Seconds(), c.cpu[1].Seconds(), c.cpu[1].Seconds()/c.cpu[0].Seconds())
}

func (c *comparison) logf(format string, args ...any) {
	_, _ = fmt.Fprintf(c.log, format+"\n", args...)
}
