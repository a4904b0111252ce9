package csharp

import (
	"regexp"
	"strings"
	"sync"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
)

// The grammar's scanner counts to 255, and aborts if more strings than that are open, as they may be after errors.
func overflowsScanner(_, source string) (offset int, reason string) {
	const limit = 250
	interpolated := strings.Count(source, `$"`) + strings.Count(source, `$@"`)
	hasLongDelimiter := kit.HoldsAny(source, strings.Repeat(`"`, limit), strings.Repeat("$", limit))
	if interpolated > limit || hasLongDelimiter {
		return 0, "too many interpolated strings or quotes for the grammar"
	}
	return 0, ""
}

var unparsable = sync.OnceValue(func() *regexp.Regexp {
	const (
		branch          = `(?m)^[ \t]*#(?:if|elif|else|endif)[\w !&|=()]*\r?$` // #if DEBUG
		params          = `\bparams `                                          // params List<int> a
		emptyCollection = `(?:[=(,:]|=>|\?\?|\breturn )\s*\[\]`                // a = []
	)
	return regexp.MustCompile(branch + "|" + params + "|" + emptyCollection)
})

// mend shows the parser a name for an empty collection, and nothing of "params" or of
// a branch, which may stand inside an expression. What it does not see is compared as written.
func mend(source string) string {
	return unparsable().ReplaceAllStringFunc(source, func(text string) string {
		if before, isEmpty := strings.CutSuffix(text, "[]"); isEmpty {
			return before + "__"
		}
		return strings.Repeat(" ", len(text))
	})
}
