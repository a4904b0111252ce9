// Package tokencmd counts tokens with another program, which reads one JSON
// string a line and answers each with a number on a line.
package tokencmd

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// A Counter is a running program. It serves one goroutine.
type Counter struct {
	command  string
	process  *exec.Cmd
	stop     context.CancelFunc
	requests *json.Encoder
	answers  *bufio.Scanner
	patience time.Duration
	err      error
}

// Start runs a shell command, which has patience to give each answer. Its own messages go to stderr.
func Start(ctx context.Context, command string, patience time.Duration, stderr io.Writer) (*Counter, error) {
	ctx, stop := context.WithCancel(ctx)
	process := exec.CommandContext(ctx, "sh", "-c", command)
	process.Stderr, process.WaitDelay = stderr, time.Second
	stdin, inErr := process.StdinPipe()
	stdout, outErr := process.StdoutPipe()
	// Closing the pipes ends a blocked call, and reaches the shell's children too.
	process.Cancel = func() error { return errors.Join(stdin.Close(), stdout.Close()) }
	if err := cmp.Or(inErr, outErr, process.Start()); err != nil {
		stop()
		return nil, fmt.Errorf("token counter %q: %w", command, err)
	}
	return &Counter{
		command: command, process: process, stop: stop, patience: patience,
		requests: json.NewEncoder(stdin), answers: bufio.NewScanner(stdout),
	}, nil
}

// Count returns 0 from the first failure on, which [Counter.Close] reports.
func (c *Counter) Count(text string) int {
	if c.err != nil {
		return 0
	}
	timer := time.AfterFunc(c.patience, c.stop)
	answered := c.requests.Encode(text) == nil && c.answers.Scan()
	inTime := timer.Stop()
	count, err := strconv.Atoi(strings.TrimSpace(c.answers.Text()))
	switch {
	case !inTime:
		c.err = fmt.Errorf("no answer in %s; it must flush each line", c.patience)
	case !answered:
		c.err = errors.New("it ended without an answer")
	case err != nil || count < 0:
		c.err = fmt.Errorf("its answer %.40q is not a count", c.answers.Text())
	default:
		return count
	}
	return 0
}

// Close ends the program and reports whether every count was true.
func (c *Counter) Close() error {
	c.stop()
	_ = c.process.Wait() // It has answered, so how it ends is of no account.
	if c.err != nil {
		return fmt.Errorf("token counter %q: %w", c.command, c.err)
	}
	return nil
}
