package render

import (
	"bufio"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/siftdiff/siftdiff/internal/describe"
)

// A section is one file of [Markdown].
type section struct {
	rank           rank
	title, symbols string
	// fence is longer than any run of backticks in rows.
	fence       string
	rows        []sectionRow
	significant int // lines of the whole file

	// What fit has found room for.
	listed bool
	shown  int
}

// A sectionRow has the bytes and significant lines of all rows up to and including itself.
type sectionRow struct {
	text               string
	bytes, significant int
}

func (s *section) add(text string, significant bool) {
	row := s.upTo(len(s.rows))
	row.text = shorten(text)
	if row.bytes += len(row.text) + 1; significant {
		row.significant++
	}
	for strings.Contains(row.text, s.fence) {
		s.fence += "`"
	}
	s.rows = append(s.rows, row)
}

func (s *section) upTo(rows int) sectionRow {
	if rows == 0 {
		return sectionRow{}
	}
	return s.rows[rows-1]
}

func (s *section) cut() int { return s.significant - s.upTo(s.shown).significant }

// The sizes allow for the most markup that print may add.
func (s *section) titleSize() int {
	return len(s.title) + len("\n<p> · <b>1000000000 lines cut</b></p>\n")
}

func (s *section) bodySize(rows int) int {
	if rows == 0 {
		return 0
	}
	return len(s.symbols) + 2*len(s.fence) + s.upTo(rows).bytes + len("<details><summary></summary>\n\ndiff\n\n\n</details>\n")
}

func (s *section) print(out *bufio.Writer) {
	title := s.title
	if n := s.cut(); n > 0 {
		title += " · <b>" + describe.Plural(n, "line") + " cut</b>"
	}
	if s.shown == 0 {
		fmt.Fprintf(out, "\n<p>%s</p>\n", title)
		return
	}
	fmt.Fprintf(out, "\n<details><summary>%s</summary>\n%s\n%sdiff\n", title, s.symbols, s.fence)
	for _, row := range s.rows[:s.shown] {
		fmt.Fprintln(out, row.text)
	}
	fmt.Fprintf(out, "%s\n\n</details>\n", s.fence)
}

// fit shares out the room. Names come first, and may take half of it. Then each
// rank gets what the ranks before it left: whole files, then the starts of the others.
func fit(sections []*section, room int) {
	ranked := slices.SortedStableFunc(slices.Values(sections), func(a, b *section) int { return int(a.rank - b.rank) })
	list := func(reserved int) {
		for _, s := range ranked {
			if !s.listed && s.titleSize() <= room-reserved {
				s.listed, room = true, room-s.titleSize()
			}
		}
	}
	list(room / 2)
	for rank := range rankCount {
		var tooLong []*section
		for _, s := range ranked {
			switch size := s.bodySize(len(s.rows)); {
			case s.rank != rank || !s.listed:
			case size <= room:
				s.shown, room = len(s.rows), room-size
			default:
				tooLong = append(tooLong, s)
			}
		}
		for i, s := range tooLong {
			const leastUseful = 1000
			share := min(room, max(room/(len(tooLong)-i), leastUseful))
			if rows := sort.Search(len(s.rows), func(n int) bool { return s.bodySize(n+1) > share }); s.upTo(rows).significant > 0 {
				s.shown, room = rows, room-s.bodySize(rows)
			}
		}
	}
	list(0)
}
