package all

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

	"github.com/siftdiff/siftdiff/internal/lang"
)

// Only the languages' packages have files with language tags. Checking their types in one process costs far less than a build for each tag.
func TestEachLanguageBuildsAloneAndCanBeLeftOut(t *testing.T) {
	positions := token.NewFileSet()
	config := types.Config{Importer: compiledImports(t, positions)}
	registration := regexp.MustCompile(`\blang\.Register\("(\w+)"`)
	languagesWith := func(tags ...string) (languages []string) {
		context := build.Default
		context.BuildTags = tags
		for _, folder := range languageFolders(t) {
			chosen, err := context.ImportDir(filepath.Join("..", folder), 0)
			require.NoError(t, err)
			var files []*ast.File
			for _, name := range chosen.GoFiles {
				source, err := os.ReadFile(filepath.Join(chosen.Dir, name))
				require.NoError(t, err)
				file, err := parser.ParseFile(positions, name, source, parser.SkipObjectResolution)
				require.NoError(t, err)
				files = append(files, file)
				if found := registration.FindSubmatch(source); found != nil {
					languages = append(languages, string(found[1]))
				}
			}
			_, err = config.Check(folder, positions, files, nil)
			assert.NoError(t, err, "%s with tags %s", folder, tags)
		}
		slices.Sort(languages)
		return languages
	}

	all := languagesWith()
	require.Subset(t, all, lang.Names())
	assert.Empty(t, languagesWith("siftdiff_only"))
	for i, language := range all {
		assert.Equal(t, []string{language}, languagesWith("siftdiff_only", "siftdiff_"+language))
		assert.Equal(t, slices.Concat(all[:i], all[i+1:]), languagesWith("siftdiff_no_"+language))
	}
}

func TestEachLanguageThatIsLeftOutLinksNoLibrary(t *testing.T) {
	const otherModules = `{{with .Module}}{{if not .Main}}{{$.ImportPath}}{{end}}{{end}}`
	linkedBy := func(folder string) []string {
		listing, err := exec.CommandContext(t.Context(), "go", "list", "-tags=siftdiff_only", "-deps", "-f", otherModules, folder).Output()
		require.NoError(t, err)
		return strings.Fields(string(listing))
	}
	registryAlone := linkedBy("..")
	require.Contains(t, registryAlone, "github.com/smacker/go-tree-sitter")
	assert.ElementsMatch(t, registryAlone, linkedBy("."))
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
