//go:build unix

package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/siftdiff/siftdiff/model"
)

// A measuredCommit is what one commit cost, and what became of its changed lines outside labelled files.
type measuredCommit struct {
	clone, id    string
	cpu, gitsCPU time.Duration

	lines, noise int
	// byLine counts the lines that were not compared by syntax.
	byLine map[cause]int
	// Git counts for itself, as its rows may differ from ours.
	gitsLines, gitsNoise int
}

// A cause says why lines were not compared by syntax.
type cause struct {
	fileType string
	reason   model.FallbackReason
}

// measureClone measures the latest commits that have one parent.
func measureClone(ctx context.Context, s settings, clone string) (commits []measuredCommit, err error) {
	ids, err := exec.CommandContext(ctx, "git", "-C", clone, "rev-list", "--min-parents=1", "--no-merges", "--max-count", strconv.Itoa(s.commits), "HEAD").Output()
	if err != nil {
		return nil, fmt.Errorf("listing the commits of %s: %w", clone, err)
	}
	name, err := filepath.Abs(clone)
	if err != nil {
		return nil, err
	}
	for id := range strings.FieldsSeq(string(ids)) {
		commit := measuredCommit{clone: filepath.Base(name), id: id, byLine: map[cause]int{}}
		gitDiff := []string{"git", "-C", clone, "diff", "--no-ext-diff", "--no-textconv", "--find-renames", id + "^!"}
		// These runs also fill the caches, so that neither timed run pays for that.
		changed, plainErr := changedLines(ctx, gitDiff)
		kept, ignoringErr := changedLines(ctx, append(gitDiff, "-w", "--ignore-blank-lines"))
		if err := cmp.Or(plainErr, ignoringErr); err != nil {
			// A partial clone may lack a blob.
			fmt.Fprintf(os.Stderr, "bench: left out %.10s of %s, which git diff cannot show: %v\n", id, clone, err)
			continue
		}
		if commit.gitsCPU, _, err = timeIntoFile(ctx, s, gitDiff...); err != nil {
			return nil, err
		}
		var output []byte
		if commit.cpu, output, err = timeIntoFile(ctx, s, s.binary, "git", "-C", clone, id+"^!", "--format", "json"); err != nil {
			return nil, err
		}
		var diff model.Diff
		if err := json.Unmarshal(output, &diff); err != nil {
			return nil, fmt.Errorf("%.10s of %s: %w", id, clone, err)
		}
		for _, file := range diff.Files {
			if file.Label == "" {
				commit.count(&file)
				commit.gitsLines += changed[file.Path()]
				commit.gitsNoise += changed[file.Path()] - kept[file.Path()]
			}
		}
		commits = append(commits, commit)
	}
	if len(commits) == 0 {
		return nil, fmt.Errorf("%s has no commit to measure", clone)
	}
	return commits, nil
}

func (c *measuredCommit) count(file *model.File) {
	why := cause{cmp.Or(path.Ext(file.Path()), path.Base(file.Path())), file.FallbackReason}
	for _, hunk := range file.Hunks {
		for _, line := range hunk.Lines {
			if line.Type == model.LineContext {
				continue
			}
			if c.lines++; !line.Significant {
				c.noise++
			}
			if file.Engine != model.EngineAST || line.Kind == model.KindText {
				c.byLine[why]++
			}
		}
	}
}

// timeIntoFile gives a command's CPU time, with its children's, and its output. Writing to a pipe would add the waits for its reader.
func timeIntoFile(ctx context.Context, s settings, command ...string) (cpu time.Duration, output []byte, err error) {
	file, err := os.Create(filepath.Join(s.scratch, "output"))
	if err != nil {
		return 0, nil, err
	}
	defer file.Close()
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Stdout, cmd.Stderr = file, os.Stderr
	if err := cmd.Run(); err != nil {
		return 0, nil, fmt.Errorf("%s: %w", strings.Join(command, " "), err)
	}
	output, err = os.ReadFile(file.Name())
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), output, err
}

// changedLines counts the lines that a git diff command adds and removes, by the files' newest paths.
func changedLines(ctx context.Context, gitDiff []string) (map[string]int, error) {
	out, err := exec.CommandContext(ctx, gitDiff[0], slices.Concat(gitDiff[1:], []string{"--numstat", "-z"})...).Output()
	if err != nil {
		return nil, err
	}
	// A record is "ADDED\tREMOVED\tPATH\0" or, for a rename, "ADDED\tREMOVED\t\0OLD\0NEW\0".
	counts, fields := map[string]int{}, strings.Split(string(out), "\x00")
	for i := 0; i < len(fields)-1; i++ {
		record := strings.SplitN(fields[i], "\t", 3)
		added, _ := strconv.Atoi(record[0]) // A binary file has "-".
		removed, _ := strconv.Atoi(record[1])
		file := record[2]
		if file == "" {
			i += 2
			file = fields[i]
		}
		counts[file] = added + removed
	}
	return counts, nil
}
