package xml

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A piece is a tag, a comment or the like, or the text between two of them. Text includes CDATA sections.
type piece struct {
	sort       pieceSort
	start, end int
}

type pieceSort uint8

const (
	malformed pieceSort = iota
	blank               // white space alone
	text
	startTag
	emptyTag // <a/>
	endTag
	comment
	instruction // <?a b?>
	doctype
)

const (
	spaces     = " \t\n"
	cdataOpen  = "<![CDATA["
	cdataClose = "]]>"
)

// pieceAt reads the piece that starts at an offset. It leaves the inside of a tag unchecked.
func pieceAt(source string, start int) piece {
	var sort pieceSort
	var length int
	switch rest := source[start:]; {
	case rest[0] != '<', strings.HasPrefix(rest, cdataOpen):
		sort, length = textLength(rest)
	case strings.HasPrefix(rest, "</"):
		sort, length = endTag, lengthThrough(rest, len("</"), ">")
	case strings.HasPrefix(rest, "<?"):
		sort, length = instruction, lengthThrough(rest, len("<?"), "?>")
	case strings.HasPrefix(rest, "<!--"):
		sort, length = comment, commentLength(rest)
	case strings.HasPrefix(rest, "<!DOCTYPE"):
		sort, length = doctype, doctypeLength(rest)
	default:
		sort, length = tagLength(rest)
	}
	if length == 0 {
		sort = malformed
	}
	return piece{sort, start, start + length}
}

// lengthThrough is the length of a text up to the end of the first closer from an offset on, or 0.
func lengthThrough(text string, from int, closer string) int {
	length := strings.Index(text[from:], closer)
	if length < 0 {
		return 0
	}
	return from + length + len(closer)
}

func textLength(rest string) (sort pieceSort, length int) {
	for length < len(rest) && isSpace(rest[length]) {
		length++
	}
	for sort = blank; length < len(rest); sort = text {
		switch {
		case rest[length] != '<':
			plain, _, _ := strings.Cut(rest[length:], "<")
			if strings.Contains(plain, cdataClose) || !hasSoundReferences(plain) {
				return malformed, 0
			}
			length += len(plain)
		case strings.HasPrefix(rest[length:], cdataOpen):
			if length = lengthThrough(rest, length, cdataClose); length == 0 {
				return malformed, 0
			}
		default:
			return sort, length
		}
	}
	return sort, length
}

// A comment may hold neither "--" nor a control character.
func commentLength(rest string) int {
	length := lengthThrough(rest, len("<!--"), "--")
	isControl := func(r rune) bool { return !isAllowed(r) }
	if length == 0 || !strings.HasPrefix(rest[length:], ">") || strings.ContainsFunc(rest[:length], isControl) {
		return 0
	}
	return length + len(">")
}

func tagLength(rest string) (sort pieceSort, length int) {
	for at := 1; at > 0 && at < len(rest); {
		switch c := rest[at]; {
		case kit.IsQuote(c):
			at = lengthThrough(rest, at+1, rest[at:at+1])
		case c != '>':
			at++
		case rest[at-1] == '/':
			return emptyTag, at + 1
		default:
			return startTag, at + 1
		}
	}
	return malformed, 0
}

// doctypeLength passes over the declarations between "[" and "]", which end in ">" too.
func doctypeLength(rest string) int {
	inSubset := false
	for at := 1; at > 0 && at < len(rest); at = doctypeStep(rest, at) {
		switch c := rest[at]; {
		case c == '[', c == ']':
			inSubset = c == '['
		case c == '>' && !inSubset:
			return at + 1
		}
	}
	return 0
}

// doctypeStep moves past one byte, or past the string, comment or instruction that it opens. It gives 0 if that is not closed.
func doctypeStep(text string, at int) int {
	switch {
	case kit.IsQuote(text[at]):
		return lengthThrough(text, at+1, text[at:at+1])
	case strings.HasPrefix(text[at:], "<!--"):
		return lengthThrough(text, at+len("<!--"), "-->")
	case strings.HasPrefix(text[at:], "<?"):
		return lengthThrough(text, at+len("<?"), "?>")
	}
	return at + 1
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' }

// nameAt is the name that starts at an offset, if any.
func nameAt(source string, start int) string {
	end := start
	for ; end < len(source); end++ {
		if c := source[end]; !syntax.IsWordByte(c) && c != ':' && c != '-' && c != '.' {
			break
		}
	}
	return source[start:end]
}

// localName is "g" for "xliff:g".
func localName(name string) string { return name[strings.IndexByte(name, ':')+1:] }
