package render

import (
	"bufio"
	"cmp"
	"strconv"
	"strings"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/render/internal/layout"
)

const (
	defaultWidth = 160
	// minWidth leaves each of two columns room for a line number and some code.
	minWidth = 40
)

// A terminal prints what [Side], [Inline] and [Compare] share.
type terminal struct {
	out     *bufio.Writer
	opts    Options
	palette *palette
	// full spans the width; left and right share it.
	full, left, right *column
	rule              string

	// The file at hand, and the digits of its last line number.
	current *siftdiff.File
	digits  int
}

func newTerminal(out *bufio.Writer, opts Options, width int) terminal {
	if width > 0 {
		width = max(width, minWidth)
	}
	half := (width - ruleWidth) / 2
	return terminal{
		out: out, opts: opts, palette: newPalette(opts), rule: opts.paint(inkFaint, " │"),
		full: newColumn(width, opts), left: newColumn(half, opts), right: newColumn(width-ruleWidth-half, opts),
	}
}

func (t *terminal) say(color ink, gutter, text string) {
	t.full.say(color, gutter, text)
	t.full.print(t.out)
}

// heading starts a file. It has a rule if lines follow.
func (t *terminal) heading(file *siftdiff.File, noise noiseCount, ruled bool) {
	t.current, t.digits = file, 3
	if n := len(file.Hunks); n > 0 {
		last := &file.Hunks[n-1]
		t.digits = max(t.digits, len(strconv.Itoa(max(last.OldStart+last.OldLines, last.NewStart+last.NewLines))))
	}
	c, stats := t.full, file.Stats()
	c.begin("", "", "  ", "")
	c.write(inkBold, escape.Path(file.Path()))
	if stats.SignificantInsertions+stats.SignificantDeletions > 0 {
		c.write(inkGreen, "  +"+strconv.Itoa(stats.SignificantInsertions))
		c.write(inkRed, " -"+strconv.Itoa(stats.SignificantDeletions))
	}
	if remarks := fileRemarks(file); len(remarks) > 0 {
		c.write(inkYellow, "  ("+strings.Join(remarks, "; ")+")")
	}
	if len(noise) > 0 {
		c.write(inkFaint, "  noise, "+noise.String())
	}
	c.end()
	for _, note := range noteTexts(file) {
		c.say(inkYellow, "! ", note)
	}
	c.print(t.out)
	if ruled {
		t.say(inkFaint, "", strings.Repeat("─", cmp.Or(c.width, minWidth)))
	}
}

// hunkHeading makes the enclosing symbol stand out from the numbers.
func (t *terminal) hunkHeading(c *column, hunk *siftdiff.Hunk) {
	numbers := strings.TrimSuffix(hunk.Header, hunk.Symbol)
	c.begin("", "", "   ", "")
	c.write(inkCyan, escape.Text(numbers))
	c.write(inkCyan+";"+inkBold, escape.Text(hunk.Header[len(numbers):]))
	c.end()
}

// folded prints a file with its noise folded. The callback prints rows of one hunk.
func (t *terminal) folded(file *siftdiff.File, printRows func([]layout.Row)) {
	rows := layout.Rows(file)
	hasLines := len(file.Ranges)+len(file.OldRanges) > 0 || t.opts.Unfold && len(rows) > 0
	if t.heading(file, countNoise(rows), hasLines); hasLines {
		var last *siftdiff.Hunk
		for part := range layout.Parts(rows) {
			if part[0].Folded && !t.opts.Unfold {
				t.say(inkFaint, spaces(t.digits-1)+"⋯  ", countNoise(part).String())
				continue
			}
			for own := range layout.ByHunk(part) {
				if own[0].Hunk != last {
					last = own[0].Hunk
					t.hunkHeading(t.full, last)
					t.full.print(t.out)
				}
				if noise := countNoise(own); own[0].Folded && len(noise) > 0 {
					t.say(inkFaint, spaces(t.digits-1)+"▾  ", noise.String())
				}
				printRows(own)
			}
		}
	}
	t.out.WriteByte('\n')
}

// number is blank for 0.
func (t *terminal) number(n int) string {
	if n == 0 {
		return spaces(t.digits)
	}
	digits := strconv.Itoa(n)
	return spaces(t.digits-len(digits)) + digits
}

// beginLine writes a line's gutter. Wrapped code hangs under its own indentation.
func (t *terminal) beginLine(c *column, tone *tone, numbers, sign, text string) {
	hang := ""
	if c.width > 0 {
		margin := text[:len(text)-len(strings.TrimLeft(text, " \t"))]
		indent := min(len(margin)+strings.Count(margin, "\t")*(c.tabWidth-1), (c.width-len(numbers))/3)
		hang = spaces(len(numbers)-1) + "↳" + spaces(3+indent)
	}
	c.begin(tone.gutter, numbers+" "+sign+" ", hang, tone.fill)
}

func (t *terminal) code(c *column, numbers string, cell *layout.Cell) {
	tone := t.palette.of(cell.Line)
	t.beginLine(c, tone, numbers, sign(cell.Line), cell.Text)
	for run := range cell.Runs() {
		c.write(tone.of(run), run.Text)
	}
	c.end()
}

// move names the other end, if the cell starts a move.
func (t *terminal) move(c *column, numbersWidth int, cell *layout.Cell) {
	if cell.StartsMove {
		c.say(inkMagenta, spaces(numbersWidth)+" ↕ ", moveText(t.current, cell.Line))
	}
}

func (t *terminal) finish(totals *siftdiff.Diff) error {
	if totals.Stats.FilesChanged > 0 && !t.opts.NoTotals {
		text := totalsText(totals)
		if t.opts.Unfold {
			text = strings.Replace(text, " hidden", "", 1)
		}
		t.say("", "", text)
	}
	return nil
}
