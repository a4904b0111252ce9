package comment_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/comment"
)

const suggestion = "Try:\n```suggestion\nx\n```"

// twoHunks changes lines 5 and 25 of 30. A host shows new lines 2-8 and 22-28.
func twoHunks() siftdiff.Pair {
	var lines strings.Builder
	for n := range 30 {
		fmt.Fprintln(&lines, n+1)
	}
	return pair("f.txt", lines.String(), strings.NewReplacer("\n5\n", "\nfive\n", "\n25\n", "\nx\n").Replace(lines.String()))
}

func inserted() siftdiff.Pair { return pair("a.go", "a\nb\nc\n", "a\nX\nb\nc\n") }

func pair(path, before, after string) siftdiff.Pair {
	return siftdiff.Pair{OldPath: path, NewPath: path, Old: []byte(before), New: []byte(after)}
}

func compare(t *testing.T, p siftdiff.Pair, context int) *siftdiff.Diff {
	diff, err := siftdiff.CompareAll(t.Context(), []siftdiff.Pair{p}, siftdiff.Options{Context: context})
	require.NoError(t, err)
	diff.Span = &siftdiff.CommitSpan{FromSHA: "base", ToSHA: "head"}
	return diff
}

func place(t *testing.T, diff *siftdiff.Diff, host comment.Host, remark comment.Remark) comment.Placement {
	placer, err := comment.NewPlacer(diff, host)
	require.NoError(t, err)
	if remark.Path == "" {
		remark.Path = diff.Files[0].Path()
	}
	return placer.Place(remark)
}

func text(t *testing.T, placement comment.Placement) string {
	var request struct{ Body string }
	require.NoError(t, json.Unmarshal(placement.Request, &request))
	return request.Body
}

func TestBodies(t *testing.T) {
	const (
		refs = `"position_type":"text","base_sha":"base","start_sha":"base","head_sha":"head","old_path":"a.go",`
		hash = "1bf4fdcca6c69b16320601b75601e06a8a68d102"
	)
	renamed, removed := inserted(), pair("a.js", "f()\ncheckAuth()\ng()\n", "f()\ng()\n")
	renamed.NewPath, renamed.Status = "b.go", siftdiff.StatusRenamed
	azure := func(context string) string {
		return `{"comments":[{"parentCommentId":0,"content":"b","commentType":1}],"status":1,"threadContext":{` + context + `}}`
	}
	for name, c := range map[string]struct {
		pair   siftdiff.Pair
		host   comment.Host
		remark comment.Remark
		want   string
	}{
		"one line has no start": {twoHunks(), comment.GitHub, comment.Remark{Start: 5, End: 5}, `{"body":"b","commit_id":"head","path":"f.txt","line":5,"side":"RIGHT"}`},
		"range":                 {twoHunks(), comment.GitHub, comment.Remark{Start: 4, End: 6}, `{"body":"b","commit_id":"head","path":"f.txt","start_line":4,"start_side":"RIGHT","line":6,"side":"RIGHT"}`},
		"removed line":          {removed, comment.GitHub, comment.Remark{Old: true, Start: 2}, `{"body":"b","commit_id":"head","path":"a.js","line":2,"side":"LEFT"}`},
		"context by old number": {removed, comment.GitHub, comment.Remark{Old: true, Start: 3}, `{"body":"b","commit_id":"head","path":"a.js","line":2,"side":"RIGHT"}`},
		"gitlab context":        {inserted(), comment.GitLab, comment.Remark{Start: 3}, `{"body":"b","position":{` + refs + `"new_path":"a.go","old_line":2,"new_line":3}}`},
		"gitlab added":          {inserted(), comment.GitLab, comment.Remark{Start: 2}, `{"body":"b","position":{` + refs + `"new_path":"a.go","new_line":2}}`},
		"gitlab rename":         {renamed, comment.GitLab, comment.Remark{Start: 2}, `{"body":"b","position":{` + refs + `"new_path":"b.go","new_line":2}}`},
		"gitlab range": {inserted(), comment.GitLab, comment.Remark{Start: 2, End: 3}, `{"body":"b","position":{` + refs + `"new_path":"a.go","old_line":2,"new_line":3,"line_range":{
			"start":{"line_code":"` + hash + `_2_2","type":"new"},"end":{"line_code":"` + hash + `_2_3","type":"old"}}}}`},
		"bitbucket range":   {renamed, comment.Bitbucket, comment.Remark{Start: 2, End: 3}, `{"content":{"raw":"b"},"inline":{"path":"b.go","start_to":2,"to":3}}`},
		"bitbucket removed": {removed, comment.Bitbucket, comment.Remark{Old: true, Start: 2}, `{"content":{"raw":"b"},"inline":{"path":"a.js","from":2}}`},
		"azure counts UTF-16": {pair("s.py", "\ufeffs=1\r\n", "\ufeffs=\"😀\"\r\n"), comment.Azure, comment.Remark{Start: 1},
			azure(`"filePath":"/s.py","rightFileStart":{"line":1,"offset":1},"rightFileEnd":{"line":1,"offset":7}`)},
		"azure removed": {removed, comment.Azure, comment.Remark{Old: true, Start: 2},
			azure(`"filePath":"/a.js","leftFileStart":{"line":2,"offset":1},"leftFileEnd":{"line":2,"offset":12}`)},
	} {
		c.remark.Body = "b"
		placement := place(t, compare(t, c.pair, 0), c.host, c.remark)
		assert.JSONEq(t, c.want, string(placement.Request), name)
		assert.Empty(t, placement.Reason, name)
	}
}

func TestLinesThatTheHostDoesNotShowGoOnTheFile(t *testing.T) {
	for _, line := range []int{9, 10, 15, 19, 21, 29} {
		placement := place(t, compare(t, twoHunks(), 10), comment.GitHub, comment.Remark{Start: line, Body: suggestion})
		assert.Equal(t, fmt.Sprintf("the host's diff does not show line %d", line), placement.Reason)
		assert.JSONEq(t, fmt.Sprintf(`{"body":%q,"commit_id":"head","path":"f.txt","subject_type":"file"}`,
			fmt.Sprintf("About line %d of `f.txt`.\n\nTry:\n```\nx\n```", line)), string(placement.Request))
	}
	wide := compare(t, pair("w.txt", "\xff\xfea\x00\n\x00", "\xff\xfeb\x00\n\x00"), 0)
	assert.Equal(t, comment.LevelFile, place(t, wide, comment.GitHub, comment.Remark{Start: 1}).Level)
}

func TestRangeIsClippedToOneHunk(t *testing.T) {
	for remark, want := range map[comment.Remark][2]int{
		{Start: 5, End: 25}: {5, 8}, {Start: 6, End: 25}: {22, 25}, {Start: 1, End: 1 << 60}: {2, 8}, {Old: true, Start: 4, End: 6}: {5, 5},
	} {
		remark.Body = suggestion
		placement := place(t, compare(t, twoHunks(), 20), comment.GitHub, remark)
		assert.Equal(t, want, [2]int{placement.Start, placement.End})
		assert.True(t, placement.Clipped)
		assert.Contains(t, placement.Reason, "clipped to")
		assert.NotContains(t, text(t, placement), "suggestion")
	}
}

func TestTheHostsAlignmentDecides(t *testing.T) {
	// Either "a" may be the new one. The host takes the other.
	diff := compare(t, pair("f.txt", "a\n", "a\na\n"), 0)
	ours := diff.Files[0].Ranges[0].Start
	rows := []siftdiff.Line{{Type: siftdiff.LineAdded}, {Type: siftdiff.LineAdded}}
	rows[ours-1].Type = siftdiff.LineContext
	diff.Files[0].HostHunks = []siftdiff.Hunk{siftdiff.NewHunk(1, 1, rows)}
	assert.Contains(t, string(place(t, diff, comment.GitLab, comment.Remark{Start: ours}).Request), fmt.Sprintf(`"old_line":1,"new_line":%d`, ours))
}

func TestOldSideOfAnotherBaseIsNotUsed(t *testing.T) {
	replay, earliest := compare(t, twoHunks(), 0), compare(t, twoHunks(), 0)
	replay.Files[0].OldIsReplay = true
	earliest.Span.PullRequest, earliest.Files[0].HostFile = &siftdiff.PullRequest{Host: "azure", BaseSHA: "other"}, &siftdiff.HostFile{OldPath: "f.txt", NewPath: "f.txt"}
	for _, diff := range []*siftdiff.Diff{replay, earliest} {
		assert.Equal(t, comment.LevelFile, place(t, diff, comment.Azure, comment.Remark{Old: true, Start: 5}).Level)
		assert.Equal(t, comment.LevelLine, place(t, diff, comment.Azure, comment.Remark{Start: 5}).Level)
	}
	_, err := comment.NewPlacer(earliest, comment.GitHub)
	assert.ErrorContains(t, err, `on "azure", not on "github"`)
}

func TestOneBadRemarkDoesNotSpoilAReview(t *testing.T) {
	var placements []comment.Placement
	for _, line := range []int{5, 15, 25} {
		placements = append(placements, place(t, compare(t, twoHunks(), 0), comment.GitHub, comment.Remark{Start: line, Body: "b"}))
	}
	assert.JSONEq(t, `{"commit_id":"head","event":"COMMENT","body":"s","comments":[
		{"body":"b","path":"f.txt","line":5,"side":"RIGHT"},{"body":"b","path":"f.txt","line":25,"side":"RIGHT"}]}`, string(comment.GitHubReview(placements, "s")))
	assert.Nil(t, comment.GitHubReview(placements[1:2], "s"))
}

func TestText(t *testing.T) {
	diff := compare(t, inserted(), 0)
	on := func(host comment.Host, body string) string {
		return text(t, place(t, diff, host, comment.Remark{Start: 2, End: 4, Body: body}))
	}
	assert.Equal(t, suggestion, on(comment.GitHub, suggestion))
	assert.Equal(t, "Try:\n```suggestion:-2+0\nx\n```", on(comment.GitLab, suggestion))
	assert.Equal(t, "\\/merge\n```\n/usr/bin\n```\n\\/approve", on(comment.GitLab, "/merge\n```\n/usr/bin\n```\n/approve"))
	assert.Equal(t, "About lines 2-4 of `a.go`.", on(comment.GitHub, " "))

	long := on(comment.GitHub, "```suggestion\n"+strings.Repeat("é", 70_000))
	assert.Len(t, []rune(long), 65_536)
	assert.NotContains(t, long, "suggestion")

	general := place(t, diff, comment.GitHub, comment.Remark{Path: "x`\n@all", Start: 1})
	assert.Equal(t, "issues/{number}/comments", general.Endpoint)
	assert.Equal(t, "About line 1 of `x\\x60\\n@all`.", text(t, general))
}

func TestMissingCommitsAreNamed(t *testing.T) {
	diff := compare(t, inserted(), 0)
	diff.Span = nil
	assert.Equal(t, []string{"commit_id"}, place(t, diff, comment.GitHub, comment.Remark{Start: 2}).Missing)
	assert.Len(t, place(t, diff, comment.GitLab, comment.Remark{Start: 2}).Missing, 3)
}

func TestTheZeroPlacerKnowsNoFileAndMakesNoRequest(t *testing.T) {
	var placer comment.Placer
	placement := placer.Place(comment.Remark{Path: "a.go", Start: 5, Body: suggestion})
	assert.Equal(t, comment.Placement{Level: comment.LevelGeneral, Reason: "the file is not in the diff"}, placement)
	assert.Nil(t, placer.Review([]comment.Placement{placement}, "Summary."))
}
