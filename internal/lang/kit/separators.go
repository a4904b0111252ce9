package kit

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// IsTrailing reports whether a separator follows an element and ends its list.
func IsTrailing(separator syntax.Raw) bool {
	next := separator.Next()
	endsList := !next.Exists() || next.Is(")", "]", "}", ">")
	return endsList && !separator.Prev().Is(",", "(", "[", "{", "<", "") // not [,] or [a,,]
}

// TrailingIn drops a separator at the end of a list of one of the kinds.
func TrailingIn(kinds ...string) syntax.Rule {
	return syntax.When(func(n syntax.Raw) bool { return n.Parent().Is(kinds...) && IsTrailing(n) }, syntax.Drop)
}

// IsWholeArgument reports whether n alone lies between the commas or brackets of a list.
func IsWholeArgument(n syntax.Raw) bool { return n.Prev().Is("(", ",") && n.Next().Is(")", ",") }

// ScriptEndsCodeLine reports whether a semicolon is the first after some code on its line.
func ScriptEndsCodeLine(semicolon syntax.Raw) bool {
	before := strings.TrimRight(semicolon.Source()[:semicolon.Start()], " \t")
	return before != "" && !IsOneOf(before[len(before)-1], "\n;")
}
