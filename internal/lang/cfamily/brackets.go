package cfamily

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
)

// pairBrackets finds partners among the tokens from first to last. Those of a
// directive pair among themselves, and "#else" forgets what its "#if" left open.
func (l *lexer) pairBrackets(first, last int, mayForget bool) (forgot bool) {
	var open []int     // the brackets that wait for a partner
	var openAtIf []int // how many did at each "#if" around this place
	for i := first; i <= last; i++ {
		if l.tokens[i].startsDirective {
			name, inIf := l.text(i+1), len(openAtIf) > 0
			switch {
			case strings.HasPrefix(name, "if"): // #if, #ifdef, #ifndef
				openAtIf = append(openAtIf, len(open))
			case inIf && mayForget && strings.HasPrefix(name, "el"): // #else, #elif
				kept := min(len(open), openAtIf[len(openAtIf)-1])
				open, forgot = open[:kept], forgot || kept < len(open)
			case inIf && name == "endif":
				openAtIf = openAtIf[:len(openAtIf)-1]
			}
			l.pairBrackets(i+1, l.partner(i), false)
			i = l.partner(i)
			continue
		}
		switch text := l.text(i); text {
		case "(", "[", "{":
			open = append(open, i)
		case ")", "]", "}":
			// A brace closes its block whatever was left open inside: { f(a; }
			for text == "}" && len(open) > 0 && l.text(open[len(open)-1]) != "{" {
				open = open[:len(open)-1]
			}
			if top := len(open) - 1; top >= 0 && kit.Lists("() [] {}", l.text(open[top])+text) {
				l.tokens[open[top]].partner, open = int32(i), open[:top]
			}
		}
	}
	return forgot
}
