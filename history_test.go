package siftdiff_test

import (
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/internal/dev/history"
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

func digitsOf(content []byte) string {
	return strings.Join(strings.FieldsFunc(string(content), func(r rune) bool { return !unicode.IsDigit(r) }), " ")
}

// With -v, TestHistory prints the figures of each history.
func TestHistory(t *testing.T) {
	t.Parallel()
	history.Each(t, func(t *testing.T, repo history.Repo) {
		commits, err := history.Recent(t.Context(), repo.Dir, 300)
		require.NoError(t, err)
		var lines, noise, gitLines, gitNoise, files, disagree int
		fallbacks, parsed, statuses := map[string]int{}, map[string]int{}, map[siftdiff.Status]int{}
		for _, commit := range commits {
			inGit, err := gitChangedLines(t, repo.Dir, commit.ID)
			if err != nil {
				continue // A partial clone lacks a blob.
			}
			withoutSpace, err := gitChangedLines(t, repo.Dir, commit.ID, "-w", "--ignore-blank-lines")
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
				statuses[file.Status]++
				if file.Engine == siftdiff.EngineAST {
					parsed[file.Language]++
				}
				if reason := strings.Fields(file.Fallback); len(reason) > 1 && file.Language != "" {
					fallbacks[file.Language+": "+strings.Join(reason[:2], " ")]++
				}
				if repo.Made && file.Language != "" {
					codeChanged := digitsOf(pair.Old) != digitsOf(pair.New)
					assert.Equal(t, codeChanged, len(file.Ranges)+len(file.OldRanges) > 0, where)
				}

				requireSameVerdictInEveryFormat(t, pair, where)
				whole := compareWhole(t, pair)
				if whole.Fallback == "" {
					assert.Equal(t, whole.Significant, file.Significant, where)
					if fmt.Sprint(whole.Ranges, whole.OldRanges) != fmt.Sprint(file.Ranges, file.OldRanges) {
						disagree++
					}
				}
			}
		}
		t.Logf("%d files; %d changed lines, git %d; noise %d (%.1f%%), git -w %d (%.1f%%); %d files differ from a whole parse; fallbacks %v",
			files, lines, gitLines, noise, 100*float64(noise)/float64(lines), gitNoise, 100*float64(gitNoise)/float64(gitLines), disagree, fallbacks)
		assert.LessOrEqual(t, lines, gitLines+gitLines/50)
		assert.GreaterOrEqual(t, files, repo.Floor(100), "files")
		assert.GreaterOrEqual(t, noise, repo.Floor(800), "lines of noise")
		if repo.Made {
			assert.Empty(t, fallbacks)
			assert.Zero(t, disagree, "files that differ from a whole parse")
			assert.Len(t, parsed, 7, "languages")
			assert.Len(t, statuses, 4, "added, deleted, modified and renamed")
		}
	})
}
