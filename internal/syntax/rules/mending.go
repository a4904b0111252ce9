package rules

import (
	"regexp"
	"sync"
)

// A patch fills the first group of each match with one byte.
type patch struct {
	pattern string
	fill    byte
}

// mending is a [syntax.Language.Mend] or Guide that applies the patches to code only.
// The patterns see each byte of a comment as NUL, and of a literal as a quote.
func mending(literal func(*quoteScan), patches ...patch) func(string) string {
	patterns := sync.OnceValue(func() (compiled []*regexp.Regexp) {
		for _, p := range patches {
			compiled = append(compiled, regexp.MustCompile(p.pattern))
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
					mended[at] = patches[i].fill
				}
			}
		}
		return string(mended)
	}
}
