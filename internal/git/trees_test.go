package git_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/internal/dev/history"
	"github.com/siftdiff/siftdiff/internal/git"
)

// assertWalkAgrees reports whether the walk took the commit on. A pathspec makes Changes ask git diff-tree.
func assertWalkAgrees(t *testing.T, repo *git.Repo, commit string, renames int) bool {
	sides, err := repo.Resolve(t.Context(), []string{commit + "^!"}, false)
	require.NoError(t, err)
	walked, done := git.WalkTrees(repo, t.Context(), sides, renames > 0)
	if done {
		want, err := repo.Changes(t.Context(), sides, git.DiffOptions{Paths: []string{":/"}, Renames: renames})
		require.NoError(t, err)
		assert.Equal(t, want, walked, commit)
	}
	return done
}

func TestWalkAgreesWithGitOverHistory(t *testing.T) {
	history.Each(t, func(t *testing.T, clone history.Repo) {
		repo := git.Open(clone.Dir)
		defer repo.Close()
		commits, err := repo.Run(t.Context(), "rev-list", "-100", "HEAD")
		require.NoError(t, err)
		walked := 0
		for commit := range strings.FieldsSeq(string(commits)) {
			if assertWalkAgrees(t, repo, commit, 50) {
				walked++
			}
		}
		assert.GreaterOrEqual(t, walked, clone.Floor(10))
	})
}

func TestWalkOfOddChanges(t *testing.T) {
	const script = `
		git init -q --object-format="$1"
		commit() { git -c user.name=A -c user.email=a@example.com commit -qm "$1"; git tag "$1"; }
		mkdir -p a gone/deep kept
		for file in a/x a.c a0 b gone/deep/x link run 'kept/new
line' kept/.gitattributes; do echo "$file" > "$file"; done
		git add -A; commit root
		rm -r a b gone link
		echo file > a; mkdir b; echo more > b/x; echo more > b.c; echo more >> a.c; echo more > kept/x
		ln -s a link; chmod +x run
		git add -A; git update-index --add --cacheinfo "160000,$(git rev-parse HEAD),module"; commit odd`
	for _, hash := range []string{"sha1", "sha256"} {
		dir := t.TempDir()
		shell := exec.Command("sh", "-ec", script, "sh", hash)
		shell.Dir, shell.Env = dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
		out, err := shell.CombinedOutput()
		require.NoError(t, err, "%s", out)
		repo := git.Open(filepath.Join(dir, "kept"))
		defer repo.Close()

		assert.True(t, assertWalkAgrees(t, repo, "root", 50))
		assert.False(t, assertWalkAgrees(t, repo, "odd", 50), "only git finds renames")
		assert.True(t, assertWalkAgrees(t, repo, "odd", 0))

		parent, err := repo.Commit(t.Context(), "root")
		require.NoError(t, err)
		file, err := repo.File(t.Context(), parent, "kept/.gitattributes", 100)
		require.NoError(t, err)
		assert.Equal(t, "kept/.gitattributes\n", string(file.Data))
		_, err = repo.File(t.Context(), parent, "kept/x", 100)
		assert.ErrorIs(t, err, git.ErrMissing)
	}
}
