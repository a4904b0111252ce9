package syntax

import (
	"strings"
	"unicode"
)

type hidden struct {
	invisible  bool // a reader cannot see all of the text
	breaksLine bool // some compiler would end the line here
}

func hiddenCharacters(text string) (found hidden) {
	const (
		controlZ, nextLine                = 0x1a, 0x85
		lineSeparator, paragraphSeparator = 0x2028, 0x2029
		firstSelector, lastSelector       = 0xe0100, 0xe01ef // the variation selectors that emoji do not use
	)
	for i, r := range text {
		switch {
		case r >= ' ' && r <= '~', r == '\n', r == '\t', r == '\r' && strings.HasPrefix(text[i:], "\r\n"):
		case r == '\r', r == 0, r == controlZ, r == nextLine, r == lineSeparator, r == paragraphSeparator:
			return hidden{invisible: true, breaksLine: true}
		case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point), r >= firstSelector && r <= lastSelector:
			found.invisible = true
		}
	}
	return found
}
