package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"
)

const module = `-- go.mod --
module example.com/m
go 1.26
-- m.go --
package m
type Kind string
const Code Kind = "code"
const Share = 0.5
type Range struct{ Start, End int; hidden bool }
func (r Range) Len() int { return 0 }
type Set[T any] struct{ Items []T; index map[int]int }
func (s *Set[T]) Add(item T) {}
type Loader interface{ Load() error }
-- sub/sub.go --
package sub
import "example.com/m"
import "example.com/m/internal/own"
func Walk(*own.Tree) {}
type Lines = m.Range
func Find(kind m.Kind) (lines Lines) { return }
-- leaf/leaf.go --
package leaf
var Gone error
func First[T comparable](items ...T) T { return items[0] }
-- internal/own/own.go --
package own
type Tree struct{}
func Helper() {}
`

func layOut(t *testing.T, text string) string {
	files, err := txtar.FS(txtar.Parse([]byte(text)))
	require.NoError(t, err)
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, files))
	return dir
}

func TestOnlyIncompatibleChangesFail(t *testing.T) {
	baseline := filepath.Join(t.TempDir(), "baseline.txt")
	var report strings.Builder
	require.NoError(t, run(&report, layOut(t, module), baseline, true))
	require.Empty(t, report.String())
	for _, c := range []struct{ from, to, broken string }{
		{"Start, End int", "Start, End, Step int", ""},
		{"kind m.Kind", "sort m.Kind", ""},
		{"Helper", "Other", ""},
		{"Start, End int", "Start int", "Range.End: removed"},
		{"hidden bool", "hidden []bool", "old is comparable, new is not"},
		{"(r Range)", "(r *Range)", "Range.Len: removed"},
		{"kind m.Kind", "kind m.Kind, n int", "Find: changed"},
		{`"code"`, `"token"`, "Code: value changed"},
		{"Load() error", "Load() error; Close()", "Loader.Close: added"},
		{"-- leaf/", "-- internal/leaf/", "leaf: removed"},
	} {
		report.Reset()
		err := run(&report, layOut(t, strings.Replace(module, c.from, c.to, 1)), baseline, false)
		if c.broken == "" {
			assert.NoError(t, err, c.to)
		} else {
			assert.ErrorContains(t, err, "incompatibly", c.to)
			assert.Contains(t, report.String(), c.broken)
		}
	}
}
