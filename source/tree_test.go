package source_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/source"
)

func TestTheWorkTreeEndsAtALinkThatLeadsOut(t *testing.T) {
	dir, outside := t.TempDir(), t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(outside, "a.py"), []byte("secret\n"), 0o644))
	setUp := exec.Command("sh", "-c", `git init -q && mkdir app && echo a > app/a.py && git add . && rm -r app && ln -s "$0" app`, outside)
	setUp.Dir = dir
	require.NoError(t, setUp.Run())
	set, err := source.Git(t.Context(), source.Revisions{Dir: dir}, source.Options{})
	require.NoError(t, err)
	defer set.Close()

	require.NoError(t, set.Tree.Search(t.Context(), []string{"secret"}, func(path string, _ int, _ []byte) { t.Errorf("searched %s", path) }))
	_, err = set.Tree.Read(t.Context(), "app/a.py")
	require.ErrorIs(t, err, fs.ErrNotExist)
}
