package prompt_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/internal/tokencmd"
	"github.com/siftdiff/siftdiff/prompt"
	"github.com/siftdiff/siftdiff/render"
	"github.com/siftdiff/siftdiff/source"
)

// BenchmarkTokens counts tokens over the last 200 commits, merges aside, of each
// repository in SIFTDIFF_REPOS, with the command in SIFTDIFF_TOKEN_COUNTER. It
// reports each format as a share of git diff's tokens ("-all" with no file
// collapsed), and the estimate over the true count for prompts of 2,000 tokens.
// It fails if such a prompt is over its budget.
func BenchmarkTokens(b *testing.B) {
	const budget = 2000
	repos, command := filepath.SplitList(os.Getenv("SIFTDIFF_REPOS")), os.Getenv("SIFTDIFF_TOKEN_COUNTER")
	if len(repos) == 0 || command == "" {
		b.Skip("needs SIFTDIFF_REPOS and SIFTDIFF_TOKEN_COUNTER; see make tokens")
	}
	counter, err := tokencmd.Start(b.Context(), command, time.Minute, os.Stderr)
	require.NoError(b, err)
	defer func() { require.NoError(b, counter.Close()) }()
	for _, repo := range repos {
		b.Run(filepath.Base(repo), func(b *testing.B) {
			byGit, byFormat := 0, map[string]int{}
			var ratios []float64
			commits, err := git(b, repo, "rev-list", "-200", "--min-parents=1", "--max-parents=1", "HEAD")
			require.NoError(b, err)
			for commit := range strings.FieldsSeq(commits) {
				patch, err := git(b, repo, "diff", "--no-ext-diff", "--no-color", "-U3", "-M", commit+"^", commit)
				if err != nil {
					b.Logf("skipped %s, which git cannot diff: %v", commit, err)
					continue
				}
				byGit += counter.Count(patch)
				diff := commitDiff(b, repo, commit)
				for _, format := range []render.Format{render.Numbered, render.Annotated} {
					for suffix, opts := range map[string]render.Options{"": {}, "-all": {ShowLabelled: true}} {
						var text bytes.Buffer
						require.NoError(b, render.Write(&text, format, diff, opts))
						byFormat[string(format)+suffix] += counter.Count(text.String())
					}
					prompts, err := prompt.Split(diff, prompt.Options{Format: format, MaxTokens: budget, Render: render.Options{ShowLabelled: true}})
					require.NoError(b, err)
					for _, p := range prompts {
						counted := counter.Count(p.Text)
						require.LessOrEqual(b, counted, budget, "%s: %s", commit, p.Paths)
						ratios = append(ratios, float64(p.Tokens)/float64(counted))
					}
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(byGit), "git-tokens")
			for name, tokens := range byFormat {
				b.ReportMetric(float64(tokens)/float64(byGit), name+"/git")
			}
			slices.Sort(ratios)
			b.ReportMetric(float64(len(ratios)), "prompts")
			b.ReportMetric(ratios[0], "estimate-least")
			b.ReportMetric(ratios[len(ratios)/2], "estimate-median")
		})
	}
}

func git(b *testing.B, repo string, args ...string) (string, error) {
	out, err := exec.CommandContext(b.Context(), "git", append([]string{"-C", repo}, args...)...).Output()
	return string(out), err
}

func commitDiff(b *testing.B, repo, commit string) *siftdiff.Diff {
	set, err := source.Git(b.Context(), source.Revisions{Dir: repo, Revs: []string{commit + "^", commit}}, source.Options{})
	require.NoError(b, err)
	diff, err := siftdiff.CompareAll(b.Context(), set.Pairs, siftdiff.Options{})
	require.NoError(b, err)
	require.NoError(b, set.Close())
	return diff
}
