package kit

import "strings"

// BlockCommentEnd is the end of the comment that starts with "/*" at an offset, or -1 if it is not closed.
func BlockCommentEnd(source string, start int) int {
	length := strings.Index(source[start+len("/*"):], "*/")
	if length < 0 {
		return -1
	}
	return start + length + len("/**/")
}

// NestedCommentEnd is [BlockCommentEnd] for a language in which "/* a /* b */ c */" is one comment.
func NestedCommentEnd(source string, start int) int {
	depth := 0
	for at := start; at+1 < len(source); at++ {
		switch source[at : at+2] {
		case "/*":
			at++
			depth++
		case "*/":
			at++
			depth--
			if depth == 0 {
				return at + 1
			}
		}
	}
	return -1
}
