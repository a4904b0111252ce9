package cache

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// computed asks for each key's 100 bytes in turn, and returns the keys that were not at hand.
func computed(t *testing.T, c *Cache, keys string) (missed string) {
	for _, key := range []byte(keys) {
		want := bytes.Repeat([]byte{key}, 100)
		got, err := c.Get(t.Context(), Key{key}, func() ([]byte, bool, error) {
			missed += string(key)
			return want, true, nil
		})
		require.NoError(t, err)
		require.Equal(t, want, got)
		time.Sleep(10 * time.Millisecond) // File times are coarse.
	}
	return missed
}

func TestLeastRecentlyUsedGoesFirst(t *testing.T) {
	assert.Equal(t, "abcb", computed(t, New(280, "", 0), "abacab"), "in memory")
	assert.Equal(t, "abcb", computed(t, New(0, t.TempDir(), 280), "abacab"), "on disk")
}

func TestDiskIsPrivateAndDamageIsRecomputed(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "cache")
	c := New(0, dir, 1000)
	computed(t, c, "ab")
	require.NoError(t, filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		assert.Zero(t, info.Mode().Perm()&0o077, path)
		return err
	}))
	entries, err := filepath.Glob(filepath.Join(dir, "*"+entrySuffix))
	require.NoError(t, err)
	require.Len(t, entries, 2)
	good, err := os.ReadFile(entries[0])
	require.NoError(t, err)
	others, err := os.ReadFile(entries[1])
	require.NoError(t, err)
	for _, damaged := range [][]byte{nil, good[:50], bytes.Replace(good, []byte("aaaa"), []byte("abaa"), 1), others} {
		require.NoError(t, os.WriteFile(entries[0], damaged, 0o600))
		assert.Equal(t, "a", computed(t, c, "aab"))
	}
}

func TestCachesWithOneDirectoryShareTheWork(t *testing.T) {
	dir := t.TempDir()
	var calls atomic.Int32
	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() {
			_, err := New(1000, dir, 1000).Get(t.Context(), Key{}, func() ([]byte, bool, error) {
				calls.Add(1)
				time.Sleep(30 * time.Millisecond)
				return []byte("value"), true, nil
			})
			assert.NoError(t, err)
		})
	}
	callers.Wait()
	assert.EqualValues(t, 1, calls.Load())
}

func TestOneCallersCancellationFailsNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := New(1000, "", 0)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		go func() {
			_, err := c.Get(ctx, Key{'a'}, func() ([]byte, bool, error) { <-ctx.Done(); return nil, false, ctx.Err() })
			assert.Error(t, err)
		}()
		synctest.Wait()
		assert.Equal(t, "a", computed(t, c, "a"))
	})
}
