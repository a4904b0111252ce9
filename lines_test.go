package siftdiff_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
)

// Each case in testdata/lines is a heading, "== NAME PATH [IGNORE]", and a whole
// diff whose changed rows end in " ⟶ KIND". The diff gives both inputs and the expected kinds.
// A case that marks any row ", companion" marks them all.
func TestKindOfEveryLine(t *testing.T) {
	names, err := filepath.Glob("testdata/lines/*.txt")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	for _, name := range names {
		data, err := os.ReadFile(name)
		require.NoError(t, err)
		for _, text := range strings.Split("\n"+string(data), "\n== ")[1:] {
			heading, body, _ := strings.Cut(text, "\n")
			words := strings.Fields(heading)
			t.Run(words[0], func(t *testing.T) {
				var opts siftdiff.Options
				if len(words) > 2 {
					opts.Ignore, err = siftdiff.ParseIgnore(words[2])
					require.NoError(t, err)
				}
				before, after, want := readMarkedDiff(body)
				got := map[string]string{}
				file := compare(t, words[1], before, after, opts)
				for _, row := range changedRows(file) {
					mark := string(row.Kind)
					if row.Companion && strings.Contains(body, ", companion") {
						mark += ", companion"
					}
					got[fmt.Sprint(row.Type, row.OldNo+row.NewNo)] = mark
				}
				assert.Equal(t, want, got, describe(file))
			})
		}
	}
}

func readMarkedDiff(body string) (before, after string, kinds map[string]string) {
	kinds = map[string]string{}
	for row := range strings.SplitSeq(strings.TrimRight(body, "\n"), "\n") {
		row, kind, changed := strings.Cut(row, " ⟶ ")
		sign, line := (row + " ")[:1], row[min(1, len(row)):]+"\n"
		if sign != "+" {
			before += line
		}
		if sign != "-" {
			after += line
		}
		if changed {
			kinds[fmt.Sprint(sign, strings.Count(map[string]string{"-": before, "+": after}[sign], "\n"))] = kind
		}
	}
	return before, after, kinds
}
