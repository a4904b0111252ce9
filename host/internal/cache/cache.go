// Package cache keeps results by key, in memory and optionally on disk, and
// lets concurrent requests for one key share the work.
package cache

import (
	"context"
	"crypto/sha256"
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// A Key is the hash of everything that a result depends on.
type Key [sha256.Size]byte

// A Cache is safe for concurrent use, also by several processes with one directory.
type Cache struct {
	disk *disk // nil if there is none

	mu       sync.Mutex
	memory   *simplelru.LRU[Key, []byte]
	freeSize int64
	working  map[Key]*work
}

type work struct {
	done      chan struct{}
	value     []byte
	err       error
	abandoned bool
}

// New makes a cache. It uses no disk if dir is empty.
func New(memoryBytes int64, dir string, diskBytes int64) *Cache {
	c := &Cache{freeSize: memoryBytes, working: map[Key]*work{}}
	// NewLRU fails only for a size below one. Ours is counted in bytes, not entries.
	c.memory, _ = simplelru.NewLRU(math.MaxInt, func(_ Key, value []byte) { c.freeSize += int64(len(value)) })
	if dir != "" {
		c.disk = &disk{dir: dir, maxBytes: diskBytes}
	}
	return c
}

// A Compute makes a value, and says whether it may be kept.
type Compute func() (value []byte, keep bool, err error)

// Get returns the value for a key, which the caller must not modify. It calls
// compute, which should end when ctx does, only if no one else has or is about to.
func (c *Cache) Get(ctx context.Context, key Key, compute Compute) ([]byte, error) {
	for {
		c.mu.Lock()
		if value, ok := c.memory.Get(key); ok {
			c.mu.Unlock()
			return value, nil
		}
		w, started := c.working[key]
		if !started {
			w = &work{done: make(chan struct{})}
			c.working[key] = w
		}
		c.mu.Unlock()
		if !started {
			return c.lead(ctx, key, w, compute)
		}
		select {
		case <-w.done:
			if !w.abandoned {
				return w.value, w.err
			}
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (c *Cache) lead(ctx context.Context, key Key, w *work, compute Compute) ([]byte, error) {
	var keep bool
	if c.disk != nil {
		w.value, keep, w.err = c.disk.get(ctx, key, compute)
	} else {
		w.value, keep, w.err = compute()
	}
	// One caller's cancellation is not the others' failure.
	w.abandoned = w.err != nil && ctx.Err() != nil

	c.mu.Lock()
	defer c.mu.Unlock()
	if keep && w.err == nil {
		c.memory.Add(key, w.value)
		for c.freeSize -= int64(len(w.value)); c.freeSize < 0 && c.memory.Len() > 0; {
			c.memory.RemoveOldest()
		}
	}
	delete(c.working, key)
	close(w.done)
	return w.value, w.err
}
