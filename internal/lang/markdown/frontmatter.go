//go:build !siftdiff_no_markdown && (!siftdiff_only || siftdiff_markdown)

package markdown

import "strings"

// A frontMatter is the settings at the top of a file. The zero value is none.
type frontMatter struct {
	kind               kind
	bodyStart, bodyEnd int // between the lines that enclose it
	end                int
}

func findFrontMatter(source string) frontMatter {
	opener, rest, _ := strings.Cut(source, "\n")
	found := frontMatter{kind: kindExact, bodyStart: len(opener) + 1}
	switch {
	case strings.TrimRight(opener, blanks) == "---":
		found.kind = kindYAML
	case strings.TrimRight(opener, blanks) == "+++":
		found.kind = kindTOML
	case opener != ";;;" && opener != "---js" && opener != "---json" && opener != "---toml" && opener != "---yaml":
		return frontMatter{}
	}
	closer := opener[:len("---")]
	found.bodyEnd = found.bodyStart
	for line := range strings.Lines(rest) {
		if text := strings.TrimRight(line, spaces); text == closer || (text == "..." && found.kind == kindYAML) {
			found.end = found.bodyEnd + len(line)
			return found
		}
		found.bodyEnd += len(line)
	}
	return frontMatter{}
}

// addFrontMatter keeps the enclosing lines as they are, since tools differ in what they allow there.
func (r *reader) addFrontMatter() {
	matter := r.frontMatter
	r.addExactLines(matter.bodyStart)
	if matter.kind != kindExact {
		r.add(matter.kind, matter.bodyStart, matter.bodyEnd)
	}
	r.addExactLines(matter.end)
}
