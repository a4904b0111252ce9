package comment_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/comment"
)

func TestGiteaTakesOneLineOrNone(t *testing.T) {
	placer, err := comment.NewPlacer(compare(t, twoHunks(), 0), "Forgejo")
	require.NoError(t, err)
	old := placer.Place(comment.Remark{Path: "f.txt", Old: true, Start: 5, Body: "a"})
	lines := placer.Place(comment.Remark{Path: "f.txt", Start: 4, End: 6, Body: "b"})
	file := placer.Place(comment.Remark{Path: "f.txt", Body: "c"})

	assert.True(t, lines.Clipped)
	assert.Equal(t, comment.LevelGeneral, file.Level)
	assert.Equal(t, "issues/{number}/comments", file.Endpoint)
	assert.JSONEq(t, `{"event":"COMMENT","commit_id":"head","comments":[{"body":"a","path":"f.txt","old_position":5},
		{"body":"About lines 4-6 of `+"`f.txt`"+`.\n\nb","path":"f.txt","new_position":6}]}`,
		string(placer.Review([]comment.Placement{old, lines, file}, "")))
}

func TestMarkLeadsTheTextAndCountsTowardsTheLimit(t *testing.T) {
	placer, err := comment.NewPlacer(compare(t, twoHunks(), 0), comment.Gitea)
	require.NoError(t, err)
	assert.Equal(t, "mark\n\nwhole", text(t, placer.Place(comment.Remark{Mark: "mark\n\n", Body: "whole"})))
	long := text(t, placer.Place(comment.Remark{Path: "f.txt", Mark: "mark\n\n", Body: strings.Repeat("é", 70_000)}))
	assert.True(t, strings.HasPrefix(long, "mark\n\nAbout `f.txt`."))
	assert.LessOrEqual(t, utf8.RuneCountInString(long), 65_536)
}
