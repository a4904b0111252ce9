package engine

import (
	"context"
	"sync"
)

// The workers share one allowance for texts and rows, and one for syntax trees. With a single
// one, the texts of files that wait for their turn could leave no room for any tree.
const (
	textAllowance = 64 << 20
	treeAllowance = 96 << 20
)

// What a byte of a file is expected to take while it is compared by line, and while it is parsed.
const (
	bytesPerTextByte   = 12
	bytesPerParsedByte = 128
)

// An allowance is memory that files wait for. It decides only when a file is compared, never how.
type allowance struct {
	mu    sync.Mutex
	freed sync.Cond
	left  int64
	// oldest is the first file that is not yet yielded. It never waits, so no file is too large.
	oldest int
}

// newAllowance returns one that lets every file through once ctx is done.
func newAllowance(ctx context.Context, bytes int64) *allowance {
	a := &allowance{left: bytes}
	a.freed.L = &a.mu
	context.AfterFunc(ctx, func() { a.change(func() {}) })
	return a
}

func (a *allowance) change(how func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	how()
	a.freed.Broadcast()
}

// A share is one file's part of an allowance. Nil stands for a file that is compared alone.
type share struct {
	*allowance
	file int
	held int64
}

// await gives back what the file holds, and waits until it may hold so many bytes.
func (s *share) await(ctx context.Context, bytes int64) {
	if s == nil {
		return
	}
	s.change(func() {
		s.left, s.held = s.left+s.held, 0
		for bytes > s.left && s.file > s.oldest && ctx.Err() == nil {
			s.freed.Wait()
		}
		s.left, s.held = s.left-bytes, bytes
	})
}

// settle records what the file holds already.
func (s *share) settle(bytes int64) {
	s.change(func() { s.left, s.held = s.left+s.held-bytes, bytes })
}

// leave gives everything back, and makes the next file the oldest.
func (s *share) leave() {
	s.change(func() { s.left, s.held, s.oldest = s.left+s.held, 0, s.file+1 })
}
