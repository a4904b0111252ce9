package interdiff_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/interdiff"
	"github.com/siftdiff/siftdiff/internal/textenc"
)

// lines makes a file with one line for each word.
func lines(words string) []byte {
	if words == "" {
		return nil
	}
	return []byte(strings.ReplaceAll(words, " ", "\n") + "\n")
}

func modified(path, before, after string) siftdiff.Pair {
	return siftdiff.Pair{NewPath: path, Load: func(_ context.Context, p *siftdiff.Pair) error {
		p.Old, p.New = lines(before), lines(after)
		return nil
	}}
}

func renamed(from, to, before, after string) siftdiff.Pair {
	pair := modified(to, before, after)
	pair.OldPath, pair.Status = from, siftdiff.StatusRenamed
	return pair
}

func added(path, content string) siftdiff.Pair {
	return siftdiff.Pair{NewPath: path, Status: siftdiff.StatusAdded, New: lines(content)}
}

func deleted(path, content string) siftdiff.Pair {
	return siftdiff.Pair{OldPath: path, Status: siftdiff.StatusDeleted, Old: lines(content)}
}

func madeExecutable(pair siftdiff.Pair) siftdiff.Pair {
	pair.OldMode, pair.NewMode = siftdiff.ModeFile, siftdiff.ModeExecutable
	return pair
}

func secondBase(files map[string]string) func(context.Context, string) ([]byte, siftdiff.Mode, error) {
	return func(_ context.Context, path string) ([]byte, siftdiff.Mode, error) {
		content, ok := files[path]
		if !ok {
			return nil, "", fs.ErrNotExist
		}
		return lines(content), siftdiff.ModeFile, nil
	}
}

// describe gives each file as its status, paths, changed lines and notes.
func describe(files ...siftdiff.File) string {
	var rows []string
	for _, file := range files {
		words := []string{string(file.Status), file.Path()}
		if file.Status == siftdiff.StatusRenamed {
			words[1] = file.OldPath + ">" + file.NewPath
		}
		if file.OldMode != "" && file.NewMode != "" {
			words = append(words, fmt.Sprintf("%s>%s", file.OldMode, file.NewMode))
		}
		if file.Binary {
			words = append(words, "binary")
		}
		for _, lineType := range []siftdiff.LineType{siftdiff.LineRemoved, siftdiff.LineAdded} {
			for _, text := range texts(lineType, file) {
				words = append(words, string(lineType)+text)
			}
		}
		for _, note := range file.Notes {
			words = append(words, fmt.Sprintf("%s@%d", note.Kind, note.Line))
		}
		rows = append(rows, strings.Join(words, " "))
	}
	return strings.Join(rows, "; ")
}

func TestFilesThroughTheTree(t *testing.T) {
	type pairs = []siftdiff.Pair
	type paths = map[string]string
	for name, c := range map[string]struct {
		first, second  pairs
		base2, renames paths
		want           string
	}{
		"upstream renames the file": {
			pairs{modified("a", "1 2 3", "1 2 x")}, pairs{modified("b", "u 2 3", "u 2 y")}, nil, paths{"a": "b"}, "modified b -x +y"},
		"upstream renames a dropped file": {
			pairs{modified("a", "1 2 3", "1 2 x")}, nil, paths{"b": "u 2 3"}, paths{"a": "b"}, "modified b -x +3"},
		"upstream swaps two names": {
			pairs{modified("a", "1 2", "1 x")}, pairs{modified("b", "1 2", "1 x")}, paths{"a": "9"}, paths{"a": "b", "b": "a"}, ""},
		"both revisions rename": {
			pairs{renamed("a", "b", "1 2 3", "1 2 x")}, pairs{renamed("a", "b", "u 2 3", "u 2 x")}, nil, nil, ""},
		"revision 2 renames": {
			pairs{modified("a", "1 2 3", "1 2 x")}, pairs{renamed("a", "b", "u 2 3", "u 2 x")}, nil, nil, "renamed a>b"},
		"revision 2 picks another name": {
			pairs{renamed("a", "b", "1", "1")}, pairs{renamed("a", "c", "1", "1")}, nil, nil, "renamed b>c"},
		"revision 2 gives up the rename": {
			pairs{renamed("a", "b", "1", "1")}, nil, paths{"a": "u"}, nil, "renamed b>a"},
		"upstream makes the same rename": {
			pairs{renamed("a", "b", "1 2 3", "1 2 x")}, pairs{modified("b", "u 2 3", "u 2 x")}, paths{"b": "u 2 3"}, nil, ""},
		"a rename falls apart": {
			pairs{renamed("a", "b", "1 2", "1 x")}, pairs{deleted("a", "1 2"), added("b", "y x")}, nil, nil, "modified b -1 +y"},
		"a rename forms": {
			pairs{deleted("a", "1 2"), added("b", "y x")}, pairs{renamed("a", "b", "1 2", "1 x")}, nil, nil, "modified b -y +1"},
		"both revisions add":             {pairs{added("a", "1 2")}, pairs{added("a", "1 3")}, nil, nil, "modified a -2 +3"},
		"both revisions delete":          {pairs{deleted("a", "1")}, pairs{deleted("a", "1")}, nil, nil, ""},
		"an added file is dropped":       {pairs{added("a", "1")}, nil, nil, nil, "deleted a -1"},
		"an empty added file is dropped": {pairs{added("a", "")}, nil, nil, nil, "deleted a"},
		"a deletion is dropped":          {pairs{deleted("a", "1")}, nil, paths{"a": "1"}, nil, "added a +1"},
		"revision 2 deletes":             {pairs{modified("a", "1 2", "1 x")}, pairs{deleted("a", "1 2")}, nil, nil, "deleted a -1 -x"},
		"only revision 2 touches": {
			nil, pairs{added("c", "1"), deleted("b", "2"), renamed("z", "a", "3", "3")}, nil, nil, "renamed z>a; deleted b -2; added c +1"},
		"upstream adds the same file": {pairs{added("a", "1")}, nil, paths{"a": "1"}, nil, "modified a absorbed@0"},
		"upstream adds most of the file": {
			pairs{added("a", "1 x 2")}, pairs{modified("a", "1 2", "1 x 2")}, nil, nil, "modified a conflict@0"},
		"upstream deletes it too":         {pairs{deleted("a", "1")}, nil, nil, nil, "modified a absorbed@0"},
		"upstream deletes an edited file": {pairs{modified("a", "1 2", "1 x")}, nil, nil, nil, "deleted a -x conflict@0"},
		"the author restores what upstream deleted": {
			pairs{modified("a", "1 2", "1 x")}, pairs{added("a", "1 x")}, nil, nil, "modified a +1 conflict@0"},
		"a deletion swallows upstream's edit": {
			pairs{deleted("a", "1 2")}, pairs{deleted("a", "1 u 2")}, nil, nil, "deleted a -u conflict@0"},
		"both revisions change the mode": {
			pairs{madeExecutable(modified("a", "1", "1"))}, pairs{madeExecutable(modified("a", "u", "u"))}, nil, nil, ""},
		"a mode change is dropped": {
			pairs{madeExecutable(modified("a", "1", "1"))}, nil, paths{"a": "u"}, nil, "modified a 100755>100644"},
		"a mode change joins": {
			pairs{modified("a", "1", "x")}, pairs{madeExecutable(modified("a", "1", "x"))}, nil, nil, "modified a 100644>100755"},
		"the same binary change": {pairs{modified("a", "\x001", "\x002")}, pairs{modified("a", "\x001", "\x002")}, nil, nil, ""},
		"another binary change": {
			pairs{modified("a", "\x001", "\x002")}, pairs{modified("a", "\x001", "\x003")}, nil, nil, "modified a binary"},
		"a binary file overwrites upstream's": {
			pairs{modified("a", "\x001", "\x002")}, pairs{modified("a", "\x00u", "\x002")}, nil, nil, "modified a binary conflict@0"},
		"the author gives way to an edit of a deleted line": {
			pairs{modified("a", "1 2 3", "1 3")}, nil, paths{"a": "1 u 3"}, nil, "modified a conflict@2"},
		"edits that touch": {
			pairs{modified("a", "1 2 3", "1 x 3")}, pairs{modified("a", "0 1 2 u", "0 1 x u")}, nil, nil, "modified a adjacent@3"},
	} {
		t.Run(name, func(t *testing.T) {
			files := compareRevisions(t, interdiff.Revisions{First: c.first, Second: c.second, UpstreamRenames: c.renames, ReadSecondBase: secondBase(c.base2)})
			assert.Equal(t, c.want, describe(files...))
			for _, file := range files {
				assert.True(t, file.OldIsReplay)
			}
		})
	}
}

func TestDroppedFileWithoutASecondBaseIsReversed(t *testing.T) {
	files := compareRevisions(t, interdiff.Revisions{First: []siftdiff.Pair{modified("a", "1 2", "1 x"), added("b", "1")}})
	assert.Equal(t, "modified a -x +2 approximate@0; deleted b -1 approximate@0", describe(files...))
}

func TestUnreadableFileIsListed(t *testing.T) {
	files := compareRevisions(t, interdiff.Revisions{
		First: []siftdiff.Pair{modified("a", "1", "2")},
		ReadSecondBase: func(context.Context, string) ([]byte, siftdiff.Mode, error) {
			return nil, "", errors.New("no access")
		},
	})
	require.Len(t, files, 1)
	assert.Equal(t, "a in the second base: no access", files[0].Error)
}

func TestUTF16IsReplayedByLine(t *testing.T) {
	for _, encoding := range []string{"utf-16le", "utf-16be"} {
		encode := func(words string) string { return string(textenc.Encode(string(lines(words)), encoding)) }
		file := compareFile(t, "a", encode("1 2 3"), encode("1 2 x"), encode("u 2 3"), encode("u 2 é"))
		assert.Equal(t, "modified a -x +é", describe(file))
		assert.Equal(t, encoding, file.Encoding)
	}
}

// Incremental review after a rebase must see neither nothing nor all of upstream.
func TestRebaseShowsOnlyTheAmendment(t *testing.T) {
	const base1, head1, base2 = "a\nb\nc\n", "a\nb\nC\n", "m\na\nb\nc\n"
	assert.Empty(t, compareFile(t, "a", base1, head1, base2, "m\na\nb\nC\n").Hunks)
	assert.Equal(t, []siftdiff.Range{{Start: 4, End: 4}}, compareFile(t, "a", base1, head1, base2, "m\na\nb\nD\n").Ranges)
}

func TestLabelComesFromTheBase(t *testing.T) {
	const marker = "// Code generated by tool. DO NOT EDIT.\n"
	labelWithBase := func(base string) siftdiff.Label {
		return interdiff.File("a.go", []byte(base), []byte(marker+"x\n"), []byte(base), []byte(marker+"y\n")).Label
	}
	assert.Equal(t, siftdiff.LabelGenerated, labelWithBase(marker))
	assert.Empty(t, labelWithBase("\n"))
}

func TestNoiseIsRemovedAsInAnyDiff(t *testing.T) {
	file := compareFile(t, "a.py", "a = 1\n\nb = 2\n\nc = 3\n", "a = 1\n\nb = f(1,2)\n\nc = 4\n", "a = 9\n\nb = 2\n\nc = 3\n", "a = 9\n\nb = f(1, 2)\n\nc = 5\n")
	assert.Equal(t, []string{"b = f(1, 2)", "c = 5"}, texts(siftdiff.LineAdded, file))
	assert.Equal(t, []siftdiff.Range{{Start: 5, End: 5}}, file.Ranges)
}
