//go:build unix

package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/linediff"
)

// makeClone commits files of Go's standard library, and then seeded edits to them.
func makeClone(ctx context.Context, scratch string) (dir string, err error) {
	root, err := exec.CommandContext(ctx, "go", "env", "GOROOT").Output()
	if err != nil {
		return "", err
	}
	names, err := filepath.Glob(filepath.Join(strings.TrimSpace(string(root)), "src", "net", "http", "*.go"))
	if err != nil || len(names) == 0 {
		return "", fmt.Errorf("no sources in %s: give a clone", root)
	}
	var stream commitStream
	files := map[string][]string{}
	for _, name := range names {
		content, err := os.ReadFile(name)
		if err != nil {
			return "", err
		}
		files[name] = linediff.Split(string(content))
	}
	stream.commit(files)
	rng := rand.New(rand.NewPCG(1, 1))
	for range 400 {
		name := names[rng.IntN(len(names))]
		files[name] = edit(rng, files[name])
		stream.commit(map[string][]string{name: files[name]})
	}
	dir = filepath.Join(scratch, "standard-library")
	return dir, stream.load(ctx, dir)
}

// A commitStream is a history of the branch main, for git fast-import.
type commitStream struct{ strings.Builder }

func (s *commitStream) commit(changed map[string][]string) {
	s.WriteString("commit refs/heads/main\ncommitter bench <> 0 +0000\ndata 0\n")
	for name, lines := range changed {
		content := strings.Join(lines, "")
		fmt.Fprintf(s, "M 100644 inline %s\ndata %d\n%s\n", filepath.Base(name), len(content), content)
	}
}

// load makes a bare repository of it.
func (s *commitStream) load(ctx context.Context, dir string) error {
	if err := exec.CommandContext(ctx, "git", "init", "--quiet", "--bare", "--initial-branch=main", dir).Run(); err != nil {
		return err
	}
	load := exec.CommandContext(ctx, "git", "-C", dir, "fast-import", "--quiet")
	load.Stdin = strings.NewReader(s.String())
	return load.Run()
}

// edit changes a few statements, comments and indents, and keeps the syntax valid.
func edit(rng *rand.Rand, lines []string) []string {
	lines = slices.Clone(lines)
	for range 30 {
		at := rng.IntN(len(lines))
		switch line := lines[at]; {
		case strings.Contains(line, " := ") && strings.HasSuffix(line, ")\n"):
			lines[at] = strings.Replace(line, " := ", ", extra := ", 1)
		case strings.HasSuffix(line, " != nil {\n"):
			lines = slices.Insert(lines, at+1, "\t\ttrace(\"failed\", attempt+1)\n")
		case strings.HasPrefix(line, "// "):
			lines[at] = strings.TrimSuffix(line, "\n") + " So it goes.\n"
		case strings.HasPrefix(line, "\t\treturn"):
			lines[at] = "\t" + line
		}
	}
	return lines
}
