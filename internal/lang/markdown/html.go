//go:build !siftdiff_no_markdown && (!siftdiff_only || siftdiff_markdown)

package markdown

import (
	"strings"
	"unicode"

	"github.com/yuin/goldmark/v2/text"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
)

// addHTML adds a block of HTML by lines. Only comments and the white space between two tags are free.
func (r *reader) addHTML(lines []text.Segment) {
	block := r.Source[lines[0].Start:lines[len(lines)-1].Stop]
	name := strings.TrimLeft(block, blanks+"</")
	isComponent := name != "" && unicode.IsUpper(rune(name[0])) // <CodeBlock>
	isLaidOut := isComponent || kit.HoldsAny(block, "white-space", "markdown=", " markdown>", "<![CDATA[", "<?")
	followsTag := true
	for i := 0; i < len(lines); i++ {
		start, end := max(lines[i].Start, r.At), lines[i].Stop
		if first := r.Skip(start, blanks); followsTag && !isLaidOut && r.ByteAt(first) == '<' {
			if count := r.countCommentLines(first, lines[i:]); count > 0 {
				i += count - 1
				r.add(kindComment, first, r.textEnd(max(first, lines[i].Start)))
				continue
			}
			start = first
		}
		textEnd := r.textEnd(start)
		followsTag = r.ByteAt(textEnd-1) == '>'
		if followsTag && !isLaidOut {
			end = textEnd
		}
		r.add(kindCodeLine+kind(min(lines[i].Padding, 3)), start, end)
	}
}

// countCommentLines is 0 unless a comment starts at the offset and has its last line to itself.
func (r *reader) countCommentLines(start int, lines []text.Segment) int {
	if !strings.HasPrefix(r.Source[start:], "<!--") {
		return 0
	}
	for i, line := range lines {
		r.Tree.Spend(line.Len())
		if strings.Contains(r.Source[line.Start:line.Stop], "-->") {
			if isComment(r.Source[start:r.textEnd(max(start, line.Start))]) {
				return i + 1
			}
			break
		}
	}
	return 0
}
