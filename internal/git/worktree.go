package git

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/siftdiff/siftdiff/internal/escape"
)

// Untracked lists the files that git neither tracks nor ignores, from the work tree's root.
// A repository inside it is one path, with a final slash. Without pathspecs it looks everywhere.
func (r *Repo) Untracked(ctx context.Context, pathspecs []string) ([]string, error) {
	if len(pathspecs) == 0 {
		pathspecs = []string{":/"}
	}
	out, err := r.Run(ctx, append([]string{"ls-files", "-z", "--others", "--exclude-standard", "--full-name", "--"}, pathspecs...)...)
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == 0 }), err
}

// A cleaner has git store work tree files in a scratch object directory, which
// is the one way to learn what it would commit without writing to the repository.
type cleaner struct {
	server  server
	scratch string // guarded by server.mu
}

// Clean reads a regular file of the work tree as git would store it: with line
// endings, encoding and filters undone. The path starts at the work tree's root.
func (r *Repo) Clean(ctx context.Context, path string) (data []byte, err error) {
	c := &r.cleaner
	command := func() (*exec.Cmd, error) {
		if c.scratch == "" {
			if c.scratch, err = os.MkdirTemp("", "siftdiff-"); err != nil {
				return nil, err
			}
		}
		cmd := r.command(context.WithoutCancel(ctx), "-c", "core.safecrlf=false", "-c", "core.looseCompression=0",
			"-c", "core.bigFileThreshold=2047m", "hash-object", "-w", "--stdin-paths")
		cmd.Env = append(cmd.Env, "GIT_OBJECT_DIRECTORY="+c.scratch, "GIT_ALTERNATE_OBJECT_DIRECTORIES=")
		return cmd, nil
	}
	err = c.server.ask(ctx, r, command, escape.GitPath(path), func(out *bufio.Reader) error {
		id, err := out.ReadString('\n')
		if id = strings.TrimSpace(id); err != nil || id == BlobID(nil, IsSHA256(id)) {
			return err
		}
		data, err = takeLooseObject(filepath.Join(c.scratch, id[:2], id[2:]))
		return err
	})
	return data, err
}

func takeLooseObject(path string) ([]byte, error) {
	stored, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	inflater, err := zlib.NewReader(bytes.NewReader(stored))
	if err != nil {
		return nil, err
	}
	object, err := io.ReadAll(inflater)
	if err != nil {
		return nil, err
	}
	_, data, _ := bytes.Cut(object, []byte{0})
	return data, os.Remove(path)
}

func (c *cleaner) close() error {
	c.server.close()
	return os.RemoveAll(c.scratch)
}
