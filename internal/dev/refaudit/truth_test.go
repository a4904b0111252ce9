package refaudit

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Each sample declares the function charge and the abstract method price in a module called a. A line
// that a mutation breaks is marked as in "rename:charge", or "all:charge" for all three kinds.
func TestTruth(t *testing.T) {
	tools := os.Getenv("SIFTDIFF_AUDIT_TOOLS")
	for _, language := range Languages() {
		t.Run(language, func(t *testing.T) {
			if language != "go" && tools == "" {
				t.Skip("set SIFTDIFF_AUDIT_TOOLS to the absolute path that install.sh filled")
			}
			archive, err := txtar.ParseFile(filepath.Join("testdata", language+".txtar"))
			require.NoError(t, err)
			project := Project{language, t.TempDir()}
			require.NoError(t, txtar.Write(archive, project.Dir))
			scratch, err := filepath.EvalSymlinks(t.TempDir())
			require.NoError(t, err)
			tree, err := copyProject(t.Context(), project, filepath.Join(scratch, "tree"))
			require.NoError(t, err)
			run := projectRun{Config: Config{Tools: tools}, project: project, tree: tree}
			require.NoError(t, run.startJudge(t.Context()))
			defer run.compiler.close()
			require.Empty(t, run.judge.known)

			for _, name := range []string{"charge", "price"} {
				isMethod := name == "price"
				index := slices.IndexFunc(run.survey.Declarations, func(d declaration) bool {
					return strings.EqualFold(d.Name, name) && d.Method == isMethod && d.Abstract == isMethod
				})
				require.GreaterOrEqual(t, index, 0, name)
				for _, kind := range []mutationKind{addParameter, rename, remove} {
					m := mutation{run.survey.Declarations[index], kind}
					broken, err := run.judge.truthOf(m)
					require.NoError(t, err)
					mark := string(kind) + ":" + m.Name
					assert.ElementsMatch(t, marked(tree, " "+mark, " all:"+m.Name), linesOf(broken.Places), "%s: %v", mark, broken)
					if !isMethod {
						assert.ElementsMatch(t, marked(tree, " nameless-"+string(kind)), linesOf(broken.Nameless), mark)
					}
				}
			}
		})
	}
}

func marked(tree *workTree, marks ...string) []line {
	lines := []line{}
	for _, path := range tree.sources {
		for i, text := range strings.Split(tree.texts[path], "\n") {
			if slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(text, mark) }) {
				lines = append(lines, line{path, i + 1})
			}
		}
	}
	return lines
}

func linesOf(findings []finding) []line {
	lines := []line{}
	for _, f := range findings {
		lines = append(lines, f.line)
	}
	return lines
}
