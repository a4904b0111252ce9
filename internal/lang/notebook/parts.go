package notebook

import (
	"strings"

	"github.com/siftdiff/siftdiff/model"
)

// cellParts says what each line holds. It is nil for a file that is no notebook.
func cellParts(source string) []model.CellPart {
	lines := lineReader{source: source, contents: make([]lineContent, strings.Count(source, "\n")+1)}
	if read(source, &lines) != nil {
		return nil
	}
	parts := make([]model.CellPart, len(lines.contents))
	for i, content := range lines.contents {
		switch {
		case content.isPlain || content.strings > 1:
		case content.strings == 1 && !content.hasOutput:
			parts[i] = model.CellSource
		case content.strings == 1:
		case content.hasOutput:
			parts[i] = model.CellOutput
		default:
			parts[i] = model.CellFrame
		}
	}
	return parts
}

type lineContent struct {
	strings   int // of a cell's source
	hasOutput bool
	// isPlain says that the line must be read as the JSON that it is.
	isPlain bool
}

// A lineReader is a [builder] that notes only what is on each line.
type lineReader struct {
	source   string
	contents []lineContent
	// line is that of the offset at.
	line, at int
	// unended is the latest string's line, if the code in it does not end with a line break.
	unended *lineContent
}

func (*lineReader) Open(_, _ int) {}

func (l *lineReader) Close(int) { l.unended = nil }

func (l *lineReader) Leaf(kind, start, end int) {
	first := l.lineOf(start)
	for line, last := first, l.lineOf(end); line <= last; line++ {
		switch content := &l.contents[line]; kind {
		case kindString:
			l.noteString(content, l.source[start:end])
		case kindOutput:
			content.hasOutput = true
		case kindKey, kindValue:
			content.isPlain = true
		}
	}
}

// noteString leaves the halves of ["# a", "b()"] as they are, since two rows of code would not show that they are one line.
func (l *lineReader) noteString(content *lineContent, text string) {
	content.strings++
	if l.unended != nil {
		l.unended.isPlain, content.isPlain = true, true
	}
	body, endsInN := strings.CutSuffix(text, `n"`)
	if l.unended = content; endsInN && (len(body)-len(strings.TrimRight(body, `\`)))%2 == 1 {
		l.unended = nil
	}
}

func (l *lineReader) lineOf(offset int) int {
	l.line, l.at = l.line+strings.Count(l.source[l.at:offset], "\n"), offset
	return l.line
}
