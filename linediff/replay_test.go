package linediff

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// letters makes a line of each letter.
func letters(text string) string {
	var out strings.Builder
	for _, letter := range text {
		out.WriteString(string(letter) + "\n")
	}
	return out.String()
}

func TestReplayChunks(t *testing.T) {
	for name, c := range map[string]struct {
		base1, head1, base2, head2, want string
		meetings                         []Meeting
	}{
		"apart":                     {"abc", "Xbc", "abU", "XbU", "XbU", nil},
		"absorbed":                  {"abc", "aXc", "aXc", "aXc", "aXc", []Meeting{{Absorbed, 1, 0, 0}}},
		"adjacent":                  {"abc", "aXc", "abU", "aUX", "aXU", []Meeting{{Adjacent, 1, 1, 1}}},
		"insertion at an edge":      {"abc", "aXbc", "aUc", "aXUc", "aXUc", []Meeting{{Adjacent, 1, 1, 1}}},
		"interleaved":               {"ab", "aXYb", "aUVb", "aUXVYb", "aUXVYb", []Meeting{{Conflict, 1, 2, 2}}},
		"each side's order is kept": {"ab", "aXYb", "aUb", "aUYXb", "aUXYb", []Meeting{{Conflict, 1, 2, 1}}},
		"a shared line once":        {"ab", "aXSb", "aUSb", "aXUSb", "aXUSb", []Meeting{{Conflict, 1, 2, 2}}},
		"a shared line twice":       {"ab", "aXSb", "aUSb", "aXSUSb", "aXSUSb", []Meeting{{Conflict, 1, 2, 2}}},
		"a neighbour is no twin":    {"a}b", "aX}Y}b", "aU}Y}b", "aXU}Y}b", "aXU}Y}b", []Meeting{{Conflict, 1, 3, 3}}},
		"giving way":                {"abc", "ac", "aUc", "aUc", "aUc", []Meeting{{Conflict, 1, 0, 1}}},
	} {
		t.Run(name, func(t *testing.T) {
			got := Replay(Revisions{letters(c.base1), letters(c.head1), letters(c.base2), letters(c.head2)})
			assert.Equal(t, letters(c.want), got.Text)
			assert.Equal(t, c.meetings, got.Meetings)
		})
	}
}

func TestReplayLineEndings(t *testing.T) {
	for name, r := range map[string]Revisions{
		"upstream converts":           {"a\nb\n", "a\nX\n", "a\r\nb\r\n", "a\r\nX\r\n"},
		"the author converts":         {"a\nb\n", "a\r\nb\r\n", "U\nb\n", "U\r\nb\r\n"},
		"upstream ends the last line": {"a\r\nb", "a\r\nX", "a\r\nb\r\n", "a\r\nX\r\n"},
		"both append to an open line": {"a", "a\nX", "a\nU", "a\nU\nX"},
		"the author opens the end":    {"a\nb\nc\n", "a\nb\nc", "U\nb\nc\n", "U\nb\nc"},
	} {
		assert.Equal(t, r.Head2, Replay(r).Text, name)
	}
}

// shuffle merges two sequences at random, each in its own order.
func shuffle(rng *rand.Rand, a, b []string) (merged []string) {
	for len(a)+len(b) > 0 {
		if rng.IntN(len(a)+len(b)) < len(a) {
			merged, a = append(merged, a[0]), a[1:]
		} else {
			merged, b = append(merged, b[0]), b[1:]
		}
	}
	return merged
}

func TestReplayFindsAnyInterleaving(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	side := func(first string) []string {
		lines := []string{first}
		for range rng.IntN(8) {
			lines = append(lines, fmt.Sprintln(rng.IntN(3)))
		}
		return lines
	}
	file := func(lines []string) string { return "top\n" + strings.Join(lines, "") + "end\n" }
	for range 2000 {
		own, upstream := side("own\n"), side("upstream\n")
		r := Revisions{file(nil), file(own), file(upstream), file(shuffle(rng, own, upstream))}
		require.Equal(t, r.Head2, Replay(r).Text)
	}
}

func TestReplayOfConflictsPastTheBudget(t *testing.T) {
	var own, upstream, common, partial []string
	for i := range 3000 {
		own, upstream = append(own, fmt.Sprintln("own", i), "}\n"), append(upstream, fmt.Sprintln("upstream", i), "}\n")
		if common = append(common, fmt.Sprintln("both", i)); i%10 > 0 {
			partial = append(partial, common[i])
		}
	}
	file := func(parts ...[]string) string { return "top\n" + strings.Join(slices.Concat(parts...), "") + "end\n" }
	for name, r := range map[string]Revisions{
		"own first":            {file(), file(own), file(upstream), file(own, upstream)},
		"upstream first":       {file(), file(own), file(upstream), file(upstream, own)},
		"upstream took a part": {file(), file(common), file(partial), file(common)},
	} {
		assert.Empty(t, Lines(Split(Replay(r).Text), Split(r.Head2), Options{}).Blocks, name)
	}
}

func FuzzReplay(f *testing.F) {
	f.Add("a\nb\nc\n", "a\nX\nc\n", "a\nU\nc\n", "a\nU\nX\nc\n")
	f.Add("a\nb", "a\r\nb\r\n", "", "b")
	f.Add("", "a\n\n", "\n\na", "\r")
	f.Add("\n", "1", "\n\n", "\n")
	f.Fuzz(func(t *testing.T, base1, head1, base2, head2 string) {
		got := Replay(Revisions{base1, head1, base2, head2})
		replay, head := Split(got.Text), Split(head2)
		count := func(texts ...string) map[string]int {
			counts := map[string]int{}
			for _, text := range texts {
				for _, line := range Split(text) {
					if line = strings.TrimRight(line, "\r\n"); line != "" {
						counts[line]++
					}
				}
			}
			return counts
		}
		// No line is invented, and none that a side added is lost.
		inBase, inSides, inReplay := count(base1), count(head1, base2), count(got.Text)
		for line, n := range inReplay {
			require.LessOrEqual(t, n, inSides[line], "%q", line)
		}
		for line := range inSides {
			require.True(t, inBase[line] > 0 || inReplay[line] > 0, "%q", line)
		}
		for _, pin := range got.Pins {
			require.Equal(t, strings.TrimRight(replay[pin.Old], "\r\n"), strings.TrimRight(head[pin.New], "\r\n"))
		}
		for _, meeting := range got.Meetings {
			require.Less(t, meeting.Line, max(len(head), 1))
		}
		require.Equal(t, head1, Replay(Revisions{base1, head1, head1, head2}).Text, "upstream took all of it")
	})
}

func TestOneEditAlignedInTwoWaysIsAbsorbed(t *testing.T) {
	base := []string{"a", "", "b"}
	own := []edit{{0, 1, []string{"X"}}, {2, 3, []string{"Y", "", "Z"}}}
	upstream := []edit{{0, 1, []string{"X", "", "Y"}}, {2, 3, []string{"Z"}}}
	pieces := mergePieces(base, chainEdits(own, upstream))
	require.Len(t, pieces, 3)
	assert.Equal(t, Absorbed, pieces[1].kind)
	assert.Equal(t, []string{"X", "", "Y", "", "Z"}, pieces[1].lines)
}
