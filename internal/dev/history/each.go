package history

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// A Repo is a git repository for a test to read.
type Repo struct {
	Dir string
	// Made marks the repository that [Make] wrote, of which a test may expect more than of any clone.
	Made bool
}

// Each runs a subtest on a made history, and one on each clone in SIFTDIFF_REPOS.
func Each(t *testing.T, test func(t *testing.T, repo Repo)) {
	t.Run("made", func(t *testing.T) {
		dir := t.TempDir()
		require.NoError(t, Make(t.Context(), dir))
		test(t, Repo{Dir: dir, Made: true})
	})
	for _, dir := range filepath.SplitList(os.Getenv("SIFTDIFF_REPOS")) {
		t.Run(dir, func(t *testing.T) { test(t, Repo{Dir: dir}) })
	}
}

// Floor is the least of something that a test must have checked: the given count
// in the made history, and one in a clone.
func (r Repo) Floor(inMade int) int {
	if r.Made {
		return inMade
	}
	return 1
}
