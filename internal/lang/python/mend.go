package python

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// mend rewrites what the grammar rejects: a dedent inside brackets, the
// default of a type parameter, and a template string.
func mend(source string) string {
	mended := []byte(source)
	depth, lineStart, inTypeParameters := 0, 0, false
	for at := 0; at < len(source); at++ {
		switch source[at] {
		case '#':
			comment, _, _ := strings.Cut(source[at:], "\n")
			at += len(comment) - 1
		case '"', '\'':
			if at > 0 && source[at-1]|0x20 == 't' && (at == 1 || !syntax.IsWordByte(source[at-2])) {
				mended[at-1] = 'u'
			}
			at = stringEnd(source, at) - 1
		case '(', '[', '{':
			if depth++; depth == 1 {
				inTypeParameters = source[at] == '[' && declaresName(source[max(lineStart, at-maxHeaderBytes):at])
			}
		case ')', ']', '}':
			depth = max(depth-1, 0)
		case '=':
			if depth == 1 && inTypeParameters {
				mended[at] = '|'
			}
		case '\n':
			// Whatever this scan has taken for a string, a comment keeps its end.
			if line := source[lineStart:at]; depth > 0 && !strings.ContainsAny(line, `#\`) {
				mended[at] = ' '
			}
			lineStart = at + 1
		}
	}
	return string(mended)
}

// maxHeaderBytes keeps the scan linear in a long line.
const maxHeaderBytes = 200

func declaresName(line string) bool {
	words := strings.Fields(line)
	return len(words) > 1 && (words[len(words)-2] == "def" || words[len(words)-2] == "class" || words[0] == "type" && len(words) == 2)
}

func stringEnd(source string, start int) int {
	quote := source[start : start+1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(source[start:], triple) {
		quote = triple
	}
	for at := start + len(quote); at < len(source); at++ {
		if source[at] == '\\' {
			at++
		} else if strings.HasPrefix(source[at:], quote) {
			return at + len(quote)
		}
	}
	return len(source)
}
