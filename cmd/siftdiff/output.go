package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/siftdiff/siftdiff/internal/git"
	"github.com/siftdiff/siftdiff/render"
)

// paging is read-locked while a pager has the terminal.
var paging sync.RWMutex

// An output is standard output. It starts the pager at the first write, so that
// an empty diff or an early error needs none.
type output struct {
	cmd      *cobra.Command
	progress *progressLine
	pages    bool

	to    io.Writer // nil before the first write
	pager *exec.Cmd
	pipe  io.Closer
}

func (f *diffFlags) newOutput(cmd *cobra.Command, progress *progressLine) *output {
	_, isTerminal := terminalWidth(cmd.OutOrStdout())
	isView := slices.Contains([]render.Format{render.Side, render.Inline, render.Compare, render.Stat}, f.format)
	return &output{cmd: cmd, progress: progress, pages: isTerminal && isView && !f.display.noPager && !f.display.external && !runByGit()}
}

func (o *output) Write(data []byte) (int, error) {
	if o.to == nil {
		// Unless it goes to a file, the output may share the screen with the progress line.
		if o.to = o.cmd.OutOrStdout(); !isRegularFile(o.to) {
			o.progress.stop()
		}
		if err := o.startPager(); err != nil {
			return 0, err
		}
	}
	return o.to.Write(data)
}

func (o *output) startPager() error {
	if !o.pages {
		return nil
	}
	dir, _ := o.cmd.Flags().GetString("directory") // Not every command has one.
	command := pagerCommand(o.cmd.Context(), dir)
	if command == "" || command == "cat" {
		return nil
	}
	// The shell must outlive a Ctrl-C that is meant for the pager.
	pager := exec.Command("sh", "-c", "trap : INT; "+command)
	// Of two values for a variable, the later counts.
	pager.Env = append([]string{"LESS=FRX", "LV=-c"}, os.Environ()...)
	pager.Stdout, pager.Stderr = o.to, o.cmd.ErrOrStderr()
	pipe, err := pager.StdinPipe()
	if err == nil {
		err = pager.Start()
	}
	if err != nil {
		return fmt.Errorf("pager %q: %w", command, err)
	}
	paging.RLock()
	o.to, o.pager, o.pipe = pipe, pager, pipe
	return nil
}

// pagerCommand chooses as git does. An empty setting turns paging off.
func pagerCommand(ctx context.Context, dir string) string {
	if command, set := os.LookupEnv("GIT_PAGER"); set {
		return command
	}
	if command, err := git.Open(dir).Run(ctx, "config", "core.pager"); err == nil {
		return strings.TrimSpace(string(command))
	}
	if command, set := os.LookupEnv("PAGER"); set {
		return command
	}
	if _, err := exec.LookPath("less"); err != nil {
		return ""
	}
	return "less"
}

// Close waits until the reader leaves the pager. It fails if the pager could not be run, as the output is then lost.
func (o *output) Close() error {
	if o.progress.stop(); o.pager == nil {
		return nil
	}
	defer paging.RUnlock()
	_ = o.pipe.Close() // The pager may have gone.
	const notExecutable, notFound = 126, 127
	if exit, ok := errors.AsType[*exec.ExitError](o.pager.Wait()); ok && (exit.ExitCode() == notExecutable || exit.ExitCode() == notFound) {
		return errors.New("the pager could not be run: check GIT_PAGER, core.pager and PAGER, or give --no-pager")
	}
	return nil
}
