package gitea

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/host/internal/forge"
	"github.com/siftdiff/siftdiff/internal/patch"
)

func TestDiffOfAnotherPushIsNotTaken(t *testing.T) {
	files, err := patch.Parse("diff --git a/a b/a\nindex 1111111..2222222 100644\n--- a/a\n+++ b/a\n@@ -1 +1 @@\n-1\n+2\n" +
		"diff --git a/b b/c\nsimilarity index 100%\nrename from b\nrename to c\n" +
		"diff --git a/d b/d\nnew file mode 100644\nindex 0000000..4444444\n--- /dev/null\n+++ b/d\n@@ -0,0 +1 @@\n+4\n")
	require.NoError(t, err)
	of := func(ids map[string]string) snapshot {
		s := snapshot{}
		for name, id := range ids {
			s[name] = forge.Blob{Path: name, ID: id}
		}
		return s
	}
	before := of(map[string]string{"a": "11111111", "b": "33333333"})
	for name, after := range map[string]map[string]string{
		"current":                  {"a": "22222222", "c": "33333333", "d": "44444444"},
		"edited again":             {"a": "99999999", "c": "33333333", "d": "44444444"},
		"edited after the rename":  {"a": "22222222", "c": "99999999", "d": "44444444"},
		"one more file":            {"a": "22222222", "c": "33333333", "d": "44444444", "e": "55555555"},
		"one file is gone already": {"a": "22222222", "c": "33333333"},
	} {
		_, isCurrent := changesOf(files, before, of(after))
		assert.Equal(t, name == "current", isCurrent, name)
	}
}
