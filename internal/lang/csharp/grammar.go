package csharp

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/lazy"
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

// rejected is valid code that the grammar does not know. What the parser does not see is compared as written.
var rejected = []kit.Patch{
	{Pattern: `(?m)^([ \t]*#(?:if|elif|else|endif)[\w !&|=()]*\r?)$`, Fill: ' '}, // A branch may stand inside an expression.
	{Pattern: `(?m)^(#:[\w .@=*/-]+)\r?$`, Fill: ' '},                            // #:package A@1
	{Pattern: `\b(params )`, Fill: ' '},                                          // params List<int> a
	{Pattern: `(?:[=(,:]|=>|[ ?]\?|\breturn |\bin )\s*(\[\])`, Fill: '_'},        // a = []
	{Pattern: `\b(allows ref struct)\b`, Fill: '_'},
	{Pattern: `[\w)\]](\?)(?:\.\w+|\[\w+\])+ (?:[-+]|\?\?)?= `, Fill: ' '}, // a?.b = c
}

var extensionBlock = lazy.Pattern(`(?m)^([ \t]*)extension( *[<(][^;\n]*)$`)

// newMend applies the patches, and shows the parser a class for "extension<T>(List<T> items)".
func newMend() func(string) string {
	patch := kit.Mending(nil, rejected...)
	return func(source string) string {
		return extensionBlock().ReplaceAllString(patch(source), "${1}class ___${2}")
	}
}
