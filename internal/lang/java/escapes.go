package java

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// delimiters are those of comments and literals.
var delimiters = [...]struct{ opener, closer string }{{"//", "\n"}, {"/*", "*/"}, {`"""`, `"""`}, {`"`, `"`}, {"'", "'"}}

// findUnsafeEscape finds an escape that is malformed, or can start or end a comment
// or a literal. The compiler runs the call in "// \u000a f();".
func findUnsafeEscape(_, source string) (offset int, reason string) {
	if !strings.Contains(source, `\u`) {
		return 0, ""
	}
	closer := "" // of the comment or literal that is open
	for at := 0; at < len(source); at++ {
		rest := source[at:]
		inComment := closer == "\n" || closer == "*/"
		inLiteral := closer != "" && !inComment
		switch {
		case strings.HasPrefix(rest, `\u`):
			if !escapeIsInert(strings.TrimLeft(rest[1:], "u"), inLiteral, closer) {
				return at, "Unicode escape that the compiler reads first"
			}
		case strings.HasPrefix(rest, `\\`), rest[0] == '\\' && inLiteral:
			at++
		case closer != "":
			if strings.HasPrefix(rest, closer) {
				at, closer = at+len(closer)-1, ""
			}
		default:
			for _, pair := range delimiters {
				if strings.HasPrefix(rest, pair.opener) {
					at, closer = at+len(pair.opener)-1, pair.closer
					break
				}
			}
		}
	}
	return 0, ""
}

// escapeIsInert judges an escape by the text after its "\u" and by what is open around it.
func escapeIsInert(text string, inLiteral bool, closer string) bool {
	const digits = 4
	if len(text) < digits {
		return false
	}
	code, err := strconv.ParseUint(text[:digits], 16, 16)
	escaped := rune(code)
	switch {
	case err != nil, escaped == '\n', escaped == '\r':
		return false
	case inLiteral:
		return escaped != '\\' && escaped != rune(closer[0])
	case closer == "":
		return escaped >= utf8.RuneSelf // a letter in a name
	case escaped == '\\':
		// Compilers differ on whether an escaped backslash pairs with the next one.
		return !strings.HasPrefix(text[digits:], `\`)
	}
	return !strings.ContainsRune("*/@", escaped) // These could end the comment, or spell @deprecated.
}
