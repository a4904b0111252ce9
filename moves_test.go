package siftdiff_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
)

func rowAt(t testing.TB, file siftdiff.File, side siftdiff.LineType, number int) siftdiff.Line {
	for _, row := range changedRows(file) {
		if row.Type == side && row.OldNo+row.NewNo == number {
			return row
		}
	}
	require.FailNow(t, "no such row", "%s%d\n%s", side, number, describe(file))
	return siftdiff.Line{}
}

// movedRuns describes the added lines that have a Move, as "FIRST-LAST<OLD", and checks that each is pointed back at.
func movedRuns(t testing.TB, file siftdiff.File) (runs []string) {
	var first, last siftdiff.Line
	for _, row := range changedRows(file) {
		if row.Type != siftdiff.LineAdded || row.Move == nil {
			continue
		}
		require.Equal(t, &siftdiff.Move{Path: file.NewPath, Line: row.NewNo}, rowAt(t, file, siftdiff.LineRemoved, row.Move.Line).Move)
		if last.Move != nil && row.NewNo == last.NewNo+1 && row.Move.Line == last.Move.Line+1 {
			runs = runs[:len(runs)-1]
		} else {
			first = row
		}
		runs, last = append(runs, fmt.Sprintf("%d-%d<%d", first.NewNo, row.NewNo, first.Move.Line)), row
	}
	return runs
}

func spanTexts(row siftdiff.Line) (texts []string) {
	for _, span := range row.Spans {
		texts = append(texts, row.Text[span.Start:span.End])
	}
	return texts
}

func TestEditsAreNotMoves(t *testing.T) {
	data, err := os.ReadFile("testdata/moves/edited.jsonl")
	require.NoError(t, err)
	require.NotEmpty(t, data)
	for line := range bytes.Lines(data) {
		var c verdictCase
		require.NoError(t, json.Unmarshal(line, &c))
		t.Run(c.ID, func(t *testing.T) {
			forth, back := compare(t, c.Path, c.Old, c.New, siftdiff.Options{}), compare(t, c.Path, c.New, c.Old, siftdiff.Options{})
			for _, number := range c.MustFlagNew {
				for _, row := range []siftdiff.Line{rowAt(t, forth, siftdiff.LineAdded, number), rowAt(t, back, siftdiff.LineRemoved, number)} {
					assert.True(t, row.Significant && row.Move == nil, "%s%d: %s\n%s", row.Type, number, c.Why, describe(forth))
				}
			}
		})
	}
}

func TestMovesComeWhole(t *testing.T) {
	const steps = "\t// First.\n\tprepare(order, 1)\n\n\t/*\n\t * Then.\n\t */\n\tif order.paid {\n\t\tship(order) // soon\n\t}\n"
	others := strings.Repeat("\tstay()\n", 20)
	source := func(body string) string { return "package p\n\nfunc f() {\n" + body + "}\n" }

	file := compare(t, "a.go", source(steps+others), source(others+steps), siftdiff.Options{})
	assert.Equal(t, []string{"24-32<4"}, movedRuns(t, file))
	comment := rowAt(t, file, siftdiff.LineAdded, 28)
	assert.True(t, comment.Kind != siftdiff.KindMoved && !comment.Significant, "a comment keeps its verdict\n%s", describe(file))

	reworded := strings.NewReplacer("Then", "Approved", "soon", "never").Replace(steps)
	file = compare(t, "a.go", source(steps+others), source(others+reworded), siftdiff.Options{})
	assert.Equal(t, []string{"24-27<4", "29-30<9", "32-32<12"}, movedRuns(t, file))
}

func TestMoveMayBeWrappedAnew(t *testing.T) {
	wrapped := strings.Replace(movable, "(items []int)", "(\n\titems []int,\n)", 1)
	file := compare(t, "a.go", "package p\n\n"+movable+"\n"+filler(0, 20), "package p\n\n"+filler(0, 20)+wrapped, siftdiff.Options{})
	assert.Equal(t, siftdiff.ImpactStructure, file.Impact, describe(file))
}

func TestEditInsideAMoveMarksItsTokens(t *testing.T) {
	for name, c := range map[string]struct {
		old, new       string
		offset         int
		removed, added []string
	}{
		"inside":      {"sum += item", "sum -= item", 3, []string{"+="}, []string{"-="}},
		"at the edge": {"func Total", "func Sum", 1, []string{"Total"}, []string{"Sum"}},
		"gain":        {"return sum", "return sum * 2", 6, nil, []string{"* 2"}},
	} {
		edited := strings.Replace(movable, c.old, c.new, 1)
		file := compare(t, "a.go", "package p\n\n"+movable+"\n"+filler(0, 20), "package p\n\n"+filler(0, 20)+edited, siftdiff.Options{})
		before, after := rowAt(t, file, siftdiff.LineRemoved, 3+c.offset), rowAt(t, file, siftdiff.LineAdded, 83+c.offset)
		assert.Equal(t, [][]string{c.removed, c.added}, [][]string{spanTexts(before), spanTexts(after)}, name)
		assert.Equal(t, [2]int{after.NewNo, before.OldNo}, [2]int{before.Counterpart, after.Counterpart}, name)
		for number := 83; number <= 90; number++ {
			want := map[bool]siftdiff.Kind{true: siftdiff.KindCode, false: siftdiff.KindMoved}[number == after.NewNo]
			assert.Equal(t, want, rowAt(t, file, siftdiff.LineAdded, number).Kind, "%s: line %d", name, number)
		}
	}
}

func TestMovesByLine(t *testing.T) {
	const block = "Widget build(BuildContext context) {\n  final theme = Theme.of(context);\n\n  return Text(title, style: theme.body);\n}\n"
	indented := strings.ReplaceAll("  "+strings.ReplaceAll(block, "\n", "\n  "), "  \n", "\n")
	indented = strings.TrimRight(indented, " ")
	const head = "begin(first, second);\n"
	others := strings.Repeat("stay();\n", 10)
	for name, c := range map[string]struct {
		before, after string
		want          []string
	}{
		"same bytes":        {block + others, others + block, []string{"11-15<1"}},
		"indented":          {block + others, others + indented, []string{"11-15<1"}},
		"CRLF":              {strings.ReplaceAll(block+others, "\n", "\r\n"), strings.ReplaceAll(others+block, "\n", "\r\n"), []string{"11-15<1"}},
		"BOM, no last LF":   {"\ufeff" + block + others, others + strings.TrimSpace(block), []string{"11-15<1"}},
		"one line indented": {block + "done(now, 1);\n" + others, others + block + "  done(now, 1);\n", []string{"11-15<1"}},
		"indented in place": {others + block + others, others + indented + others, nil},
		"split by chance":   {head + "  end();\n" + block + "end();\n", "  " + head + "    end();\n" + indented + "  end();\n", nil},
		"other line ending": {block + others, others + strings.ReplaceAll(block, "\n", "\r\n"), nil},
		"spaces to tabs":    {indented + others, others + "\t" + strings.ReplaceAll(indented[2:], "\n  ", "\n\t"), nil},
		"too slight":        {"admin = true;\nquota = 1;\n" + others, others + "admin = true;\nquota = 1;\n", nil},
	} {
		for _, context := range []int{siftdiff.NoContext, 0, 50} {
			assert.Equal(t, c.want, movedRuns(t, compare(t, "a.zig", c.before, c.after, siftdiff.Options{Context: context})), name)
		}
	}

	plain := compare(t, "a.zig", block+others, others+block, siftdiff.Options{Ignore: []siftdiff.Kind{}})
	assert.Empty(t, movedRuns(t, plain), "a plain line diff")

	for path, want := range map[string]siftdiff.Kind{"b.ZIG": siftdiff.KindMoved, "b.md": siftdiff.KindText} {
		hunks := compare(t, "a.zig", block+others, others, siftdiff.Options{Ignore: []siftdiff.Kind{}}).Hunks
		diff, err := siftdiff.CompareAll(t.Context(), []siftdiff.Pair{
			{NewPath: "a.zig", Hunks: hunks}, {NewPath: path, Old: []byte(others), New: []byte(others + block)},
		}, siftdiff.Options{})
		require.NoError(t, err)
		assert.Equal(t, want, rowAt(t, diff.Files[0], siftdiff.LineRemoved, 1).Kind, "from a patch to %s", path)
	}
}

// A dialect is enough of a language to write random statements in it.
type dialect struct {
	path, head, open, closing, statement, tail string
	// edits change what a statement means. Some keep its tokens.
	edits [][2]string
}

var dialects = []dialect{
	{"a.go", "func f%d() {", "\tif c%d {", "\t}", "v%d = (a + b) * c", "}", [][2]string{{"(a + b) * c", "a + b * c"}, {"(a + b) * c", "a + (b * c)"}, {"+", "-"}}},
	{"a.ts", "function f%d() {", "\tif (c%d) {", "\t}", "v%d = (a || b) && '1';", "}", [][2]string{{"(a || b)", "a || b"}, {"'1'", "1"}}},
	{"a.py", "def f%d():", "\tif c%d:", "", "v%d = (a + b) * c", "", [][2]string{{"(a + b)", "a + b"}, {"* c", "* c,"}}},
	{"a.rb", "def f%d", "\tif c%d", "\tend", "v%d = (a + b) * c", "end", [][2]string{{"(a + b)", "a + b"}, {"c", "@c"}}},
	{"a.yml", "f%d:", "\tc%d:", "", "v%d: \"3.10\"", "", [][2]string{{`"3.10"`, "3.10"}, {": ", ":  !!binary "}}},
	{"a.unknown", "function f%d()", "\twhen c%d", "", "variable%d = (first + second) * c", "", [][2]string{{"* c", "*c"}, {"c", "c "}}},
}

// function gives the lines of a function with one inner block, which ends before line blockEnd.
func (d dialect) function(rng *rand.Rand, id int) (lines []string, blockEnd int) {
	add := func(format string, count int) {
		for ; count > 0 && format != ""; count-- {
			lines = append(lines, strings.Replace(format, "%d", fmt.Sprint(100*id+len(lines)), 1))
		}
	}
	add(d.head, 1)
	add("\t"+d.statement, 3+rng.IntN(3))
	add(d.open, 1)
	add("\t\t"+d.statement, 2+rng.IntN(3))
	blockEnd = len(lines)
	add(d.closing, 1)
	add("\t"+d.statement, rng.IntN(4))
	add(d.tail, 1)
	return lines, blockEnd
}

func TestPlantedChangeIsNeverMoved(t *testing.T) {
	rng := rand.New(rand.NewPCG(11, 4))
	join := func(lines []string) string { return strings.ReplaceAll(strings.Join(lines, "\n"), "\t", "  ") + "\n" }
	for round := range 50 * len(dialects) {
		d := dialects[round%len(dialects)]
		var others []string
		for id := 1; len(others) < 40; id++ {
			lines, _ := d.function(rng, id)
			others = append(others, lines...)
		}
		original, blockEnd := d.function(rng, 0)
		edited, at := slices.Clone(original), blockEnd-1
		if rng.IntN(3) == 0 {
			// The block loses its last statement.
			if edited[at] = edited[at][1:]; d.closing != "" {
				edited[at], edited[at+1] = edited[at+1], edited[at]
				at++
			}
		} else {
			edit := d.edits[rng.IntN(len(d.edits))]
			for at = rng.IntN(len(edited)); !strings.Contains(edited[at], "\tv"); {
				at = rng.IntN(len(edited))
			}
			edited[at] = strings.Replace(edited[at], edit[0], edit[1], 1)
		}
		preamble := map[string][]string{"a.go": {"package p"}}[d.path]
		file := compare(t, d.path, join(slices.Concat(preamble, original, others)), join(slices.Concat(preamble, others, edited)), siftdiff.Options{})
		row := rowAt(t, file, siftdiff.LineAdded, len(preamble)+len(others)+at+1)
		require.True(t, row.Significant && row.Move == nil, "round %d: %q\n%s", round, row.Text, describe(file))
		if d.path != "a.unknown" {
			require.NotEmpty(t, movedRuns(t, file), "round %d\n%s", round, describe(file))
		}
	}
}

func TestShortLineMovesAmongItsSiblings(t *testing.T) {
	source := func(body string) string { return "package p\n\nfunc f() {\n" + body + "}\n" }
	others := "\tread(a, b)\n\twrite(a, b)\n"
	file := compare(t, "a.go", source("\tlock(m)\n"+others), source(others+"\tlock(m)\n"), siftdiff.Options{})
	assert.Equal(t, []string{"6-6<4"}, movedRuns(t, file))
}
