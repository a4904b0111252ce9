package java

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/outline"
)

var dialect = outline.Dialect{
	LineComment:     "//",
	BlockCommentEnd: kit.BlockCommentEnd,
	Strings: []outline.String{
		{Delimiter: `"""`, Multiline: true}, {Delimiter: `"`},
		{Delimiter: "'''", Multiline: true}, {Delimiter: "'"},
	},
	IsDisguised:       hasEscapedDelimiter,
	BetweenStatements: kit.AfterTerminator,
}

// hasEscapedDelimiter finds an escape that the compiler undoes before it looks
// for tokens: \u000a, or \uu000A, ends a comment.
func hasEscapedDelimiter(source string) bool {
	const digits = 4
	for _, escape := range strings.Split(source, `\u`)[1:] {
		code := strings.TrimLeft(escape, "u")
		// LF, CR and " ' * / \ { }
		if len(code) >= digits && kit.Lists("000a 000d 0022 0027 002a 002f 005c 007b 007d", strings.ToLower(code[:digits])) {
			return true
		}
	}
	return false
}
