package kit

import (
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// The operators on whose order Kotlin, Scala and Swift agree. Comparisons do not chain.
var agreedOrder = Ladder{"||", "&&", "== != < > <= >=", "+ -", "* / %"}

const (
	comparisonRung = 2
	// maxGroupBytes keeps nested parentheses from costing their square.
	maxGroupBytes = 400
)

func agreedRung(token syntax.Raw) int {
	return slices.IndexFunc(agreedOrder, func(operators string) bool { return Lists(operators, token.Text()) })
}

// BindsTighter reports whether an operation in parentheses would hold together
// without them. It goes by tokens, since these grammars misplace operators.
func BindsTighter(parentheses syntax.Raw, continuing string) bool {
	inner := loosestRung(parentheses)
	if inner < 0 {
		return false
	}
	before, after := tokenBefore(parentheses), TokenAfter(parentheses)
	left, right := agreedRung(before), agreedRung(after)
	if left >= inner || left >= 0 && !before.Prev().Exists() || left < 0 && !before.Is("=", "(", "return") {
		return false
	}
	if right < 0 {
		return left >= 0 && (after.Is(")", ",") || EndsStatement(parentheses, continuing))
	}
	return !after.StartsLine() && (right < inner || right == inner && right != comparisonRung)
}

// loosestRung is that of the operators directly in the parentheses, or -1 unless they hold only these and plain operands.
func loosestRung(parentheses syntax.Raw) int {
	if len(parentheses.Text()) > maxGroupBytes || strings.ContainsAny(parentheses.Text(), "\"'`{\n") {
		return -1
	}
	loosest, depth, wantsOperand := -1, 0, true
	for token := TokenAfter(parentheses.First()); token.Exists() && token.End() < parentheses.End(); token = TokenAfter(token) {
		switch rung := agreedRung(token); {
		case token.Is("(", "["):
			depth++
		case token.Is(")", "]"):
			depth, wantsOperand = depth-1, false
		case depth > 0:
		case wantsOperand && token.Named() && token.Text() != "" && syntax.IsWordByte(token.Text()[0]):
			wantsOperand = false
		case wantsOperand || rung < 0 && !token.Is("."):
			return -1
		default:
			if wantsOperand = true; rung >= 0 && (loosest < 0 || rung < loosest) {
				loosest = rung
			}
		}
	}
	return loosest
}
