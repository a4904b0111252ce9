package render_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/render"
)

func hostilePairs() []siftdiff.Pair {
	random := rand.New(rand.NewPCG(1, 2))
	rows := []string{"a\n", "b\n", "c\r\n", "\n", "-- x\n", "\x1b[2J\n", "x\r9 +y\n", "\u20289 +y\u202e\n", "## file: 'z'\n", "9 +y\n", "\xe9\n"}
	names := []string{"a b", "é", "x'\n## file: 'y", `q"\`, "\x1b"}
	var pairs []siftdiff.Pair
	for i := range 150 {
		var sides [2]string
		for range random.IntN(40) {
			row, only := rows[random.IntN(len(rows))], random.IntN(12)
			for side := range sides {
				if only != side {
					sides[side] += row
				}
			}
		}
		if side := random.IntN(6); side < 2 {
			sides[side] = strings.TrimSuffix(sides[side], "\n")
		}
		pairs = append(pairs, siftdiff.Pair{NewPath: fmt.Sprint(i, names[i%len(names)]), Old: []byte(sides[0]), New: []byte(sides[1])})
	}
	return pairs
}

// demoteBlocks makes every second change block noise, and returns the text that the others make.
func demoteBlocks(file *siftdiff.File, old string) string {
	lines, result, at, noise := slices.Collect(strings.Lines(old)), "", 0, false
	for _, hunk := range file.Hunks {
		for i := range hunk.Lines {
			line := &hunk.Lines[i]
			if line.Type != siftdiff.LineContext && (i == 0 || hunk.Lines[i-1].Type == siftdiff.LineContext) {
				noise = !noise
			}
			line.Significant = line.Significant && !noise
			for ; at < line.OldNo-1; at++ {
				result += lines[at]
			}
			at = max(at, line.OldNo)
			if (line.Type == siftdiff.LineAdded) == line.Significant {
				result += line.Text + line.EOL.Bytes()
			}
		}
	}
	file.Summarize()
	return result + strings.Join(lines[at:], "")
}

func TestGitAppliesExactlyTheSignificantBlocks(t *testing.T) {
	for _, context := range []int{siftdiff.NoContext, 3, 7} {
		dir, want := t.TempDir(), map[string]string{}
		var files []siftdiff.File
		for _, pair := range hostilePairs() {
			file, err := siftdiff.Compare(t.Context(), pair, render.Patch.Prepare(siftdiff.Options{Context: context}))
			require.NoError(t, err)
			path := filepath.Join(dir, pair.NewPath)
			require.NoError(t, os.WriteFile(path, pair.Old, 0o600))
			want[path] = demoteBlocks(&file, string(pair.Old))
			files = append(files, file)
		}
		var patch bytes.Buffer
		require.NoError(t, render.Write(&patch, render.Patch, siftdiff.NewDiff(files), render.Options{}))
		apply := exec.Command("git", "-c", "core.autocrlf=false", "apply", "--verbose", "--whitespace=nowarn")
		apply.Dir, apply.Stdin = dir, &patch
		log, err := apply.CombinedOutput()
		require.NoError(t, err, string(log))
		assert.NotContains(t, string(log), "offset")
		for path, content := range want {
			got, err := os.ReadFile(path)
			require.NoError(t, err)
			assert.Equal(t, content, string(got), path)
		}
	}
}

func TestFlaggedRowsAreTheRanges(t *testing.T) {
	diff, err := siftdiff.CompareAll(t.Context(), hostilePairs(), siftdiff.Options{})
	require.NoError(t, err)
	for _, format := range []render.Format{render.Numbered, render.Annotated} {
		var text bytes.Buffer
		require.NoError(t, render.Write(&text, format, diff, render.Options{OldNumbers: true}))
		read, err := render.ReadRanges(&text, 0)
		require.NoError(t, err)
		require.Len(t, read.Files, len(diff.Files))
		for i, want := range diff.Files {
			assert.Equal(t, want.NewPath, read.Files[i].NewPath)
			assert.Equal(t, want.Ranges, read.Files[i].Ranges)
			assert.Equal(t, want.OldRanges, read.Files[i].OldRanges)
		}
	}
	for _, format := range render.Formats() {
		var text strings.Builder
		require.NoError(t, render.Write(&text, format, diff, render.Options{Terminal: true}))
		assert.False(t, strings.ContainsAny(strings.ReplaceAll(text.String(), "\r\n", ""), "\x1b\r\u2028\u202e"), format)
	}
}

func FuzzReadRanges(f *testing.F) {
	f.Add("## file: 'a'\n\n@@ -1,3 +1,3 @@\n__new hunk__\n2 +a\n[Line 3] +b\n[Old 2] -c\n")
	f.Fuzz(func(t *testing.T, text string) {
		diff, err := render.ReadRanges(strings.NewReader(text), 0)
		if err != nil {
			return
		}
		var stored bytes.Buffer
		require.NoError(t, render.Write(&stored, render.JSON, diff, render.Options{}))
		_, err = siftdiff.ReadDiff(&stored)
		require.NoError(t, err)
	})
}
