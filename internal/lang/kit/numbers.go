package kit

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// FoldCase is the rule for a token, such as a number, whose case means nothing.
func FoldCase(n syntax.Raw) syntax.Action { return syntax.Respell(strings.ToLower(n.Text())) }

// PlainNumber is the rule for a number in which case and underscores mean nothing.
func PlainNumber(n syntax.Raw) syntax.Action {
	return syntax.Respell(strings.ReplaceAll(strings.ToLower(n.Text()), "_", ""))
}

// PlainDigits is a stricter [PlainNumber]: only the case of the digits and the
// underscores between two of them mean nothing. A prefix such as "0x" stays as it is.
func PlainDigits(n syntax.Raw) syntax.Action {
	text, digits := n.Text(), "0123456789"
	prefixLength := 0
	if strings.HasPrefix(text, "-") {
		prefixLength = len("-")
	}
	if unsigned := text[prefixLength:]; len(unsigned) > 1 && unsigned[0] == '0' {
		prefixLength += len("0x")
		if unsigned[1] == 'x' || unsigned[1] == 'X' {
			digits = "0123456789abcdefABCDEF"
		}
	}
	plain, body := []byte(text[:prefixLength]), text[prefixLength:]
	for i := range len(body) {
		c := body[i]
		isInnerUnderscore := c == '_' && i > 0 && i+1 < len(body)
		if isInnerUnderscore && IsOneOf(body[i-1], digits) && IsOneOf(body[i+1], digits) { // 1_000, but not 1_.0
			continue
		}
		if 'A' <= c && c <= 'F' {
			c += 'a' - 'A'
		}
		plain = append(plain, c)
	}
	return syntax.Respell(string(plain))
}

// PlainFloat gives one spelling to a decimal number in lower case, whatever its padding zeros: 01.50e+03 is 1.5e3.
func PlainFloat(text string) string {
	mantissa, exponent, _ := strings.Cut(text, "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	return strings.TrimLeft(whole, "0") + "." + strings.TrimRight(fraction, "0") + "e" + strings.TrimLeft(exponent, "+0")
}
