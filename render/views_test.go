package render_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/mattn/go-runewidth"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/render"
)

var (
	terminalViews = []render.Format{render.Side, render.Inline, render.Compare}
	views         = []render.Format{render.Side, render.Inline, render.Compare, render.HTML, render.Markdown}
)

// editedPrograms mixes real changes, noise, splits and moves at random.
func editedPrograms() (pairs []siftdiff.Pair) {
	random := rand.New(rand.NewPCG(3, 4))
	edits := [][2]string{
		{"f(N, 1)\n", "f(N, 1)\n"}, {"f(N, 1)\n", "f(N, 1)\n"}, {"f(N, 1)\n", "f(N, 2)\n"}, {"f(N,1)\n", "f(N, 1)\n"},
		{"g(N, a, b)\n", "g(\n  N,\n  a,\n  c,\n)\n"}, {"g(\n  N,\n  a,\n)\n", "g(N, a)\n"}, {"", "h(N)\n"}, {"h(N)\n", ""},
		{"# N\n", "# N.\n"}, {"", "\n"}, {"\n", ""}, {"s = '名前 👩‍💻 é N'\n", "s = '名前\t👩‍💻 ❤️ 🇩🇪 é N, and on and on'\n"},
		{"if N:\n\ta()\n\tb()\n", "if N:\n\ta()\nb()\n"},
	}
	for i := range 40 {
		var before, after string
		for n := range 30 {
			edit := edits[random.IntN(len(edits))]
			before, after = before+strings.ReplaceAll(edit[0], "N", strconv.Itoa(n)), after+strings.ReplaceAll(edit[1], "N", strconv.Itoa(n))
		}
		moved := fmt.Sprintf("def moved%d(x):\n    y = load(x, %[1]d)\n    return store(y, x)\n", i)
		pairs = append(pairs, siftdiff.Pair{NewPath: fmt.Sprintf("f%d.py", i), Old: []byte(moved + before), New: []byte(after + moved)})
	}
	return pairs
}

// gutters match the number and the sign of a significant line in each view.
var gutters = map[render.Format]string{
	render.Side: `(?m)(?:^|│) *(\d+) ([-+]) `, render.Inline: `(?m)^ *(\d+) +([-+]) `, render.Compare: `│ *(\d+) ([-+]) `,
	render.Markdown: `(?m)^([-+]) *(\d+)  `,
}

// shownLines lists the significant lines of a view as "+3" or "-3".
func shownLines(format render.Format, text string) (lines []string) {
	for _, m := range regexp.MustCompile(gutters[format]).FindAllStringSubmatch(text, -1) {
		lines = append(lines, min(m[1], m[2])+max(m[1], m[2]))
	}
	return lines
}

func TestUnfoldedViewsShowEverySignificantLineOnceUnderItsNumber(t *testing.T) {
	for _, file := range compared(t, append(editedPrograms(), hostilePairs()[:30]...)...).Files {
		var want []string
		for sign, ranges := range map[string][]siftdiff.Range{"-": file.OldRanges, "+": file.Ranges} {
			for _, r := range ranges {
				for n := r.Start; n <= r.End; n++ {
					want = append(want, sign+strconv.Itoa(n))
				}
			}
		}
		for format := range gutters {
			// Markdown has the folded lines too, in a section of their own.
			opts := render.Options{Unfold: format != render.Markdown}
			got := shownLines(format, rendered(t, format, siftdiff.NewDiff([]siftdiff.File{file}), opts))
			require.ElementsMatch(t, want, got, "%s of %q", format, file.Path())
		}
	}
}

func TestColumnsHoldAtAnyWidthAndColourChangesNoText(t *testing.T) {
	diff := compared(t, append(editedPrograms()[:6], hostilePairs()[:10]...)...)
	cells := runewidth.Condition{StrictEmojiNeutral: true}
	for _, format := range terminalViews {
		for _, width := range []int{40, 41, 57, 80, 200} {
			opts := render.Options{Width: width, Unfold: width%2 == 1, TabWidth: width % 9}
			plain := rendered(t, format, diff, opts)
			for line := range strings.SplitSeq(plain, "\n") {
				require.LessOrEqual(t, cells.StringWidth(line), width, "%s: %q", format, line)
				if left, _, ruled := strings.Cut(line, "│"); ruled {
					require.Equal(t, (width-1)/2, cells.StringWidth(left), "%s: %q", format, line)
				}
			}
			padding := regexp.MustCompile(` +\n`)
			for _, opts.Theme = range []render.Theme{render.ThemeAny, render.ThemeDark, render.ThemeLight} {
				opts.Color = true
				require.Equal(t, padding.ReplaceAllString(plain, "\n"), padding.ReplaceAllString(withoutColour(rendered(t, format, diff, opts)), "\n"))
			}
		}
	}
}

func TestWrappingLosesNoText(t *testing.T) {
	line := strings.Repeat("call(名前,👩‍💻).averyveryveryveryveryveryveryveryverylongword/", 9)
	text := rendered(t, render.Inline, compared(t, siftdiff.Pair{NewPath: "a", New: []byte(line)}), render.Options{Width: 43})
	assert.Contains(t, regexp.MustCompile(`\n +↳ +`).ReplaceAllString(text, ""), line)
	assert.Equal(t, 9, strings.Count(text, "👩‍💻"))
}

func TestAChangeThatCannotBeSeenIsSpeltOut(t *testing.T) {
	for after, want := range map[string]string{"a\u00a0b\n": "U+00A0", "a b\u00ad\n": "U+00AD", "\ufeffa b\n": "U+FEFF", "a b": "no newline", "a b\n  \n": "··"} {
		diff := compared(t, siftdiff.Pair{NewPath: "plain", Old: []byte("a b\n"), New: []byte(after)})
		for _, format := range views {
			assert.Contains(t, rendered(t, format, diff, render.Options{}), want, format)
		}
	}
}

func TestEveryViewShowsFallbacksErrorsAndNotes(t *testing.T) {
	diff := compared(t,
		siftdiff.Pair{NewPath: "plain", Old: []byte("a\n"), New: []byte("b\n")},
		siftdiff.Pair{NewPath: "lost", Load: func(context.Context, *siftdiff.Pair) error { return errors.New("the disk is gone") }},
		siftdiff.Pair{NewPath: "noted", Annotations: siftdiff.Annotations{Notes: []siftdiff.Note{{Kind: siftdiff.NoteAbsorbed, Message: "upstream has it"}}}},
		siftdiff.Pair{OldPath: "here", NewPath: "there", Status: siftdiff.StatusRenamed},
	)
	for _, format := range append(views, render.Stat) {
		text := rendered(t, format, diff, render.Options{})
		for _, want := range []string{"no grammar for this file type", "the disk is gone", "absorbed: upstream has it", "incomplete", "renamed from"} {
			assert.Contains(t, text, want, format)
		}
		assert.Equal(t, 1, strings.Count(text, "fallback:"), format)
	}
}

func TestMarkdownKeepsContentAsText(t *testing.T) {
	const markup = "</code></summary></details><img src=x> ``` [a](b) @someone"
	content := "```\n````\n~~~\n\n# heading\n" + markup + "\n"
	diff := compared(t, siftdiff.Pair{
		OldPath: "a\n\n# " + markup, NewPath: markup, Status: siftdiff.StatusRenamed, Old: []byte(content), New: []byte(content + content),
		Annotations: siftdiff.Annotations{Notes: []siftdiff.Note{{Message: "\n\n" + markup}}},
	})
	var page strings.Builder
	require.NoError(t, goldmark.New(goldmark.WithRendererOptions(html.WithUnsafe())).Convert([]byte(rendered(t, render.Markdown, diff, render.Options{})), &page))
	assert.NotRegexp(t, `<img|<a |<h1`, page.String())
	assert.Equal(t, 1, strings.Count(page.String(), "<pre>"))
	assert.Equal(t, 1, strings.Count(page.String(), "</details>"))
	assert.NotContains(t, regexp.MustCompile(`(?s)<code.*?</code>`).ReplaceAllString(page.String(), ""), "@someone")
}

func TestMarkdownFitsACommentAndCountsWhatItCut(t *testing.T) {
	for name, size := range map[string]struct{ files, lines, width int }{
		"one long file": {1, 20000, 10}, "some long files": {9, 900, 40}, "many files": {3000, 2, 10}, "long lines": {2, 70, 3000},
	} {
		var pairs []siftdiff.Pair
		for i := range size.files {
			pairs = append(pairs, siftdiff.Pair{NewPath: fmt.Sprint("file", i), New: []byte(strings.Repeat(strings.Repeat("`é", size.width)+"\n", size.lines))})
		}
		pairs[0].Label = siftdiff.LabelLock
		pairs = append(pairs, siftdiff.Pair{NewPath: "lost", Load: func(context.Context, *siftdiff.Pair) error { return errors.New("the disk is gone") }})
		text := rendered(t, render.Markdown, compared(t, pairs...), render.Options{Unfold: true})
		assert.LessOrEqual(t, len(text), 65536, name)
		assert.Greater(t, len(text), 45000, name)
		assert.Contains(t, text, "the disk is gone", name)
		assert.Equal(t, strings.Count(text, "<details>"), strings.Count(text, "</details>"), name)
		cut := size.files*size.lines - len(regexp.MustCompile(`(?m)^\+ *\d+  `).FindAllString(text, -1))
		assert.Contains(t, text, fmt.Sprintf("**Cut to fit a comment:** %d significant lines", cut), name)
	}
}

func TestViewsTakeAStoredDiff(t *testing.T) {
	diff := compared(t, append(editedPrograms()[:3], hostilePairs()[:30]...)...)
	stored, err := siftdiff.ReadDiff(strings.NewReader(rendered(t, render.JSON, diff, render.Options{})))
	require.NoError(t, err)
	// Spans that make no sense, as a caller's own File may have.
	for i := range stored.Files[0].Hunks[0].Lines {
		stored.Files[0].Hunks[0].Lines[i].Spans = [][]siftdiff.Span{{{Start: 5, End: 900}}, {{Start: 3, End: 4}, {Start: -1, End: 2}}, {{Start: 4, End: 1}}}[i%3]
	}
	for _, format := range views {
		assert.Contains(t, rendered(t, format, stored, render.Options{}), "f2.py")
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for _, opts := range []render.Options{{Width: -1}, {Width: 1 << 30}, {TabWidth: -1}, {Theme: "pink"}} {
		assert.Error(t, render.Write(&strings.Builder{}, render.Side, siftdiff.NewDiff(nil), opts))
	}
}
