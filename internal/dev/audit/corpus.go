package audit

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/internal/lang"
)

const minSampleBytes = 300

// A sample is a real file that its judge accepts.
type sample struct {
	path, text string
	program    program
}

// findFiles lists the language's files below the directories, if their size suits.
func findFiles(name string, dirs []string, maxBytes int) (paths []string, err error) {
	for _, dir := range dirs {
		err := filepath.WalkDir(dir+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.Type().IsRegular() || lang.Detect(path, "") != name {
				return err
			}
			info, err := entry.Info()
			if err == nil && info.Size() >= minSampleBytes && info.Size() <= int64(maxBytes) {
				paths = append(paths, path)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("no file of at most %d bytes in %s", maxBytes, strings.Join(dirs, ", "))
	}
	return paths, nil
}

// eachSample visits valid files in a seeded order, again and again, while more are wanted.
func (a *auditor) eachSample(ctx context.Context, maxBytes int, wanted func() bool, visit func(sample) error) (err error) {
	dirs := a.Corpus
	if len(dirs) == 0 {
		if dirs, err = a.language.corpus(ctx, a.Tools); err != nil {
			return err
		}
	}
	paths, err := findFiles(a.language.name, dirs, maxBytes)
	if err != nil {
		return err
	}
	a.random.Shuffle(len(paths), func(i, j int) { paths[i], paths[j] = paths[j], paths[i] })
	for next, valid := 0, 0; wanted(); next++ {
		if next == len(paths) && valid == 0 {
			return errors.New("the judge accepts no file of the corpus")
		}
		path := paths[next%len(paths)]
		content, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if !utf8.Valid(content) {
			continue
		}
		s := sample{path: path, text: string(content)}
		if s.program, err = a.judge.read(ctx, path, s.text); err == nil && s.program.valid {
			valid++
			err = visit(s)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// namedBy is the corpus in the directory that a program prints.
func namedBy(name string, args ...string) func(context.Context, Tools) ([]string, error) {
	return func(ctx context.Context, tools Tools) ([]string, error) {
		dir, err := tools.output(ctx, "", name, args...)
		return []string{strings.TrimSpace(dir)}, err
	}
}
