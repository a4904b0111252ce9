package main

import (
	"io"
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
const EngineVersion = 1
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
		{"EngineVersion = 1", "EngineVersion = 2", ""},
		{"func Walk(*own.Tree)", "type Tree = own.Tree\nfunc Walk(*Tree)", ""},
		{"func Walk(*own.Tree)", "type Tree own.Tree\nfunc Walk(*Tree)", "Walk: changed"},
		{"EngineVersion = 1", `EngineVersion = "1"`, "EngineVersion: changed"},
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

const movedTypes = `type Kind string
const Code Kind = "code"
type Range struct{ Start, End int; hidden bool }
func (r Range) Len() int { return 0 }
type File struct{ Range; Kind Kind }
type Options struct{ Jobs int }
`

const beforeMove = `-- go.mod --
module example.com/m
go 1.26
-- m.go --
package m
` + movedTypes + `-- sub/sub.go --
package sub
import "example.com/m"
func Show(*m.File, m.Options) {}
`

const afterMove = `-- go.mod --
module example.com/m
go 1.26
-- m.go --
package m
import "example.com/m/model"
type Kind = model.Kind
const Code = model.Code
type Range = model.Range
type File = model.File
type Options = model.Options
-- model/model.go --
package model
` + movedTypes + `-- sub/sub.go --
package sub
import "example.com/m/model"
func Show(*model.File, model.Options) {}
`

func TestATypeMayMoveBehindAnAlias(t *testing.T) {
	baseline := filepath.Join(t.TempDir(), "baseline.txt")
	require.NoError(t, run(io.Discard, layOut(t, beforeMove), baseline, true))
	hide := []string{"m/model", "m/internal/model", "-- model/", "-- internal/model/"}
	for name, c := range map[string]struct {
		edits  []string
		broken string
	}{
		"as it was":              {},
		"under another name":     {edits: []string{"model.Options", "model.Settings", "type Options struct", "type Settings struct"}},
		"to an internal one":     {edits: hide},
		"internal, less a field": {append(hide, "Start, End int", "Start int"), "Range.End: removed"},
		"less a field":           {[]string{"Start, End int", "Start int"}, "Range.End: removed"},
		"less a method":          {[]string{"Len()", "length()"}, "Range.Len: removed"},
		"not comparable":         {[]string{"hidden bool", "hidden []bool"}, "old is comparable, new is not"},
		"with another constant":  {[]string{`"code"`, `"token"`}, "Code: value changed"},
		"without an alias":       {[]string{"type Options = model.Options", ""}, "Options: removed"},
		"copied":                 {[]string{"type Options = model.Options", "type Options struct{ Jobs int }"}, "Show: changed"},
		"with a copied field":    {[]string{"type Range = model.Range", "type Range model.Range\nfunc (Range) Len() int { return 0 }"}, "is no alias"},
	} {
		t.Run(name, func(t *testing.T) {
			var report strings.Builder
			err := run(&report, layOut(t, strings.NewReplacer(c.edits...).Replace(afterMove)), baseline, false)
			if c.broken == "" {
				assert.NoError(t, err, report.String())
				return
			}
			require.ErrorContains(t, err, "incompatibly")
			assert.Contains(t, report.String()+err.Error(), c.broken)
		})
	}
}
