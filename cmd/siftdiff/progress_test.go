package main

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/siftdiff/siftdiff/host"
)

func TestProgressRedrawsOneLine(t *testing.T) {
	var out strings.Builder
	line := progressLine{out: &out}
	line.show(host.Progress{Stage: "listing"})
	line.show(host.Progress{Stage: "comparing", Done: 1, Total: 9})
	assert.Equal(t, "\r\x1b[Klisting\r\x1b[Kcomparing: 1 of 9 files", out.String())
}

func TestProgressCountsALongRunAndLeavesNoTrace(t *testing.T) {
	for delay, want := range map[time.Duration]string{0: "^\r\x1b\\[Kcomparing: 1 of 2 files.*\r\x1b\\[K$", time.Hour: "^$"} {
		var out strings.Builder
		line := progressLine{out: &out, after: time.Now().Add(delay)}
		line.fileCounter()(1, 2)
		line.stop()
		line.show(host.Progress{Stage: "late"})
		assert.Regexp(t, want, out.String())
	}
}
