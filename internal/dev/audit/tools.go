package audit

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Tools is the absolute path of the directory that install.sh fills. Programs
// in its bin come before those on PATH, and npm packages are in its node_modules.
type Tools string

//go:embed judges
var scripts embed.FS

func (t Tools) path(parts ...string) string { return filepath.Join(string(t), filepath.Join(parts...)) }

// script copies a file of the judges directory to the tools, beside node_modules, and returns its path.
func (t Tools) script(name string) (string, error) {
	content, err := scripts.ReadFile("judges/" + name)
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(string(t), 0o755); err != nil {
		return "", err
	}
	// Another language's judge may be reading the file, so it is replaced in one step.
	draft, err := os.CreateTemp(string(t), "draft")
	if err != nil {
		return "", err
	}
	_, err = draft.Write(content)
	return t.path(name), errors.Join(err, draft.Close(), os.Rename(draft.Name(), t.path(name)))
}

func (t Tools) command(ctx context.Context, name string, args ...string) *exec.Cmd {
	if own, err := exec.LookPath(t.path("bin", name)); err == nil {
		name = own
	}
	return exec.CommandContext(ctx, name, args...)
}

// output runs a program to its end. The error holds what it printed on standard error.
func (t Tools) output(ctx context.Context, input, name string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := t.command(ctx, name, args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w: %s", name, err, bytes.TrimSpace(stderr.Bytes()))
	}
	return string(out), nil
}

// filter is output for a program that may refuse its input, which gives ok false and no error.
func (t Tools) filter(ctx context.Context, input, name string, args ...string) (out string, ok bool, err error) {
	out, err = t.output(ctx, input, name, args...)
	if exit, exited := errors.AsType[*exec.ExitError](err); exited && exit.Exited() {
		return "", false, nil
	}
	return out, err == nil, err
}
