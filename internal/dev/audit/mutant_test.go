package audit

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
)

// manyFunctions is Go in which there is much to move.
func manyFunctions(count int) string {
	text := "package sample\n"
	for i := range count {
		text += fmt.Sprintf("\nfunc allowed%d(admin, owner, active bool) bool {\n\tok := (admin || owner) && active\n\tlog(%[1]d, ok)\n\treturn ok\n}\n", i)
	}
	return text
}

// rewriting is an engine with a fault: it is the real one, with its changed rows spoilt.
func rewriting(spoil func(path, before, after string, rows []*siftdiff.Line)) comparer {
	return func(ctx context.Context, path, before, after string) (siftdiff.File, error) {
		file, err := compare(ctx, path, before, after)
		var rows []*siftdiff.Line
		for _, hunk := range file.Hunks {
			for i := range hunk.Lines {
				if hunk.Lines[i].Type != siftdiff.LineContext {
					rows = append(rows, &hunk.Lines[i])
				}
			}
		}
		spoil(path, before, after, rows)
		file.Summarize()
		return file, err
	}
}

// bare is a row without its layout and its punctuation.
func bare(row *siftdiff.Line) string {
	return strings.Join(strings.FieldsFunc(row.Text, func(r rune) bool { return strings.ContainsRune(" \t(),;", r) }), "")
}

// hasTwin reports whether the other side has a row that differs only in layout and punctuation.
func hasTwin(row *siftdiff.Line, rows []*siftdiff.Line) bool {
	return slices.ContainsFunc(rows, func(other *siftdiff.Line) bool { return other.Type != row.Type && bare(other) == bare(row) })
}

// requireCatches wants no failure from the real engine, and some from the faulty one. It returns their log.
func requireCatches(t *testing.T, config Config, faulty comparer) string {
	t.Helper()
	var log strings.Builder
	config.Log = &log
	result, err := Run(t.Context(), config)
	require.NoError(t, err)
	require.Zero(t, result.Failures(), log.String())

	result, err = audit(t.Context(), config, faulty)
	require.NoError(t, err)
	require.Positive(t, result.Failures())
	return log.String()
}

func configWith(t *testing.T, mutants int, files map[string]string) Config {
	config := Config{Languages: []string{"go"}, Tools: Tools(t.TempDir()), Corpus: []string{t.TempDir()}, Mutants: mutants}
	for name, text := range files {
		require.NoError(t, os.WriteFile(filepath.Join(config.Corpus[0], name), []byte(text), 0o600))
	}
	return config
}

func TestMutantsBesideAnEdit(t *testing.T) {
	// Once a neighbour is flagged, this engine takes a change of punctuation for style.
	log := requireCatches(t, configWith(t, 150, map[string]string{"a.go": sampleGo}), rewriting(func(_, _, _ string, rows []*siftdiff.Line) {
		if !slices.ContainsFunc(rows, func(row *siftdiff.Line) bool { return row.Significant && !hasTwin(row, rows) }) {
			return
		}
		for _, row := range rows {
			row.Significant = row.Significant && !hasTwin(row, rows)
		}
	}))
	assert.Contains(t, log, `"must_flag_new"`)
}

func TestMutantsInsideMovedCode(t *testing.T) {
	// This engine flags every line that it should, but calls code moved whatever its parentheses.
	log := requireCatches(t, configWith(t, 120, map[string]string{"a.go": manyFunctions(6)}), rewriting(func(_, _, _ string, rows []*siftdiff.Line) {
		for _, row := range rows {
			if row.Significant && hasTwin(row, rows) {
				row.Kind = siftdiff.KindMoved
			}
		}
	}))
	assert.Equal(t, strings.Count(log, "hidden mutant from"), strings.Count(log, `"must_not_be_moved":true`), log)
}

func hidingIf(applies func(path, before string) bool) comparer {
	return rewriting(func(path, before, _ string, rows []*siftdiff.Line) {
		for _, row := range rows {
			row.Significant = row.Significant && !applies(path, before)
		}
	})
}

func TestMutantsInLargeFiles(t *testing.T) {
	config := configWith(t, 40, map[string]string{"small.go": sampleGo, "large.go": manyFunctions(45)})
	log := requireCatches(t, config, hidingIf(func(_, before string) bool { return strings.Count(before, "\n") > 250 }))
	assert.Contains(t, log, "large.go")
}

func TestMutantsInClones(t *testing.T) {
	config := configWith(t, 20, map[string]string{"library.go": sampleGo})
	clone := configWith(t, 0, map[string]string{"application.go": sampleGo}).Corpus[0]
	git(t, clone, "init")
	git(t, clone, "add", ".")
	git(t, clone, "commit", "-m", "first")
	// Only the commit holds the file, as in a bare clone.
	require.NoError(t, os.Remove(filepath.Join(clone, "application.go")))
	config.Clones = []string{clone}
	requireCatches(t, config, hidingIf(func(path, _ string) bool { return filepath.Base(path) == "application.go" }))
}
