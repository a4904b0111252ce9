package browser_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/siftdiff/siftdiff"
)

func edited(path, before, after string) siftdiff.Pair {
	return siftdiff.Pair{NewPath: path, Old: []byte(before), New: []byte(after)}
}

// numbered repeats a format with one %d.
func numbered(format string, first, last int) (text string) {
	for n := first; n <= last; n++ {
		text += fmt.Sprintf(format, n)
	}
	return text
}

// at is the point before a column of a line of the first file. The line is named as in a link: "L3" is old, "R3" new.
func at(line string, column int) string {
	return fmt.Sprintf(`caret(one(".file [id$=%s]"), %d)`, line, column)
}

func startOf(line string) string { return at(line, 0) }
func endOf(line string) string   { return at(line, 1000) }

// copyDragged drags from one point to another, by way of the middle.
func (b *tab) copyDragged(from, to string) string {
	ends := eval[[2]point](b, "["+from+","+to+"]")
	b.must(b.driver.drag(ends[0], point{(ends[0].X + ends[1].X) / 2, (ends[0].Y + ends[1].Y) / 2}, ends[1]))
	return b.copied()
}

func TestCopying(t *testing.T) {
	const (
		before = "func f() {\n\ta := 1\n\tb := 2\n\n\tgone()\n\tlost()\n\tkeep(\"·\")\n}\n"
		after  = "func f() {\n\ta := 10\n\tb := 20\n\n\tkeep(\"·\")\n\n\n\tadd(\"<&>\")  \n}\n"
	)
	code := edited("a.go", "package a\n"+before, "package a\n"+after)
	crlf := edited("a.go", strings.ReplaceAll(string(code.Old), "\n", "\r\n"), strings.ReplaceAll(string(code.New), "\n", "\r\n"))
	spaces := edited("plain", "a b\n\tc\nd\ne\nf\ng\n", "a\u00a0b\n\t\tc\nd\r\n    e\n  \nf\ng")
	// Two hunks with a fold between them.
	hunks := edited("a.py",
		"a = 1\n"+numbered("k%d = 0\n", 1, 8)+"noise=1\n"+numbered("m%d = 0\n", 1, 8)+"z = 1\n",
		"a = 2\n"+numbered("k%d = 0\n", 1, 8)+"noise = 1\n"+numbered("m%d = 0\n", 1, 8)+"z = 2\n")
	stays := numbered("s%d = 0\n", 1, 5)
	moved := edited("a.py", function+stays, stays+function)
	repeated := edited("a.py", "k = 0\n"+numbered("a%[1]d = load(%[1]d)\n", 1, 4), "k = 0\n"+numbered("a%[1]d = get(%[1]d)\n", 1, 4))
	added := siftdiff.Pair{NewPath: "a.go", Status: siftdiff.StatusAdded, New: code.New}
	deleted := siftdiff.Pair{OldPath: "a.go", Status: siftdiff.StatusDeleted, Old: code.Old}
	unfolded := "k3 = 0\nk6 = 0\nk7 = 0\nk8 = 0\nnoise = 1\nm1 = 0\nm2 = 0\nm3 = 0\nm6 = 0"

	cases := []struct {
		name           string
		pair           siftdiff.Pair
		keys           string
		from, to, want string
	}{
		{"new side", code, "u", startOf("R2"), endOf("R10"), strings.TrimSuffix(after, "\n")},
		{"old side", code, "u", startOf("L2"), endOf("L9"), strings.TrimSuffix(before, "\n")},
		{"upwards", code, "u", endOf("R10"), startOf("R2"), strings.TrimSuffix(after, "\n")},
		{"parts of lines", code, "", at("R3", 6), at("R4", 2), "10\n\tb"},
		{"within a line", code, "", at("R3", 1), at("R3", 5), "a :="},
		{"to the start of a line", code, "", startOf("R3"), startOf("R4"), "\ta := 10\n"},
		{"from a blank line", code, "u", endOf("R7"), endOf("R10"), "\n\n\tadd(\"<&>\")  \n}"},
		{"to a blank line", code, "u", startOf("R6"), endOf("R8"), "\tkeep(\"·\")\n\n"},
		{"from an empty cell", code, "u", `middleOf(one("[id$=L6] + i"))`, endOf("R6"), "\tkeep(\"·\")"},
		{"from a heading", code, "", `((heading) => ({x: Math.round(heading.right - 50), y: Math.round(heading.top + 10)}))(one(".hunk").getBoundingClientRect())`, endOf("R2"), "package a\nfunc f() {"},
		{"CRLF", crlf, "u", startOf("R2"), endOf("R10"), strings.TrimSuffix(after, "\n")},
		{"marks of white space", spaces, "", startOf("R1"), endOf("R7"), "a\u00a0b\n\t\tc\nd\n    e\n  \nf\ng"},
		{"marks on the old side", spaces, "", startOf("L1"), endOf("L6"), "a b\n\tc\nd\ne\nf\ng"},
		{"part of a mark", spaces, "", at("R4", 2), endOf("R4"), "  e"},
		{"a closed fold", hunks, "", startOf("R4"), endOf("R16"), "k3 = 0\nm6 = 0"},
		{"an open fold", hunks, "u", startOf("R4"), endOf("R16"), unfolded},
		{"git's hunks", hunks, "g", startOf("L4"), endOf("L16"), strings.Replace(unfolded, "noise = 1", "noise=1", 1)},
		{"a move", moved, "u", startOf("R5"), endOf("R8"), "s5 = 0\n" + strings.TrimSuffix(function, "\n")},
		{"a repeat", repeated, "", startOf("R1"), endOf("R2"), "k = 0\na1 = get(1)"},
		{"an added file", added, "", startOf("R2"), endOf("R10"), strings.TrimSuffix(after, "\n")},
		{"a deleted file", deleted, "", startOf("L2"), endOf("L9"), strings.TrimSuffix(before, "\n")},
		{"unified, added lines", code, "s", startOf("R3"), endOf("R4"), "\ta := 10\n\tb := 20"},
		{"unified, removed lines", code, "s", startOf("L3"), endOf("L4"), "\ta := 1\n\tb := 2"},
		{"unified, both", crlf, "s", startOf("R2"), endOf("L6"), "func f() {\n\ta := 1\n\tb := 2\n\ta := 10\n\tb := 20\n\n\tgone()"},
		{"unified, a closed fold", hunks, "s", startOf("R4"), endOf("R16"), "k3 = 0\nm6 = 0"},
		{"split again", code, "uss", startOf("R2"), endOf("R10"), strings.TrimSuffix(after, "\n")},
	}
	inBothBrowsers(t, func(b *tab) {
		for _, c := range cases {
			b.run(c.name, func() {
				b.open(pageOf(b.t, c.pair), "")
				if c.keys != "" {
					b.keys(c.keys)
				}
				b.do(`one("main").scrollIntoView()`)
				assert.Equal(b.t, c.want, b.copyDragged(c.from, c.to))
			})
		}
		b.run("one side after the other, and across files", func() {
			b.open(pageOf(b.t, edited("a", "a\nb\n", "c\nd\n"), edited("b", "e\nf\n", "g\nh\n")), "")
			assert.Equal(b.t, "a\nb\ne", b.copyDragged(startOf("L1"), `caret(line("e"), 9)`))
			assert.Equal(b.t, "d\ng\nh", b.copyDragged(startOf("R2"), `caret(line("h"), 9)`))
		})
		b.run("a drag that overshoots into the other side", func() {
			b.open(pageOf(b.t, code), "")
			b.must(b.driver.drag(eval[[]point](b, "["+endOf("R4")+","+startOf("R2")+","+endOf("L2")+"]")...))
			assert.Equal(b.t, "func f() {\n\ta := 10\n\tb := 20", b.copied())
		})
		b.run("text that is not code", func() {
			b.open(pageOf(b.t, code), "")
			b.do(`getSelection().selectAllChildren(one(".file b"))`)
			assert.Equal(b.t, "a.go", b.copied())
		})
	})
}
