package render

import (
	"bufio"
	"cmp"
	"fmt"
	"strings"

	"github.com/siftdiff/siftdiff/internal/describe"
)

// A section is one file of [Markdown].
type section struct {
	rank           rank
	title, symbols string
	significant    int // lines of the whole file
	// folded has the moves and repeats that body names, behind a fold of their own.
	body, folded listing
	foldedTitle  string

	// listed says that fit has found room for the title.
	listed bool
}

// A listing is the rows of one block of code.
type listing struct {
	rows []listingRow
	// fence is longer than any run of backticks in rows.
	fence string
	// shown is how many rows fit has found room for.
	shown int
}

// A listingRow has the bytes and significant lines of all rows up to and including itself.
type listingRow struct {
	text               string
	bytes, significant int
}

// add takes a row, and how many significant lines it shows or names.
func (l *listing) add(text string, significant int) {
	row := l.upTo(len(l.rows))
	row.text = shorten(text)
	row.bytes += len(row.text) + 1
	row.significant += significant
	l.fence = cmp.Or(l.fence, "```")
	for strings.Contains(row.text, l.fence) {
		l.fence += "`"
	}
	l.rows = append(l.rows, row)
}

func (l *listing) upTo(rows int) listingRow {
	if rows == 0 {
		return listingRow{}
	}
	return l.rows[rows-1]
}

func (l *listing) isCut() bool { return l.shown < len(l.rows) }

func (l *listing) isFull() bool { return l.upTo(len(l.rows)).bytes > markdownLimit }

func (l *listing) print(out *bufio.Writer) {
	fmt.Fprintf(out, "\n%sdiff\n", l.fence)
	for _, row := range l.rows[:l.shown] {
		fmt.Fprintln(out, row.text)
	}
	fmt.Fprintf(out, "%s\n\n", l.fence)
}

// The sizes allow for the most markup that print may add.
func (l *listing) size(rows int, heading string) int {
	if rows == 0 {
		return 0
	}
	return len(heading) + 2*len(l.fence) + l.upTo(rows).bytes + len("<details><summary></summary>\n\ndiff\n\n\n</details>\n")
}

func (s *section) titleSize() int {
	return len(s.title) + len("\n<p> · <b>1000000000 lines cut</b></p>\n")
}

func (s *section) bodySize(rows int) int { return s.body.size(rows, s.symbols) }

func (s *section) foldedSize() int { return s.folded.size(len(s.folded.rows), s.foldedTitle) }

func (s *section) cut() int { return s.significant - s.body.upTo(s.body.shown).significant }

func (s *section) print(out *bufio.Writer) {
	title := s.title
	if n := s.cut(); n > 0 {
		title += " · <b>" + describe.Plural(n, "line") + " cut</b>"
	}
	if s.body.shown == 0 {
		fmt.Fprintf(out, "\n<p>%s</p>\n", title)
		return
	}
	fmt.Fprintf(out, "\n<details><summary>%s</summary>\n%s", title, s.symbols)
	s.body.print(out)
	if s.folded.shown > 0 {
		fmt.Fprintf(out, "<details><summary>%s</summary>\n", s.foldedTitle)
		s.folded.print(out)
		out.WriteString("</details>\n")
	}
	out.WriteString("</details>\n")
}
