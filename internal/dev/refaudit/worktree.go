package refaudit

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// A workTree is a copy of a project, committed to a repository of its own.
type workTree struct {
	dir string
	// texts has each file as committed, and sources the paths of those in the project's language.
	texts   map[string]string
	sources []string
	digest  string
	edited  map[string]edits
}

// copyProject fills dir, which is empty.
func copyProject(ctx context.Context, project Project, dir string) (*workTree, error) {
	tree := &workTree{dir: dir, texts: map[string]string{}}
	digest := sha256.New()
	files := os.DirFS(project.Dir)
	err := fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		isBuilt := path == "target" || entry.Name() == "node_modules" || entry.Name() == ".venv"
		isLeftOut := isBuilt || entry.Name() == ".git"
		if isLeftOut && entry.IsDir() {
			return fs.SkipDir
		}
		if isLeftOut || !entry.Type().IsRegular() {
			return nil
		}
		content, err := fs.ReadFile(files, path)
		if err != nil {
			return err
		}
		tree.texts[path] = string(content)
		if slices.Contains(languages[project.Language].extensions, filepath.Ext(path)) {
			tree.sources = append(tree.sources, path)
		}
		fmt.Fprintf(digest, "%q %x\n", path, sha256.Sum256(content))
		return errors.Join(os.MkdirAll(filepath.Dir(tree.path(path)), 0o755), os.WriteFile(tree.path(path), content, 0o644))
	})
	if err != nil {
		return nil, err
	}
	if len(tree.sources) == 0 {
		return nil, fmt.Errorf("%s has no %s files", project.Dir, project.Language)
	}
	tree.digest = fmt.Sprintf("%.6x", digest.Sum(nil))
	for _, arguments := range [][]string{{"init", "-q"}, {"add", "-A", "-f"}, {"commit", "-q", "-m", "Original"}} {
		settings := []string{"-c", "user.name=audit", "-c", "user.email=audit@example.com", "-c", "core.compression=0", "-c", "gc.auto=0"}
		git := tree.command(ctx, "git", append(settings, arguments...)...)
		git.Env = append(git.Env, "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
		if _, err := output(git); err != nil {
			return nil, err
		}
	}
	packages, err := filepath.Abs(filepath.Join(project.Dir, "node_modules"))
	if _, missing := os.Stat(packages); err == nil && missing == nil {
		err = os.Symlink(packages, tree.path("node_modules"))
	}
	return tree, err
}

func (t *workTree) path(relative string) string {
	return filepath.Join(t.dir, filepath.FromSlash(relative))
}

// relative returns the path of a file in the tree, or false for any other.
func (t *workTree) relative(absolute string) (string, bool) {
	path, err := filepath.Rel(t.dir, absolute)
	path = filepath.ToSlash(path)
	_, found := t.texts[path]
	return path, err == nil && found
}

// set undoes all earlier edits and makes these.
func (t *workTree) set(changes map[string]edits) error {
	touched := slices.AppendSeq(slices.Collect(maps.Keys(t.edited)), maps.Keys(changes))
	earlier := t.edited
	t.edited = maps.Clone(changes)
	for _, path := range touched {
		if slices.Equal(earlier[path], changes[path]) {
			continue // a newer file would be compiled again
		}
		if err := os.WriteFile(t.path(path), []byte(t.current(path)), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func (t *workTree) current(path string) string { return t.edited[path].apply(t.texts[path]) }

// original takes a position in the edited tree back to the committed one.
func (t *workTree) original(at position) position {
	return position{at.Path, t.edited[at.Path].original(at.Offset)}
}

// A line is always one of the committed tree.
type line struct {
	Path string `json:"path"`
	Line int    `json:"line"`
}

func (t *workTree) lineOf(original position) line {
	return line{original.Path, lineAt(t.texts[original.Path], original.Offset)}
}

func (t *workTree) command(ctx context.Context, program string, arguments ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, program, arguments...)
	command.Dir = t.dir
	command.Env = command.Environ()
	return command
}

func output(command *exec.Cmd) ([]byte, error) {
	var complaints bytes.Buffer
	command.Stderr = &complaints
	text, err := command.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w: %s", command.Args[0], err, bytes.TrimSpace(complaints.Bytes()))
	}
	return text, err
}
