package siftdiff_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/linediff"
	"github.com/siftdiff/siftdiff/render"
)

// verdictOf is a file without what the display may change: its context and colours.
func verdictOf(file siftdiff.File) (siftdiff.File, []siftdiff.Line) {
	rows := changedRows(file)
	for i := range rows {
		rows[i].Tokens = nil
	}
	file.Hunks, file.Content = nil, nil
	return file, rows
}

func requireSameVerdictInEveryFormat(t *testing.T, pair siftdiff.Pair, where string) {
	displays := []siftdiff.Options{{Context: siftdiff.NoContext}, {Context: 25, Highlight: true}, {FunctionContext: true, Highlight: true}}
	for _, format := range render.Formats() {
		opts := format.Prepare(siftdiff.Options{})
		if !slices.ContainsFunc(displays, func(o siftdiff.Options) bool { return assert.ObjectsAreEqual(o, opts) }) {
			displays = append(displays, opts)
		}
	}
	wantFile, wantRows := verdictOf(comparePair(t, pair, displays[0]))
	for _, opts := range displays[1:] {
		file, rows := verdictOf(comparePair(t, pair, opts))
		require.Equal(t, wantRows, rows, "%s with %+v", where, opts)
		require.Equal(t, wantFile, file, "%s with %+v", where, opts)
	}
}

func TestVerdictIgnoresFormatContextAndColour(t *testing.T) {
	// With more of the unchanged middle parsed, the blank line would be noise.
	head, middle := statements("a%d = 1\n"), "a()\n# c\nb()\nx = b(1)\na()\n"
	tie := siftdiff.Pair{NewPath: "a.py", Old: []byte(head + middle + "b()\nb()\n"), New: []byte(head + "x = b(1)\n\n" + middle)}
	requireSameVerdictInEveryFormat(t, tie, "a tie")

	data, err := os.ReadFile("linediff/slider.go")
	require.NoError(t, err)
	rng := rand.New(rand.NewPCG(11, 12))
	for range 40 {
		// Copies of lines give the search ties, which more context could break another way.
		lines := linediff.Split(string(data))
		for range 3 {
			from, size := rng.IntN(len(lines)-8), 1+rng.IntN(8)
			lines = slices.Insert(lines, rng.IntN(len(lines)), slices.Clone(lines[from:from+size])...)
		}
		after := strings.Join(lines, "")
		requireSameVerdictInEveryFormat(t, siftdiff.Pair{NewPath: "a.go", Old: data, New: []byte(after)}, after)
	}
}

func TestLimitIsReachedInEveryFormatOrInNone(t *testing.T) {
	head, tail := statements("a%d = 1\n"), statements("b%d = 1\n")
	limits := siftdiff.Limits{MaxParseBytes: 100}
	for _, opts := range []siftdiff.Options{{Limits: limits}, {Limits: limits, Highlight: true, Context: 20}} {
		assert.False(t, compare(t, "a.py", head+"x=1\n"+tail, head+"x = 1\n"+tail, opts).Significant)
	}
}

func TestContextFarFromAChangeIsColoured(t *testing.T) {
	head := statements("a%d = 'text'\n")
	file := compare(t, "a.py", head+"x = 1\n", head+"x = 2\n", siftdiff.Options{Highlight: true, Context: 20})
	for _, row := range file.Hunks[0].Lines[:20] {
		require.Len(t, row.Tokens, 1, row.Text)
		assert.Equal(t, "'text'", row.Text[row.Tokens[0].Start:row.Tokens[0].End])
	}
}

func TestEachFallbackHasItsReason(t *testing.T) {
	text := func(path, before, after string) siftdiff.Pair {
		return siftdiff.Pair{NewPath: path, Old: []byte(before), New: []byte(after)}
	}
	for reason, pair := range map[siftdiff.FallbackReason]siftdiff.Pair{
		"binary":           text("a.py", "\x00", "\x00\x00"),
		"patch-only":       {NewPath: "a.py", Hunks: []siftdiff.Hunk{}},
		"link":             {NewPath: "a.py", NewMode: siftdiff.ModeSymlink, New: []byte("b")},
		"no-grammar":       text("a.unknown", "a", "b"),
		"language-changed": {OldPath: "a.sh", NewPath: "a.py", Status: siftdiff.StatusRenamed, New: []byte("b")},
		"parse-error":      text("a.py", "a\n", "a(\n"),
		"unsafe-text":      text("a.yaml", "a: 1\n", "a: {{ b }}\n"),
	} {
		assert.Equal(t, reason, comparePair(t, pair, siftdiff.Options{}).FallbackReason)
	}
	assert.EqualValues(t, "nothing-ignored", compare(t, "a.py", "a", "b", siftdiff.Options{Ignore: []siftdiff.Kind{}}).FallbackReason)
}
