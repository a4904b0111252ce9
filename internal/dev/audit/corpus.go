package audit

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/internal/lang"
)

const minSampleBytes = 300

// A corpusFile is a file on disk or, if it names a blob, in a clone.
type corpusFile struct {
	path        string
	size        int
	clone, blob string
}

// A sample is a real file that its judge accepts.
type sample struct {
	path, text string
	program    program
}

// findCorpus lists the language's files below its directories.
func (a *auditor) findCorpus(ctx context.Context) (files []corpusFile, err error) {
	dirs := a.Corpus
	if len(dirs) == 0 {
		if dirs, err = a.language.corpus(ctx, a.Tools); err != nil {
			return nil, err
		}
	}
	for _, dir := range dirs {
		err := filepath.WalkDir(dir+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.Type().IsRegular() || !a.language.mayHave(path) {
				return err
			}
			info, err := entry.Info()
			if err == nil {
				files = append(files, corpusFile{path: path, size: int(info.Size())})
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("no file in %s", strings.Join(dirs, ", "))
	}
	return files, nil
}

// findInClones lists the files of each clone's latest commit, by language.
func (r *run) findInClones(ctx context.Context) (map[string][]corpusFile, error) {
	files := map[string][]corpusFile{}
	for _, dir := range r.Clones {
		listing, err := r.Tools.output(ctx, "", "git", "-C", dir, "ls-tree", "-r", "-l", "-z", "HEAD")
		if err != nil {
			return nil, fmt.Errorf("%s: %w", dir, err)
		}
		for entry := range strings.SplitSeq(listing, "\x00") {
			about, name, _ := strings.Cut(entry, "\t")
			file := corpusFile{path: filepath.Join(dir, name), clone: dir}
			var mode string
			if _, err := fmt.Sscanf(about, "%s blob %s %d", &mode, &file.blob, &file.size); err == nil {
				for _, language := range languages {
					if language.mayHave(name) {
						files[language.name] = append(files[language.name], file)
					}
				}
			}
		}
	}
	return files, nil
}

func ofSize(files []corpusFile, least, most int) []corpusFile {
	return slices.DeleteFunc(slices.Clone(files), func(f corpusFile) bool { return f.size < least || f.size > most })
}

func (a *auditor) content(ctx context.Context, file corpusFile) (string, error) {
	if file.blob != "" {
		return a.Tools.output(ctx, "", "git", "-C", file.clone, "cat-file", "blob", file.blob)
	}
	content, err := os.ReadFile(file.path)
	return string(content), err
}

// eachSample visits valid files in a seeded order, again and again, while more are wanted.
func (a *auditor) eachSample(ctx context.Context, files []corpusFile, wanted func() bool, visit func(sample) error) (err error) {
	for err == nil && wanted() {
		if files, err = a.eachSampleOnce(ctx, files, wanted, visit); err == nil && len(files) == 0 {
			return errors.New("the judge accepts no file of the corpus that has a suitable size")
		}
	}
	return err
}

// eachSampleOnce visits no file twice, and returns those that it visited.
func (a *auditor) eachSampleOnce(ctx context.Context, files []corpusFile, wanted func() bool, visit func(sample) error) (visited []corpusFile, err error) {
	for _, index := range a.random.Perm(len(files)) {
		if !wanted() {
			break
		}
		s := sample{path: files[index].path}
		if s.text, err = a.content(ctx, files[index]); err != nil {
			return nil, err
		}
		if !utf8.ValidString(s.text) || lang.Refine(lang.Detect(s.path, ""), s.path, s.text) != a.language.name {
			continue
		}
		if s.program, err = a.judge.read(ctx, s.path, s.text); err == nil && s.program.valid {
			visited, err = append(visited, files[index]), visit(s)
		}
		if err != nil {
			return nil, err
		}
	}
	return visited, nil
}

// namedBy is the corpus in the directory that a program prints.
func namedBy(name string, args ...string) func(context.Context, Tools) ([]string, error) {
	return func(ctx context.Context, tools Tools) ([]string, error) {
		dir, err := tools.output(ctx, "", name, args...)
		return []string{strings.TrimSpace(dir)}, err
	}
}

// installedCorpus is the code in directories that install.sh fills.
func installedCorpus(names ...string) func(context.Context, Tools) ([]string, error) {
	return func(_ context.Context, tools Tools) (dirs []string, _ error) {
		for _, name := range names {
			dirs = append(dirs, tools.path(name))
		}
		return dirs, nil
	}
}
