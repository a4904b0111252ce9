package source_test

import (
	"bytes"
	"errors"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/internal/dev/history"
	"github.com/siftdiff/siftdiff/source"
)

func TestPatchAgreesWithGitOverHistory(t *testing.T) {
	ranges := func(t *testing.T, set *source.Set) map[string][2][]siftdiff.Range {
		defer set.Close()
		significant := map[string][2][]siftdiff.Range{}
		for file, err := range siftdiff.Stream(t.Context(), set.Pairs, siftdiff.Options{}) {
			require.NoError(t, err)
			if file.Significant {
				significant[file.Path()] = [2][]siftdiff.Range{file.OldRanges, file.Ranges}
			}
		}
		return significant
	}
	history.Each(t, func(t *testing.T, repo history.Repo) {
		commits, err := exec.Command("git", "-C", repo.Dir, "rev-list", "-50", "--min-parents=1", "HEAD").Output()
		require.NoError(t, err)
		files := 0
		for commit := range strings.FieldsSeq(string(commits)) {
			patch, err := exec.Command("git", "-C", repo.Dir, "diff", commit+"^", commit).Output()
			if exit, ok := errors.AsType[*exec.ExitError](err); ok && bytes.Contains(exit.Stderr, []byte("unable to read")) {
				t.Logf("%s: the clone lacks a blob", commit)
				continue
			}
			require.NoError(t, err)
			fromGit, err := source.Git(t.Context(), source.Revisions{Dir: repo.Dir, Revs: []string{commit + "^!"}}, source.Options{})
			require.NoError(t, err)
			want := ranges(t, fromGit)
			fromPatch, err := source.Patch(t.Context(), bytes.NewReader(patch), source.PatchOptions{Dir: repo.Dir})
			require.NoError(t, err)
			assert.Equal(t, want, ranges(t, fromPatch), commit)
			files += len(want)
		}
		assert.GreaterOrEqual(t, files, repo.Floor(100), "significant files")
	})
}
