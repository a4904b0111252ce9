package interdiff_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/interdiff"
	"github.com/siftdiff/siftdiff/source"
)

var merges = flag.Int("merges", 100, "number of recent merges to try in each repository of SIFTDIFF_REPOS")

// A clean merge holds what a rebase of its second parent on its first would give.
func TestCleanMergesOfRealHistory(t *testing.T) {
	repos := filepath.SplitList(os.Getenv("SIFTDIFF_REPOS"))
	if len(repos) == 0 {
		t.Skip("SIFTDIFF_REPOS names no repository")
	}
	for _, repo := range repos {
		clone := t.TempDir() // git merge-tree writes objects.
		git := func(args ...string) ([]string, error) {
			out, err := exec.CommandContext(t.Context(), "git", append([]string{"-C", clone}, args...)...).Output()
			return strings.Fields(string(out)), err
		}
		_, err := git("clone", "--quiet", "--shared", "--bare", repo, ".")
		require.NoError(t, err)
		ids, err := git("log", "--min-parents=2", "--max-parents=2", "--format=%H %T %P", "HEAD")
		require.NoError(t, err)
		var clean, exceptions int
		for ; len(ids) > 0 && clean < *merges; ids = ids[4:] {
			merge, tree, upstream, topic := ids[0], ids[1], ids[2], ids[3]
			if bases, _ := git("merge-base", "--all", upstream, topic); len(bases) != 1 || bases[0] == upstream {
				continue
			}
			if merged, err := git("merge-tree", "--write-tree", upstream, topic); err != nil || merged[0] != tree {
				continue
			}
			clean++
			set, err := interdiff.Git(t.Context(), interdiff.Ranges{Dir: clone, First: upstream + ".." + topic, Second: upstream + ".." + merge}, source.Options{})
			if diff := compareSet(t, set, err); diff.Significant() || diff.Stats.Insertions+diff.Stats.Deletions > 0 {
				exceptions++
				t.Logf("%s: %.300s", merge, describe(diff.Files...))
			}
		}
		t.Logf("%s: %d of %d clean merges are not empty", repo, exceptions, clean)
		assert.Zero(t, exceptions)
	}
}

func compareSet(t *testing.T, set *source.Set, err error) *siftdiff.Diff {
	t.Helper()
	require.NoError(t, err)
	diff, err := siftdiff.CompareAll(t.Context(), set.Pairs, siftdiff.Options{})
	require.NoError(t, err)
	require.NoError(t, set.Close())
	diff.Span = set.Span
	return diff
}
