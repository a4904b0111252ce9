package kit

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A Ladder lists binary operators from the loosest to the tightest, with spaces between equals.
// Parentheses are judged by it, since a grammar may read "a && b = c" as if it had some.
type Ladder []string

// Rung is the place of a binary expression's operator on the ladder, or -1.
func (l Ladder) Rung(binary syntax.Raw) int {
	operator := binary.Child("operator").Kind()
	for i, operators := range l {
		if Lists(operators, operator) {
			return i
		}
	}
	return -1
}

// HoldsTogether reports whether the binary expression in the parentheses would stay one operand without them.
func (l Ladder) HoldsTogether(parentheses syntax.Raw) bool {
	inner, outer := l.Rung(parentheses.Only()), l.Rung(parentheses.Parent())
	return outer >= 0 && (inner > outer || inner == outer && parentheses.Field() == "left")
}

// PlainNumber is the rule for a number in which case and underscores mean nothing.
func PlainNumber(n syntax.Raw) syntax.Action {
	return syntax.Respell(strings.ReplaceAll(strings.ToLower(n.Text()), "_", ""))
}
