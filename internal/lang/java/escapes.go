package java

import (
	"strconv"
	"strings"
)

// javaUnicodeEscape finds an escape that is malformed, or can start or end a comment
// or a literal. The compiler replaces escapes before it reads anything else.
func javaUnicodeEscape(_, source string) (offset int, reason string) {
	if !strings.Contains(source, `\u`) {
		return 0, ""
	}
	closer := "" // of the comment or literal that is open
	for at := 0; at < len(source); at++ {
		rest := source[at:]
		switch inLiteral := closer != "" && closer != "\n" && closer != "*/"; {
		case strings.HasPrefix(rest, `\u`):
			if !javaEscapeIsInert(strings.TrimLeft(rest[1:], "u"), inLiteral, closer) {
				return at, "Unicode escape that the compiler reads first"
			}
		case strings.HasPrefix(rest, `\\`), rest[0] == '\\' && inLiteral:
			at++
		case closer != "":
			if strings.HasPrefix(rest, closer) {
				at, closer = at+len(closer)-1, ""
			}
		default:
			for _, pair := range [...][2]string{{"//", "\n"}, {"/*", "*/"}, {`"""`, `"""`}, {`"`, `"`}, {"'", "'"}} {
				if strings.HasPrefix(rest, pair[0]) {
					at, closer = at+len(pair[0])-1, pair[1]
					break
				}
			}
		}
	}
	return 0, ""
}

func javaEscapeIsInert(digits string, inLiteral bool, closer string) bool {
	code, err := strconv.ParseUint(digits[:min(4, len(digits))], 16, 16)
	switch r := rune(code); {
	case err != nil || len(digits) < 4 || r == '\n' || r == '\r':
		return false
	case inLiteral:
		return r != '\\' && r != rune(closer[0])
	case closer != "":
		// Compilers differ on whether an escaped backslash pairs with the next one.
		return !strings.ContainsRune("*/@", r) && (r != '\\' || !strings.HasPrefix(digits[4:], `\`))
	}
	return code > 0x7f
}
