package kit

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// ReflowHeredoc is the rule for a string that may lose a margin.
func ReflowHeredoc(n syntax.Raw) syntax.Action {
	for child := range n.Children() {
		isCode := child.Is("interpolation", "interpolated_expression", "raw_str_interpolation")
		if isCode && strings.Contains(child.Text(), "\n") {
			return syntax.Whole // It may hold a string that keeps the margin.
		}
	}
	if text, ok := dedented(n.Text()); ok {
		return syntax.Action{Op: syntax.OpReflow, Text: text}
	}
	return syntax.Whole
}

// dedented is a multi-line string without the indentation of its closing
// delimiter, which Swift and Elixir strip from every line.
func dedented(text string) (string, bool) {
	secondLine, lastLine := strings.IndexByte(text, '\n')+1, strings.LastIndexByte(text, '\n')+1
	opening, closing := text[:secondLine], strings.TrimLeft(text[lastLine:], " \t")
	closesOnOwnLine := strings.HasPrefix(closing, `"""`) || strings.HasPrefix(closing, "'''")
	if !closesOnOwnLine || !strings.HasSuffix(opening, closing[:len(`"""`)]+"\n") {
		return text, false
	}
	margin := text[lastLine : len(text)-len(closing)]
	var out strings.Builder
	out.WriteString(opening)
	for line := range strings.Lines(text[secondLine:]) {
		rest, isIndented := strings.CutPrefix(line, margin)
		if !isIndented && line != "\n" {
			return text, false
		}
		out.WriteString(rest)
	}
	return out.String(), true
}
