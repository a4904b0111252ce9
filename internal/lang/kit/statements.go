package kit

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// In Kotlin, Scala, Swift and Elixir a line break can end a statement, and the
// grammars often misjudge where. So their Gap rules name all layout that is not
// known to be harmless, and their style rules go by the tokens around a node.
const (
	GapLineBreak = "line break"
	GapSameLine  = "same line"
	GapApart     = "apart"
	GapTouching  = "touching"
)

// TokenAfter is the first leaf after n.
func TokenAfter(n syntax.Raw) syntax.Raw {
	for n.Exists() && !n.Next().Exists() {
		n = n.Parent()
	}
	for n = n.Next(); n.First().Exists(); {
		n = n.First()
	}
	return n
}

// tokenBefore is the last leaf before n.
func tokenBefore(n syntax.Raw) syntax.Raw {
	for n.Exists() && !n.Prev().Exists() {
		n = n.Parent()
	}
	return LastToken(n.Prev())
}

// LastToken is the last leaf of n.
func LastToken(n syntax.Raw) syntax.Raw {
	for last := n.Last(); last.Exists(); last = n.Last() {
		n = last
	}
	return n
}

// StartsAfresh reports whether a token ends a block or the file, or starts a
// statement whatever stands on the line above. The words can continue one.
func StartsAfresh(token syntax.Raw, continuing string) bool {
	text := token.Text()
	return text == "" || text == "}" || text[0] == '"' || text[0] == '@' || syntax.IsWordByte(text[0]) && text[0] < 0x80 && !Lists(continuing, text)
}

// EndsStatement reports whether n is surely the last thing in its statement.
func EndsStatement(n syntax.Raw, continuing string) bool {
	next := TokenAfter(n)
	return !next.Exists() || next.Is(";", "}") || next.StartsLine() && StartsAfresh(next, continuing)
}

// IsWholeArgument reports whether n alone lies between the commas or brackets of a list.
func IsWholeArgument(n syntax.Raw) bool { return n.Prev().Is("(", ",") && n.Next().Is(")", ",") }

// Touch reports whether nothing lies between two tokens, and the bytes that meet are both in the set.
func Touch(gap syntax.Gap, set string) bool {
	left, right := gap.Prev.Text(), gap.Next.Text()
	return gap.Text == "" && strings.IndexByte(set, left[len(left)-1]) >= 0 && strings.IndexByte(set, right[0]) >= 0
}

// PlainDigits is the rule for a number: the case of its digits and the
// underscores between them mean nothing. A prefix such as "0x" stays as it is.
func PlainDigits(n syntax.Raw) syntax.Action {
	text, digits := n.Text(), "0123456789"
	prefix := text[:len(text)-len(strings.TrimPrefix(text, "-"))]
	if text = text[len(prefix):]; len(text) > 1 && text[0] == '0' {
		if text[1]|0x20 == 'x' {
			digits += "abcdefABCDEF"
		}
		prefix, text = prefix+text[:2], text[2:]
	}
	out := []byte(prefix)
	for i := range len(text) {
		switch c := text[i]; {
		case 'A' <= c && c <= 'F':
			out = append(out, c|0x20)
		case c != '_' || i == 0 || i+1 == len(text) || strings.IndexByte(digits, text[i-1]) < 0 || strings.IndexByte(digits, text[i+1]) < 0:
			out = append(out, c)
		}
	}
	return syntax.Respell(string(out))
}

// DeclaredBy is the symbol rule for a grammar without fields. The name is the
// first child of the kind, and the body the first of the other kinds.
func DeclaredBy(kind, name string, bodies ...string) syntax.SymbolRule {
	return func(n syntax.Raw) syntax.Declaration {
		return syntax.Declaration{Kind: kind, Name: n.ChildOfKind(name), Body: n.ChildOfKind(bodies...)}
	}
}
