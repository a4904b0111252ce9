package kit

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A Ladder lists binary operators from the loosest to the tightest, with spaces between equals.
// Parentheses are judged by it, since a grammar may read "a && b = c" as if it had some.
type Ladder []string

// noRung is the place of whatever is not on a ladder. It is below every rung.
const noRung = -1

// Rung is the place of a binary expression's operator on the ladder, or -1.
func (l Ladder) Rung(binary syntax.Raw) int { return l.rungOf(binary.Child("operator").Kind()) }

func (l Ladder) rungOf(operator string) int {
	for rung, operators := range l {
		if Lists(operators, operator) {
			return rung
		}
	}
	return noRung
}

// HoldsTogether reports whether the binary expression in the parentheses would stay one operand without them.
func (l Ladder) HoldsTogether(parentheses syntax.Raw) bool {
	inner, outer := l.Rung(parentheses.Only()), l.Rung(parentheses.Parent())
	if outer == noRung {
		return false
	}
	if inner == outer {
		return parentheses.Field() == "left" // (a - b) - c, but not a - (b - c)
	}
	return inner > outer
}

// ScriptPrecedence ranks the operators on which Ruby and every version of PHP agree. Others get 0.
func ScriptPrecedence(binary syntax.Raw) int {
	switch binary.Child("operator").Kind() {
	case "||":
		return 1
	case "&&":
		return 2
	case "==", "!=", "===", "!==", "<", "<=", ">", ">=":
		return 3
	case "+", "-":
		return 4
	case "*", "/", "%":
		return 5
	}
	return 0
}

// ScriptBindsTighter reports whether an operation in parentheses is an operand of a looser one.
func ScriptBindsTighter(group syntax.Raw) bool {
	outer := ScriptPrecedence(group.Parent())
	return outer > 0 && group.Only().Is(group.Parent().Kind()) && ScriptPrecedence(group.Only()) > outer
}

// The operators on whose order Kotlin, Scala and Swift agree.
var agreedOrder = Ladder{"||", "&&", "== != < > <= >=", "+ -", "* / %"}

const (
	comparisonRung = 2
	// maxGroupBytes keeps nested parentheses from costing their square.
	maxGroupBytes = 400
)

// BindsTighter reports whether an operation in parentheses would hold together without
// them. It goes by tokens, since the grammars of Kotlin, Scala and Swift misplace operators.
func BindsTighter(parentheses syntax.Raw, continuing string) bool {
	inner := loosestRung(parentheses)
	if inner == noRung {
		return false
	}
	before, after := tokenBefore(parentheses), TokenAfter(parentheses)
	left, right := agreedOrder.rungOf(before.Text()), agreedOrder.rungOf(after.Text())
	startsExpression := left == noRung && before.Is("=", "(", "return")
	followsLooser := left != noRung && left < inner && before.Prev().Exists() // a + (b * c), but not -(b * c)
	if !startsExpression && !followsLooser {
		return false
	}
	if right == noRung {
		return followsLooser && (after.Is(")", ",") || EndsStatement(parentheses, continuing))
	}
	chains := right == inner && right != comparisonRung // (a - b) - c, but not (a == b) == c
	return !after.StartsLine() && (right < inner || chains)
}

// loosestRung is that of the operators directly in the parentheses, if they hold only these and plain operands.
func loosestRung(parentheses syntax.Raw) int {
	if len(parentheses.Text()) > maxGroupBytes || strings.ContainsAny(parentheses.Text(), "\"'`{\n") {
		return noRung
	}
	loosest, depth, wantsOperand := noRung, 0, true
	for token := TokenAfter(parentheses.First()); token.Exists() && token.End() < parentheses.End(); token = TokenAfter(token) {
		switch {
		case token.Is("(", "["):
			depth++
		case token.Is(")", "]"):
			depth, wantsOperand = depth-1, false
		case depth > 0:
		case wantsOperand:
			isNameOrNumber := token.Named() && token.Text() != "" && syntax.IsWordByte(token.Text()[0])
			if !isNameOrNumber {
				return noRung
			}
			wantsOperand = false
		default:
			rung := agreedOrder.rungOf(token.Text())
			if rung == noRung && !token.Is(".") {
				return noRung
			}
			if rung != noRung && (loosest == noRung || rung < loosest) {
				loosest = rung
			}
			wantsOperand = true
		}
	}
	return loosest
}
