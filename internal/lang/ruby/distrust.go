package ruby

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// Each open string takes five bytes of the buffer that also holds the heredocs.
const maxInterpolationDepth = 50

// findUnsafe finds what would overrun the grammar's scanner, and the data at the end of a script.
func findUnsafe(_, source string) (offset int, reason string) {
	if kit.OverloadsHeredocs(source, heredocLabel) {
		return 0, kit.HeredocLimitText
	}
	if interpolatesTooDeeply(source) {
		return 0, kit.TooDeepText
	}
	if at := strings.Index(source, "\n__END__\n"); at >= 0 {
		return at + 1, "data after __END__"
	}
	return 0, ""
}

// interpolatesTooDeeply counts the braces that are open from a "#{" on.
func interpolatesTooDeeply(source string) bool {
	for i, depth := 1, 0; i < len(source); i++ {
		switch {
		case source[i] == '{' && (depth > 0 || source[i-1] == '#'):
			depth++
			if depth > maxInterpolationDepth {
				return true
			}
		case source[i] == '}' && depth > 0:
			depth--
		}
	}
	return false
}

// isMisread reports a marker that Ruby reads only on a line of its own, and that the grammar found elsewhere.
func isMisread(n syntax.Raw) bool {
	switch n.Kind() {
	case "heredoc_end":
		rest := n.Source()[n.End():]
		endsLine := rest == "" || rest[0] == '\n'
		return !endsLine || !n.StartsLine() || n.Text() == ""
	case "uninterpreted":
		return !strings.HasSuffix(strings.TrimRight(n.Source()[:n.Start()], "\n"), "\n__END__")
	case "comment":
		return isMisreadBlockComment(n)
	}
	return false
}

// isMisreadBlockComment checks that "=begin" and "=end" are whole words at the start of their lines.
func isMisreadBlockComment(comment syntax.Raw) bool {
	body, isBlock := strings.CutPrefix(comment.Text(), "=begin")
	if !isBlock {
		return false
	}
	_, tail, closed := strings.Cut(body, "\n=end")
	if !closed || comment.LinePrefix() != "" {
		return true
	}
	opensInWord := body[0] > ' '                // =beginning
	closesInWord := tail != "" && tail[0] > ' ' // =ending
	runsPastEnd := strings.Contains(strings.TrimRight(tail, "\n"), "\n")
	return opensInWord || closesInWord || runsPastEnd
}
