package interdiff_test

import (
	"errors"
	"flag"
	"fmt"
	"go/build"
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
	"github.com/siftdiff/siftdiff/interdiff"
	"github.com/siftdiff/siftdiff/linediff"
)

var rebases = flag.Int("rebases", 300, "number of clean random rebases to try")

// realFiles returns stretches of Go's own sources, short enough for edits to meet often.
func realFiles(t *testing.T) (files [][]string) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(build.Default.GOROOT, "src", "encoding", "*", "*.go"))
	require.NoError(t, err)
	if len(paths) == 0 {
		t.Skip("Go's sources are not installed")
	}
	for _, path := range paths {
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		for lines := range slices.Chunk(linediff.Split(string(content)), 150) {
			if len(lines) >= 40 {
				files = append(files, lines)
			}
		}
	}
	return files
}

// An editor makes random edits, many of them with lines that the file already has.
type editor struct {
	*rand.Rand
	serial int
}

func (e *editor) fresh(who string) (lines []string) {
	for range 1 + e.IntN(3) {
		e.serial++
		lines = append(lines, fmt.Sprintf("\t%s(%d)\n", who, e.serial))
	}
	return lines
}

func (e *editor) edit(lines []string, who string) []string {
	lines = slices.Clone(lines)
	at := e.IntN(len(lines) - 1)
	end := min(at+1+e.IntN(4), len(lines))
	switch e.IntN(7) {
	case 0:
		return slices.Insert(lines, at, e.fresh(who)...)
	case 1:
		return slices.Delete(lines, at, end)
	case 2:
		return slices.Replace(lines, at, end, e.fresh(who)...)
	case 3:
		return slices.Insert(lines, at, slices.Concat(e.fresh(who), []string{"\t}\n", "}\n", "\n"})...)
	case 4:
		return slices.Insert(lines, e.IntN(len(lines)), slices.Clone(lines[at:end])...)
	case 5:
		block := slices.Clone(lines[at:end])
		lines = slices.Delete(lines, at, end)
		return slices.Insert(lines, e.IntN(len(lines)), block...)
	default:
		lines[at], lines[at+1] = lines[at+1], lines[at]
		return lines
	}
}

func (e *editor) edits(lines []string, who string) string {
	for range 1 + e.IntN(4) {
		lines = e.edit(lines, who)
	}
	return strings.Join(lines, "")
}

// reorder swaps a line that the author added with the line below.
func (e *editor) reorder(lines []string) []string {
	lines = slices.Clone(lines)
	for _, at := range e.Perm(len(lines) - 1) {
		if strings.HasPrefix(lines[at], "\tauthor(") {
			lines[at], lines[at+1] = lines[at+1], lines[at]
			break
		}
	}
	return lines
}

func mergeFile(t *testing.T, dir, base, own, upstream string) (merged string, clean bool) {
	t.Helper()
	for name, content := range map[string]string{"base": base, "own": own, "upstream": upstream} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	command := exec.CommandContext(t.Context(), "git", "merge-file", "-p", "own", "base", "upstream")
	command.Dir = dir
	out, err := command.Output()
	if exit := new(exec.ExitError); errors.As(err, &exit) && exit.ExitCode() < 128 {
		return "", false
	}
	require.NoError(t, err)
	return string(out), true
}

// A tally counts the two errors of an interdiff.
type tally struct{ rebases, notEmpty, amendments, vanished int }

func (c *tally) count(amended bool, files ...siftdiff.File) {
	changed := slices.ContainsFunc(files, func(f siftdiff.File) bool { return f.Changed() })
	total, wrong := &c.rebases, &c.notEmpty
	if amended {
		total, wrong = &c.amendments, &c.vanished
	}
	if *total++; changed != amended {
		*wrong++
	}
}

func TestRandomRebases(t *testing.T) {
	files, dir := realFiles(t), t.TempDir()
	e := editor{Rand: rand.New(rand.NewPCG(1, 2))}
	var exact, approximate tally
	for exact.rebases < *rebases {
		lines := files[e.IntN(len(files))]
		base1, head1, base2 := strings.Join(lines, ""), e.edits(lines, "author"), e.edits(lines, "upstream")
		merged, clean := mergeFile(t, dir, base1, head1, base2)
		if !clean {
			continue
		}
		rebased := linediff.Split(merged)
		for i, head := range [][]string{rebased, e.edit(rebased, "amend"), e.edit(rebased, "amend"), e.reorder(rebased)} {
			head2 := strings.Join(head, "")
			if i > 0 && head2 == merged {
				continue
			}
			exact.count(i > 0, compareFile(t, "a.txt", base1, head1, base2, head2))
			fromPatches := compareRevisions(t, interdiff.Revisions{First: asPatch(t, base1, head1, 3), Second: asPatch(t, base2, head2, 3)})
			approximate.count(i > 0, fromPatches...)
			for _, file := range fromPatches {
				assertNewNumbers(t, file, base1, head2)
			}
		}
	}
	t.Logf("from files %+v, from patches %+v", exact, approximate)
	assert.Less(t, float64(exact.notEmpty), 0.005*float64(exact.rebases))
	assert.Zero(t, exact.vanished)
	assert.Less(t, float64(approximate.vanished), 0.005*float64(approximate.amendments))
}
