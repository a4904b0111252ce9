//go:build unix

package main

import (
	"context"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"time"
)

// launcher, as the first argument, makes this program run the rest and print what that used.
const launcher = "launch"

// A usage is what one command took, and what it printed.
type usage struct {
	cpu  time.Duration
	peak int // bytes
	// fallback is the first fallback_reason near the top of the output, or "-".
	fallback string
	checksum uint32
}

func (u usage) String() string {
	return fmt.Sprintf("%5.2f s %4d MiB %-13s", u.cpu.Seconds(), u.peak>>20, u.fallback)
}

// measureAlone runs a command through a fresh copy of this program. A direct
// child would inherit the benchmark's own, much larger, high-water mark.
func measureAlone(ctx context.Context, command []string) (used usage, err error) {
	self, err := os.Executable()
	if err != nil {
		return used, err
	}
	cmd := exec.CommandContext(ctx, self, append([]string{launcher}, command...)...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return used, fmt.Errorf("measuring %s: %w", strings.Join(command, " "), err)
	}
	_, err = fmt.Sscan(string(out), &used.cpu, &used.peak, &used.fallback, &used.checksum)
	return used, err
}

func launch(ctx context.Context, command []string) error {
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	var top firstBytes
	checksum := crc32.NewIEEE()
	cmd.Stdout = io.MultiWriter(&top, checksum)
	err := cmd.Run()
	if cmd.ProcessState == nil {
		return err
	}
	if code := cmd.ProcessState.ExitCode(); code != 0 && code != 1 { // 1 says that the files differ.
		return err
	}
	used, _ := cmd.ProcessState.SysUsage().(*syscall.Rusage)
	if runtime.GOOS != "darwin" {
		used.Maxrss *= 1024
	}
	fallback := "-"
	if found := regexp.MustCompile(`"fallback_reason": ?"([a-z-]+)"`).FindSubmatch(top); found != nil {
		fallback = string(found[1])
	}
	fmt.Println(used.Utime.Nano()+used.Stime.Nano(), used.Maxrss, fallback, checksum.Sum32())
	return nil
}

// firstBytes keeps the top of what is written to it.
type firstBytes []byte

func (b *firstBytes) Write(p []byte) (int, error) {
	const kept = 1 << 20
	*b = append(*b, p[:min(len(p), kept-len(*b))]...)
	return len(p), nil
}
