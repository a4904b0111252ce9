package host_test

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/comment"
	"github.com/siftdiff/siftdiff/host"
	"github.com/siftdiff/siftdiff/internal/dev/standin"
	"github.com/siftdiff/siftdiff/source"
)

// postRandomRemarks places remarks from the diff's stored JSON, and requires that the host accepts each.
func postRandomRemarks(t *testing.T, kind host.Kind, server *standin.Server, diff *siftdiff.Diff, n int) (levels map[comment.Level]int) {
	stored, err := json.Marshal(diff)
	require.NoError(t, err)
	diff, err = siftdiff.ReadDiff(bytes.NewReader(stored))
	require.NoError(t, err)
	placer, err := comment.NewPlacer(diff, kind)
	require.NoError(t, err)

	random, levels := rand.New(rand.NewPCG(1, 2)), map[comment.Level]int{}
	bodies := []string{"Check this.", "Check this.", "", "```suggestion\nx\n```", "/merge"}
	var placements []comment.Placement
	for i := 0; i < n && len(diff.Files) > 0; i++ {
		file := &diff.Files[random.IntN(len(diff.Files))]
		remark := comment.Remark{Path: file.Path(), Old: random.IntN(3) == 0, Start: random.IntN(70), Body: bodies[random.IntN(len(bodies))]}
		if len(file.Hunks) > 0 && random.IntN(5) > 0 {
			hunk := file.Hunks[random.IntN(len(file.Hunks))]
			line := hunk.Lines[random.IntN(len(hunk.Lines))]
			remark.Old = line.NewNo == 0 || remark.Old && line.OldNo > 0
			remark.Start = map[bool]int{true: line.OldNo, false: line.NewNo}[remark.Old]
		}
		remark.End = remark.Start + []int{0, 0, 1, 3, 25}[random.IntN(5)]
		switch i {
		case 0:
			remark.Path = "no/such`file\n"
		case 1:
			remark.Body = strings.Repeat("é", 70_000)
		}
		placement := placer.Place(remark)
		require.NoError(t, server.Post(t, placement.Endpoint, placement.Request), "%.300s", placement.Request)
		placements = append(placements, placement)
		levels[placement.Level]++
	}
	if review := comment.GitHubReview(placements, ""); review != nil {
		require.NoError(t, server.Post(t, "pulls/7/reviews", review))
	}
	return levels
}

// ambiguous adds files of few distinct lines, which two diffs are likely to align differently.
func ambiguous(t *testing.T) fixture {
	f, random := mixed(t), rand.New(rand.NewPCG(3, 4))
	before, after := standin.Files{}, standin.Files{}
	for _, name := range strings.Split("abcdefghijklmnopqrstuvwxyz", "") {
		for range 80 {
			line := []string{"a\n", "b\n", "}\n", "\n"}[random.IntN(4)]
			if random.IntN(12) > 0 {
				before["random/"+name] += line
			}
			if random.IntN(12) > 0 {
				after["random/"+name] += line
			}
		}
	}
	head := f.head
	f.base = f.repo.Commit("main", f.base, before)
	f.target = f.repo.Commit("main", f.base, standin.Files{"upstream.txt": "moved on\n"})
	f.head = f.repo.Commit("topic", f.repo.Git("commit-tree", "-m", "Rebase", "-p", f.base, head+"^{tree}"), after)
	return f
}

func TestEveryCommentIsAccepted(t *testing.T) {
	t.Parallel()
	ambiguous(t).onEachHost(t, func(t *testing.T, kind host.Kind, server *standin.Server) {
		diff := pullDiff(t, kind, server, host.Config{})
		levels := postRandomRemarks(t, kind, server, diff, 1000)
		assert.Greater(t, levels[comment.LevelLine], 700)
		assert.Equal(t, 1, levels[comment.LevelGeneral])

		server.MaxFiles, server.MaxPatch = 30, 200
		postRandomRemarks(t, kind, server, pullDiff(t, kind, server, host.Config{}), 200)
	})
}

func TestCommentsOnOtherBaselinesAreAccepted(t *testing.T) {
	t.Parallel()
	f := ambiguous(t)
	earlier := f.head
	f.head = f.repo.Commit("topic", f.head, standin.Files{"long.txt": "first\n" + numbered("", 58), "tail.txt": "tail\n", "a.go": "package q\n"})
	f.onEachHost(t, func(t *testing.T, kind host.Kind, server *standin.Server) {
		for _, request := range []host.Request{{Since: earlier}, {Baseline: siftdiff.BaselineEarliestCommit}, {Source: source.Options{NoRenames: true}}} {
			request.URL, request.Options.Context = server.PullURL, 9
			diff, err := newService(t, kind, server, host.Config{}).Diff(t.Context(), request)
			require.NoError(t, err)
			assert.Positive(t, postRandomRemarks(t, kind, server, diff, 150)[comment.LevelLine])
		}
	})
}

func TestCommentsOnALocalDiffAreAccepted(t *testing.T) {
	t.Parallel()
	f := mixed(t)
	f.onEachHost(t, func(t *testing.T, kind host.Kind, server *standin.Server) {
		for _, context := range []int{siftdiff.NoContext, 3, 12} {
			set, err := source.Git(t.Context(), source.Revisions{Dir: f.repo.Dir, Revs: []string{"main...topic"}}, source.Options{})
			require.NoError(t, err)
			diff, err := siftdiff.CompareAll(t.Context(), set.Pairs, siftdiff.Options{Context: context})
			require.NoError(t, err)
			require.NoError(t, set.Close())
			diff.Span = set.Span
			assert.Greater(t, postRandomRemarks(t, kind, server, diff, 200)[comment.LevelLine], 100)
		}
	})
}

func TestGitsHunksMakeALocalDiffExact(t *testing.T) {
	t.Parallel()
	f := ambiguous(t)
	diff := f.local(t, source.Options{})
	require.NoError(t, comment.SetHostHunks(diff, strings.NewReader(f.repo.Git("diff", "main...topic")+"\n")))
	f.onEachHost(t, func(t *testing.T, kind host.Kind, server *standin.Server) {
		assert.Greater(t, postRandomRemarks(t, kind, server, diff, 300)[comment.LevelLine], 200)
	})
}

// The stand-ins would prove nothing if they took any body.
func TestStandInsRefuseBadAnchors(t *testing.T) {
	t.Parallel()
	f := mixed(t)
	spoil := map[host.Kind][][2]string{
		host.GitHub:    {{`"line":7`, `"line":15`}, {`"line":7`, `"line":28`}, {`"line":7`, `"line":5`}, {`"side":"RIGHT"`, `"side":"LEFT"`}, {f.head, f.base}, {"long.txt", "x"}},
		host.GitLab:    {{`"old_line":6,`, ""}, {"_6_5", "_5_5"}, {`"type":"new"`, `"type":"new","new_line":5`}, {`"type":"new"`, `"type":"old"`}, {`"old_path":"long.txt"`, `"old_path":""`}, {f.base, f.target}},
		host.Bitbucket: {{`"to":7`, `"to":15`}, {`"to":7`, `"to":4`}, {"long.txt", "x"}},
		host.Azure:     {{`"offset":2`, `"offset":1`}, {"/long.txt", "long.txt"}, {`"changeTrackingId":`, `"changeTrackingId":1`}, {`,"rightFileEnd":{"line":7,"offset":2}`, ""}},
	}
	f.onEachHost(t, func(t *testing.T, kind host.Kind, server *standin.Server) {
		placer, err := comment.NewPlacer(pullDiff(t, kind, server, host.Config{}), kind)
		require.NoError(t, err)
		good := placer.Place(comment.Remark{Path: "long.txt", Start: 5, End: 7, Body: "text"})
		require.NoError(t, server.Post(t, good.Endpoint, good.Request))
		for _, edit := range spoil[kind] {
			assert.Error(t, server.Post(t, good.Endpoint, bytes.Replace(good.Request, []byte(edit[0]), []byte(edit[1]), 1)), edit)
		}
	})
}
