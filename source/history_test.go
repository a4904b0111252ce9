package source_test

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/source"
)

func TestPatchAgreesWithGitOverHistory(t *testing.T) {
	repos := filepath.SplitList(os.Getenv("SIFTDIFF_REPOS"))
	if len(repos) == 0 {
		t.Skip("SIFTDIFF_REPOS names no clone")
	}
	ranges := func(set *source.Set, err error) map[string][2][]siftdiff.Range {
		require.NoError(t, err)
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
	for _, repo := range repos {
		commits, err := exec.Command("git", "-C", repo, "rev-list", "-50", "--min-parents=1", "HEAD").Output()
		require.NoError(t, err)
		for commit := range strings.FieldsSeq(string(commits)) {
			patch, err := exec.Command("git", "-C", repo, "diff", commit+"^", commit).Output()
			if exit, ok := errors.AsType[*exec.ExitError](err); ok && bytes.Contains(exit.Stderr, []byte("unable to read")) {
				t.Logf("%s: the clone lacks a blob", commit)
				continue
			}
			require.NoError(t, err)
			assert.Equal(t, ranges(source.Git(t.Context(), source.Revisions{Dir: repo, Revs: []string{commit + "^!"}}, source.Options{})),
				ranges(source.Patch(t.Context(), bytes.NewReader(patch), source.PatchOptions{Dir: repo})), commit)
		}
	}
}
