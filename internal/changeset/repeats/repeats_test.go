package repeats_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/model"
)

// pairOf reads a file from the rows of a unified diff.
func pairOf(path, rows string) model.Pair {
	pair := model.Pair{NewPath: path}
	for row := range strings.Lines(rows + "\n") {
		if row[0] != '+' {
			pair.Old = append(pair.Old, row[1:]...)
		}
		if row[0] != '-' {
			pair.New = append(pair.New, row[1:]...)
		}
	}
	return pair
}

// times makes n copies of rows, each with a letter of its own for "§".
func times(n int, rows string) (copies []string) {
	for i := range n {
		copies = append(copies, strings.ReplaceAll(rows, "§", string(rune('a'+i))))
	}
	return copies
}

func plus(files []string, more ...string) []string { return append(files, more...) }

func pairsOf(extension string, files []string) (pairs []model.Pair) {
	for i, rows := range files {
		pairs = append(pairs, pairOf(fmt.Sprintf("f%d%s", i, extension), rows))
	}
	return pairs
}

func compare(t testing.TB, pairs []model.Pair, opts model.Options) *model.Diff {
	diff, err := siftdiff.CompareAll(t.Context(), pairs, opts)
	require.NoError(t, err)
	requireExact(t, diff)
	return diff
}

func changedLines(file *model.File) (lines []model.Line) {
	for _, hunk := range file.Hunks {
		for _, line := range hunk.Lines {
			if line.Type != model.LineContext {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

// requireExact checks all that [model.Repeat] promises.
func requireExact(t testing.TB, diff *model.Diff) {
	places := map[int]int{}
	for _, file := range diff.Files {
		lines, added := changedLines(&file), map[int]model.Line{}
		for _, line := range lines {
			added[line.NewNo] = line
		}
		unpaired := 0
		for i := 0; i < len(lines); i++ {
			line := lines[i]
			if line.Repeats == nil {
				continue
			}
			require.Nil(t, line.Move)
			require.IsIncreasing(t, line.Repeats)
			first, found := model.FindRepeat(file.Repeats, line.Repeats[0])
			require.True(t, found)
			switch {
			case first.IsBlock():
				require.Equal(t, first.New == "", line.Type == model.LineRemoved)
				texts := strings.Split(first.Old+first.New, "\n")
				for n, text := range texts {
					require.Equal(t, text, lines[i+n].Text)
					require.Equal(t, []int{first.ID}, lines[i+n].Repeats)
					require.Equal(t, line.OldNo+line.NewNo+n, lines[i+n].OldNo+lines[i+n].NewNo)
				}
				places[first.ID]++
				i += len(texts) - 1
			case line.Type == model.LineAdded:
				unpaired--
			default:
				unpaired++
				text, other := line.Text, added[line.Counterpart]
				for _, id := range line.Repeats {
					repeat, _ := model.FindRepeat(file.Repeats, id)
					require.False(t, repeat.IsBlock())
					require.Contains(t, line.Text, repeat.Old)
					text = strings.ReplaceAll(text, repeat.Old, repeat.New)
					places[id]++
				}
				require.Equal(t, other.Text, text)
				require.Equal(t, line.Repeats, other.Repeats)
				require.Equal(t, line.OldNo, other.Counterpart)
			}
		}
		require.Zero(t, unpaired)
	}
	require.Len(t, diff.Repeats, len(places))
	for i, repeat := range diff.Repeats {
		require.Equal(t, i+1, repeat.ID)
		require.Equal(t, places[repeat.ID], repeat.Count)
		require.GreaterOrEqual(t, repeat.Count, 4)
	}
}

func described(diff *model.Diff) (repeats []string) {
	for _, r := range diff.Repeats {
		repeats = append(repeats, fmt.Sprintf("%d× %s → %s", r.Count, r.Old, r.New))
	}
	return repeats
}

type sample struct {
	name  string
	files []string
	want  []string
}

// checkSamples runs each sample as it is, and with CRLF.
func checkSamples(t *testing.T, extension string, samples []sample) {
	for _, s := range samples {
		t.Run(s.name, func(t *testing.T) {
			pairs := pairsOf(extension, s.files)
			assert.Equal(t, s.want, described(compare(t, pairs, model.Options{})))
			for i, pair := range pairs {
				pairs[i].Old = []byte(strings.ReplaceAll(string(pair.Old), "\n", "\r\n"))
				pairs[i].New = []byte(strings.ReplaceAll(string(pair.New), "\n", "\r\n"))
			}
			assert.Equal(t, s.want, described(compare(t, pairs, model.Options{})), "with CRLF")
		})
	}
}

const rename = "-§ = fetch(§)\n+§ = load(§)"

func TestEdits(t *testing.T) {
	renamed := []string{"4× fetch → load"}
	checkSamples(t, ".txt", []sample{
		{"a rename", times(4, rename), renamed},
		{"three places", times(3, rename), nil},
		{"a line of one word", times(4, "-fetch\n+load"), renamed},
		{"twice on a line", plus(times(3, rename), "-fetch(fetch)\n+load(load)"), renamed},
		{"one of two on a line", plus(times(4, rename), "-fetch(fetch)\n+load(fetch)"), renamed},
		{"another edit on the line", plus(times(4, rename), "-x = fetch(1)\n+x = load(2)"), renamed},
		{"other spacing on the line", plus(times(4, rename), "-x = fetch(1)\n+x =  load(1)"), renamed},
		{"beside a longer name that stays", times(4, "-fetch(prefetched.§)\n+load(prefetched.§)"), []string{"4× fetch( → load("}},
		{"a longer name is an edit of its own", plus(times(4, rename), "-prefetch()\n+preload()"), renamed},
		{"a wide rename takes in longer names", append(slices.Repeat(times(20, rename), 5), times(3, "-fetch_§()\n+load_§()")...), []string{"103× fetch → load"}},
		{"a narrow one does not", append(times(4, rename), times(3, "-fetch_§()\n+load_§()")...), renamed},
		{"two renames on a line", plus(append(times(3, rename), times(3, "-user.§\n+owner.§")...), "-fetch(1, user)\n+load(1, owner)"), []string{"4× fetch → load", "4× user → owner"}},
		{"each falls with the next", slices.Concat(
			times(3, rename), []string{"-fetch(1, user)\n+load(1, owner)"},
			times(2, "-user.§\n+owner.§"), []string{"-user(2, size)\n+owner(2, length)"},
			times(2, "-size.§\n+length.§"), []string{"-size(3)\n+length(4)"},
		), nil},
		{"edits that feed each other", plus(append(times(4, rename), times(4, "-load.§\n+read.§")...), "-fetch(1, load)\n+load(1, read)"), []string{"4× fetch → load", "4× load → read"}},
		{"edits that only occur together", times(4, "-log.warn(§)\n+logger.warning(§)"), []string{"4× log.warn → logger.warning"}},
		{"among other added and removed lines", times(4, "-drop(§§§§)\n-§ = fetch(§)\n+// §§\n+§§§:\n+§ = load(§)"), renamed},
		{"lines that changed places", times(4, "-fetch(one, §)\n-[two, 2] = fetch.§\n+[two, 2] = load.§\n+load(one, §)"), renamed},

		{"a new last argument", times(4, "-send(§)\n+send(§, ctx)"), []string{"4× ) → , ctx)"}},
		{"a new first argument", times(4, "-send(§)\n+send(ctx, §)"), []string{"4× send( → send(ctx, "}},
		{"a literal argument of one call", times(4, "-send(§)\n+send(§, true)"), []string{"4× ) → , true)"}},
		{"a literal argument of several calls", times(4, "-send§(§)\n+send§(§, true)"), nil},
		{"a dropped attribute", times(4, `-<§ dir="ltr">`+"\n+<§>"), []string{`4×  dir="ltr"> → >`}},
		{"a wrapped type", times(4, "-§: Shape;\n+§: Live<Shape>;"), []string{"4× Shape → Live<Shape>"}},
		{"a version", times(4, "-§: 1.4.2\n+§: 1.5.0"), []string{"4× 1.4.2 → 1.5.0"}},
		{"outside ASCII", times(4, "-§ größe\n+§ grüße"), []string{"4× größe → grüße"}},

		{"a flag under several keys", times(4, "-key§: true, more\n+key§: false, more"), nil},
		{"a flag under one key", times(4, "-§.verify: true\n+§.verify: false"), []string{"4× verify: true → verify: false"}},
		{"a returned literal", times(4, "-return true\n+return false"), nil},
		{"numbers", times(4, "-wait§(1)\n+wait§(2)"), nil},
		{"comparisons", times(4, "-if § < 1\n+if § <= 1"), nil},
		{"negations", times(4, "-if (ok§)\n+if (!ok§)"), nil},
		{"indentation", times(4, "-  commit(§)\n+commit(§)"), nil},
		{"a line for another", times(4, "-},\n-§§\n+state,"), nil},
	})
}

const (
	licence = "+// Copyright 2031 The Example Authors. All rights reserved.\n+\n+// Licensed under the Example Licence."
	setUp   = "+server := startServer(context, options)\n+defer server.Close()\n+client := server.connectClient(options)"
)

func TestBlocks(t *testing.T) {
	header := []string{"4×  → " + strings.ReplaceAll(licence, "+", "")}
	long := strings.Join(times(8, "+registry.install(plugin_§, defaults)"), "\n")
	checkSamples(t, ".txt", []sample{
		{"an added line", times(4, " §\n+import logging"), []string{"4×  → import logging"}},
		{"a removed line", times(4, " §\n-dir=\"auto\""), []string{`4× dir="auto" → `}},
		{"three places", times(3, " §\n+import logging"), nil},
		{"added here and removed there", append(times(2, " §\n+import logging"), times(2, " §\n-import logging")...), nil},
		{"blank lines around it", times(4, "+\n"+licence+"\n+\n §"), header},
		{"at the top of other new lines", times(4, licence+"\n+\n+package §"), header},
		{"a line beside other new lines", times(4, "+import logging\n+import §"), nil},
		{"a line in place of others", times(4, "-§(§§)\n+import logging"), nil},
		{"a few lines amid new code", times(4, "+test § {\n"+setUp+"\n+check(§)"), nil},
		{"many lines amid new code", times(4, "+test § {\n"+long+"\n+check(§)"), []string{"4×  → " + strings.ReplaceAll(long, "+", "")}},
		{"one copy differs", plus(times(4, licence+"\n §"), strings.Replace(licence, "2031", "2032", 1)), header},
		{"copies that go on differently", append(times(4, licence+"\n+// one"), times(4, licence+"\n+// two")...), []string{"8" + header[0][1:]}},
		{"copies do not overlap", times(2, strings.Join(times(3, "+registerEveryPlugin(pluginRegistry, defaults)"), "\n")), nil},
		{"trivia", times(4, "+}\n §\n+return nil\n §§\n+end\n §§§\n+@Test\n §§§§\n+"), nil},
	})
}

func TestCommentsFoldAndKeepTheirVerdict(t *testing.T) {
	files := times(2, " package p\n \n-// §: see fetch.\n+// §: see load.\n-var § = fetch()\n-var §§   = 1\n+var § = load()\n+var §§ = 1")
	diff := compare(t, pairsOf(".go", files), model.Options{})
	require.Equal(t, []string{"4× fetch → load"}, described(diff))
	for _, line := range changedLines(&diff.Files[0]) {
		assert.Equal(t, line.Kind != model.KindFormat, line.Repeats != nil, line.Text)
		assert.Equal(t, strings.HasSuffix(line.Text, "()"), line.Significant, line.Text)
	}
}

func TestWhatIsNoPlace(t *testing.T) {
	for name, spoil := range map[string]func(*model.Pair){
		"a labelled file":  func(p *model.Pair) { p.Label = model.LabelGenerated },
		"a changed ending": func(p *model.Pair) { p.New = []byte(strings.ReplaceAll(string(p.New), "\n", "\r\n")) },
	} {
		pairs := pairsOf(".txt", times(4, rename))
		spoil(&pairs[0])
		assert.Empty(t, compare(t, pairs, model.Options{}).Repeats, name)
	}

	deleted := pairsOf(".txt", times(4, "-import logging"))
	deleted[0] = model.Pair{OldPath: "gone.txt", Status: model.StatusDeleted, Old: deleted[0].Old}
	assert.Empty(t, compare(t, deleted, model.Options{}).Repeats, "a deleted file")

	moved := compare(t, pairsOf(".py", times(4, "-prepare(first, second)\n §(1)\n §(2)\n §(3)\n+prepare(first, second)")), model.Options{})
	require.NotNil(t, changedLines(&moved.Files[0])[0].Move)
	assert.Empty(t, moved.Repeats, "moved lines")
}

func TestHunksOfAnotherDiffAreJudgedAfresh(t *testing.T) {
	var patches []model.Pair
	for _, file := range compare(t, pairsOf(".txt", times(5, rename)), model.Options{}).Files {
		patches = append(patches, model.Pair{NewPath: file.NewPath, Hunks: file.Hunks})
	}
	assert.Equal(t, []string{"4× fetch → load"}, described(compare(t, patches[:4], model.Options{})))
	assert.Empty(t, compare(t, patches[:3], model.Options{}).Repeats)
}

func TestSeparateComparisonsKeepTheirRepeatsApart(t *testing.T) {
	var files []model.File
	for _, rows := range []string{rename, rename, "-user.§\n+owner.§"} {
		file, err := siftdiff.Compare(t.Context(), pairOf("a.txt", strings.Join(times(4, rows), "\n")), model.Options{})
		require.NoError(t, err)
		files = append(files, file)
	}
	diff := model.NewDiff(files)
	requireExact(t, diff)
	assert.Equal(t, []string{"4× fetch → load", "4× fetch → load", "4× user → owner"}, described(diff))
	requireExact(t, model.NewDiff(files[2:])) // The caller's files are as they were.
}

func TestLongBlockIsPairedPastAnInsertion(t *testing.T) {
	var removed, added []string
	for i := range 300 {
		if i == 100 {
			added = append(added, strings.Split(strings.Repeat("+- - -\n", 149)+"+- - -", "\n")...)
		}
		removed, added = append(removed, fmt.Sprintf("-v%d = fetch(%d)", i, i)), append(added, fmt.Sprintf("+v%d = load(%d)", i, i))
	}
	diff := compare(t, []model.Pair{pairOf("a.txt", strings.Join(append(removed, added...), "\n"))}, model.Options{})
	assert.Equal(t, []string{"300× fetch → load"}, described(diff))
}
