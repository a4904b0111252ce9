package render

import (
	"bufio"
	"fmt"
	"html"
	"iter"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/model"
	"github.com/siftdiff/siftdiff/render/internal/layout"
)

// markdownLimit is the longest comment that GitHub accepts. It counts
// characters; bytes are never fewer.
const markdownLimit = 65536

// markdownPrinter holds the files back, as the summary comes first and the last file may matter most.
type markdownPrinter struct {
	out      *bufio.Writer
	opts     Options
	folder   layout.Folder
	tally    tally
	sections []*section
	// held is the bytes of code kept for each rank. Past a few comments' worth, no more could be shown.
	held [rankCount]int
}

// A rank orders the files for the room that there is.
type rank int

const (
	rankWarning rank = iota // an error or a note
	rankFunctionality
	rankStructure
	rankRoutine
	rankNoise
	rankCount
)

func rankOf(file *model.File) rank {
	switch {
	case file.Error != "" || len(file.Notes) > 0:
		return rankWarning
	case !file.Significant:
		return rankNoise
	case isRoutine(file):
		return rankRoutine
	case file.Impact == model.ImpactFunctionality:
		return rankFunctionality
	default:
		return rankStructure
	}
}

func newMarkdown(out *bufio.Writer, opts Options) printer {
	return &markdownPrinter{out: out, opts: opts}
}

func (p *markdownPrinter) file(file *model.File) error {
	rows, stats := p.folder.Rows(file), file.Stats()
	p.tally.add(file, rows)
	s := &section{rank: rankOf(file), title: markdownTitle(file, rows), significant: stats.SignificantInsertions + stats.SignificantDeletions}
	if s.significant > 0 || (p.opts.Unfold && len(rows) > 0) {
		s.symbols = markdownSymbols(file)
		if p.held[s.rank] < 16*markdownLimit {
			p.fill(s, file, rows)
			p.held[s.rank] += s.bodySize(len(s.body.rows)) + s.foldedSize()
		}
	}
	p.sections = append(p.sections, s)
	return nil
}

func (p *markdownPrinter) fill(s *section, file *model.File, rows []layout.Row) {
	s.foldedTitle = "Folded, " + countFolded(rows).String()
	for passage := range layout.Passages(rows, p.opts.Unfold) {
		if s.body.isFull() {
			return
		}
		if passage.Heading != nil {
			s.body.add(escape.Text(passage.Heading.Header), 0)
		}
		if !passage.Hidden {
			addLines(&s.body, file, passage.Cells())
			continue
		}
		text, significant := foldText(file, passage.Rows), countFolded(passage.Rows).lines()
		s.body.add("# ⋯ "+text, significant)
		for block := range layout.Blocks(passage.Rows) {
			if countFolded(block).lines() > 0 {
				addLines(&s.folded, file, layout.Unified(block))
			}
		}
	}
}

func addLines(l *listing, file *model.File, cells iter.Seq[*layout.Cell]) {
	for cell := range cells {
		if l.isFull() {
			return
		}
		if cell.StartsMove {
			l.add("# "+moveText(file, cell.Line), 0)
		}
		for _, example := range cell.Introduces {
			l.add("# "+exampleText(example), 0)
		}
		var text strings.Builder
		for run := range cell.Runs() {
			text.WriteString(run.Text)
		}
		significant := 0
		if cell.Significant {
			significant = 1
		}
		l.add(fmt.Sprintf("%s%4d  %s", sign(cell.Line), describe.LineNumber(cell.Line), text.String()), significant)
	}
}

// markdownCode keeps text from being markup, and a host from making mentions and links of it.
func markdownCode(text string) string {
	text = html.EscapeString(shorten(text))
	for _, mark := range "`[]" {
		text = strings.ReplaceAll(text, string(mark), fmt.Sprintf("&#%d;", mark))
	}
	return "<code>" + text + "</code>"
}

func shorten(text string) string {
	const longest = 1000
	if len(text) <= longest {
		return text
	}
	kept := strings.ToValidUTF8(text[:longest], "")
	return fmt.Sprintf("%s… (%s cut)", kept, describe.Plural(len(text)-len(kept), "byte"))
}

func markdownTitle(file *model.File, rows []layout.Row) string {
	title := markdownCode(escape.Path(file.Path()))
	if stats := file.Stats(); stats.SignificantInsertions+stats.SignificantDeletions > 0 {
		title += fmt.Sprintf(" <b>+%d -%d</b>", stats.SignificantInsertions, stats.SignificantDeletions)
	}
	if noise := countNoise(rows); len(noise) > 0 {
		title += " · noise, " + html.EscapeString(noise.String())
	}
	if remarks := fileRemarks(file); len(remarks) > 0 {
		title += " · " + markdownCode(strings.Join(remarks, "; "))
	}
	const mostNotes = 10
	for _, note := range few(noteTexts(file), mostNotes) {
		title += "<br>⚠ " + markdownCode(note)
	}
	return title
}

func markdownSymbols(file *model.File) string {
	const most = 12
	var names []string
	for symbol, change := range listedSymbols(file) {
		// That all of a new file's symbols are new goes without saying.
		if !oneSided(file) || symbol.From != nil {
			names = append(names, fmt.Sprintf("%s (%s)", escape.Text(symbol.Name), change))
		}
	}
	if len(names) == 0 {
		return ""
	}
	return "<p>Symbols: " + markdownCode(strings.Join(few(names, most), ", ")) + "</p>\n"
}

func few(items []string, most int) []string {
	if len(items) <= most {
		return items
	}
	return append(items[:most:most], fmt.Sprintf("and %d more", len(items)-most))
}

func (p *markdownPrinter) finish(totals *model.Diff) error {
	const noticeRoom = 400
	summary := p.summary(totals) + markdownReferences(totals, p.opts.Unfold)
	fit(p.sections, markdownLimit-len(summary)-noticeRoom)
	p.out.WriteString(summary)
	p.notice()

	// Files that are only noise go last, in one list.
	noise := slices.DeleteFunc(slices.Clone(p.sections), func(s *section) bool { return !s.listed || s.rank != rankNoise || s.body.shown > 0 })
	for _, s := range p.sections {
		if s.listed && (s.rank != rankNoise || s.body.shown > 0) {
			s.print(p.out)
		}
	}
	if len(noise) > 0 {
		fmt.Fprintf(p.out, "\n<details><summary>%s with noise only</summary>\n<ul>\n", describe.Plural(len(noise), "file"))
		for _, s := range noise {
			fmt.Fprintf(p.out, "<li>%s</li>\n", s.title)
		}
		p.out.WriteString("</ul>\n</details>\n")
	}
	return nil
}

func (p *markdownPrinter) summary(totals *model.Diff) string {
	var out strings.Builder
	t := &p.tally
	if t.files.all == 0 {
		return "### siftdiff: no changes\n"
	}
	fmt.Fprintf(&out, "### siftdiff: significant changes in %d of %s\n\n", t.files.significant, describe.Plural(t.files.all, "file"))
	if span := spanText(totals.Span); span != "" {
		out.WriteString(markdownCode(span) + ": ")
	}
	fmt.Fprintf(&out, "**+%d -%d** significant", totals.Stats.SignificantInsertions, totals.Stats.SignificantDeletions)
	if len(t.noise) > 0 {
		fmt.Fprintf(&out, "; %s of the diff is noise (%s)", t.lines.saved(), html.EscapeString(t.noise.String()))
	}
	if t.folded.lines() > 0 && !p.opts.Unfold {
		fmt.Fprintf(&out, "; folded, %s", t.folded)
	}
	out.WriteString(".\n\n| Impact | Files |\n|---|--:|\n")
	for _, impact := range impacts {
		if n := t.byImpact[impact]; n > 0 {
			fmt.Fprintf(&out, "| %s | %d |\n", impact, n)
		}
	}
	if totals.Truncated {
		out.WriteString("\n**This is " + incomplete + ".**\n")
	}
	return out.String()
}

// notice says what was cut.
func (p *markdownPrinter) notice() {
	var lines, files, unlisted int
	for _, s := range p.sections {
		if n := s.cut(); n > 0 {
			lines, files = lines+n, files+1
		}
		if !s.listed {
			unlisted++
		}
	}
	var cuts []string
	if lines > 0 {
		cuts = append(cuts, fmt.Sprintf("%s in %s", describe.Plural(lines, "significant line"), describe.Plural(files, "file")))
	}
	if unlisted > 0 {
		cuts = append(cuts, "the names of "+describe.Plural(unlisted, "file"))
	}
	if len(cuts) == 0 && slices.ContainsFunc(p.sections, func(s *section) bool { return s.body.isCut() }) {
		cuts = append(cuts, "some noise and context")
	}
	if slices.ContainsFunc(p.sections, func(s *section) bool { return s.folded.isCut() }) {
		cuts = append(cuts, "the lines behind some folds")
	}
	if len(cuts) > 0 {
		fmt.Fprintf(p.out, "\n**Cut to fit a comment:** %s. `--format html` shows everything.\n", strings.Join(cuts, ", and "))
	}
}
