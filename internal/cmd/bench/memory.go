//go:build unix

package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"syscall"
)

// launcher, as the first argument, makes this program run the rest and print its peak memory.
const launcher = "launch"

// peakMemory runs a command through a fresh copy of this program. A direct child
// would inherit the benchmark's own, much larger, high-water mark.
func peakMemory(ctx context.Context, command []string) (bytes int, err error) {
	self, err := os.Executable()
	if err != nil {
		return 0, err
	}
	out, err := exec.CommandContext(ctx, self, append([]string{launcher}, command...)...).Output()
	if err != nil {
		return 0, fmt.Errorf("measuring %s: %w", command[0], err)
	}
	return strconv.Atoi(string(out))
}

func launch(ctx context.Context, command []string) error {
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	if err := cmd.Run(); cmd.ProcessState == nil || cmd.ProcessState.ExitCode() != 0 && cmd.ProcessState.ExitCode() != 1 {
		return err
	}
	usage, _ := cmd.ProcessState.SysUsage().(*syscall.Rusage)
	if runtime.GOOS != "darwin" {
		usage.Maxrss *= 1024
	}
	fmt.Print(usage.Maxrss)
	return nil
}
