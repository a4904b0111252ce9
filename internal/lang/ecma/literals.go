package ecma

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// respellString compares a string whatever its quotes, and a key such as {"a": 1} as a bare name.
func respellString(n syntax.Raw) syntax.Action {
	text := n.Text()
	if len(text) < 2 || text[0] != text[len(text)-1] {
		return syntax.Whole
	}
	body := text[1 : len(text)-1]
	switch {
	case n.Parent().Is("jsx_attribute"): // It has entities instead of escapes.
		return syntax.Respell(`"` + strings.ReplaceAll(strings.ReplaceAll(body, "&quot;", `"`), "&apos;", "'"))
	case isKey(n) && isPlainName(body) && !keyDecidesExport(n) && !usesClosure(n):
		return syntax.Action{Op: syntax.OpRespell, Text: body, As: "property_identifier"}
	}
	return syntax.Respell(`"` + kit.UnescapeQuotes(body))
}

// isKey reports a string that names a member. TypeScript does not check
// that a quoted class field is initialised, so those are left out.
func isKey(n syntax.Raw) bool {
	switch n.Field() {
	case "key", "property":
		return n.Parent().Is("pair", "pair_pattern", "field_definition")
	case "name":
		if n.Parent().Is("method_signature") {
			return n.Only().Text() != "new" // Without quotes, "new(): T" is a constructor.
		}
		return n.Parent().Is("method_definition", "property_signature", "enum_body", "enum_assignment")
	}
	return false
}

// usesClosure reports whether the file is for the Closure Compiler, which renames just the properties without quotes.
func usesClosure(n syntax.Raw) bool {
	return kit.FileShows(n, "closure", func(file string) bool {
		return kit.HoldsAny(file, "goog.provide(", "goog.module(", "goog.require(", "goog.declareModuleId(", "@nocollapse", "ADVANCED_OPTIMIZATIONS")
	})
}

// isPlainName reports an identifier in ASCII.
func isPlainName(text string) bool {
	for i := range len(text) {
		isASCIIWord := text[i] < utf8.RuneSelf && syntax.IsWordByte(text[i])
		if !isASCIIWord && text[i] != '$' {
			return false
		}
	}
	return text != "" && (text[0] < '0' || text[0] > '9')
}

// respellNumber folds case, and drops the padding of a decimal number: 1.50E+03 is 1.5e3.
func respellNumber(n syntax.Raw) syntax.Action {
	text := strings.ToLower(n.Text())
	if !strings.ContainsAny(text, ".e") || strings.Contains(text, "_") {
		return syntax.Respell(text)
	}
	if text[0] == '0' && text[1] != '.' { // A leading zero gives another base: 0xe0.
		return syntax.Respell(text)
	}
	digits, exponent, _ := strings.Cut(text, "e")
	whole, fraction, _ := strings.Cut(digits, ".")
	fraction = strings.TrimRight(fraction, "0")
	power := strings.TrimLeft(exponent, "+-0")
	plain := whole
	if whole == "" { // .5
		plain = "0"
	}
	if fraction != "" {
		plain += "." + fraction
	}
	switch {
	case power == "":
	case exponent[0] == '-':
		plain += "e-" + power
	default:
		plain += "e" + power
	}
	return syntax.Respell(plain)
}

func sortRegexFlags(n syntax.Raw) syntax.Action {
	text := n.Text()
	end := strings.LastIndexByte(text, '/') + 1
	flags := []byte(text[end:])
	slices.Sort(flags)
	return syntax.Respell(text[:end] + string(flags))
}
