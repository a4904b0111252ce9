package audit

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/render"
	"github.com/siftdiff/siftdiff/source"
)

// A commit that changes more lines is no everyday one: a single reformatting would decide the shares.
const maxEverydayLines = 1000

// A historian audits one clone.
type historian struct {
	*run
	dir     string
	figures CloneFigures
}

func (r *run) history(ctx context.Context, dir string) (CloneFigures, error) {
	h := historian{r, dir, CloneFigures{Dir: dir}}
	commits, err := h.git(ctx, "rev-list", "--min-parents=1", "--no-merges", "--max-count="+strconv.Itoa(r.Commits), "HEAD")
	if err != nil {
		return h.figures, err
	}
	for commit := range strings.FieldsSeq(commits) {
		if err := h.commit(ctx, commit); err != nil {
			return h.figures, fmt.Errorf("commit %s: %w", commit, err)
		}
	}
	return h.figures, nil
}

func (h *historian) git(ctx context.Context, args ...string) (string, error) {
	return h.Tools.output(ctx, "", "git", append([]string{"--literal-pathspecs", "-C", h.dir}, args...)...)
}

// commit audits the modified files that are in a language with rules.
func (h *historian) commit(ctx context.Context, commit string) (err error) {
	set, err := source.Git(ctx, source.Revisions{Dir: h.dir, Revs: []string{commit + "^!"}}, source.Options{NoRenames: true})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, set.Close()) }()
	var lines, significant int
	var paths []string
	for _, pair := range set.Pairs {
		if pair.Status != siftdiff.StatusModified || !hasRules(pair.Path()) {
			continue
		}
		if err := pair.Load(ctx, &pair); err != nil {
			return err
		}
		file, err := h.compare(ctx, pair.Path(), string(pair.Old), string(pair.New))
		if err != nil {
			return err
		}
		if err := h.file(ctx, commit, &pair, &file); err != nil {
			return err
		}
		stats := file.Stats()
		lines, significant, paths = lines+stats.Insertions+stats.Deletions, significant+significantLines(&file), append(paths, pair.Path())
	}
	if lines == 0 || lines > maxEverydayLines {
		return nil
	}
	byGit, err := h.gitLines(ctx, commit, paths)
	if err != nil {
		return err
	}
	keptByGit, err := h.gitLines(ctx, commit, paths, "-w", "--ignore-blank-lines")
	f := &h.figures
	f.Commits, f.Lines, f.Removed = f.Commits+1, f.Lines+lines, f.Removed+lines-significant
	f.GitLines, f.GitRemoved = f.GitLines+byGit, f.GitRemoved+byGit-keptByGit
	return err
}

// gitLines counts the changed lines that git diff prints.
func (h *historian) gitLines(ctx context.Context, commit string, paths []string, flags ...string) (int, error) {
	args := append([]string{"diff-tree", "-p", "--output-indicator-new=>", "--output-indicator-old=>"}, flags...)
	patch, err := h.git(ctx, append(append(args, commit, "--"), paths...)...)
	return strings.Count(patch, "\n>"), err
}

// file counts a file's lines and, if some are noise, has the judge read what the patch makes of it.
func (h *historian) file(ctx context.Context, commit string, pair *siftdiff.Pair, file *siftdiff.File) error {
	stats := file.Stats()
	lines := stats.Insertions + stats.Deletions
	h.count(file, func(figures *LanguageFigures) {
		if figures.History.Lines += lines; isBySyntax(file) {
			figures.History.BySyntax += lines
		}
	})
	if h.Needless && file.Fallback != "" {
		h.logf("fallback in %s %s: %s", commit, file.Path(), file.Fallback)
	}
	a := h.auditors[file.Language]
	if a == nil || lines == significantLines(file) || !utf8.Valid(pair.Old) || !utf8.Valid(pair.New) {
		return nil
	}
	patched, err := h.patched(ctx, pair.Old, file)
	if err != nil {
		return err
	}
	programs, err := a.readAll(ctx, file.Path(), patched, string(pair.New))
	if err != nil {
		return err
	}
	if programs[0].valid || programs[1].valid {
		h.count(file, func(figures *LanguageFigures) { figures.History.Patches++ })
	}
	if programs[0] != programs[1] {
		h.count(file, func(figures *LanguageFigures) { figures.History.Wrong++ })
		h.logf("the patch gives another program: siftdiff git -C %s --format patch %s^! -- %s", h.dir, commit, file.Path())
	}
	return nil
}

// count updates the figures of a file's language, which all clones share.
func (h *historian) count(file *siftdiff.File, update func(*LanguageFigures)) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	update(h.figuresOf(file.Language))
}

// patched is what git apply makes of the old text and our patch.
func (h *historian) patched(ctx context.Context, old []byte, file *siftdiff.File) (_ string, err error) {
	if !file.Significant {
		return string(old), nil
	}
	dir, err := os.MkdirTemp("", "siftdiff-audit")
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	// The path comes from the clone, so it names no file of ours.
	renamed, path := *file, filepath.Join(dir, "file")
	renamed.OldPath, renamed.NewPath = "file", "file"
	var patch strings.Builder
	if err := errors.Join(os.WriteFile(path, old, 0o600), render.Write(&patch, render.Patch, siftdiff.NewDiff([]siftdiff.File{renamed}), render.Options{})); err != nil {
		return "", err
	}
	if _, err := h.Tools.output(ctx, patch.String(), "git", "-C", dir, "-c", "core.autocrlf=false", "apply", "--whitespace=nowarn"); err != nil {
		return "", fmt.Errorf("%s: %w", file.Path(), err)
	}
	content, err := os.ReadFile(path)
	return string(content), err
}
