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
			if endsWithTemplatePrefix(source[:at]) { // t"a" becomes u"a".
				mended[at-1] = 'u'
			}
			at = stringEnd(source, at) - 1
		case '(', '[', '{':
			depth++
			if depth == 1 {
				inTypeParameters = source[at] == '[' && declaresName(source[max(lineStart, at-maxHeaderBytes):at])
			}
		case ')', ']', '}':
			depth = max(depth-1, 0)
		case '=':
			if depth == 1 && inTypeParameters { // class A[T = int]
				mended[at] = '|'
			}
		case '\n':
			// Lines in brackets are joined. Whatever this scan has taken for a string, a comment keeps its end.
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

// declaresName reports whether a line so far ends with the name in "def f", "class A" or "type A".
func declaresName(line string) bool {
	words := strings.Fields(line)
	if len(words) < 2 {
		return false
	}
	keyword := words[len(words)-2]
	isAlias := keyword == "type" && len(words) == 2 // Elsewhere "type" is a name.
	return isAlias || keyword == "def" || keyword == "class"
}

func endsWithTemplatePrefix(text string) bool {
	if !strings.HasSuffix(text, "t") && !strings.HasSuffix(text, "T") {
		return false
	}
	return len(text) == 1 || !syntax.IsWordByte(text[len(text)-2]) // not the end of "assert"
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
