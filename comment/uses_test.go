package comment_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/comment"
)

func TestARemarkOnAUseGoesOnTheDeclaration(t *testing.T) {
	const long = "x = 1\ndef pay(\n  a,\n  b,\n  c,\n  d,\n  e,\n  f,\n):\n  return 1\n"
	signature := siftdiff.Reference{Why: siftdiff.ReferenceSignature, OldLine: 2, NewLine: 2}
	for name, c := range map[string]struct {
		after     string
		reference siftdiff.Reference
		side      string
		line      int
	}{
		"signature":           {strings.Replace(long, "pay(", "pay(z,", 1), signature, "new", 2},
		"a far parameter":     {strings.Replace(long, "f,", "g,", 1), signature, "new", 8},
		"a far one, removed":  {strings.Replace(long, "  f,\n", "", 1), signature, "old", 8},
		"removed":             {"x = 1\n", siftdiff.Reference{Why: siftdiff.ReferenceRemoved, OldLine: 2}, "old", 2},
		"moved to other file": {"x = 1\n", siftdiff.Reference{Why: siftdiff.ReferenceRenamed, OldLine: 2, NewLine: 1, To: &siftdiff.SymbolLink{Path: "b.py"}}, "old", 2},
	} {
		diff := compare(t, pair("lib.py", long, c.after), 0)
		c.reference.Symbol, c.reference.Path, c.reference.Uses = "pay", "lib.py", []siftdiff.Use{{Path: "shop.py", Line: 12}}
		diff.References = []siftdiff.Reference{c.reference}

		placed := place(t, diff, comment.GitHub, comment.Remark{Path: "shop.py", Start: 12, Body: suggestion})
		assert.Equal(t, []any{comment.LevelLine, c.side, c.line, false}, []any{placed.Level, placed.Side, placed.End, placed.Clipped}, name)
		assert.Contains(t, string(placed.Request), `"path":"lib.py"`, name)
		assert.Equal(t, "About line 12 of `shop.py`, where `pay` is used.\n\nTry:\n```\nx\n```", text(t, placed), name)

		for _, other := range []comment.Remark{{Path: "shop.py", Start: 13}, {Path: "shop.py", Start: 12, Old: true}, {Path: "shop.py"}} {
			assert.Equal(t, comment.LevelGeneral, place(t, diff, comment.GitHub, other).Level, name)
		}
	}
}

func TestARemarkOnAUseThatTheHostShowsStaysThere(t *testing.T) {
	diff := compare(t, twoHunks(), 0)
	diff.References = []siftdiff.Reference{{Symbol: "a`\n", Path: "f.txt", NewLine: 5, Uses: []siftdiff.Use{{Path: "f.txt", Line: 7}, {Path: "f.txt", Line: 15}}}}
	shown := place(t, diff, comment.GitHub, comment.Remark{Start: 7, Body: suggestion})
	assert.Equal(t, 7, shown.End)
	assert.Equal(t, suggestion, text(t, shown))

	hidden := place(t, diff, comment.GitHub, comment.Remark{Start: 15})
	assert.Equal(t, 5, hidden.End)
	assert.Equal(t, "About line 15 of `f.txt`, where `a\\x60\\n` is used.", text(t, hidden))
}
