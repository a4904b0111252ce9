package xml

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
)

// isAllowed reports whether XML 1.0 allows a character.
func isAllowed(r rune) bool {
	if r < ' ' {
		return r == '\t' || r == '\n' || r == '\r'
	}
	return utf8.ValidRune(r) && r != 0xfffe && r != 0xffff
}

// cutReference reads what follows an "&". The character is 0 for an entity that a DTD defines.
func cutReference(after string) (character rune, rest string, isSound bool) {
	digits, isNumber := strings.CutPrefix(after, "#")
	name := nameAt(digits, 0)
	rest, isClosed := strings.CutPrefix(digits[len(name):], ";")
	if !isClosed || name == "" {
		return 0, "", false
	}
	if !isNumber {
		return predefined(name), rest, true
	}
	base := 10
	if name[0] == 'x' {
		base, name = 16, name[1:]
	}
	code, err := strconv.ParseUint(name, base, 31)
	return rune(code), rest, err == nil && isAllowed(rune(code))
}

func predefined(entity string) rune {
	switch entity {
	case "lt":
		return '<'
	case "gt":
		return '>'
	case "amp":
		return '&'
	case "quot":
		return '"'
	case "apos":
		return '\''
	}
	return 0
}

func hasSoundReferences(text string) bool {
	for {
		_, after, found := strings.Cut(text, "&")
		if !found {
			return true
		}
		if _, text, found = cutReference(after); !found {
			return false
		}
	}
}

// expand gives each character of a text one spelling: itself, but for "&" and those that cannot be seen.
// Only in a file that is read as UTF-8 does "&#233;" surely equal the bytes of "é".
func expand(out *strings.Builder, text string, isUTF8 bool) {
	for {
		plain, after, found := strings.Cut(text, "&")
		out.WriteString(plain)
		if !found {
			return
		}
		character, rest, _ := cutReference(after)
		switch {
		case character == 0:
			out.WriteString(text[len(plain) : len(text)-len(rest)])
		case character == '&':
			out.WriteString("&amp;")
		case unicode.IsPrint(character) && (isUTF8 || character < utf8.RuneSelf):
			out.WriteRune(character)
		default: // In an attribute, "&#10;" is a line break and a line break is a space.
			out.WriteString("&#" + strconv.Itoa(int(character)) + ";")
		}
		text = rest
	}
}

// expandText is expand for text that may enter and leave CDATA sections.
func expandText(text string, inCDATA, isUTF8 bool) string {
	var out strings.Builder
	for more := true; more; inCDATA = !inCDATA {
		var part string
		if inCDATA {
			part, text, more = strings.Cut(text, cdataClose)
			out.WriteString(strings.ReplaceAll(part, "&", "&amp;"))
		} else {
			part, text, more = strings.Cut(text, cdataOpen)
			expand(&out, part, isUTF8)
		}
	}
	return out.String()
}

// endsInCDATA reports whether a CDATA section is open after a text.
func endsInCDATA(text string, inCDATA bool) bool {
	for {
		mark := cdataOpen
		if inCDATA {
			mark = cdataClose
		}
		_, rest, found := strings.Cut(text, mark)
		if !found {
			return inCDATA
		}
		text, inCDATA = rest, !inCDATA
	}
}

// declaresUTF8 also holds for a file that names no encoding.
func declaresUTF8(file string) bool {
	if !strings.HasPrefix(file, "<?xml") {
		return true
	}
	declaration := strings.ToLower(file[:lengthThrough(file, 0, "?>")])
	return !strings.Contains(declaration, "encoding") || kit.HoldsAny(declaration, `"utf-8"`, `'utf-8'`)
}
