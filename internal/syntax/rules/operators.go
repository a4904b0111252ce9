package rules

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A ladder lists binary operators from the loosest to the tightest, with spaces between equals.
// Parentheses are judged by it, since a grammar may read "a && b = c" as if it had some.
type ladder []string

func (l ladder) rung(binary syntax.Raw) int {
	operator := binary.Child("operator").Kind()
	for i, operators := range l {
		if lists(operators, operator) {
			return i
		}
	}
	return -1
}

// holdsTogether reports whether the binary expression in the parentheses would stay one operand without them.
func (l ladder) holdsTogether(parentheses syntax.Raw) bool {
	inner, outer := l.rung(parentheses.Only()), l.rung(parentheses.Parent())
	return outer >= 0 && (inner > outer || inner == outer && parentheses.Field() == "left")
}

// plainNumber is the rule for a number in which case and underscores mean nothing.
func plainNumber(n syntax.Raw) syntax.Action {
	return syntax.Respell(strings.ReplaceAll(strings.ToLower(n.Text()), "_", ""))
}
