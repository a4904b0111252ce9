package patch

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	gitHead = "diff --git a/d/f.go b/d/f.go\nindex 1111111..2222222 100644\n--- a/d/f.go\n+++ b/d/f.go\n"
	oneHunk = "@@ -1,2 +1,2 @@\n a\n-b\n+c\n"
)

var accepted = map[string]struct{ text, path, old, want string }{
	"git":             {gitHead + oneHunk, "d/f.go", "a\nb\n", "a\nc\n"},
	"no prefix":       {strings.NewReplacer("a/", "", "b/", "").Replace(gitHead) + oneHunk, "d/f.go", "a\nb\n", "a\nc\n"},
	"saved with CRLF": {strings.ReplaceAll(gitHead+oneHunk, "\n", "\r\n"), "d/f.go", "a\nb\n", "a\nc\n"},
	"CRLF lost":       {strings.ReplaceAll(gitHead+oneHunk, "\n", "\r\n"), "d/f.go", "a\r\nb\r\n", "a\r\nc\r\n"},
	"diff -u":         {"--- old/d/f.go\t2020-01-01\n+++ new/d/f.go\t2020-01-01\n" + oneHunk, "d/f.go", "a\nb\n", "a\nc\n"},
	"mail":            {"From " + strings.Repeat("a", 40) + " Mon\n\nOnly in tests: x\n---\n" + gitHead + oneHunk + "-- \n2.39\n", "d/f.go", "a\nb\n", "a\nc\n"},
	"bare":            {strings.TrimSpace(oneHunk), "", "a\nb\n", "a\nc\n"},
	"marker":          {"@@ -1 +1 @@\n-a\n+a\n\\ No newline at end of file\n", "", "a\n", "a"},
	"marker as text":  {"@@ -1 +1,3 @@\n a\n+s = \"No newline at end of file\"\n+b\n", "", "a\n", "a\ns = \"No newline at end of file\"\nb\n"},
	"header as text":  {"@@ -1 +1 @@\n--- a\n+++ b\n", "", "-- a\n", "++ b\n"},
	"series":          {gitHead + oneHunk + "--- a/d/f.go\n+++ b/d/f.go\n@@ -2 +2,2 @@\n-c\n+d\n+e\n@@ -4 +4,0 @@\n-y\n", "d/f.go", "a\nb\nx\ny\nz\n", "a\nd\ne\nx\nz\n"},
}

func TestPatchesApplyBothWays(t *testing.T) {
	for name, c := range accepted {
		t.Run(name, func(t *testing.T) {
			files, err := Parse(c.text)
			require.NoError(t, err)
			require.Len(t, files, 1)
			assert.Equal(t, c.path, files[0].Path())
			got, err := files[0].Apply([]byte(c.old), 100)
			require.NoError(t, err)
			assert.Equal(t, c.want, string(got))
			got, err = files[0].Revert(got)
			require.NoError(t, err)
			assert.Equal(t, c.old, string(got))
		})
	}
}

func TestBadPatchesNameThePlace(t *testing.T) {
	for text, want := range map[string]string{
		"diff --cc f\n":                   "line 1: a combined diff",
		gitHead:                           "line 5: the patch is truncated",
		gitHead + "@@ -1,2 +1,2 @@\n a\n": "line 7: the patch is truncated",
		gitHead + oneHunk + "+d\n":        "line 9: the hunk has more lines",
		gitHead + oneHunk + oneHunk:       "line 9: the hunk overlaps",
		gitHead + oneHunk + "@@ -9":       "line 9: bad or truncated hunk header",
		accepted["mail"].text + oneHunk:   "line 15: hunk without a file header",
		"hello\n":                         "no unified diff",
	} {
		_, err := Parse(text)
		assert.ErrorContains(t, err, want)
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range accepted {
		f.Add(c.text, c.old)
	}
	f.Add("diff --git a/f b/f\nindex 11..22\nGIT binary patch\nliteral 0\nHcmV?d00001\n\n", "")
	f.Fuzz(func(t *testing.T, text, old string) {
		files, _ := Parse(text)
		for _, file := range files {
			end := 0
			for _, hunk := range file.Hunks {
				require.GreaterOrEqual(t, oldExtent(&hunk).first, end)
				end = oldExtent(&hunk).end()
			}
			if made, err := file.Apply([]byte(old), 1<<16); err == nil && len(file.Hunks) == 0 && !file.Binary {
				require.Equal(t, old, string(made))
			}
		}
	})
}
