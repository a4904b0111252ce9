package follow_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/follow"
	"github.com/siftdiff/siftdiff/internal/dev/history"
)

// survivors lists lines with words that git blame traces from HEAD back to a commit, and their places in HEAD.
func survivors(git func(...string) string, from, path string) (comments []follow.Comment, places []string) {
	var commit, oldPath string
	var oldNo, newNo int
	header := true
	for row := range strings.Lines(git("blame", "--line-porcelain", from+"..HEAD", "--", path)) {
		if header {
			_, _ = fmt.Sscan(row, &commit, &oldNo, &newNo)
		}
		if name, ok := strings.CutPrefix(row, "filename "); ok {
			oldPath = strings.TrimSpace(name)
		}
		if header = row[0] == '\t'; header && commit == from && len(strings.TrimSpace(row)) > 10 {
			comments, places = append(comments, follow.Comment{Path: oldPath, Start: oldNo}), append(places, fmt.Sprint(path, ":", newNo))
		}
	}
	return comments, places
}

// Blame goes commit by commit, so it is a judge that shares no diff with us.
func TestAgreesWithBlameOverHistory(t *testing.T) {
	history.Each(t, func(t *testing.T, repo history.Repo) {
		git := func(args ...string) string {
			out, err := exec.CommandContext(t.Context(), "git", append([]string{"-C", repo.Dir, "-c", "core.quotePath=false"}, args...)...).Output()
			require.NoError(t, err)
			return string(out)
		}
		earlier := strings.Fields(git("rev-list", "--first-parent", "--max-count=41", "HEAD"))
		from := earlier[len(earlier)-1]
		var comments []follow.Comment
		var places []string
		for path := range strings.SplitSeq(git("diff", "--name-only", "-z", "--diff-filter=MR", from, "HEAD"), "\x00") {
			if path != "" {
				moreComments, morePlaces := survivors(git, from, path)
				comments, places = append(comments, moreComments...), append(places, morePlaces...)
			}
		}
		results, err := follow.Git(t.Context(), follow.Commits{Dir: repo.Dir, From: from, To: "HEAD"}, comments, siftdiff.Options{})
		require.NoError(t, err)
		var differ, shifted, renamed int
		for i, r := range results {
			if fmt.Sprint(r.Path, ":", r.Start) != places[i] {
				differ++
			}
			if r.Start != comments[i].Start {
				shifted++
			}
			if r.Path != comments[i].Path {
				renamed++
			}
		}
		t.Logf("%d of %d lines are placed otherwise; %d have another number, %d another path", differ, len(results), shifted, renamed)
		assert.Less(t, differ*100, len(results))
		assert.GreaterOrEqual(t, shifted, repo.Floor(200), "lines with another number")
		if repo.Made {
			assert.Zero(t, differ, "its lines are all different, so none has two likely places")
			assert.GreaterOrEqual(t, renamed, 100, "lines with another path")
		}
	})
}
