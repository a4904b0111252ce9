package cache

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	entrySuffix = ".diff-cache"
	lockPoll    = 20 * time.Millisecond
)

// A disk holds each value in a file of its own, after a checksum.
type disk struct {
	dir      string
	maxBytes int64
}

func (d *disk) get(ctx context.Context, key Key, compute Compute) (value []byte, keep bool, err error) {
	name := hex.EncodeToString(key[:])
	path := filepath.Join(d.dir, name+entrySuffix)
	if value, ok := read(path, key); ok {
		return value, true, nil
	}
	if err := os.MkdirAll(d.dir, 0o700); err != nil {
		return nil, false, fmt.Errorf("cache: %w", err)
	}
	// Keys share 256 lock files, because removing one safely would need another lock.
	lock := flock.New(filepath.Join(d.dir, name[:2]+".lock"))
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return nil, false, fmt.Errorf("cache: %w", err)
	}
	defer lock.Close()
	if value, ok := read(path, key); ok {
		return value, true, nil
	}
	value, keep, err = compute()
	// A full disk costs the next run its time, not this one its result.
	if err == nil && keep && int64(len(value)) <= d.maxBytes && write(path, key, value) == nil {
		d.evict()
	}
	return value, keep, err
}

func checksum(key Key, value []byte) []byte {
	hash := sha256.New()
	hash.Write(key[:])
	hash.Write(value)
	return hash.Sum(nil)
}

func read(path string, key Key) ([]byte, bool) {
	data, err := os.ReadFile(path)
	if err != nil || len(data) < sha256.Size || !bytes.Equal(data[:sha256.Size], checksum(key, data[sha256.Size:])) {
		return nil, false
	}
	_ = os.Chtimes(path, time.Time{}, time.Now()) // A read-only cache still serves.
	return data[sha256.Size:], true
}

func write(path string, key Key, value []byte) error {
	// The draft has the suffix too, so that one left by a crash is evicted in its turn.
	draft, err := os.CreateTemp(filepath.Dir(path), "draft-*"+entrySuffix)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(append(checksum(key, value), value...))
	if err := errors.Join(err, draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// evict removes the least recently used entries that do not fit. Another process may be doing the same.
func (d *disk) evict() {
	listing, _ := os.ReadDir(d.dir)
	var entries []fs.FileInfo
	for _, item := range listing {
		if info, err := item.Info(); err == nil && strings.HasSuffix(item.Name(), entrySuffix) {
			entries = append(entries, info)
		}
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var size int64
	for _, entry := range entries {
		if size += entry.Size(); size > d.maxBytes {
			_ = os.Remove(filepath.Join(d.dir, entry.Name()))
		}
	}
}
