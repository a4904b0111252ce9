package siftdiff_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/internal/engine"
	"github.com/siftdiff/siftdiff/linediff"
)

// requireConsistent checks what must hold of every result, whatever its verdicts.
func requireConsistent(t testing.TB, file siftdiff.File, before, after, where string) {
	require.NotContains(t, file.Fallback, "internal error", where)
	require.NotContains(t, file.Fallback, "failed its check", where)
	if file.Binary || file.Encoding != "" {
		return
	}
	oldLines, newLines := linediff.Split(before), linediff.Split(after)
	var rebuilt strings.Builder
	at := 0
	for _, hunk := range file.Hunks {
		for start := hunk.OldStart - min(hunk.OldLines, 1); at < start; at++ {
			rebuilt.WriteString(oldLines[at])
		}
		for _, row := range hunk.Lines {
			raw, others := row.Text+row.EOL.Bytes(), oldLines
			if row.Type != siftdiff.LineAdded {
				at, others = at+1, newLines
				if row.OldNo != at || oldLines[at-1] != raw {
					t.Fatalf("%s: row %+v is not old line %d", where, row, at)
				}
			}
			if row.Type != siftdiff.LineRemoved {
				rebuilt.WriteString(raw)
				if newLines[row.NewNo-1] != raw {
					t.Fatalf("%s: row %+v is not its new line", where, row)
				}
			}
			moveSuitsKind := (row.Kind == siftdiff.KindMoved) == (row.Move != nil) || row.Kind.Impact() == siftdiff.ImpactReadability
			if row.Counterpart > len(others) || (row.Type == siftdiff.LineContext) != (row.Kind == "") || !moveSuitsKind {
				t.Fatalf("%s: row %+v is inconsistent", where, row)
			}
			end := 0
			for _, span := range row.Spans {
				if span.Start < end || span.End <= span.Start || span.End > len(row.Text) {
					t.Fatalf("%s: row %+v has a bad span", where, row)
				}
				end = span.End
			}
		}
	}
	require.True(t, rebuilt.String()+strings.Join(oldLines[at:], "") == after, "%s: the hunks do not rebuild the file", where)
}

func editLines(rng *rand.Rand, source string) string {
	lines := linediff.Split(source)
	for range 1 + rng.IntN(4) {
		if len(lines) == 0 {
			break
		}
		at, other := rng.IntN(len(lines)), rng.IntN(len(lines))
		switch line := lines[at]; rng.IntN(7) {
		case 0:
			lines = slices.Delete(lines, at, at+1)
		case 1:
			lines = slices.Insert(lines, at, lines[other])
		case 2:
			lines[at], lines[other] = lines[other], line
		case 3:
			lines[at] = " " + line
		case 4:
			lines = slices.Insert(lines, at, "\n")
		default:
			cut := rng.IntN(len(line))
			lines[at] = line[:cut] + []string{" ", "\n", "x", "(", "/*", "*/", "//", "#", `"`, ",", "\r\n", "\xff"}[rng.IntN(12)] + line[cut:]
		}
	}
	return strings.Join(lines, "")
}

func TestRandomEditsInEveryLanguage(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for _, c := range verdictCases(t) {
		after := editLines(rng, c.New)
		opts := siftdiff.Options{Context: rng.IntN(4) - 1, FunctionContext: rng.IntN(2) == 0, Highlight: rng.IntN(2) == 0}
		requireConsistent(t, compare(t, c.Path, c.Old, after, opts), c.Old, after, c.ID+" to "+after)
	}
}

// compareWhole parses the whole file, not just the parts near a change.
func compareWhole(t *testing.T, pair siftdiff.Pair) siftdiff.File {
	result := engine.Compare(t.Context(), pair, engine.Options{ParseWhole: true})
	result.Summarize()
	return result.File
}

// Leaving unchanged statements unparsed must never hide what a whole parse shows.
func TestExcerptsHideNothing(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	data, err := os.ReadFile("linediff/slider.go")
	require.NoError(t, err)
	noise := 0
	for range 80 {
		before, after := string(data), editLines(rng, string(data))
		excerpt := compare(t, "a.go", before, after, siftdiff.Options{})
		whole := compareWhole(t, siftdiff.Pair{NewPath: "a.go", Old: []byte(before), New: []byte(after)})
		requireConsistent(t, excerpt, before, after, after)
		require.Equal(t, whole.Significant, excerpt.Significant, describe(excerpt))
		if !whole.Significant {
			noise++
		}
	}
	require.Positive(t, noise)
}

func TestRepeatedStatementCannotSlipPastACut(t *testing.T) {
	var middle strings.Builder
	for range 80 {
		middle.WriteString("work()\n")
	}
	before := "flip()\nflip()\nflip()\nflip()\n" + middle.String() + "flip()\nflip()\nflip()\n"
	after := "flip()\nflip()\nflip()\n" + middle.String() + "flip()\nflip()\nflip()\nflip()\n"
	file := compare(t, "a.py", before, after, siftdiff.Options{})
	require.Len(t, file.Ranges, 1)
	require.Len(t, file.OldRanges, 1)
}

func FuzzCompare(f *testing.F) {
	languages := siftdiff.Languages()
	for n, c := range verdictCases(f) {
		language := compare(f, c.Path, c.Old, c.New, siftdiff.Options{}).Language
		if i := slices.IndexFunc(languages, func(l siftdiff.Language) bool { return l.Name == language }); i >= 0 && n%2 == 0 {
			f.Add(uint8(i), uint8(0), c.Old, c.New)
		}
	}
	f.Fuzz(func(t *testing.T, language, copies uint8, before, after string) {
		// Repeating the text reaches excerpts, and the limits of the grammars' scanners.
		if len(before) < 100 && copies%16 == 15 {
			before, after = strings.Repeat(before, int(copies))+before, strings.Repeat(before, int(copies))+after
		}
		opts := siftdiff.Options{Language: languages[int(language)%len(languages)].Name, Highlight: copies%2 == 0}
		opts.Limits.ParseTimeout = 100 * time.Millisecond
		requireConsistent(t, compare(t, "a", before, after, opts), before, after, opts.Language)
	})
}
