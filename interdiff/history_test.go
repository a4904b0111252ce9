package interdiff_test

import (
	"flag"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/interdiff"
	"github.com/siftdiff/siftdiff/internal/dev/history"
	"github.com/siftdiff/siftdiff/source"
)

var merges = flag.Int("merges", 100, "number of recent merges to try in each history")

// A clean merge holds what a rebase of its second parent on its first would give.
func TestCleanMergesOfHistory(t *testing.T) {
	history.Each(t, func(t *testing.T, repo history.Repo) {
		clone := t.TempDir() // git merge-tree writes objects.
		git := func(args ...string) ([]string, error) {
			out, err := exec.CommandContext(t.Context(), "git", append([]string{"-C", clone}, args...)...).Output()
			return strings.Fields(string(out)), err
		}
		_, err := git("clone", "--quiet", "--shared", "--bare", repo.Dir, ".")
		require.NoError(t, err)
		ids, err := git("log", "--min-parents=2", "--max-parents=2", "--format=%H %T %P", "HEAD")
		require.NoError(t, err)
		var clean, sharingFiles, exceptions int
		for ; len(ids) > 0 && clean < *merges; ids = ids[4:] {
			merge, tree, upstream, topic := ids[0], ids[1], ids[2], ids[3]
			if bases, _ := git("merge-base", "--all", upstream, topic); len(bases) != 1 || bases[0] == upstream {
				continue
			}
			if merged, err := git("merge-tree", "--write-tree", upstream, topic); err != nil || merged[0] != tree {
				continue
			}
			clean++
			// The combined diff lists the files that equal neither parent's, which only a replay explains.
			if shared, _ := git("diff-tree", "-r", "-c", "--name-only", "--no-commit-id", merge); len(shared) > 0 {
				sharingFiles++
			}
			set, err := interdiff.Git(t.Context(), interdiff.Ranges{Dir: clone, First: upstream + ".." + topic, Second: upstream + ".." + merge}, source.Options{})
			if diff := compareSet(t, set, err); diff.Significant() || diff.Stats.Insertions+diff.Stats.Deletions > 0 {
				exceptions++
				t.Logf("%s: %.300s", merge, describe(diff.Files...))
			}
		}
		t.Logf("%d of %d clean merges are not empty", exceptions, clean)
		assert.Zero(t, exceptions)
		if repo.Made { // A clone's history may be linear.
			assert.Equal(t, min(history.Merges, *merges), sharingFiles, "clean merges whose sides edit the same file")
		}
	})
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
