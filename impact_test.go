package siftdiff_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
)

// filler is long enough to be left out of the parse.
func filler(from, to int) string {
	var text strings.Builder
	for i := from; i < to; i++ {
		fmt.Fprintf(&text, "func unchanged%d() int {\n\treturn %[1]d\n}\n\n", i)
	}
	return text.String()
}

const movable = "// Total adds.\nfunc Total(items []int) (sum int) {\n\tfor _, item := range items {\n\t\tsum += item\n\t}\n\n\treturn sum\n}\n"

func TestSymbols(t *testing.T) {
	before := "package p\n\nfunc gone() {}\n\n" + filler(0, 20) + "func (s *Server[T]) Close() error {\n\treturn nil\n}\n\n" +
		"func open(a int) {\n\tuse(a)\n}\n\nfunc tidy( ) {}\n"
	after := "package p\n\n" + filler(0, 20) + "func (s *Server[T]) Close() error {\n\treturn s.err\n}\n\n" +
		"func open(a, b int) {\n\tuse(a)\n}\n\nfunc tidy() {}\n\ntype Fresh struct {\n\tID int\n}\n"
	file := compare(t, "a.go", before, after, siftdiff.Options{})
	assert.Equal(t, []siftdiff.SymbolChange{
		{Name: "gone", Kind: "function", Change: siftdiff.SymbolRemoved, OldLine: 3, OldEnd: 3},
		{Name: "Server.Close", Kind: "method", Change: siftdiff.SymbolBody, OldLine: 85, NewLine: 83, OldEnd: 87, NewEnd: 85},
		{Name: "open", Kind: "function", Change: siftdiff.SymbolSignature, OldLine: 89, NewLine: 87, OldEnd: 91, NewEnd: 89},
		{Name: "Fresh", Kind: "type", Change: siftdiff.SymbolAdded, NewLine: 93, NewEnd: 95},
	}, file.Symbols)
	require.Len(t, file.Hunks, 2)
	assert.Equal(t, "@@ -83,11 +81,15 @@ Server.Close", file.Hunks[1].Header)
	assert.Equal(t, siftdiff.ImpactFunctionality, file.Impact)
}

func TestMoveWithinAFileIsStructure(t *testing.T) {
	file := compare(t, "a.go", "package p\n\n"+movable+"\n"+filler(0, 20), "package p\n\n"+filler(0, 20)+movable, siftdiff.Options{})
	assert.Equal(t, siftdiff.ImpactStructure, file.Impact, describe(file))
	assert.Equal(t, []siftdiff.SymbolChange{{Name: "Total", Kind: "function", Change: siftdiff.SymbolMoved, OldLine: 4, NewLine: 84, OldEnd: 10, NewEnd: 90}}, file.Symbols)
	assert.Equal(t, []siftdiff.Range{{Start: 83, End: 90}}, file.Ranges)
}

func TestMoveBetweenFilesPointsBothWays(t *testing.T) {
	diff, err := siftdiff.CompareAll(t.Context(), []siftdiff.Pair{
		{NewPath: "a.go", Old: []byte("package p\n\n" + movable), New: []byte("package p\n")},
		{NewPath: "same.go", Old: []byte("package p\n"), New: []byte("package p\n")},
		{NewPath: "b.go", Status: siftdiff.StatusAdded, New: []byte("package p\n\nvar x = 1\n\n" + strings.Replace(movable, "+=", "-=", 1))},
	}, siftdiff.Options{})
	require.NoError(t, err)
	require.Len(t, diff.Files, 2)
	ends := func(file siftdiff.File) (found []string) {
		for _, row := range changedRows(file) {
			if row.Move != nil {
				found = append(found, fmt.Sprintf("%d>%s:%d", row.OldNo+row.NewNo, row.Move.Path, row.Move.Line))
			}
		}
		return found
	}
	assert.Equal(t, strings.Fields("3>b.go:5 4>b.go:6 5>b.go:7 7>b.go:9 8>b.go:10 9>b.go:11 10>b.go:12"), ends(diff.Files[0]))
	assert.Equal(t, strings.Fields("5>a.go:3 6>a.go:4 7>a.go:5 9>a.go:7 10>a.go:8 11>a.go:9 12>a.go:10"), ends(diff.Files[1]))
	assert.Equal(t, []siftdiff.Range{{Start: 1, End: 12}}, diff.Files[1].Ranges, "every line of an added file")
}

func TestFunctionContext(t *testing.T) {
	steps := strings.Repeat("\tstep()\n", 30)
	source := func(first, middle string) string {
		return "package p\n\n" + filler(0, 20) + "func long() {\n" + first + steps + middle + steps + "}\n\n" + filler(20, 40)
	}
	for name, after := range map[string]string{"edit": source("", "\tb()\n"), "insertion": source("\tb()\n", "\ta()\n"), "two edits": source("\tb()\n", "")} {
		file := compare(t, "a.go", source("", "\ta()\n"), after, siftdiff.Options{FunctionContext: true, Context: siftdiff.NoContext})
		require.Len(t, file.Hunks, 1, name)
		assert.Equal(t, [2]int{83, 63}, [2]int{file.Hunks[0].OldStart, file.Hunks[0].OldLines}, name)
	}
}
