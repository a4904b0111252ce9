package python

import (
	"strings"
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// declaredCoding is the encoding that a comment on one of the first two lines declares, or "".
func declaredCoding(source string) string {
	for range 2 {
		var line string
		line, source, _ = strings.Cut(source, "\n")
		line = strings.TrimLeft(line, " \t\f")
		if line != "" && line[0] != '#' {
			break
		}
		if name := codingIn(line); name != "" {
			return name
		}
	}
	return ""
}

// codingIn finds the name in a comment such as "# -*- coding: utf-8 -*-" or "# vim: fileencoding=utf-8".
func codingIn(comment string) string {
	for found := true; found; {
		_, comment, found = strings.Cut(comment, "coding")
		if !strings.HasPrefix(comment, ":") && !strings.HasPrefix(comment, "=") {
			continue
		}
		value := strings.TrimLeft(comment[1:], " \t")
		afterName := strings.TrimLeftFunc(value, isCodingNamePart)
		if len(afterName) < len(value) {
			return value[:len(value)-len(afterName)]
		}
	}
	return ""
}

func isCodingNamePart(r rune) bool {
	return isASCII(r) && (syntax.IsWordByte(byte(r)) || r == '-' || r == '.')
}

func isASCII(r rune) bool { return r < utf8.RuneSelf }

// unsafeCoding distrusts text that does not decode to what we read. In
// UTF-7 or Shift JIS, a comment can hold code and a string can end elsewhere.
func unsafeCoding(_, source string) (offset int, reason string) {
	coding := strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(declaredCoding(source)))
	switch coding {
	case "", "utf8":
		return 0, ""
	case "ascii", "usascii":
		return 0, kit.NameIf(strings.TrimLeftFunc(source, isASCII) != "", "text that is not ASCII")
	}
	// latin-1, iso-8859-15, cp1252
	extendsASCII := strings.HasPrefix(coding, "latin") || strings.HasPrefix(coding, "iso8859") || strings.Contains(coding, "125")
	return 0, kit.NameIf(!extendsASCII, "unusual source encoding")
}
