package rules

import (
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Only this package has files with language tags. Checking its types in one process costs far less than a build for each tag.
func TestEachLanguageBuildsAloneAndCanBeLeftOut(t *testing.T) {
	positions := token.NewFileSet()
	config := types.Config{Importer: compiledImports(t, positions)}
	names, err := filepath.Glob("*.go")
	require.NoError(t, err)
	names = slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") })
	parsed, registers := map[string]*ast.File{}, map[string]string{}
	registration := regexp.MustCompile(`\bregister\("(\w+)"`)
	for _, name := range names {
		source, err := os.ReadFile(name)
		require.NoError(t, err)
		parsed[name], err = parser.ParseFile(positions, name, source, parser.SkipObjectResolution)
		require.NoError(t, err)
		if found := registration.FindSubmatch(source); found != nil {
			registers[name] = string(found[1])
		}
	}
	languagesWith := func(tags ...string) (languages []string) {
		context := build.Default
		context.BuildTags = tags
		var chosen []*ast.File
		for _, name := range names {
			matches, err := context.MatchFile(".", name)
			require.NoError(t, err)
			if matches {
				chosen = append(chosen, parsed[name])
			}
			if matches && registers[name] != "" {
				languages = append(languages, registers[name])
			}
		}
		_, err := config.Check("rules", positions, chosen, nil)
		assert.NoError(t, err, "with tags %s", tags)
		return languages
	}

	all := languagesWith()
	require.Subset(t, all, Names())
	assert.Empty(t, languagesWith("siftdiff_only"))
	for i, language := range all {
		assert.Equal(t, []string{language}, languagesWith("siftdiff_only", "siftdiff_"+language))
		assert.Equal(t, slices.Concat(all[:i], all[i+1:]), languagesWith("siftdiff_no_"+language))
	}
}

// compiledImports imports what any language needs from Go's build cache.
func compiledImports(t *testing.T, positions *token.FileSet) types.Importer {
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-tags=", "-deps", "-export", "-f", "{{.ImportPath}} {{.Export}}").Output()
	require.NoError(t, err)
	exports := map[string]string{}
	for line := range strings.Lines(string(listing)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[path] = file
	}
	return importer.ForCompiler(positions, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
}
