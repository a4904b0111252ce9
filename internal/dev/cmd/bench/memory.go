//go:build unix

package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"
)

// launcher, as the first argument, makes this program run the rest and print what that used.
const launcher = "launch"

// measureAlone runs a command through a fresh copy of this program. A direct
// child would inherit the benchmark's own, much larger, high-water mark.
func measureAlone(ctx context.Context, command []string) (cpu time.Duration, peakBytes int, err error) {
	self, err := os.Executable()
	if err != nil {
		return 0, 0, err
	}
	cmd := exec.CommandContext(ctx, self, append([]string{launcher}, command...)...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return 0, 0, fmt.Errorf("measuring %s: %w", strings.Join(command, " "), err)
	}
	_, err = fmt.Sscan(string(out), &cpu, &peakBytes)
	return cpu, peakBytes, err
}

func launch(ctx context.Context, command []string) error {
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	err := cmd.Run()
	if cmd.ProcessState == nil {
		return err
	}
	if code := cmd.ProcessState.ExitCode(); code != 0 && code != 1 { // 1 says that the files differ.
		return err
	}
	usage, _ := cmd.ProcessState.SysUsage().(*syscall.Rusage)
	if runtime.GOOS != "darwin" {
		usage.Maxrss *= 1024
	}
	fmt.Print(usage.Utime.Nano()+usage.Stime.Nano(), usage.Maxrss)
	return nil
}
