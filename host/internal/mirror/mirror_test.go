package mirror

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/internal/dev/standin"
)

type origin struct {
	Remote
	repo   *standin.Repo
	commit string
}

func newOrigin(t *testing.T) origin {
	repo := standin.NewRepo(t)
	return origin{Remote{URL: repo.Dir, Redact: strings.NewReplacer()}, repo, repo.Commit("main", "", standin.Files{"f": "text\n"})}
}

func (o origin) open(t *testing.T, store Store) *Mirror {
	m, err := store.Open(t.Context(), o.Remote)
	require.NoError(t, err)
	require.NoError(t, m.Need(t.Context(), []string{o.commit}, nil))
	content, err := m.git(t.Context(), "show", o.commit+":f")
	require.NoError(t, err)
	require.Equal(t, "text", content)
	return m
}

func (o origin) use(t *testing.T, store Store) (dir string) {
	m := o.open(t, store)
	require.NoError(t, m.Close())
	return m.Dir
}

func TestConcurrentRunsSurviveEviction(t *testing.T) {
	o, store := newOrigin(t), Store{Dir: t.TempDir(), MaxBytes: 1}
	var runs sync.WaitGroup
	for range 6 {
		runs.Go(func() { o.use(t, store); o.use(t, store) })
	}
	runs.Wait()
}

func TestLeastRecentlyUsedIdleMirrorIsEvicted(t *testing.T) {
	a, b, c, store := newOrigin(t), newOrigin(t), newOrigin(t), Store{Dir: t.TempDir(), MaxBytes: 1 << 30}
	dirA, dirB := a.use(t, store), b.use(t, store)
	time.Sleep(10 * time.Millisecond) // File times are coarse.
	a.use(t, store)
	store.MaxBytes = sizeOf(dirA) * 5 / 2
	dirC := c.use(t, store)
	assert.DirExists(t, dirA)
	assert.NoDirExists(t, dirB)

	store.MaxBytes = 1
	held := a.open(t, store)
	b.use(t, store)
	assert.DirExists(t, dirA)
	assert.NoDirExists(t, dirC)
	require.NoError(t, held.Close())
	assert.NoDirExists(t, dirA)
}

func TestKnownCommitNeedsNoRemote(t *testing.T) {
	o, store := newOrigin(t), Store{Dir: t.TempDir(), MaxBytes: 1 << 30}
	o.use(t, store)
	require.NoError(t, os.RemoveAll(filepath.Join(o.repo.Dir, "objects")))
	o.use(t, store)
}

func TestDamagedMirrorIsMadeAgain(t *testing.T) {
	o, store := newOrigin(t), Store{Dir: t.TempDir(), MaxBytes: 1 << 30}
	dir := o.use(t, store)
	for _, lost := range []string{"HEAD", filepath.Join("objects", o.commit[:2])} {
		require.NoError(t, os.RemoveAll(filepath.Join(dir, lost)))
		o.use(t, store)
	}
}

func TestRemoteThatGivesOnlyRefs(t *testing.T) {
	o := newOrigin(t)
	o.repo.Commit("main", o.commit, standin.Files{"g": "later\n"})
	o.repo.Git("config", "uploadpack.allowAnySHA1InWant", "false")
	t.Setenv("GIT_CONFIG_COUNT", "1")
	t.Setenv("GIT_CONFIG_KEY_0", "protocol.version")
	t.Setenv("GIT_CONFIG_VALUE_0", "0")
	m, err := Store{Dir: t.TempDir()}.Open(t.Context(), o.Remote)
	require.NoError(t, err)
	defer m.Close()
	require.ErrorContains(t, m.Need(t.Context(), []string{o.commit}, nil), "unadvertised")
	require.NoError(t, m.Need(t.Context(), []string{o.commit}, []Origin{{Ref: "refs/pull/1/head"}, {Ref: "refs/heads/*"}}))
	assert.ErrorContains(t, m.Need(t.Context(), []string{"--upload-pack=x"}, nil), "not a commit id")
}

func TestMirrorTakesTheRemotesObjectFormat(t *testing.T) {
	t.Setenv("GIT_DEFAULT_HASH", "sha256")
	repo := standin.NewRepo(t)
	t.Setenv("GIT_DEFAULT_HASH", "sha1")
	o := origin{Remote{URL: repo.Dir, Redact: strings.NewReplacer()}, repo, repo.Commit("main", "", standin.Files{"f": "text\n"})}
	require.Len(t, o.commit, 64)
	o.use(t, Store{Dir: t.TempDir()})

	m, err := Store{Dir: t.TempDir()}.Open(t.Context(), o.Remote)
	require.NoError(t, err)
	defer m.Close()
	require.NoError(t, m.create(t.Context(), false), "as a run that failed has left it")
	ids, err := m.Resolve(t.Context(), []string{"refs/heads/*"}, "main")
	require.NoError(t, err)
	assert.Equal(t, []string{o.commit}, ids)
}
