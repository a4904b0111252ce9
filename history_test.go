package siftdiff_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/internal/history"
)

// gitChangedLines counts what git diff shows for a commit.
func gitChangedLines(t *testing.T, repo, commit string, flags ...string) (lines int, err error) {
	args := append([]string{"-C", repo, "diff-tree", "--root", "-r", "-M", "--numstat", "--no-commit-id", commit}, flags...)
	out, err := exec.CommandContext(t.Context(), "git", args...).Output()
	for row := range strings.Lines(string(out)) {
		for _, count := range strings.Fields(row)[:2] {
			n, _ := strconv.Atoi(count) // A binary file has "-".
			lines += n
		}
	}
	return lines, err
}

// TestHistory runs on the clones in SIFTDIFF_REPOS. With -v it prints their figures.
func TestHistory(t *testing.T) {
	repos := filepath.SplitList(os.Getenv("SIFTDIFF_REPOS"))
	if len(repos) == 0 {
		t.Skip("SIFTDIFF_REPOS names no clone")
	}
	for _, repo := range repos {
		commits, err := history.Recent(t.Context(), repo, 300)
		require.NoError(t, err)
		var lines, noise, gitLines, gitNoise, files, disagree int
		fallbacks := map[string]int{}
		for _, commit := range commits {
			inGit, err := gitChangedLines(t, repo, commit.ID)
			if err != nil {
				continue // A partial clone lacks a blob.
			}
			withoutSpace, err := gitChangedLines(t, repo, commit.ID, "-w", "--ignore-blank-lines")
			require.NoError(t, err)
			gitLines, gitNoise = gitLines+inGit, gitNoise+inGit-withoutSpace
			for _, pair := range commit.Pairs {
				file, err := siftdiff.Compare(t.Context(), pair, siftdiff.Options{})
				require.NoError(t, err)
				where := fmt.Sprintf("%.10s %s", commit.ID, pair.Path())
				requireConsistent(t, file, string(pair.Old), string(pair.New), where)
				stats := file.Stats()
				files, lines = files+1, lines+stats.Insertions+stats.Deletions
				noise += stats.Insertions + stats.Deletions - stats.SignificantInsertions - stats.SignificantDeletions
				if reason := strings.Fields(file.Fallback); len(reason) > 1 && file.Language != "" {
					fallbacks[file.Language+": "+strings.Join(reason[:2], " ")]++
				}

				// These options together parse the whole file, not just the parts near a change.
				whole, err := siftdiff.Compare(t.Context(), pair, siftdiff.Options{Highlight: true, FunctionContext: true})
				require.NoError(t, err)
				if whole.Fallback == "" {
					assert.Equal(t, whole.Significant, file.Significant, where)
					if fmt.Sprint(whole.Ranges, whole.OldRanges) != fmt.Sprint(file.Ranges, file.OldRanges) {
						disagree++
					}
				}
			}
		}
		assert.LessOrEqual(t, lines, gitLines+gitLines/50, repo)
		t.Logf("%s: %d files; %d changed lines, git %d; noise %d (%.1f%%), git -w %d (%.1f%%); %d files differ from a whole parse; fallbacks %v",
			repo, files, lines, gitLines, noise, 100*float64(noise)/float64(lines), gitNoise, 100*float64(gitNoise)/float64(gitLines), disagree, fallbacks)
	}
}
