package siftdiff_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/comment"
)

// A lookAlike spells functions that differ only in the number that stands for "#". Their shared lines stand for "%s".
type lookAlike struct{ path, head, function, shared, tail string }

var lookAlikes = []lookAlike{
	{"a.c", "", "int step#(int v)\n{\n    int r = v + #;\n%s    return r;\n}\n\n", "    log(r, %d);\n", ""},
	{"a.go", "package p\n\n", "func step#(v int) int {\n\tr := v + #\n%s\treturn r\n}\n\n", "\tlog(r, %d)\n", ""},
	{"a.py", "", "def step#(v):\n    r = v + #\n%s    return r\n\n\n", "    log(r, %d)\n", ""},
	{"a.java", "class A {\n", "  @Test\n  int step#(int v) {\n    int r = v + #;\n%s    return r;\n  }\n\n", "    log(r, %d);\n", "}\n"},
	{"a.txt", "", "Step # of the procedure\nhas the value #\n%s\n", "and then does thing %d\n", ""},
}

// firstMovedToEnd gives both versions, and the lines of one function.
func (l lookAlike) firstMovedToEnd(functions, sharedLines int) (before, after string, size int) {
	var shared strings.Builder
	for n := range sharedLines {
		fmt.Fprintf(&shared, l.shared, n)
	}
	all := make([]string, functions)
	for n := range all {
		all[n] = fmt.Sprintf(strings.ReplaceAll(l.function, "#", strconv.Itoa(n)), shared.String())
	}
	moved := slices.Concat(all[1:], all[:1])
	return l.head + strings.Join(all, "") + l.tail, l.head + strings.Join(moved, "") + l.tail, strings.Count(all[0], "\n")
}

func TestFunctionAmongLookAlikesIsOneMove(t *testing.T) {
	for _, l := range lookAlikes {
		for _, shape := range [][2]int{{2, 5}, {4, 5}, {40, 95}} {
			t.Run(fmt.Sprint(l.path, shape), func(t *testing.T) {
				before, after, size := l.firstMovedToEnd(shape[0], shape[1])
				file := compare(t, l.path, before, after, siftdiff.Options{})
				requireConsistent(t, file, before, after, l.path)
				assert.Len(t, changedRows(file), 2*size)
				assert.LessOrEqual(t, len(file.Hunks), 2)
				for _, row := range changedRows(file) {
					assert.True(t, row.Kind == siftdiff.KindMoved || strings.TrimSpace(row.Text) == "", "%+v", row)
				}
			})
		}
	}
}

func TestCommentKeepsToTheShortestDiff(t *testing.T) {
	before, after, size := lookAlikes[1].firstMovedToEnd(4, 20)
	file := compare(t, "a.go", before, after, siftdiff.Options{})
	placer, err := comment.NewPlacer(&siftdiff.Diff{Files: []siftdiff.File{file}, Span: &siftdiff.CommitSpan{FromSHA: "a", ToSHA: "b"}}, comment.GitHub)
	require.NoError(t, err)
	// The host shows each function's first two lines as changed, and the middle of none.
	movedHead := 3 + 3*size
	require.Equal(t, siftdiff.KindMoved, rowAt(t, file, siftdiff.LineAdded, movedHead+10).Kind)
	assert.Equal(t, comment.LevelLine, placer.Place(comment.Remark{Path: "a.go", Start: movedHead + 4}).Level)
	assert.Equal(t, comment.LevelFile, placer.Place(comment.Remark{Path: "a.go", Start: movedHead + 5}).Level)
}

func TestRewrittenFunctionStaysWithinTheSearchBudget(t *testing.T) {
	before := "def f(a):\n" + strings.Repeat("    if a:\n        a = g(a, 1)\n", 20)
	after := "def f(a):\n" + strings.Repeat("    for b in c:\n        yield [b.d, h(b)]\n", 90)
	file := compare(t, "a.py", before, after, siftdiff.Options{})
	assert.Empty(t, file.Fallback)
	assert.Equal(t, []siftdiff.Range{{Start: 2, End: 181}}, file.Ranges)
	tight := compare(t, "a.py", before, after, siftdiff.Options{Limits: siftdiff.Limits{MaxVertices: 100}})
	assert.Equal(t, siftdiff.FallbackSearchBudget, tight.FallbackReason)
}
