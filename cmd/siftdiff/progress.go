package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/siftdiff/siftdiff/host"
)

const (
	eraseLine = "\r\x1b[K"
	// progressDelay spares a short run the flicker.
	progressDelay = time.Second / 2
)

// A progressLine rewrites one line of a terminal, at most ten times a second within a stage.
type progressLine struct {
	mu           sync.Mutex
	out          io.Writer // nil if there is no terminal, or once stopped
	stage        string
	after, drawn time.Time
}

func newProgressLine(stderr io.Writer, delay time.Duration) *progressLine {
	if _, isTerminal := terminalWidth(stderr); !isTerminal || os.Getenv("TERM") == "dumb" {
		return &progressLine{}
	}
	return &progressLine{out: stderr, after: time.Now().Add(delay)}
}

func (l *progressLine) show(p host.Progress) {
	l.mu.Lock()
	defer l.mu.Unlock()
	wasJustDrawn := p.Stage == l.stage && time.Since(l.drawn) < time.Second/10
	if l.out == nil || time.Now().Before(l.after) || wasJustDrawn {
		return
	}
	l.stage, l.drawn = p.Stage, time.Now()
	if fmt.Fprint(l.out, eraseLine, p.Stage); p.Total > 0 {
		fmt.Fprintf(l.out, ": %d of %d files", p.Done, p.Total)
	}
}

// fileCounter returns a callback that shows how many files are begun, or nil if nobody would see it.
func (l *progressLine) fileCounter() func(begun, total int) {
	if l.out == nil {
		return nil
	}
	return func(begun, total int) { l.show(host.Progress{Stage: "comparing", Done: begun, Total: total}) }
}

// stop erases the line for good.
func (l *progressLine) stop() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.out != nil && !l.drawn.IsZero() {
		fmt.Fprint(l.out, eraseLine)
	}
	l.out = nil
}
