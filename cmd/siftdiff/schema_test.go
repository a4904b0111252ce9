package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/internal/dev/standin"
)

// validator judges JSON by the published schema. A closed one also refuses the fields that it does not name.
func validator(t *testing.T, closed bool) func(text string) error {
	data, err := os.ReadFile("../../docs/diff.schema.json")
	require.NoError(t, err)
	text := string(data)
	if closed {
		text = strings.ReplaceAll(text, `"type": "object"`, `"type": "object", "additionalProperties": false`)
	}
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	require.NoError(t, err)
	compiler := jsonschema.NewCompiler()
	require.NoError(t, compiler.AddResource("diff.schema.json", document))
	schema, err := compiler.Compile("diff.schema.json")
	require.NoError(t, err)
	return func(text string) error {
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		if err != nil {
			return err
		}
		return schema.Validate(value)
	}
}

func TestSchemaAdmitsNewFieldsButNotBrokenDiffs(t *testing.T) {
	stored, err := os.ReadFile("../../testdata/stored/version1.json")
	require.NoError(t, err)
	published, closed := validator(t, false), validator(t, true)
	require.NoError(t, closed(string(stored)))
	later := strings.ReplaceAll(string(stored), `{"`, `{"later":1,"`)
	assert.NoError(t, published(later))
	assert.Error(t, closed(later))
	for from, to := range map[string]string{
		`"version":1`: `"version":2`, `"kind":"code"`: `"kind":"other"`, `"old_ranges":[]`: `"old_ranges":null`,
		`"new_no":1,`: `"new_no":0,`, `"type":"+"`: `"type":"-"`, `"engine":"ast",`: ``,
	} {
		assert.Error(t, published(strings.Replace(string(stored), from, to, 1)), "%s to %s", from, to)
	}
}

// caseTrees lays out the verdict and interdiff cases, and files of each other sort, as the four trees of an interdiff.
func caseTrees(t *testing.T) (trees [4]standin.Files) {
	const moved = "def moved(a, b):\n    total = a * b + 1\n    print(total, a, b)\n    return total - a\n"
	trees[0] = standin.Files{
		"gone": "x\n", "binary": "\x001", "mode": "x\n", "latin1.py": "a = '\xe9'\n", "utf16": "a\n", "from": moved + "# renamed\n",
		"go.sum": "a\n", "a.py": "a = 1\n" + moved, "b.py": "b = 1\n",
	}
	trees[1] = standin.Files{
		"new": "x\r\ny", "binary": "\x002", "mode": standin.WithMode("100755", "x\n"), "latin1.py": "a = '\xe8'\n", "utf16": "\xff\xfea\x00\n\x00", "to": moved + "# renamed\n",
		"go.sum": "b\n", "a.py": "a = 1\n", "b.py": "b = 1\n" + moved, "link": standin.WithMode("120000", "new"),
	}
	trees[2], trees[3] = standin.Files{}, standin.Files{}
	names, err := filepath.Glob("../../testdata/verdicts/*.jsonl")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	for _, name := range append(names, "../../testdata/interdiff.jsonl") {
		data, err := os.ReadFile(name)
		require.NoError(t, err)
		for line := range strings.Lines(string(data)) {
			var c struct{ Path, Old, New, Base1, Head1, Base2, Head2 string }
			require.NoError(t, json.Unmarshal([]byte(line), &c))
			path := fmt.Sprintf("%d/%s", len(trees[3]), c.Path)
			for i, content := range []string{c.Old + c.Base1, c.New + c.Head1, c.Old + c.Base2, c.Old + c.Head2} {
				trees[i][path] = content
			}
		}
	}
	return trees
}

func TestLocalSourcesFitTheSchema(t *testing.T) {
	validate, repo := validator(t, true), standin.NewRepo(t)
	trees := caseTrees(t)
	for i, name := range []string{"base1", "head1", "base2", "head2"} {
		repo.Commit(name, "", trees[i])
	}
	dir := t.TempDir()
	t.Chdir(dir)
	for _, n := range []string{"1", "2"} {
		repo.Git("diff", "--binary", "--output", filepath.Join(dir, n+".patch"), "base"+n, "head"+n)
	}
	for _, name := range []string{"base1", "head1"} {
		require.NoError(t, os.Mkdir(name, 0o700))
		repo.Git("--work-tree", filepath.Join(dir, name), "checkout", name, "--", ".")
	}
	var runs sync.WaitGroup
	defer runs.Wait()
	for line, holds := range map[string]string{
		"base1 head1":             `"move":`,
		"base1/a.py base1/a.py":   `"version":`,
		"git -C REPO base1 head1": `"from_sha":`,
		"git -C REPO base1 head1 --max-file-bytes 5 --include a.py":   `"error":`,
		"base1 head1 --references":                                    `"why":`,
		"base1/a.py head1/a.py --references":                          `"references_incomplete":`,
		"patch 1.patch":                                               `"fallback":`,
		"patch -C base1 1.patch":                                      `"spans":`,
		"interdiff -C REPO base1..head1 base2..head2 --include *.txt": `"conflict"`,
		"interdiff 1.patch 2.patch":                                   `"approximate"`,
	} {
		args := strings.Fields(line + " --format json")
		for i := range args {
			args[i] = strings.Replace(args[i], "REPO", repo.Dir, 1)
		}
		runs.Go(func() {
			var stdout, stderr strings.Builder
			assert.Zero(t, run(t.Context(), args, nil, &stdout, &stderr), "%s: %s", line, &stderr)
			assert.True(t, strings.Contains(stdout.String(), holds), "%s prints no %s", line, holds)
			assert.NoError(t, validate(stdout.String()), line)
		})
	}
}

func TestHostsAndStoredPromptsFitTheSchema(t *testing.T) {
	validate := validator(t, true)
	for _, kind := range standin.Kinds() {
		t.Run(kind, func(t *testing.T) {
			server, siftdiff := besidePullRequest(t, kind)
			got := siftdiff("", "pr", server.PullURL, "--format", "json")
			require.Contains(t, got.stdout, `"pull_request":`, got.stderr)
			assert.NoError(t, validate(got.stdout))

			got = siftdiff(siftdiff("", "git", "main...topic", "--format", "numbered", "--old-numbers").stdout, "ranges", "--format", "json")
			require.Contains(t, got.stdout, `"old_no":`, got.stderr)
			assert.NoError(t, validate(got.stdout))
		})
	}
}
