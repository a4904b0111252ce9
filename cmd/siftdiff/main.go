// Command siftdiff shows the changed lines that can affect execution.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/siftdiff/siftdiff/internal/escape"
)

const (
	exitSignificant = 1
	exitError       = 2
	exitInterrupted = 130
)

// errSignificant ends a command with status 1 and no message.
var errSignificant = errors.New("something significant changed")

func main() {
	delayCollection()
	// With a handler, a closed pipe is an error from Write, so clean-up still runs.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, cancel := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() {
		cancel()
		time.Sleep(time.Second) // Nothing can cancel a read from a terminal.
		paging.Lock()           // A pager takes Ctrl-C for itself, and must not lose the terminal.
		os.Exit(exitInterrupted)
	})
	os.Exit(run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root, args := chooseCommand(args)
	root.SetArgs(append([]string{}, args...)) // For nil, cobra reads os.Args.
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	switch err := root.ExecuteContext(ctx); {
	case errors.Is(err, errSignificant):
		return exitSignificant
	case err == nil || errors.Is(err, syscall.EPIPE):
		return 0
	case ctx.Err() != nil:
		return exitInterrupted
	default:
		warn(stderr, err.Error())
		return exitError
	}
}

// warn prints one line, whatever the message holds.
func warn(stderr io.Writer, message string) { fmt.Fprintln(stderr, "siftdiff:", escape.Text(message)) }
