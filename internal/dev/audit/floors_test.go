package audit

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
)

func comparingByLine(ctx context.Context, path, before, after string) (siftdiff.File, error) {
	pair := siftdiff.Pair{NewPath: path, Old: []byte(before), New: []byte(after)}
	return siftdiff.Compare(ctx, pair, siftdiff.Options{Limits: siftdiff.Limits{MaxParseBytes: 1}})
}

func TestTheLineDiffMissesTheFloors(t *testing.T) {
	config := configWith(t, 200, map[string]string{"a.go": sampleGo + strings.TrimPrefix(manyFunctions(3), "package sample\n")})
	config.Log, config.Reformats = io.Discard, 5
	result, err := Run(t.Context(), config)
	require.NoError(t, err)
	assert.Empty(t, result.Shortfalls())

	result, err = audit(t.Context(), config, comparingByLine)
	require.NoError(t, err)
	assert.Zero(t, result.Failures(), "it hides nothing")
	assert.Equal(t, []string{
		"go: Mutants compared by syntax: 0.00%, under the floor of 30%",
		"go: Mutants called noise, and so judged: 0.00%, under the floor of 10%",
		"go: Mutants in moved code with a move reported: 0.00%, under the floor of 20%",
		"go: Reformatted files compared by syntax: 0.00%, under the floor of 70%",
		"go: Reformatted lines that are noise, even beside a planted token: 0.00%, under the floor of 90%",
	}, result.Shortfalls())
}

func TestEachOtherShortfall(t *testing.T) {
	for want, spoil := range map[string]func(*Result, *LanguageFigures){
		"Files reformatted":      func(_ *Result, f *LanguageFigures) { f.Reformat.Wanted = 21 },
		"not left aside":         func(_ *Result, f *LanguageFigures) { f.Reformat.Aside = 101 },
		"beside a planted token": func(_ *Result, f *LanguageFigures) { f.Reformat.Beside = 11 },
		"with a planted token":   func(_ *Result, f *LanguageFigures) { f.Reformat.Planted = 4 },
		"in history":             func(_ *Result, f *LanguageFigures) { f.History.Lines = minHistoryLines },
		"no everyday commit":     func(r *Result, _ *LanguageFigures) { r.Clones = []CloneFigures{{Dir: "empty"}} },
		"no judge was asked":     func(_ *Result, f *LanguageFigures) { *f = LanguageFigures{} },
	} {
		var figures LanguageFigures
		reformat := &figures.Reformat
		reformat.Wanted, reformat.Files, reformat.BySyntax, reformat.Planted, reformat.Lines = 10, 10, 10, 10, 100
		result := Result{Languages: map[string]*LanguageFigures{"go": &figures}}
		require.Empty(t, result.Shortfalls())
		spoil(&result, &figures)
		require.Len(t, result.Shortfalls(), 1, want)
		assert.Contains(t, result.Shortfalls()[0], want)
	}
}

func TestTheManualStatesTheFloors(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/audit.md")
	require.NoError(t, err)
	for _, floor := range floors {
		row := fmt.Sprintf("| %s | %d%% |", floor.what, floor.usual)
		var exceptions []string
		for _, name := range slices.Sorted(maps.Keys(floor.lower)) {
			exceptions = append(exceptions, fmt.Sprintf(" `%s` %d%%", name, floor.lower[name]))
		}
		row += strings.Join(exceptions, ",") + " |"
		assert.True(t, strings.Contains(string(manual), row), "docs/audit.md lacks %s", row)
	}
}
