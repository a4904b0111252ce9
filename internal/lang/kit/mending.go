package kit

import (
	"regexp"
	"sync"
)

// A Patch fills the first group of each match with one byte.
type Patch struct {
	Pattern string
	Fill    byte
}

// What the patterns of [Mending] see in place of each byte of a comment or a literal.
const (
	commentMask = 0
	literalMask = '"'
)

// Mending is a [syntax.Language.Mend] or Guide that applies the patches to code only.
// The patterns see each byte of a comment as NUL, and of a literal as a quote.
// If literal is nil they see the text as it is, so none may move the end of a string or comment.
func Mending(literal func(*QuoteScan), patches ...Patch) func(string) string {
	patterns := sync.OnceValue(func() (compiled []*regexp.Regexp) {
		for _, patch := range patches {
			compiled = append(compiled, regexp.MustCompile(patch.Pattern))
		}
		return compiled
	})
	return func(source string) string {
		code, mended := maskQuoted(source, literal), []byte(source)
		for i, pattern := range patterns() {
			for _, match := range pattern.FindAllSubmatchIndex(code, -1) {
				start, end := match[2], match[3] // of the first group
				endsComment := start > 0 && code[start-1] == commentMask && code[start] == '\n'
				if !endsComment {
					fill(mended, start, end, patches[i].Fill)
				}
			}
		}
		return string(mended)
	}
}

func maskQuoted(source string, literal func(*QuoteScan)) []byte {
	code := []byte(source)
	if literal == nil {
		return code
	}
	for _, span := range quotedSpans(source, literal) {
		mask := byte(literalMask)
		if source[span.Start] == '/' {
			mask = commentMask
		}
		fill(code, span.Start, span.End, mask)
	}
	return code
}

func fill(text []byte, start, end int, c byte) {
	for at := start; at < end; at++ {
		text[at] = c
	}
}
