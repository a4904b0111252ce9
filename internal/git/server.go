package git

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os/exec"
	"sync"
	"time"
)

// A server is a git process that answers each line of its input. It starts
// at the first request, and again after a failed one.
type server struct {
	mu     sync.Mutex
	closed bool
	cmd    *exec.Cmd
	in     io.WriteCloser
	out    *bufio.Reader
	stderr bytes.Buffer
}

// ask sends a request and has read consume the whole answer. An error from read
// ends the process, as the rest of its output can no longer be trusted.
func (s *server) ask(ctx context.Context, repo *Repo, command func() (*exec.Cmd, error), request string, read func(*bufio.Reader) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := cmp.Or(ctx.Err(), s.start(command)); err != nil {
		return err
	}
	process := s.cmd.Process
	disarm := context.AfterFunc(ctx, func() { _ = process.Kill() })
	_, err := io.WriteString(s.in, request+"\n")
	died := err != nil
	if !died {
		err = read(s.out)
		died = errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
	}
	if disarm() && err == nil {
		return nil
	}
	s.stop()
	if died {
		err = repo.failure(err, s.stderr.String())
	}
	return cmp.Or(ctx.Err(), err)
}

func (s *server) start(command func() (*exec.Cmd, error)) error {
	if s.closed {
		return errors.New("the repository is closed")
	}
	if s.cmd != nil {
		return nil
	}
	cmd, err := command()
	if err != nil {
		return err
	}
	s.stderr.Reset()
	cmd.Stderr, cmd.WaitDelay = &s.stderr, time.Second // A child of git may keep stderr open.
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := cmp.Or(inErr, outErr, cmd.Start()); err != nil {
		return err
	}
	s.cmd, s.in, s.out = cmd, in, bufio.NewReaderSize(out, 64<<10)
	return nil
}

func (s *server) stop() {
	if s.cmd != nil {
		_ = s.cmd.Process.Kill()
		_ = s.cmd.Wait() // It reports the kill.
		s.cmd = nil
	}
}

func (s *server) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stop()
	s.closed = true
}
