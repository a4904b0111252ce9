package render

import (
	"bufio"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/model"
	"github.com/siftdiff/siftdiff/render/internal/layout"
)

const (
	defaultWidth = 160
	// minWidth leaves each of two columns room for a line number and some code.
	minWidth  = 40
	ruleWidth = 3 // with a space on each side
)

// A terminal prints what [Side], [Inline] and [Compare] share.
type terminal struct {
	out     *bufio.Writer
	opts    Options
	palette *palette
	// full spans the width; left and right share it.
	full, left, right *column
	rule              string
	folder            layout.Folder
	tally             tally

	// The file at hand, and the digits of its last line number.
	current *model.File
	digits  int
	// listing says that the last file took a heading only. Such files stand close together.
	listing bool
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

// printColumns prints the left and the right column side by side.
func (t *terminal) printColumns() {
	for i := range max(len(t.left.lines), len(t.right.lines)) {
		text, width := t.left.line(i)
		t.out.Write(text)
		t.out.WriteString(spaces(t.left.width - width))
		t.out.WriteString(t.rule)
		if text, _ = t.right.line(i); len(text) > 0 {
			t.out.WriteByte(' ')
			t.out.Write(text)
		}
		t.out.WriteByte('\n')
	}
	t.left.clear()
	t.right.clear()
}

// heading starts a file. It has a rule if lines follow.
func (t *terminal) heading(file *model.File, noise noiseCount, ruled bool) {
	t.current, t.digits = file, 3
	if n := len(file.Hunks); n > 0 {
		last := &file.Hunks[n-1]
		t.digits = max(t.digits, len(strconv.Itoa(max(last.OldStart+last.OldLines, last.NewStart+last.NewLines))))
	}
	if ruled {
		t.endList()
	}
	t.listing = !ruled
	c, stats, weight := t.full, file.Stats(), inkBold
	if !file.Significant {
		weight = ""
	}
	c.begin("", "", "  ", "")
	c.write(weight, escape.Path(file.Path()))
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

func (t *terminal) endList() {
	if t.listing {
		t.out.WriteByte('\n')
	}
	t.listing = false
}

// hunkHeading makes the enclosing symbol stand out from the numbers.
func (t *terminal) hunkHeading(hunk *model.Hunk) {
	c, numbers := t.full, strings.TrimSuffix(hunk.Header, hunk.Symbol)
	c.begin("", "", "   ", "")
	c.write(inkCyan, escape.Text(numbers))
	c.write(inkCyan+";"+inkBold, escape.Text(hunk.Header[len(numbers):]))
	c.end()
	c.print(t.out)
}

// folded prints a file with its noise, moves and repeats folded.
func (t *terminal) folded(file *model.File, printPassage func(layout.Passage)) {
	rows := t.folder.Rows(file)
	t.tally.add(file, rows)
	hasLines := len(file.Ranges)+len(file.OldRanges) > 0 || (t.opts.Unfold && len(rows) > 0)
	if t.heading(file, countNoise(rows), hasLines); !hasLines {
		return
	}
	for passage := range layout.Passages(rows, t.opts.Unfold) {
		if passage.Heading != nil {
			t.hunkHeading(passage.Heading)
		}
		if passage.Hidden {
			t.say(foldInk(passage.Rows), spaces(t.digits-1)+"⋯   ", foldText(file, passage.Rows))
			continue
		}
		first := &passage.Rows[0]
		hasChange := slices.ContainsFunc(passage.Rows, func(row layout.Row) bool { return !row.Context() })
		if first.Folded && first.Move == nil && hasChange {
			t.say(foldInk(passage.Rows), spaces(t.digits-1)+"▾   ", foldText(file, passage.Rows))
		}
		printPassage(passage)
	}
	t.out.WriteByte('\n')
}

// foldInk sets a fold of significant lines apart from one of noise.
func foldInk(rows []layout.Row) ink {
	if countFolded(rows).lines() > 0 {
		return inkMagenta
	}
	return inkFaint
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

// introduce names the move or the repeats that start at a cell.
func (t *terminal) introduce(c *column, numbersWidth int, cell *layout.Cell) {
	if cell.StartsMove {
		c.say(inkMagenta, spaces(numbersWidth)+" ↕ ", moveText(t.current, cell.Line))
	}
	for _, example := range cell.Introduces {
		c.say(inkMagenta, spaces(numbersWidth)+" ≡ ", exampleText(example))
	}
}

// sayFolded counts the significant lines that are not shown, and says how to see them.
func (t *terminal) sayFolded() {
	if t.tally.folded.lines() > 0 && !t.opts.Unfold {
		t.say(inkMagenta, "", "folded, "+t.tally.folded.String()+" (--unfold shows them)")
	}
}

// references lists the uses of each changed symbol under it, and then the definitions.
func (t *terminal) references(totals *model.Diff) {
	for _, list := range placeLists(totals, t.opts.Unfold) {
		t.endList()
		t.say(inkBold, "", list.title())
		for _, place := range list.places {
			t.full.begin("", "  ", "  ↳ ", "")
			t.full.write(inkCyan, place.at)
			t.full.write("", "  "+place.code)
			t.full.end()
			t.full.print(t.out)
		}
		if list.more > 0 {
			t.say(inkFaint, "  ", list.moreText())
		}
		t.out.WriteByte('\n')
	}
	if outcome, isWarning := searchOutcome(totals); outcome != "" {
		t.endList()
		t.say(outcomeInk(isWarning), "", outcome)
	}
}

func (t *terminal) finish(totals *model.Diff) error {
	t.references(totals)
	if totals.Stats.FilesChanged == 0 || t.opts.NoTotals {
		t.sayFolded()
		return nil
	}
	t.endList()
	t.sayFolded()
	text := totalsText(totals)
	if t.opts.Unfold {
		text = strings.Replace(text, " hidden", "", 1)
	}
	t.say("", "", text)
	return nil
}
