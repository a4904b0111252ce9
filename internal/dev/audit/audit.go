// Package audit checks, against each language's own front end, that siftdiff
// hides no real change. docs/audit.md describes the method.
package audit

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/internal/lang"
)

// Config says what to audit. An audit with a count of zero is left out.
type Config struct {
	Languages []string
	Tools     Tools
	Seed      uint64
	// Mutants and Reformats are counts for each language, Commits for each clone.
	Mutants, Reformats, Commits int
	// MaxBytes is the size of the largest small file. A twelfth of the mutants are made in larger ones.
	MaxBytes int
	// Corpus holds directories to use in place of each language's usual ones.
	Corpus []string
	// Clones are git repositories. Their history is audited, and their latest files are mutated.
	Clones []string
	// Needless also logs fallbacks, and flagged changes in which the judge sees none.
	Needless bool
	// Log takes a line for each language, and a reproducer for each failure.
	Log io.Writer
}

// DefaultMaxBytes keeps most mutants cheap.
const DefaultMaxBytes = 3 << 10

// A comparer is the thing under audit.
type comparer func(ctx context.Context, path, before, after string) (siftdiff.File, error)

// A run is the state of one call to [Run].
type run struct {
	Config
	compare comparer
	// mutex guards the log, auditors and result. An auditor has its own figures to itself until history is audited.
	mutex    sync.Mutex
	auditors map[string]*auditor
	result   Result
}

// An auditor audits one language.
type auditor struct {
	*run
	language *language
	judge    judge
	figures  *LanguageFigures
	random   *rand.Rand
	shrunk   int
	// corpus and cloned are the language's files in its corpus and in the clones.
	corpus, cloned []corpusFile
	// judging lets the clones' histories take turns with the judge.
	judging sync.Mutex
}

// Run audits siftdiff. An error means that an audit could not be done, as when
// a judge is missing; what the audits found is in the result.
func Run(ctx context.Context, config Config) (*Result, error) { return audit(ctx, config, compare) }

func compare(ctx context.Context, path, before, after string) (siftdiff.File, error) {
	file, err := siftdiff.Compare(ctx, siftdiff.Pair{NewPath: path, Old: []byte(before), New: []byte(after)}, siftdiff.Options{})
	if err == nil && file.FallbackReason == siftdiff.FallbackInternalError {
		err = fmt.Errorf("%s: %s\n%s", path, file.Fallback, reproducer(before, after))
	}
	return file, err
}

// isBySyntax gives a lower bound: a file of which any part is compared by line counts against us whole.
func isBySyntax(file *siftdiff.File) bool {
	return file.Engine == siftdiff.EngineAST && (file.FallbackReason == "" || file.FallbackReason == siftdiff.FallbackSearchBudget)
}

func audit(ctx context.Context, config Config, compare comparer) (_ *Result, err error) {
	r := &run{Config: config, compare: compare, auditors: map[string]*auditor{}, result: Result{Languages: map[string]*LanguageFigures{}}}
	defer func() {
		for _, a := range r.auditors {
			err = errors.Join(err, a.judge.close())
		}
	}()
	cloned, err := r.findInClones(ctx)
	if err != nil {
		return &r.result, err
	}
	err = inParallel(config.Languages, func(_ int, name string) error { return r.auditLanguage(ctx, name, cloned[name]) })
	if r.Commits > 0 {
		r.result.Clones = make([]CloneFigures, len(config.Clones))
		err = errors.Join(err, inParallel(config.Clones, func(i int, dir string) (err error) {
			r.result.Clones[i], err = r.history(ctx, dir)
			return err
		}))
	}
	return &r.result, err
}

// inParallel works on each name, with as many at a time as there are cores.
func inParallel(names []string, work func(index int, name string) error) error {
	failures, slots := make([]error, len(names)), make(chan struct{}, runtime.GOMAXPROCS(0))
	var running sync.WaitGroup
	for i, name := range names {
		slots <- struct{}{}
		running.Go(func() {
			if err := work(i, name); err != nil {
				failures[i] = fmt.Errorf("%s: %w", name, err)
			}
			<-slots
		})
	}
	running.Wait()
	return errors.Join(failures...)
}

func (r *run) auditLanguage(ctx context.Context, name string, cloned []corpusFile) error {
	language := languages[name]
	switch {
	case language == nil:
		return fmt.Errorf("no judge: choose from %s", strings.Join(Languages(), ", "))
	case lang.Named(name) == nil:
		return errors.New("this build has no rules for it")
	}
	judge, err := language.start(ctx, r.Tools)
	if err != nil {
		return fmt.Errorf("the judge does not start (make audit installs it): %w", err)
	}
	a := &auditor{run: r, language: language, judge: judge, cloned: cloned}
	r.mutex.Lock()
	a.figures, r.auditors[name] = r.figuresOf(name), a
	r.mutex.Unlock()
	if a.corpus, err = a.findCorpus(ctx); err != nil {
		return err
	}
	started := time.Now()
	for _, step := range []func(context.Context) error{a.testJudge, a.mutate, a.reformat} {
		// Each audit repeats whatever else is selected.
		a.random = rand.New(rand.NewPCG(r.Seed, uint64(crc32.ChecksumIEEE([]byte(name)))))
		if err := step(ctx); err != nil {
			return err
		}
	}
	r.logf("%s: %d mutants, %d reformatted files, %.0f s", name, a.figures.Mutate.Mutants, a.figures.Reformat.Files, time.Since(started).Seconds())
	return nil
}

// testJudge fails for a judge that takes every text for the same program, which would pass any audit.
func (a *auditor) testJudge(ctx context.Context) error {
	const maxFiles = 10
	files, seesChanges := 0, false
	err := a.eachSample(ctx, ofSize(a.corpus, minSampleBytes, maxReformattedBytes), func() bool { return !seesChanges && files < maxFiles }, func(s sample) (err error) {
		files++
		_, seesChanges, err = a.realChange(ctx, s)
		return err
	})
	if err == nil && !seesChanges {
		return errors.New("the judge sees no change when names are changed")
	}
	return err
}

// share is the language's part of a count.
func (a *auditor) share(count int) int {
	if a.language.slow {
		return (count + slowness - 1) / slowness
	}
	return count
}

func (r *run) figuresOf(name string) *LanguageFigures {
	if r.result.Languages[name] == nil {
		r.result.Languages[name] = &LanguageFigures{}
	}
	return r.result.Languages[name]
}

func (r *run) logf(format string, args ...any) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	_, _ = fmt.Fprintf(r.Log, format+"\n", args...)
}

func (a *auditor) readAll(ctx context.Context, path string, texts ...string) (programs []program, err error) {
	a.judging.Lock()
	defer a.judging.Unlock()
	programs = make([]program, len(texts))
	for i := 0; i < len(texts) && err == nil; i++ {
		programs[i], err = a.judge.read(ctx, path, texts[i])
	}
	return programs, err
}

func hasRules(path string) bool { return lang.Named(lang.Detect(path, "")) != nil }
