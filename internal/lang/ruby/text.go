package ruby

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// reflowHeredoc strips the margin of a "<<~" heredoc, where that is plain to do.
func reflowHeredoc(n syntax.Raw) syntax.Action {
	text, label, opening := n.Text(), n.Last().Text(), n.LinePrefix()
	_, after, _ := strings.Cut(opening, "<<~")
	if strings.Count(opening, "<<") != 1 || after == "" || heredocLabel(after) != label || !strings.HasPrefix(text, "\n") || strings.Contains(text, "\\\n") {
		return syntax.Keep
	}
	for child := range n.Children() {
		if child.Is("interpolation") && strings.Contains(child.Text(), "\n") {
			return syntax.Keep
		}
	}
	body := text[:strings.LastIndexByte(text, '\n')+1]
	margin := len(body)
	for line := range strings.Lines(body) {
		switch content := strings.TrimLeft(line, " "); {
		case line == "\n":
		case content[0] <= ' ':
			return syntax.Keep
		default:
			margin = min(margin, len(line)-len(content))
		}
	}
	return syntax.Action{Op: syntax.OpReflow, Text: strings.ReplaceAll(body, "\n"+strings.Repeat(" ", margin), "\n") + label}
}

// heredocLabel reads the text after "<<" as the grammar does, for which a quoted label can span lines.
func heredocLabel(text string) string {
	text = strings.TrimLeft(text, "-~")
	if text != "" && strings.IndexByte("\"'`", text[0]) >= 0 {
		label, _, _ := strings.Cut(text[1:], text[:1])
		return label
	}
	r := kit.Reading{Source: text}
	return text[:r.WordEnd(0)]
}

// Each open string takes five bytes of the buffer that also holds the heredocs.
const maxInterpolationDepth = 50

func findUnsafe(_, source string) (offset int, reason string) {
	if kit.OverloadsHeredocs(source, heredocLabel) {
		return 0, kit.HeredocLimitText
	}
	for i, depth := 1, 0; i < len(source); i++ {
		switch {
		case source[i] == '{' && (depth > 0 || source[i-1] == '#'):
			if depth++; depth > maxInterpolationDepth {
				return 0, kit.TooDeepText
			}
		case source[i] == '}' && depth > 0:
			depth--
		}
	}
	if at := strings.Index(source, "\n__END__\n"); at >= 0 {
		return at + 1, "data after __END__"
	}
	return 0, ""
}

// The grammar lets blanks follow the end of a heredoc, and finds "=begin" and "=end" anywhere in a line.
func isMisread(n syntax.Raw) bool {
	switch n.Kind() {
	case "heredoc_end":
		rest := n.Source()[n.End():]
		return rest != "" && rest[0] != '\n' || !n.StartsLine() || n.Text() == ""
	case "uninterpreted":
		return !strings.HasSuffix(strings.TrimRight(n.Source()[:n.Start()], "\n"), "\n__END__")
	case "comment":
		body, isBlock := strings.CutPrefix(n.Text(), "=begin")
		if !isBlock {
			return false
		}
		_, tail, closed := strings.Cut(body, "\n=end")
		return !closed || n.LinePrefix() != "" || body[0] > ' ' || tail != "" && tail[0] > ' ' || strings.Contains(strings.TrimRight(tail, "\n"), "\n")
	}
	return false
}
