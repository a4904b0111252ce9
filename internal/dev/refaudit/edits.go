package refaudit

import (
	"cmp"
	"slices"
	"strings"
)

// An edit replaces the bytes from Start to End.
type edit struct {
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
}

// edits are those of one file, and do not overlap.
type edits []edit

func (list edits) sorted() edits {
	return slices.SortedFunc(slices.Values(list), func(a, b edit) int { return cmp.Compare(a.Start, b.Start) })
}

func (list edits) apply(text string) string {
	var result strings.Builder
	done := 0
	for _, e := range list.sorted() {
		result.WriteString(text[done:e.Start] + e.Text)
		done = e.End
	}
	return result.String() + text[done:]
}

// original takes an offset in the edited text back. One in inserted text goes to the start of its edit.
func (list edits) original(offset int) int {
	for _, e := range list.sorted() {
		if offset < e.Start {
			break
		}
		if offset < e.Start+len(e.Text) {
			return e.Start
		}
		offset += e.End - e.Start - len(e.Text)
	}
	return offset
}

func lineAt(text string, offset int) int {
	return 1 + strings.Count(text[:min(offset, len(text))], "\n")
}

func lineStart(text string, line int) int {
	offset := 0
	for ; line > 1; line-- {
		length := strings.IndexByte(text[offset:], '\n')
		if length < 0 {
			return len(text)
		}
		offset += length + 1
	}
	return offset
}

func lineText(text string, line int) string {
	content, _, _ := strings.Cut(text[lineStart(text, line):], "\n")
	return strings.TrimSpace(content)
}

func isWordByte(c byte) bool {
	isLetter := c|0x20 >= 'a' && c|0x20 <= 'z'
	isDigit := c >= '0' && c <= '9'
	return isLetter || isDigit || c == '_' || c >= 0x80
}

func hasWordAt(text string, offset int, word string) bool {
	end := offset + len(word)
	if offset < 0 || end > len(text) || text[offset:end] != word {
		return false
	}
	startsWord := offset == 0 || !isWordByte(text[offset-1])
	endsWord := end == len(text) || !isWordByte(text[end])
	return startsWord && endsWord
}

func hasWord(text, word string) bool {
	for offset := 0; ; offset++ {
		distance := strings.Index(text[offset:], word)
		if distance < 0 {
			return false
		}
		if offset += distance; hasWordAt(text, offset, word) {
			return true
		}
	}
}
