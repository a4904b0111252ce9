package python

import (
	"strings"
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// declaredCoding is the encoding that a comment on one of the first two lines declares, or "".
func declaredCoding(source string) string {
	for range 2 {
		var line string
		line, source, _ = strings.Cut(source, "\n")
		if line = strings.TrimLeft(line, " \t\f"); line != "" && line[0] != '#' {
			break
		}
		for found := true; found; {
			if _, line, found = strings.Cut(line, "coding"); !strings.HasPrefix(line, ":") && !strings.HasPrefix(line, "=") {
				continue
			}
			name := strings.TrimLeft(line[1:], " \t") + " "
			if end := strings.IndexFunc(name, func(r rune) bool { return r >= utf8.RuneSelf || !syntax.IsWordByte(byte(r)) && r != '-' && r != '.' }); end > 0 {
				return name[:end]
			}
		}
	}
	return ""
}

// unsafeCoding distrusts text that does not decode to what we read. In
// UTF-7 or Shift JIS, a comment can hold code and a string can end elsewhere.
func unsafeCoding(_, source string) (offset int, reason string) {
	switch coding := strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(declaredCoding(source))); {
	case coding == "" || coding == "utf8":
	case coding == "ascii" || coding == "usascii":
		if strings.ContainsFunc(source, func(r rune) bool { return r >= utf8.RuneSelf }) {
			return 0, "text that is not ASCII"
		}
	case !strings.HasPrefix(coding, "latin") && !strings.HasPrefix(coding, "iso8859") && !strings.Contains(coding, "125"):
		return 0, "unusual source encoding"
	}
	return 0, ""
}

// codingComment finds a declaration that reads like prose. One under a shebang is a directive anyway.
func codingComment(group syntax.Group) ([]syntax.Extent, bool) {
	extent := group.Extent()
	if !utf8.ValidString(group.Text()) && declaredCoding(group.Comments[0].Source()) == "" {
		return []syntax.Extent{extent}, true // Python may refuse the file for it.
	}
	top := group.Comments[0].Source()[:extent.End]
	if strings.HasPrefix(group.Text(), "#!") || declaredCoding(top) == "" || declaredCoding(top[:extent.Start]) != "" {
		return nil, false
	}
	return []syntax.Extent{extent}, true
}
