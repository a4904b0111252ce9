package prompt_test

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/internal/tokencmd"
	"github.com/siftdiff/siftdiff/prompt"
	"github.com/siftdiff/siftdiff/references"
	"github.com/siftdiff/siftdiff/render"
	"github.com/siftdiff/siftdiff/source"
)

var modelFormats = []render.Format{render.Prompt, render.Numbered, render.Annotated}

// BenchmarkTokens reports each format's tokens as a share of git diff's, for each
// repository in SIFTDIFF_REPOS and for all together.
func BenchmarkTokens(b *testing.B) {
	repos, counter := tokenSetting(b)
	const ofGit render.Format = "git"
	report := func(b *testing.B, tokens map[render.Format]int) {
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(tokens[ofGit]), "git-tokens")
		for _, format := range modelFormats {
			b.ReportMetric(float64(tokens[format])/float64(tokens[ofGit]), string(format)+"/git")
		}
	}
	total := map[render.Format]int{}
	for _, repo := range repos {
		b.Run(repoName(repo), func(b *testing.B) {
			tokens, commits := map[render.Format]int{}, everydayCommits(b, repo)
			for _, commit := range commits {
				tokens[ofGit] += counter.Count(commit.patch)
				for _, format := range modelFormats {
					var text bytes.Buffer
					require.NoError(b, render.Write(&text, format, commit.compare(b, format), render.Options{}))
					tokens[format] += counter.Count(text.String())
				}
			}
			for format, count := range tokens {
				total[format] += count
			}
			b.ReportMetric(float64(len(commits)), "commits")
			report(b, tokens)
		})
	}
	b.Run("all", func(b *testing.B) { report(b, total) })
}

// BenchmarkTokensOfReferences reports the percentage that references add to the same commits' prompts, and how many uses those show.
func BenchmarkTokensOfReferences(b *testing.B) {
	repos, counter := tokenSetting(b)
	type tally struct{ plain, withReferences, uses, usesShown int }
	report := func(b *testing.B, t tally) {
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(100*float64(t.withReferences-t.plain)/float64(t.plain), "%added")
		b.ReportMetric(float64(t.uses), "uses")
		b.ReportMetric(float64(t.usesShown), "uses-shown")
	}
	var total tally
	for _, repo := range repos {
		b.Run(repoName(repo), func(b *testing.B) {
			var own tally
			for _, commit := range everydayCommits(b, repo) {
				commit.references = true
				diff := commit.compare(b, render.Prompt)
				var plain, whole strings.Builder
				require.NoError(b, render.Write(&plain, render.Prompt, siftdiff.NewDiff(diff.Files), render.Options{}))
				require.NoError(b, render.Write(&whole, render.Prompt, diff, render.Options{}))
				own.plain += counter.Count(plain.String())
				own.withReferences += counter.Count(whole.String())
				own.usesShown += len(regexp.MustCompile(`(?m)^\d+ `).FindAllString(whole.String()[plain.Len():], -1))
				for _, reference := range diff.References {
					own.uses += len(reference.Uses) + reference.More
				}
			}
			total = tally{total.plain + own.plain, total.withReferences + own.withReferences, total.uses + own.uses, total.usesShown + own.usesShown}
			report(b, own)
		})
	}
	b.Run("all", func(b *testing.B) { report(b, total) })
}

// BenchmarkEstimate splits the same commits into prompts of 2,000 tokens, and reports
// the estimate over the true count. It fails if a prompt is over its budget.
func BenchmarkEstimate(b *testing.B) {
	const budget = 2000
	repos, counter := tokenSetting(b)
	var ratios []float64
	for _, repo := range repos {
		for _, commit := range everydayCommits(b, repo) {
			prompts, err := prompt.Split(commit.compare(b, render.Prompt), prompt.Options{Format: render.Prompt, MaxTokens: budget})
			require.NoError(b, err)
			for _, p := range prompts {
				counted := counter.Count(p.Text)
				require.LessOrEqual(b, counted, budget, "%s: %s", commit.id, p.Paths)
				ratios = append(ratios, float64(p.Tokens)/float64(counted))
			}
		}
	}
	slices.Sort(ratios)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(ratios)), "prompts")
	b.ReportMetric(ratios[0], "least")
	b.ReportMetric(ratios[len(ratios)/2], "median")
}

func tokenSetting(b *testing.B) (repos []string, counter *tokencmd.Counter) {
	repos, command := filepath.SplitList(os.Getenv("SIFTDIFF_REPOS")), os.Getenv("SIFTDIFF_TOKEN_COUNTER")
	if len(repos) == 0 || command == "" {
		b.Skip("needs SIFTDIFF_REPOS and SIFTDIFF_TOKEN_COUNTER; see make tokens")
	}
	counter, err := tokencmd.Start(context.Background(), command, time.Minute, os.Stderr)
	require.NoError(b, err)
	b.Cleanup(func() { require.NoError(b, counter.Close()) })
	return repos, counter
}

func repoName(repo string) string {
	return filepath.Base(filepath.Dir(repo)) + "/" + filepath.Base(repo)
}

// A commit leaves out its lock, vendored and minified files, which would flatter every format.
type commit struct {
	repo, id, patch string
	leftOut         map[string]bool
	references      bool
}

// everydayCommits returns those of the last 100 commits, merges aside, that change at most 3,000 lines.
func everydayCommits(b *testing.B, repo string) (commits []commit) {
	git := func(args ...string) (string, error) {
		out, err := exec.CommandContext(b.Context(), "git", append([]string{"-C", repo}, args...)...).Output()
		return string(out), err
	}
	ids, err := git("rev-list", "-100", "--min-parents=1", "--max-parents=1", "HEAD")
	require.NoError(b, err)
	for id := range strings.FieldsSeq(ids) {
		diffArgs := []string{"diff", "--no-ext-diff", "--no-color", "-U3", "-M", id + "^", id, "--"}
		whole, err := git(diffArgs...)
		if err != nil {
			b.Logf("skipped %s, which git cannot diff: %v", id, err)
			continue
		}
		headers := 2 * strings.Count(whole, "\n+++ ")
		if strings.Count(whole, "\n+")+strings.Count(whole, "\n-")-headers > 3000 {
			continue
		}
		c := commit{repo: repo, id: id, leftOut: map[string]bool{}}
		for _, file := range c.compare(b, render.JSON).Files {
			if file.Label != "" && file.Label != siftdiff.LabelGenerated {
				c.leftOut[file.Path()] = true
				diffArgs = append(diffArgs, ":(exclude,literal)"+file.Path(), ":(exclude,literal)"+cmp.Or(file.OldPath, file.NewPath))
			}
		}
		c.patch, err = git(diffArgs...)
		require.NoError(b, err)
		commits = append(commits, c)
	}
	return commits
}

func (c commit) compare(b *testing.B, format render.Format) *siftdiff.Diff {
	set, err := source.Git(b.Context(), source.Revisions{Dir: c.repo, Revs: []string{c.id + "^", c.id}}, source.Options{})
	require.NoError(b, err)
	pairs := slices.DeleteFunc(set.Pairs, func(pair siftdiff.Pair) bool { return c.leftOut[cmp.Or(pair.NewPath, pair.OldPath)] })
	diff, err := siftdiff.CompareAll(b.Context(), pairs, format.Prepare(siftdiff.Options{}))
	require.NoError(b, err)
	if c.references {
		require.NoError(b, references.Find(b.Context(), diff, set.Tree))
	}
	require.NoError(b, set.Close())
	return diff
}
