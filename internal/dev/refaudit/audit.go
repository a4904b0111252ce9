// Package refaudit has compilers judge the search for references; see docs/audit-references.md.
package refaudit

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"github.com/siftdiff/siftdiff/model"
)

// A Project is a directory of code that compiles. It is only read.
type Project struct{ Language, Dir string }

// A Search compares the work tree of the repository in dir with its last commit.
type Search func(ctx context.Context, dir string) ([]model.Reference, error)

// Config says what [Run] audits.
type Config struct {
	Projects []Project
	Search   Search
	// Tools is the absolute path of the directory that was given to install.sh.
	Tools string
	// Cache, if set, is a directory that keeps the compilers' answers.
	Cache string
	Seed  uint64
	// Mutations is the number for each project.
	Mutations int
	// Progress gets a line for each project.
	Progress io.Writer
}

// Installed returns the projects of a language that install.sh put into tools.
func Installed(tools, language string) ([]Project, error) {
	parent := filepath.Join(tools, "references", "projects", language)
	entries, err := os.ReadDir(parent)
	if err != nil {
		return nil, fmt.Errorf("no project for %s; run internal/dev/refaudit/install.sh: %w", language, err)
	}
	var projects []Project
	for _, entry := range entries {
		projects = append(projects, Project{language, filepath.Join(parent, entry.Name())})
	}
	return projects, nil
}

// Run audits the projects side by side. With an error it returns what was done.
func Run(ctx context.Context, config Config) (Report, error) {
	reports := make([]Report, len(config.Projects))
	failures := make([]error, len(config.Projects))
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	var running sync.WaitGroup
	var printing sync.Mutex
	for i, project := range config.Projects {
		cores <- struct{}{}
		running.Go(func() {
			defer func() { <-cores }()
			start := time.Now()
			run := projectRun{Config: config, project: project}
			if err := run.audit(ctx); err != nil {
				failures[i] = fmt.Errorf("%s: %w", project.Dir, err)
			}
			reports[i] = run.report
			printing.Lock()
			defer printing.Unlock()
			fmt.Fprintf(config.Progress, "%s: %d mutations in %.0fs", project.name(), len(run.report), time.Since(start).Seconds())
			if run.judge != nil {
				fmt.Fprintf(config.Progress, ", %d errors before any", len(run.judge.known))
			}
			fmt.Fprintln(config.Progress)
		})
	}
	running.Wait()
	var report Report
	for _, part := range reports {
		report = append(report, part...)
	}
	return report, errors.Join(failures...)
}

func (p Project) name() string { return p.Language + "/" + filepath.Base(p.Dir) }

type projectRun struct {
	Config
	project Project
	tree    *workTree
	report  Report
	// These start when the cache lacks an answer.
	compiler compiler
	judge    *judge
	survey   survey
}

func (r *projectRun) audit(ctx context.Context) error {
	language, known := languages[r.project.Language]
	if !known {
		return fmt.Errorf("no compiler for %q", r.project.Language)
	}
	scratch, err := os.MkdirTemp("", "refaudit")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	// Compilers print real paths.
	if scratch, err = filepath.EvalSymlinks(scratch); err != nil {
		return err
	}
	// What the compilers write goes beside the tree, where the search does not see it.
	if r.tree, err = copyProject(ctx, r.project, filepath.Join(scratch, "tree")); err != nil {
		return err
	}
	defer func() {
		if r.compiler != nil {
			r.compiler.close()
		}
	}()

	cache := ""
	if r.Cache != "" {
		cache = filepath.Join(r.Cache, fmt.Sprintf("%s-%s-%d", r.project.Language, r.tree.digest, truthVersion))
	}
	found, err := cached(cache, "survey", func() (survey, error) {
		err := r.startJudge(ctx)
		return r.survey, err
	})
	if err != nil {
		return err
	}
	for _, m := range sample(found.Declarations, r.Seed, r.Mutations*language.mutationsPercent/100) {
		key := fmt.Sprintf("%s-%s-%.4x-%d", m.Name, m.kind, sha256.Sum256([]byte(m.Path)), m.Names[0])
		broken, err := cached(cache, key, func() (truth, error) {
			if err := r.startJudge(ctx); err != nil {
				return truth{}, err
			}
			return r.judge.truthOf(m)
		})
		if err != nil {
			return fmt.Errorf("compiling after %s: %w", m.describe(r.tree), err)
		}
		listed, err := r.list(ctx, m)
		if err != nil {
			return fmt.Errorf("searching after %s: %w", m.describe(r.tree), err)
		}
		r.report = append(r.report, score(r.project, r.tree, found.Files, m, broken, listed))
	}
	return nil
}

func (r *projectRun) startJudge(ctx context.Context) error {
	if r.judge != nil {
		return nil
	}
	if err := r.tree.set(nil); err != nil {
		return err
	}
	started, err := languages[r.project.Language].start(ctx, filepath.Join(r.Tools, "references"), r.tree)
	if err != nil {
		return err
	}
	r.compiler = started
	if r.survey, err = started.survey(); err != nil {
		return err
	}
	r.judge, err = newJudge(r.tree, started, r.survey.Files)
	return err
}

// list returns every line that the search lists, for whichever symbol: a reviewer would read them all.
func (r *projectRun) list(ctx context.Context, m mutation) ([]line, error) {
	if err := r.tree.set(map[string]edits{m.Path: m.edits(r.tree.texts[m.Path])}); err != nil {
		return nil, err
	}
	references, err := r.Search(ctx, r.tree.dir)
	var listed []line
	for _, reference := range references {
		for _, use := range reference.Uses {
			start := position{use.Path, lineStart(r.tree.current(use.Path), use.Line)}
			listed = append(listed, r.tree.lineOf(r.tree.original(start)))
		}
	}
	return listed, err
}
