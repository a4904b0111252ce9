// Package escape makes untrusted text safe to print on one line of a terminal
// or a prompt.
package escape

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Unsafe reports whether r can end a line, drive a terminal, reorder text or
// hide in it. A tab is safe, and so are the joiners that scripts and emoji need.
func Unsafe(r rune) bool {
	if r < 0xa0 {
		return r >= 0x7f || (r < ' ' && r != '\t')
	}
	const firstTag, lastTag = 0xe0000, 0xe007f
	breaksLine := r == '\u2028' || r == '\u2029'
	hasNoWidth := r == '\u200b' || ('\u2060' <= r && r <= '\u2064')
	isTag := firstTag <= r && r <= lastTag
	return breaksLine || hasNoWidth || isTag || unicode.Is(unicode.Bidi_Control, r)
}

// Text spells an unsafe character as <U+001B>, and a byte that is not UTF-8 as <0xE9>.
func Text(s string) string {
	if safe(s) {
		return s
	}
	var out strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&out, "<0x%02X>", s[0])
		case Unsafe(r):
			fmt.Fprintf(&out, "<%U>", r)
		default:
			out.WriteString(s[:size])
		}
		s = s[size:]
	}
	return out.String()
}

func safe(s string) bool { return !strings.ContainsFunc(s, Unsafe) && utf8.ValidString(s) }

// Path returns an ordinary path as it is, and any other as a double-quoted
// string with backslash escapes. [ParsePath] undoes it.
func Path(path string) string {
	if safe(path) && !strings.HasPrefix(path, `"`) && !strings.Contains(path, "\t") {
		return path
	}
	return strconv.Quote(path)
}

// ParsePath reads a path written by [Path] or quoted by git.
func ParsePath(s string) string {
	if strings.HasPrefix(s, `"`) {
		if path, err := strconv.Unquote(s); err == nil {
			return path
		}
	}
	return s
}

// GitPath quotes a path as git does in a patch.
func GitPath(path string) string {
	var out strings.Builder
	for _, c := range []byte(path) {
		if i := strings.IndexByte("\t\n\"\\", c); i >= 0 {
			out.Write([]byte{'\\', `tn"\`[i]})
		} else if c < ' ' || c > '~' {
			fmt.Fprintf(&out, `\%03o`, c)
		} else {
			out.WriteByte(c)
		}
	}
	if out.Len() == len(path) {
		return path
	}
	return `"` + out.String() + `"`
}
