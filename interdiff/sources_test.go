package interdiff_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/interdiff"
	"github.com/siftdiff/siftdiff/internal/dev/snapshots"
	"github.com/siftdiff/siftdiff/source"
)

func tree(files ...string) map[string]string {
	contents := map[string]string{}
	for _, file := range files {
		path, words, _ := strings.Cut(file, ": ")
		contents[path] = string(lines(words))
	}
	return contents
}

// rebased is a change and its rebase, in which each file has another fate.
func rebased() []snapshots.Commit {
	return []snapshots.Commit{
		{Branch: "base", Files: tree("a: a1 a2 a3 a4 a5 a6", "dropped: d1 d2 d3", "gone: g", "theirs: t1", "old: o1 o2 o3 o4 o5")},
		{Branch: "v1", Parent: "base", Files: tree(
			"a: a1 a2 a3 a4 a5 x", "dropped: #! d1 d2 d3", "gone: g", "theirs: t1", "old: o1 o2 o3 o4 y", "mine: m1 m2 m3 m4")},
		{Branch: "main", Parent: "base", Files: tree("b: u a2 a3 a4 a5 a6", "dropped: d1 d2 u", "theirs: t2", "came: c", "old: o1 o2 o3 o4 o5")},
		{Branch: "v2", Parent: "main", Files: tree(
			"b: u a2 a3 a4 a5 X", "dropped: d1 d2 u", "theirs: t2", "came: c", "new: o1 o2 o3 o4 o5", "ours: m1 m2 m3 m4 m5")},
	}
}

const rebasedInterdiff = "modified b -x +X; modified dropped 100755>100644 -#!; renamed old>new -y +o5; renamed mine>ours +m5"

func TestGitRanges(t *testing.T) {
	dir := snapshots.Repository(t, rebased()...)
	// That main has moved on since v1 left it must not look like the author's revert.
	for _, first := range []string{"base..v1", "main..v1", "main...v1", "v1^!"} {
		set, err := interdiff.Git(t.Context(), interdiff.Ranges{Dir: dir, First: first, Second: "main..v2"}, source.Options{})
		diff := compareSet(t, set, err)
		assert.Equal(t, rebasedInterdiff, describe(diff.Files...), first)
		heads, err := exec.CommandContext(t.Context(), "git", "-C", dir, "rev-parse", "v1", "v2").Output()
		require.NoError(t, err)
		assert.Equal(t, strings.Fields(string(heads)), []string{diff.Span.FromSHA, diff.Span.ToSHA})
	}
	for first, message := range map[string]string{"v1": "not a range", "main..nope": "bad revision", "--output=x..v1": "bad revision"} {
		_, err := interdiff.Git(t.Context(), interdiff.Ranges{Dir: dir, First: first, Second: "main..v2"}, source.Options{})
		assert.ErrorContains(t, err, message)
	}
}

func writeTrees(t *testing.T) interdiff.Paths {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, commit := range rebased() {
		require.NoError(t, os.Mkdir(commit.Branch, 0o700))
		for path, content := range commit.Files {
			mode := os.FileMode(0o600)
			if strings.HasPrefix(content, "#!") {
				mode = 0o700
			}
			require.NoError(t, os.WriteFile(filepath.Join(commit.Branch, path), []byte(content), mode))
		}
	}
	return interdiff.Paths{Base1: "base", Head1: "v1", Base2: "main", Head2: "v2"}
}

func TestFilesAndDirectories(t *testing.T) {
	directories := writeTrees(t)
	for want, paths := range map[string]interdiff.Paths{
		rebasedInterdiff:                  directories,
		"modified v2/b -x +X":             {Base1: "base/a", Head1: "v1/a", Base2: "main/b", Head2: "v2/b"},
		"modified v2/ours +m5":            {Base1: os.DevNull, Head1: "v1/mine", Base2: os.DevNull, Head2: "v2/ours"},
		"deleted v1/mine -m1 -m2 -m3 -m4": {Base1: os.DevNull, Head1: "v1/mine", Base2: os.DevNull, Head2: os.DevNull},
	} {
		set, err := interdiff.Files(t.Context(), paths, source.Options{})
		assert.Equal(t, want, describe(compareSet(t, set, err).Files...))
	}
	directories.Head2 = "v2/b"
	_, err := interdiff.Files(t.Context(), directories, source.Options{})
	assert.ErrorContains(t, err, "four files or four directories")
}

func TestPatchesFindTheirFile(t *testing.T) {
	for _, names := range [][4]string{
		{"a/src/f", "b/src/f", "a/src/f", "b/src/f"},
		{"base1/src/f", "head1/src/f", "base2/src/f", "head2/src/f"},
		{"base1.txt", "head1.txt", "base2.txt", "src/f"},
	} {
		read := func(before, after, hunk string) *source.Set {
			set, err := source.Patch(t.Context(), strings.NewReader("--- "+before+"\n+++ "+after+"\n"+hunk), source.PatchOptions{})
			require.NoError(t, err)
			return set
		}
		set, err := interdiff.Patches(t.Context(),
			read(names[0], names[1], "@@ -5,2 +5,3 @@\n above\n+x\n below\n"), read(names[2], names[3], "@@ -9,2 +9,3 @@\n above\n+y\n below\n"))
		files := compareSet(t, set, err).Files
		assert.Equal(t, "modified src/f -x +y approximate@0", describe(files...))
		assert.Equal(t, []siftdiff.Range{{Start: 10, End: 10}}, files[0].Ranges)
	}
}

func TestConflictAtTheEdgeOfAHunk(t *testing.T) {
	files := compareRevisions(t, interdiff.Revisions{First: asPatch(t, "a\nb\nold\n", "a\nb\nown\n", 3), Second: asPatch(t, "a\nb\nupstream\n", "a\nb\nown\n", 3)})
	assert.Equal(t, "modified a.txt -upstream approximate@0 conflict@3", describe(files...))
}
