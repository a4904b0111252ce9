package references_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/model"
	"github.com/siftdiff/siftdiff/references"
	"github.com/siftdiff/siftdiff/source"
)

// A project is a change with what it should find. In its files, a line may start with a mark:
// "-|" is only in the old tree, "+|" only in the new, ">|" is a use and "=|" a definition.
type project struct {
	old, new          map[string]string
	uses, definitions []string
}

func readProject(text string) project {
	p := project{old: map[string]string{}, new: map[string]string{}}
	for _, file := range txtar.Parse([]byte(text)).Files {
		var before, after strings.Builder
		number := 0
		for line := range strings.Lines(string(file.Data)) {
			mark := ""
			if len(line) > 2 && line[1] == '|' {
				mark, line = line[:1], line[2:]
			}
			if mark != "+" {
				before.WriteString(line)
			}
			if mark != "-" {
				after.WriteString(line)
				number++
			}
			switch mark {
			case ">":
				p.uses = append(p.uses, place(file.Name, number, line))
			case "=":
				p.definitions = append(p.definitions, place(file.Name, number, line))
			}
		}
		if before.Len() > 0 {
			p.old[file.Name] = before.String()
		}
		if after.Len() > 0 {
			p.new[file.Name] = after.String()
		}
	}
	return p
}

func place(path string, line int, text string) string {
	return fmt.Sprintf("%s:%d %s", path, line, strings.TrimSpace(text))
}

func writeFiles(t testing.TB, dir string, files map[string]string) string {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(content), 0o644))
	}
	return dir
}

func findIn(t testing.TB, set *source.Set) *model.Diff {
	t.Helper()
	defer func() { require.NoError(t, set.Close()) }()
	diff, err := siftdiff.CompareAll(t.Context(), set.Pairs, siftdiff.Options{})
	require.NoError(t, err)
	require.NoError(t, references.Find(t.Context(), diff, set.Tree))
	return diff
}

func (p project) find(t testing.TB) *model.Diff {
	t.Helper()
	set, err := source.Files(t.Context(), writeFiles(t, t.TempDir(), p.old), writeFiles(t, t.TempDir(), p.new), source.Options{})
	require.NoError(t, err)
	return findIn(t, set)
}

func placesOfUses(diff *model.Diff) (places []string) {
	seen := map[string]bool{}
	for _, reference := range diff.References {
		for _, use := range reference.Uses {
			if at := place(use.Path, use.Line, use.Text); !seen[at] {
				places, seen[at] = append(places, at), true
			}
		}
	}
	return places
}

func (p project) check(t *testing.T) {
	t.Helper()
	diff := p.find(t)
	assert.Empty(t, diff.ReferencesIncomplete)
	assert.ElementsMatch(t, p.uses, placesOfUses(diff))
	var definitions []string
	for _, d := range diff.Definitions {
		definitions = append(definitions, place(d.Path, d.Line, d.Text))
	}
	assert.ElementsMatch(t, p.definitions, definitions)
}

// readCases splits the files of testdata, in which each case starts with "=== title". It puts the file's name before that.
func readCases(t *testing.T) (cases []string) {
	t.Helper()
	paths, err := filepath.Glob("testdata/*.txt")
	require.NoError(t, err)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		for _, text := range strings.Split("\n"+string(data), "\n=== ")[1:] {
			cases = append(cases, strings.TrimSuffix(filepath.Base(path), ".txt")+"/"+text)
		}
	}
	require.NotEmpty(t, cases)
	return cases
}

func TestCases(t *testing.T) {
	for _, text := range readCases(t) {
		title, _, _ := strings.Cut(text, "\n")
		t.Run(title, func(t *testing.T) {
			p := readProject(text)
			p.check(t)
			t.Run("saved on Windows", func(t *testing.T) { p.savedOnWindows().check(t) })
		})
	}
}

// savedOnWindows gives each file a byte order mark, CRLF and no final line ending. A shell would run none of that.
func (p project) savedOnWindows() project {
	convert := func(files map[string]string) map[string]string {
		converted := map[string]string{}
		for name, content := range files {
			if converted[name] = content; filepath.Ext(name) != ".sh" {
				converted[name] = "\ufeff" + strings.ReplaceAll(strings.TrimSuffix(content, "\n"), "\n", "\r\n")
			}
		}
		return converted
	}
	return project{convert(p.old), convert(p.new), p.uses, p.definitions}
}

// Code in the middle of an edit must cost no panic, and no row that is untrue.
func TestEveryUseIsItsLineInDamagedCode(t *testing.T) {
	random, listed := rand.New(rand.NewPCG(1, 2)), 0
	for _, text := range readCases(t) {
		for range 3 {
			p := readProject(text)
			for _, name := range slices.Sorted(maps.Keys(p.new)) {
				if content := p.new[name]; content == p.old[name] {
					cut := random.IntN(len(content))
					damaged := content[:cut] + content[min(len(content), cut+random.IntN(12)):]
					p.old[name], p.new[name] = damaged, damaged
				}
			}
			for _, reference := range p.find(t).References {
				for _, use := range reference.Uses {
					require.Equal(t, strings.Split(p.new[use.Path], "\n")[use.Line-1], use.Text)
					listed++
				}
			}
		}
	}
	assert.Greater(t, listed, 200)
}
