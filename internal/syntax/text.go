package syntax

import (
	"sort"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lineno"
)

const byteOrderMark = "\ufeff"

// A Text is source as it is parsed: without a byte order mark, and with the
// line endings that the language reads as LF.
type Text struct {
	Source string
	// Whole is the file that Source is all or a part of.
	Whole string
	// Seams are the lines above which a part was left out. Each becomes an
	// atom, so that no change can slip past the missing code unseen.
	Seams []lineno.Parsed
	// LeftOut has the missing text of each seam.
	LeftOut []string
	// BOM is the length of the byte order mark that was removed from the first line.
	BOM        int
	lineStarts []uint32 // and the end of Source
	firstSeam  int      // the number of its first seam, if the text is embedded in one that has others
}

// Prepare joins lines, which have their endings, into a text.
func (l *Language) Prepare(lines []string) Text {
	size := 1
	for _, line := range lines {
		size += len(line)
	}
	var source strings.Builder
	source.Grow(size)
	text := Text{lineStarts: make([]uint32, 0, len(lines)+1)}
	for i, line := range lines {
		if i == 0 && strings.HasPrefix(line, byteOrderMark) {
			line, text.BOM = line[len(byteOrderMark):], len(byteOrderMark)
		}
		text.lineStarts = append(text.lineStarts, uint32(source.Len()))
		switch {
		case l.CRLF == CRLFIsLF && strings.HasSuffix(line, "\r\n") && !strings.HasSuffix(line, "\r\r\n"):
			source.WriteString(line[:len(line)-2])
			source.WriteByte('\n')
		case !l.KeepsFinalNewline && !strings.HasSuffix(line, "\n") && !strings.HasSuffix(line, "\r"):
			source.WriteString(line)
			source.WriteByte('\n')
		default:
			source.WriteString(line)
		}
	}
	text.lineStarts = append(text.lineStarts, uint32(source.Len()))
	text.Source = source.String()
	text.Whole = text.Source
	return text
}

// textOf takes a source that needs no preparing.
func textOf(source string) Text {
	text := Text{Source: source, Whole: source, lineStarts: make([]uint32, 1, strings.Count(source, "\n")+2)}
	at := 0
	for line := range strings.Lines(source) {
		at += len(line)
		text.lineStarts = append(text.lineStarts, uint32(at))
	}
	return text
}

// Lines is the number of lines.
func (t *Text) Lines() lineno.Parsed { return lineno.Parsed(len(t.lineStarts) - 1) }

// LineStart is the offset of a line, or the end of the text after the last one.
func (t *Text) LineStart(line lineno.Parsed) int { return int(t.lineStarts[line]) }

// Line is a line's text without its ending.
func (t *Text) Line(line lineno.Parsed) string {
	text := t.Source[t.lineStarts[line]:t.lineStarts[line+1]]
	if body, ended := strings.CutSuffix(text, "\n"); ended {
		return strings.TrimSuffix(body, "\r")
	}
	return text
}

// LineOf is the line that holds an offset. The end of the text is on line [Text.Lines].
func (t *Text) LineOf(offset int) lineno.Parsed {
	next := sort.Search(len(t.lineStarts), func(i int) bool { return int(t.lineStarts[i]) > offset })
	return lineno.Parsed(next - 1)
}
