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

// Mending is a [syntax.Language.Mend] or Guide that applies the patches to code only.
// The patterns see each byte of a comment as NUL, and of a literal as a quote.
func Mending(literal func(*QuoteScan), patches ...Patch) func(string) string {
	patterns := sync.OnceValue(func() (compiled []*regexp.Regexp) {
		for _, p := range patches {
			compiled = append(compiled, regexp.MustCompile(p.Pattern))
		}
		return compiled
	})
	return func(source string) string {
		code, mended := []byte(source), []byte(source)
		for _, span := range quotedSpans(source, literal) {
			mask := byte('"')
			if source[span.Start] == '/' {
				mask = 0
			}
			for at := span.Start; at < span.End; at++ {
				code[at] = mask
			}
		}
		for i, pattern := range patterns() {
			for _, match := range pattern.FindAllSubmatchIndex(code, -1) {
				if start := match[2]; start > 0 && code[start-1] == 0 && code[start] == '\n' {
					continue // It ends a comment.
				}
				for at := match[2]; at < match[3]; at++ {
					mended[at] = patches[i].Fill
				}
			}
		}
		return string(mended)
	}
}
