package kit

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// IsTrailing reports whether a separator follows an element and ends its list.
func IsTrailing(separator syntax.Raw) bool {
	next := separator.Next()
	return !separator.Prev().Is(",", "(", "[", "{", "<", "") && (!next.Exists() || next.Is(")", "]", "}", ">"))
}

// TrailingIn drops a separator at the end of a list of one of the kinds.
func TrailingIn(kinds ...string) syntax.Rule {
	return syntax.When(func(n syntax.Raw) bool { return n.Parent().Is(kinds...) && IsTrailing(n) }, syntax.Drop)
}

// FoldCase is the rule for a token, such as a number, whose case means nothing.
func FoldCase(n syntax.Raw) syntax.Action { return syntax.Respell(strings.ToLower(n.Text())) }

// UnescapeQuotes rewrites the inside of a string so that it reads the same
// between either kind of quote. Other escapes stay as they are.
func UnescapeQuotes(body string) string {
	if !strings.Contains(body, `\'`) && !strings.Contains(body, `\"`) {
		return body
	}
	var out strings.Builder
	for i := 0; i < len(body); i++ {
		if body[i] == '\\' && i+1 < len(body) {
			if i++; body[i] != '\'' && body[i] != '"' {
				out.WriteByte('\\')
			}
		}
		out.WriteByte(body[i])
	}
	return out.String()
}

// Fused reports whether two tokens that touch would be read as something else by
// a lexer that takes the longest match. tree-sitter's lexer looks only for
// tokens that could come next, so it can split "a--b" or "returnx".
func Fused(gap syntax.Gap, operators ...string) bool {
	if gap.Text != "" || !gap.Prev.Exists() || !gap.Next.Exists() || gap.Prev.End() != gap.Next.Start() {
		return false
	}
	left, right := gap.Prev.Text(), gap.Next.Text()
	if syntax.IsWordByte(left[len(left)-1]) {
		return syntax.IsWordByte(right[0])
	}
	for _, operator := range operators {
		if rest, longer := strings.CutPrefix(operator, left); longer && rest != "" && strings.HasPrefix(gap.Next.Source()[gap.Next.Start():], rest) {
			return true
		}
	}
	return false
}

// PlainFloat gives one spelling to a decimal number in lower case, whatever its padding zeros.
func PlainFloat(text string) string {
	mantissa, exponent, _ := strings.Cut(text, "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	return strings.TrimLeft(whole, "0") + "." + strings.TrimRight(fraction, "0") + "e" + strings.TrimLeft(exponent, "+0")
}
