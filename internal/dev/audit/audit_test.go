package audit

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/smacker/go-tree-sitter/golang"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/internal/engine"
	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

const sampleGo = `package sample

import "fmt"

// Describe says how far a count is from its limit.
func Describe(count, limit int, names []string) string {
	for i, name := range names {
		if count+i > limit {
			return fmt.Sprintf("%s is over the limit by %d", name, count+i-limit)
		}
		count = (count + 1) * 2
	}
	return "within the limit"
}
`

func goConfig(t *testing.T, log *strings.Builder) Config {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "sample.go"), []byte(sampleGo), 0o600))
	return Config{Languages: []string{"go"}, Tools: Tools(t.TempDir()), Corpus: []string{dir}, Log: log}
}

// comparingBy runs the real engine with other rules.
func comparingBy(language *syntax.Language) comparer {
	return func(ctx context.Context, path, before, after string) (siftdiff.File, error) {
		result := engine.Compare(ctx, siftdiff.Pair{NewPath: path, Old: []byte(before), New: []byte(after)}, engine.Options{Rules: language})
		result.Summarize()
		return result.File, ctx.Err()
	}
}

func TestMutantsCatchAnUnsoundRule(t *testing.T) {
	sound := lang.Named("go")
	// The unsound rule reads strings without their spaces.
	unsound := &syntax.Language{
		Grammar: golang.GetLanguage, Comments: sound.Comments, Atoms: sound.Atoms, Tokens: sound.Tokens, Gap: sound.Gap, Check: sound.Check,
		Nodes: map[string]syntax.Rule{"interpreted_string_literal": func(n syntax.Raw) syntax.Action {
			return syntax.Respell(strings.ReplaceAll(n.Text(), " ", ""))
		}},
	}
	var log strings.Builder
	config := goConfig(t, &log)
	config.Mutants = 300

	result, err := audit(t.Context(), config, comparingBy(sound))
	require.NoError(t, err)
	assert.Zero(t, result.Failures(), log.String())
	assert.Equal(t, 300, result.Languages["go"].Mutate.Mutants)
	assert.Positive(t, result.Languages["go"].Mutate.Noise)

	result, err = audit(t.Context(), config, comparingBy(unsound))
	require.NoError(t, err)
	assert.Positive(t, result.Failures())
	assert.Contains(t, log.String(), "hidden mutant from")
	assert.NotContains(t, log.String(), "Describe says", "reproducers are shrunk")
}

func hidingAll(ctx context.Context, path, before, after string) (siftdiff.File, error) {
	file, err := compare(ctx, path, before, after)
	file.Significant, file.Ranges, file.OldRanges = false, nil, nil
	return file, err
}

func TestReformatWantsThePlantedToken(t *testing.T) {
	var log strings.Builder
	config := goConfig(t, &log)
	config.Reformats = 5
	result, err := Run(t.Context(), config)
	require.NoError(t, err)
	figures := result.Languages["go"].Reformat
	assert.Positive(t, figures.Lines)
	assert.Positive(t, figures.Planted)
	assert.Zero(t, figures.Flagged+figures.Beside+figures.Hidden, log.String())

	result, err = audit(t.Context(), config, hidingAll)
	require.NoError(t, err)
	assert.Equal(t, figures.Planted, result.Failures())
}

func git(t *testing.T, dir string, args ...string) {
	args = append([]string{"-C", dir, "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"}, args...)
	out, err := exec.CommandContext(t.Context(), "git", args...).CombinedOutput()
	require.NoError(t, err, string(out))
}

func TestHistoryJudgesThePatch(t *testing.T) {
	var log strings.Builder
	config := goConfig(t, &log)
	config.Clones, config.Commits = config.Corpus, 5
	dir := config.Clones[0]
	git(t, dir, "init")
	git(t, dir, "add", ".")
	git(t, dir, "commit", "-m", "first")
	changed := strings.NewReplacer("says how far", "tells how far", "* 2", "* 3", `import "fmt"`, `import  "fmt"`).Replace(sampleGo)
	require.NoError(t, os.WriteFile(filepath.Join(config.Clones[0], "sample.go"), []byte(changed), 0o600))
	git(t, dir, "commit", "-am", "second")

	result, err := Run(t.Context(), config)
	require.NoError(t, err)
	assert.Equal(t, []CloneFigures{{Dir: config.Clones[0], Commits: 1, Lines: 6, Removed: 4, GitLines: 6, GitRemoved: 2}}, result.Clones)
	assert.Contains(t, result.String(), "| go | 6 | 100.00% | 1 | 0 |")

	result, err = audit(t.Context(), config, hidingAll)
	require.NoError(t, err)
	assert.Equal(t, 1, result.Failures())
	assert.Contains(t, log.String(), "the patch gives another program")
}

func TestMissingJudgeIsAnError(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	config := goConfig(t, new(strings.Builder))
	config.Languages = []string{"python", "cobol"}
	_, err := Run(t.Context(), config)
	require.ErrorContains(t, err, "python: the judge does not start")
	require.ErrorContains(t, err, "cobol: no judge")
}

type blindJudge struct{ goJudge }

func (blindJudge) read(context.Context, string, string) (program, error) {
	return program{valid: true}, nil
}

func TestBlindJudgeIsAnError(t *testing.T) {
	sighted := languages["go"]
	t.Cleanup(func() { languages["go"] = sighted })
	register(language{name: "go", start: func(context.Context, Tools) (judge, error) { return blindJudge{}, nil }})
	_, err := Run(t.Context(), goConfig(t, new(strings.Builder)))
	require.ErrorContains(t, err, "the judge sees no change")
}
