// Package mirror keeps bare copies of remote repositories, for what a host's API
// will not give. Several processes may share them.
package mirror

import (
	"context"
	"crypto/sha256"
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

// Each mirror has two lock files beside it. They stay when it is evicted,
// because removing a lock file safely would need another lock.
const (
	mirrorSuffix = ".mirror"
	useSuffix    = ".use"   // shared while in use; its time is that of the last use
	fetchSuffix  = ".fetch" // held while the mirror is written
	lockPoll     = 20 * time.Millisecond
)

// A Store is a directory of mirrors.
type Store struct {
	Dir string
	// MaxBytes is what the mirrors that are not in use may take together.
	MaxBytes int64
}

// Open reserves the mirror of a remote. It is empty until something is fetched.
func (s Store) Open(ctx context.Context, remote Remote) (*Mirror, error) {
	root, err := filepath.Abs(s.Dir)
	if err == nil {
		err = os.MkdirAll(root, 0o700)
	}
	if err != nil {
		return nil, err
	}
	id := sha256.Sum256([]byte(remote.URL))
	dir := filepath.Join(root, fmt.Sprintf("%x%s", id[:12], mirrorSuffix))
	use := flock.New(dir + useSuffix)
	if _, err := use.TryRLockContext(ctx, lockPoll); err != nil {
		return nil, err
	}
	return &Mirror{Dir: dir, remote: remote, store: s, use: use}, nil
}

// Close ends the use of the mirror, and evicts the least recently used ones that do not fit.
func (m *Mirror) Close() error {
	touched := os.Chtimes(m.use.Path(), time.Time{}, time.Now())
	return errors.Join(touched, m.use.Close(), m.store.evict())
}

func (s Store) evict() error {
	type usage struct {
		dir  string
		last time.Time
		size int64
	}
	entries, err := os.ReadDir(s.Dir)
	var mirrors []usage
	var total int64
	for _, entry := range entries {
		dir := filepath.Join(s.Dir, entry.Name())
		if info, err := os.Stat(dir + useSuffix); err == nil && strings.HasSuffix(dir, mirrorSuffix) {
			size := sizeOf(dir)
			mirrors, total = append(mirrors, usage{dir, info.ModTime(), size}), total+size
		}
	}
	slices.SortFunc(mirrors, func(a, b usage) int { return a.last.Compare(b.last) })
	for _, m := range mirrors {
		if total <= s.MaxBytes {
			break
		}
		use := flock.New(m.dir + useSuffix)
		if idle, _ := use.TryLock(); idle {
			err = errors.Join(err, os.RemoveAll(m.dir), use.Close())
			total -= m.size
		}
	}
	return err
}

// sizeOf skips what another process removes meanwhile.
func sizeOf(dir string) (size int64) {
	_ = filepath.Walk(dir, func(_ string, info fs.FileInfo, _ error) error {
		if info != nil && info.Mode().IsRegular() {
			size += info.Size()
		}
		return nil
	})
	return size
}
