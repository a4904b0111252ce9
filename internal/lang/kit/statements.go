package kit

import (
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// Where grammars misjudge the end of a statement, style rules go by the tokens around a node.

// StartsAfresh reports whether a token ends a block or the file, or starts a statement
// whatever stands on the line above. Continuing lists the words, such as "else", that do not.
func StartsAfresh(token syntax.Raw, continuing string) bool {
	text := token.Text()
	if text == "" || text == "}" {
		return true
	}
	first := text[0]
	isWord := syntax.IsWordByte(first) && first < utf8.RuneSelf // Beyond ASCII it may be an operator.
	return first == '"' || first == '@' || (isWord && !Lists(continuing, text))
}

// EndsStatement reports whether n is surely the last thing in its statement.
func EndsStatement(n syntax.Raw, continuing string) bool {
	next := TokenAfter(n)
	if !next.Exists() || next.Is(";", "}") {
		return true
	}
	return next.StartsLine() && StartsAfresh(next, continuing)
}
