package bot_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/bot"
	"github.com/siftdiff/siftdiff/prompt"
	"github.com/siftdiff/siftdiff/render"
)

func edit(path, before, after string) siftdiff.Pair {
	return siftdiff.Pair{NewPath: path, Old: []byte(before), New: []byte(after)}
}

func compare(t *testing.T, pairs ...siftdiff.Pair) *siftdiff.Diff {
	diff, err := siftdiff.CompareAll(t.Context(), pairs, render.Prompt.Prepare(siftdiff.Options{}))
	require.NoError(t, err)
	return diff
}

func TestModelIsAskedOnlyIfThereIsSomethingToSee(t *testing.T) {
	unreadable := siftdiff.Pair{NewPath: "a.py", Load: func(context.Context, *siftdiff.Pair) error { return errors.New("lost") }}
	deleted := siftdiff.Pair{OldPath: "a.py", Status: siftdiff.StatusDeleted, Old: []byte("check()\n")}
	for _, c := range []struct {
		pair       siftdiff.Pair
		opts       render.Options
		prompts    int
		unreviewed string
	}{
		{pair: edit("a.py", "x=1\n", "x = 1\n")},
		{pair: edit("a.py", "x = 1\n", "x = 1  # the password is hunter2\n"), prompts: 1},
		{pair: edit("go.sum", "a\n", "b\n"), unreviewed: "it is a lock file"},
		{pair: edit("go.sum", "a\n", "b\n"), opts: render.Options{ShowLabelled: true}, prompts: 1},
		{pair: edit("__snapshots__/a.snap", "a\n", "b\n"), unreviewed: "it is a snapshot"},
		{pair: edit("a.png", "\x00a", "\x00b"), unreviewed: "it is binary"},
		{pair: unreadable, unreviewed: "not compared: lost"},
		{pair: deleted, prompts: 1, unreviewed: "it was deleted, and its lines are not shown"},
		{pair: deleted, opts: render.Options{Unfold: true}, prompts: 1},
	} {
		diff, asked := compare(t, c.pair), 0
		diff.ReferencesIncomplete = "there is no tree"
		result, err := bot.Review(t.Context(), diff, func(context.Context, string) (string, error) { asked++; return "[]", nil }, bot.Options{Render: c.opts})
		require.NoError(t, err)
		assert.Equal(t, []int{c.prompts, c.prompts}, []int{asked, result.Prompts}, c.pair.Path())
		if c.unreviewed == "" {
			assert.Empty(t, result.Preface())
		} else {
			assert.Contains(t, result.Preface(), "\n    "+c.pair.Path()+": "+c.unreviewed+"\n")
		}
	}
}

func TestLargeChangeIsSplitAndOneBadAnswerLosesNoOther(t *testing.T) {
	var pairs []siftdiff.Pair
	for i := range 6 {
		pairs = append(pairs, edit(fmt.Sprintf("f%d.txt", i), "", strings.Repeat(fmt.Sprint("word", i, " "), 25)+"\n"))
	}
	answers := map[string]string{"f1.txt": "", "f2.txt": "I would rather not.", "f3.txt": `[{"path": "f3.txt", "start": 1, "body": "b"}, {"path": "f3`}
	model := func(_ context.Context, text string) (string, error) {
		shown, hasInstructions := strings.CutPrefix(text, prompt.Instructions)
		require.True(t, hasInstructions)
		require.LessOrEqual(t, prompt.Estimate(shown), 100)
		path := strings.Fields(shown)[1]
		if answer, isBad := answers[path]; isBad {
			return answer, nil
		}
		return `[{"path": "` + path + `", "start": 1, "body": "b"}]`, nil
	}
	result, err := bot.Review(t.Context(), compare(t, pairs...), model, bot.Options{MaxTokens: 100, MaxPrompts: 5})
	require.EqualError(t, err, "answer 2 of 6: it is empty")
	var kept, unreviewed []string
	for _, remark := range result.Remarks() {
		kept = append(kept, remark.Path)
	}
	for _, file := range result.Unreviewed {
		unreviewed = append(unreviewed, file.Path)
	}
	assert.Equal(t, []string{"f0.txt", "f3.txt", "f4.txt"}, kept)
	assert.Equal(t, []string{"f1.txt", "f2.txt", "f3.txt", "f5.txt"}, unreviewed)
	assert.True(t, result.Incomplete)
	assert.Contains(t, strings.Join(result.Notices, "\n"), "answer 4 of 6: ")
}

func TestCommand(t *testing.T) {
	t.Setenv("GITEA_TOKEN", "a-token-of-some-length")
	t.Setenv("MODEL_KEY", "key")
	var stderr strings.Builder
	answer, err := bot.Command(`cat; echo " $MODEL_KEY $GITEA_TOKEN."; echo thinking >&2`, &stderr)(t.Context(), "prompt")
	require.NoError(t, err)
	assert.Equal(t, []string{"prompt key .\n", "thinking\n"}, []string{answer, stderr.String()})

	_, err = bot.Command("echo []", nil)(t.Context(), strings.Repeat("unread ", 100_000))
	require.NoError(t, err)
	_, err = bot.Command("echo []; exit 3", nil)(t.Context(), "")
	assert.ErrorContains(t, err, "exit status 3")
}
