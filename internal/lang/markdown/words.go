//go:build !siftdiff_no_markdown && (!siftdiff_only || siftdiff_markdown)

package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
)

// addText adds the words of a paragraph, heading or cell. Each is an atom, so lines can be wrapped anew.
func (r *reader) addText(block ast.Node) {
	lines := linesOf(block)
	for i, line := range lines {
		if i == len(lines)-1 {
			r.addWords(line.Start, line.Start+len(strings.TrimRight(r.Source[line.Start:line.Stop], spaces)))
			return
		}
		end := r.LineEnd(line.Start)
		textEnd, as := r.lineBreak(line.Start, end, lines[i+1].Start)
		r.addWords(line.Start, textEnd)
		if r.marks[end] == kindCode { // Renderers disagree on whether the next line's indentation is a part of the code.
			r.mark(kindExact, end+1, lines[i+1].Start)
		}
		switch {
		case as == kindLineEnd:
			r.add(as, end, end+1)
		case as != plain:
			r.add(as, textEnd, end)
		}
	}
}

// lineBreak says where the words of a line end, and what its end means, if anything.
func (r *reader) lineBreak(start, end, nextLine int) (textEnd int, as kind) {
	line := r.Source[start:end]
	if r.marks[end] != plain { // inside code, a tag or a formula
		return end, plain
	}
	text := strings.TrimRight(line, blanks)
	backslashes := len(line) - len(strings.TrimRight(line, `\`))
	last, _ := utf8.DecodeLastRuneInString(text)
	next, _ := utf8.DecodeRuneInString(r.Source[nextLine:])
	switch {
	case strings.HasSuffix(line, "  "):
		return start + len(text), kindHardBreak
	case backslashes%2 == 1 && !r.dialect.isPythonMarkdown:
		return end - 1, kindHardBreak
	case r.dialect.showsLineEnds, isUnspaced(last) && isUnspaced(next):
		return end, kindLineEnd
	}
	return end, plain
}

// isUnspaced finds Chinese and Japanese, in which many renderers show a space but drop a line break.
func isUnspaced(c rune) bool {
	isPunctuation := (0x3000 <= c && c <= 0x303f) || (0xff00 <= c && c <= 0xffef)
	return c >= utf8.RuneSelf && (isPunctuation || unicode.In(c, unicode.Han, unicode.Hiragana, unicode.Katakana))
}

func (r *reader) addWords(start, end int) {
	for at := start; at < end; {
		switch {
		case r.marks[at] == kindComment:
			stop := r.endOfMark(at, end)
			r.add(kindComment, at, stop)
			at = stop
		case r.partsWords(at):
			at++
		default:
			at = r.addWord(at, end)
		}
	}
}

// partsWords holds for white space. In code it holds only for the last of a run, since the others count.
func (r *reader) partsWords(at int) bool {
	switch c := r.Source[at]; r.marks[at] {
	case plain:
		return c == ' ' || c == '\t'
	case kindCode:
		return c == ' ' && !kit.IsOneOf(r.ByteAt(at+1), " \n")
	default:
		return false
	}
}

func (r *reader) addWord(start, limit int) (end int) {
	isMarked := false
	for end = start; end < limit && r.marks[end] != kindComment && !r.partsWords(end); end++ {
		isMarked = isMarked || r.marks[end] != plain
	}
	r.open(kindWord, start)
	for at := start; isMarked && at < end; {
		as, stop := r.marks[at], r.endOfMark(at, end)
		if as == plain {
			as = kindText
		}
		r.Tree.Leaf(int(as), at, stop)
		at = stop
	}
	r.At = end
	r.close()
	return end
}

func (d *document) endOfMark(start, limit int) (end int) {
	for end = start; end < limit && d.marks[end] == d.marks[start]; {
		end++
	}
	return end
}
