// Package attributes reads what .gitattributes files say of a file: its label, its language, whether
// its lines are shown, and what is noise in it. Git before 2.40 cannot read attributes from a commit,
// and no version leaves out the user's own attribute files.
package attributes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/siftdiff/siftdiff/model"
)

// MaxBytes is the largest attributes file worth reading.
const MaxBytes = 1 << 20

const ignoreName = "siftdiff-ignore"

// A Tree is the attributes of one version of a project. It is safe for concurrent use.
type Tree struct {
	read  func(ctx context.Context, path string) ([]byte, error)
	mu    sync.Mutex
	files map[string]attributesFile // by directory
}

type attributesFile struct {
	rules []rule
	err   error
}

// New returns the tree whose files read returns. For one that is absent, read
// returns nothing or [fs.ErrNotExist].
func New(read func(ctx context.Context, path string) ([]byte, error)) *Tree {
	return &Tree{read: read, files: map[string]attributesFile{}}
}

// Apply fills in what the attributes say of a pair. Both paths of a file that is
// moved or copied must agree on what to hide, so a move cannot hide anything.
func (t *Tree) Apply(ctx context.Context, pair *model.Pair) {
	now := t.of(ctx, pair.Path())
	before := now
	if pair.OldPath != "" && pair.OldPath != pair.Path() {
		before = t.of(ctx, pair.OldPath)
	}
	if pair.Label = ""; before.label() != "" {
		pair.Label = now.label()
	}
	pair.NoDiff = before.settings["diff"].state == unset && now.settings["diff"].state == unset
	pair.OldLanguage, pair.Language = before.language(), now.language()
	ignoredBefore, errBefore := before.ignore()
	ignoredNow, errNow := now.ignore()
	pair.Ignore, pair.IgnoreError = inBoth(ignoredBefore, ignoredNow), cmp.Or(errBefore, errNow)
}

// inBoth gives the kinds that two lists share. A nil list stands for the default.
func inBoth(a, b []model.Kind) []model.Kind {
	if a == nil && b == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(model.Options{Ignore: a}.Ignored()), func(kind model.Kind) bool {
		return !slices.Contains(model.Options{Ignore: b}.Ignored(), kind)
	})
}

// pathAttributes are those of one path.
type pathAttributes struct {
	settings map[string]setting
	// err is that of an attributes file which could have had a rule for the path.
	err error
}

func (a pathAttributes) label() model.Label {
	for _, label := range []model.Label{model.LabelGenerated, model.LabelVendored} {
		if s := a.settings["linguist-"+string(label)]; s.state == set && s.value != "false" {
			return label
		}
	}
	return ""
}

func (a pathAttributes) language() string { return a.settings["linguist-language"].value }

func (a pathAttributes) ignore() ([]model.Kind, error) {
	s := a.settings[ignoreName]
	switch {
	case a.err != nil:
		return nil, a.err
	case s.state == unspecified:
		return nil, nil
	case s.state == unset:
		return []model.Kind{}, nil
	}
	kinds, err := model.ParseIgnore(s.value)
	if err != nil {
		return nil, fmt.Errorf("%s in .gitattributes: %w", ignoreName, err)
	}
	return kinds, nil
}

func (t *Tree) of(ctx context.Context, file string) pathAttributes {
	found := pathAttributes{settings: map[string]setting{}}
	for dirEnd := 0; ; {
		relative, attributes := file[dirEnd:], t.fileIn(ctx, file[:dirEnd])
		found.err = cmp.Or(found.err, attributes.err)
		for _, rule := range attributes.rules {
			if rule.matches(relative) {
				for _, s := range rule.settings {
					found.settings[s.name] = s
				}
			}
		}
		slash := strings.IndexByte(relative, '/')
		if slash < 0 {
			return found
		}
		dirEnd += slash + 1
	}
}

func (t *Tree) fileIn(ctx context.Context, dir string) attributesFile {
	t.mu.Lock()
	defer t.mu.Unlock()
	file, known := t.files[dir]
	if known {
		return file
	}
	switch data, err := t.read(ctx, dir+".gitattributes"); {
	case err == nil:
		file.rules = parse(string(data))
	case !errors.Is(err, fs.ErrNotExist):
		file.err = fmt.Errorf("%s.gitattributes could not be read: %w", dir, err)
	}
	if ctx.Err() == nil { // A later comparison of the same pairs may read it after all.
		t.files[dir] = file
	}
	return file
}
