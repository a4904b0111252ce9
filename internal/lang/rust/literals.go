package rust

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// reflowString takes out the indentation that a backslash at the end of a line skips.
func reflowString(n syntax.Raw) syntax.Action {
	text := n.Text()
	if !strings.Contains(text, "\\\n") {
		return syntax.Keep
	}
	if reading := readingOf(n.Parent()); reading == asPrinted || reading == asText {
		return syntax.Keep
	}
	var out strings.Builder
	for line := range strings.Lines(text) {
		above := strings.TrimSuffix(out.String(), "\n")
		backslashes := len(above) - len(strings.TrimRight(above, `\`))
		if backslashes%2 == 1 { // Two are an escaped backslash.
			line = strings.TrimLeft(line, " \t")
		}
		out.WriteString(line)
	}
	return syntax.Action{Op: syntax.OpReflow, Text: out.String()}
}

func plainNumber(n syntax.Raw) syntax.Action {
	namesField := n.Prev().Is(".") || strings.Contains(n.Text(), "._") // a.0, and 1._0, which the grammar takes for a number
	if namesField || readingOf(n.Parent()) != asCode {
		return syntax.Keep
	}
	return kit.PlainNumber(n)
}
