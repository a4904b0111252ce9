// Package git reads a repository through the git program's plumbing commands,
// which ignore the user's diff settings. It never writes to the repository.
package git

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// A Repo is a repository, seen from one directory. It is safe for concurrent use.
type Repo struct {
	dir      string
	isGitDir bool
	objects  server
	cleaner  cleaner
	listings listings
}

// Open names a repository by a directory in it; empty means the current one.
// It starts no process, so the first call reports a directory that is no repository.
func Open(dir string) *Repo {
	return &Repo{dir: cmp.Or(dir, "."), listings: listings{trees: map[string][]byte{}}}
}

// OpenGitDir names a bare repository by its own directory. Unlike with [Open], neither
// GIT_DIR nor the setting safe.bareRepository can make git read another one, or none.
func OpenGitDir(dir string) *Repo {
	r := Open(dir)
	r.isGitDir = true
	return r
}

// NamesRepository reports whether a variable points git at a repository or a part of one, as in a hook.
func NamesRepository(variable string) bool {
	return slices.Contains([]string{
		"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_NAMESPACE", "GIT_PREFIX", "GIT_CONFIG",
		"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH", "GIT_GRAFT_FILE", "GIT_SHALLOW_FILE",
	}, variable)
}

// Close ends the repository's processes.
func (r *Repo) Close() error {
	r.objects.close()
	return r.cleaner.close()
}

// Run runs one git command and returns its standard output. The error holds
// git's own reason, on one line. The caller must keep untrusted text from being
// read as an option.
func (r *Repo) Run(ctx context.Context, args ...string) ([]byte, error) {
	cmd := r.command(ctx, args...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, cmp.Or(ctx.Err(), r.failure(err, stderr.String()))
	}
	return out, nil
}

func (r *Repo) command(ctx context.Context, args ...string) *exec.Cmd {
	place := []string{"-C", r.dir}
	if r.isGitDir {
		place = append(place, "--git-dir=.")
	}
	cmd := exec.CommandContext(ctx, "git", append(place, args...)...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		changesPathspecs := strings.HasPrefix(name, "GIT_") && strings.HasSuffix(name, "_PATHSPECS")
		return changesPathspecs || (r.isGitDir && NamesRepository(name))
	})
	cmd.Env = append(cmd.Env, "LC_ALL=C", "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0", "GIT_FLUSH=1")
	return cmd
}

// failure picks the line of stderr that names the cause.
func (r *Repo) failure(err error, stderr string) error {
	if strings.Contains(stderr, "fatal: not a git repository") {
		return fmt.Errorf("%s: not a git repository", r.dir)
	}
	for _, prefix := range []string{"fatal: ", "error: "} {
		for line := range strings.Lines(stderr) {
			if reason, ok := strings.CutPrefix(line, prefix); ok {
				return errors.New(strings.TrimSpace(reason))
			}
		}
	}
	return fmt.Errorf("git: %w", err)
}
