package refaudit

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/model"
)

// shop writes a project with three functions and three methods, each called on so many lines.
func shop(t *testing.T, calls int) Config {
	declarations, uses := "package shop\n\ntype till struct{}\n", "package shop\n\nfunc init() {\n"
	for i := range 3 {
		declarations += fmt.Sprintf("\nfunc pay%d() {\n}\n\nfunc (till) ring%d() {\n}\n", i, i)
		uses += strings.Repeat(fmt.Sprintf("\tpay%d()\n\ttill{}.ring%d()\n", i, i), calls)
	}
	dir := t.TempDir()
	// With the calls below the declarations, a removal moves them.
	require.NoError(t, os.WriteFile(filepath.Join(dir, "shop.go"), []byte(declarations+strings.TrimPrefix(uses, "package shop\n")+"}\n"), 0o644))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module shop\n\ngo 1.22\n"), 0o644))
	return Config{Projects: []Project{{"go", dir}}, Mutations: 6, Progress: io.Discard}
}

// listing makes a search that lists the lines that are chosen, given the call that no longer works.
func listing(choose func(text, broken string) bool) Search {
	return func(_ context.Context, dir string) ([]model.Reference, error) {
		content, err := os.ReadFile(filepath.Join(dir, "shop.go"))
		calls := regexp.MustCompile(`(pay|ring)\d\(\)`).FindAllString(string(content), -1)
		broken := slices.DeleteFunc(calls, func(call string) bool { return strings.Contains(string(content), call+" {") })
		var reference model.Reference
		for i, text := range strings.Split(string(content), "\n") {
			if choose(text, broken[0]) {
				reference.Uses = append(reference.Uses, model.Use{Path: "shop.go", Line: i + 1})
			}
		}
		return []model.Reference{reference}, err
	}
}

var exact = listing(strings.Contains)

func TestRun(t *testing.T) {
	for name, test := range map[string]struct {
		calls    int
		search   Search
		failures []string
		detail   string
	}{
		"exact": {calls: 7, search: exact},
		"nothing": {
			7, listing(func(string, string) bool { return false }),
			[]string{"go functions: recall of 0.0% is under 98%", "go methods: recall of 0.0% is under 98%"},
			`^miss\tgo/\d+ \w+ \w+ \w+ \(shop.go:\d+\)\tshop.go:\d+\t\S+\(\)\t.`,
		},
		"every call": {
			7, listing(func(text, _ string) bool { return strings.HasPrefix(text, "\t") }),
			[]string{"go functions: precision of 16.6% is under 85%", "go methods: precision of 16.6% is under 60%"},
			`^extra\t`,
		},
		"too few places": {
			1, exact,
			[]string{"go functions: 3 true places are fewer than 20", "go methods: 3 true places are fewer than 20"}, "",
		},
		"too many places": {
			model.MaxUses + 1, exact,
			[]string{"go functions: 0 true places are fewer than 20", "go methods: 0 true places are fewer than 20"}, `^capped\t`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			config := shop(t, test.calls)
			config.Search = test.search
			report, err := Run(t.Context(), config)
			require.NoError(t, err)
			assert.Len(t, report, 6)
			assert.Equal(t, test.failures, report.Failures())
			assert.Equal(t, test.detail == "", len(report.Details()) == 0)
			for _, detail := range report.Details() {
				assert.Regexp(t, test.detail, detail)
			}
		})
	}
}

func TestCacheTakesThePlaceOfTheCompiler(t *testing.T) {
	config := shop(t, 7)
	config.Search, config.Cache = exact, t.TempDir()
	first, err := Run(t.Context(), config)
	require.NoError(t, err)

	t.Setenv("GOFLAGS", "-no-such-flag")
	second, err := Run(t.Context(), config)
	require.NoError(t, err)
	assert.Equal(t, first, second)

	require.NoError(t, os.WriteFile(filepath.Join(config.Projects[0].Dir, "new.go"), []byte("package shop\n"), 0o644))
	_, err = Run(t.Context(), config)
	assert.ErrorContains(t, err, "no-such-flag", "another project must be compiled")
}

func TestTargets(t *testing.T) {
	failures := func(functions, methods tally) []string {
		return Report{{language: "go", tally: functions}, {language: "go", method: true, tally: methods}}.Failures()
	}
	assert.Empty(t, failures(tally{places: 100, found: 98, listed: 100, right: 85}, tally{places: 20, found: 20, listed: 100, right: 60}))
	assert.Equal(t, []string{
		"go functions: recall of 97.9% is under 98%",
		"go functions: precision of 84.9% is under 85%",
		"go methods: 19 true places are fewer than 20",
		"go methods: precision of 59.0% is under 60%",
	}, failures(tally{places: 10000, found: 9799, listed: 1000, right: 849}, tally{places: 19, found: 19, listed: 100, right: 59}))
	assert.NotEmpty(t, Report{}.Failures())
}

func TestScore(t *testing.T) {
	tree := &workTree{sources: []string{"a.go", "windows.go"}}
	m := mutation{declaration{Path: "a.go", Names: []int{0}}, rename}
	broken := truth{Places: []finding{{line: line{"a.go", 1}}, {line: line{"a.go", 2}}}, Nameless: []finding{{line: line{"a.go", 3}}}}
	listed := []line{{"a.go", 1}, {"a.go", 1}, {"a.go", 3}, {"a.go", 4}, {"README.md", 1}, {"windows.go", 1}}
	assert.Equal(t, tally{mutations: 1, places: 2, found: 1, listed: 4, right: 2, nameless: 1, uncompiled: 1},
		score(Project{}, tree, []string{"a.go"}, m, broken, listed).tally)
	assert.Equal(t, tally{mutations: 1, listed: 1, harmless: 1}, score(Project{}, tree, []string{"a.go"}, m, truth{}, listed[:1]).tally)
}

func TestSample(t *testing.T) {
	var declarations []declaration
	for i := range 100 {
		declarations = append(declarations, declaration{Path: "a.go", Start: i, Method: i%10 != 0}, declaration{Path: "a_test.go", Start: i})
	}
	small := sample(declarations, 1, 6)
	var drawn []string
	for _, m := range small {
		drawn = append(drawn, fmt.Sprintf("%s %s %s", m.Path, sortName(m.Method), m.kind))
	}
	assert.ElementsMatch(t, []string{
		"a.go function parameter", "a.go function rename", "a.go function remove",
		"a.go method parameter", "a.go method rename", "a.go method remove",
	}, drawn)
	assert.Subset(t, sample(declarations, 1, 12), small)
	assert.NotEqual(t, small, sample(declarations, 2, 6))
}
