package follow_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/follow"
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
func TestAgreesWithBlameOnRealHistory(t *testing.T) {
	repos := filepath.SplitList(os.Getenv("SIFTDIFF_REPOS"))
	if len(repos) == 0 {
		t.Skip("SIFTDIFF_REPOS names no repository")
	}
	for _, repo := range repos {
		git := func(args ...string) string {
			out, err := exec.CommandContext(t.Context(), "git", append([]string{"-C", repo}, args...)...).Output()
			require.NoError(t, err)
			return string(out)
		}
		from := strings.TrimSpace(git("rev-parse", "HEAD~40"))
		var comments []follow.Comment
		var places []string
		for path := range strings.SplitSeq(git("diff", "--name-only", "-z", "--diff-filter=MR", from, "HEAD"), "\x00") {
			if path != "" {
				moreComments, morePlaces := survivors(git, from, path)
				comments, places = append(comments, moreComments...), append(places, morePlaces...)
			}
		}
		results, err := follow.Git(t.Context(), follow.Commits{Dir: repo, From: from, To: "HEAD"}, comments, siftdiff.Options{})
		require.NoError(t, err)
		differ := 0
		for i, r := range results {
			if fmt.Sprint(r.Path, ":", r.Start) != places[i] {
				differ++
			}
		}
		t.Logf("%s: %d of %d lines are placed otherwise", repo, differ, len(results))
		assert.Less(t, differ*100, len(results))
	}
}
