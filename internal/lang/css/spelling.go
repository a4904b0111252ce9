package css

import (
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/lazy"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func (d dialect) spellName(n syntax.Raw) syntax.Action {
	prev := n.Prev()
	if d.ignoresCase(n) {
		return kit.FoldCase(n)
	}
	isAttributeValue := strings.HasSuffix(prev.Text(), "=") && isAttributeTest(n.Parent()) // [type=text] is [type="text"].
	if isAttributeValue && !strings.ContainsAny(n.Text(), `\.`) && !n.Next().Is("interpolation") {
		return syntax.Action{Op: syntax.OpRespell, Text: `"` + n.Text(), As: "string"}
	}
	return syntax.Keep
}

func (d dialect) ignoresCase(name syntax.Raw) bool {
	text := name.Text()
	switch {
	case text == strings.ToLower(text):
		return false
	case !name.Parent().Is("declaration"):
		return isKeyframeOffset(name)
	case d == less: // Its properties are also the keys of maps.
		return false
	}
	mayBeExported := d == scss && text != strings.ToUpper(text)             // mainColour, in a mixin that :export includes
	isProperty := !name.Prev().Exists() && text[0] != '-' && !mayBeExported // COLOR: red
	isPriority := name.Prev().Text() == "!" && strings.EqualFold(text, "important")
	return isProperty || isPriority
}

// isKeyframeOffset finds the FROM of "@keyframes a { FROM {} }".
func isKeyframeOffset(n syntax.Raw) bool {
	if !n.Parent().Is("selector") || !kit.Lists("from to", strings.ToLower(n.Text())) {
		return false
	}
	keyword := n.Ancestor("block").Prev().First().Text()
	return strings.HasPrefix(keyword, "@") && bareName(keyword) == "keyframes"
}

func isAttributeTest(n syntax.Raw) bool {
	return n.First().Text() == "[" && contextOf(n) == "selector"
}

// spellNumber makes .50PX and 0.5px the same.
func (d dialect) spellNumber(n syntax.Raw) syntax.Action {
	text, context := n.Text(), contextOf(n)
	isValue := context == "declaration" || context == "query" || d.evaluates(context)
	if !isValue || continuesName(n) {
		return syntax.Keep
	}
	digits := strings.TrimLeft(text, "+-")
	unit := strings.TrimLeft(digits, "0123456789.")
	isCommon := kit.Lists(commonUnits, strings.ToLower(unit))
	if isExponent := strings.Trim(unit, "eE+-0123456789") == ""; !isCommon && !isExponent && !kit.Lists(otherUnits, strings.ToLower(unit)) {
		return syntax.Keep
	}
	whole, fraction, hasPoint := strings.Cut(digits[:len(digits)-len(unit)], ".")
	if whole == "" {
		whole = "0"
	}
	fraction = strings.TrimRight(fraction, "0")
	// Without a unit, 1.0 is no integer, but a preprocessor prints it as one.
	dropsPoint := isCommon || (unit == "" && d.evaluates(context))
	pointMatters := hasPoint && !dropsPoint
	if fraction != "" || pointMatters {
		whole += "." + fraction
	}
	if d == plainCSS || isOnlyPrinted(n) { // Sass cannot add 1PX to 1px.
		unit = strings.ToLower(unit)
	}
	return syntax.Respell(text[:len(text)-len(digits)] + whole + unit)
}

// isOnlyPrinted reports whether a number is a part of a property's value, and no operand.
func isOnlyPrinted(n syntax.Raw) bool {
	const operators = "+ - * / % < > ="
	return n.Parent().Is("declaration") && !isPunctuation(n.Prev(), operators) && !isPunctuation(n.Next(), operators)
}

func (d dialect) spellColour(n syntax.Raw) syntax.Action {
	context := contextOf(n)
	isValue := context == "declaration" || context == "assignment" || context == "script"
	if !isValue || strings.Trim(n.Text()[1:], hexDigits) != "" || continuesName(n) {
		return syntax.Keep
	}
	if d != plainCSS && mayNotBeColour(n) {
		return syntax.Keep
	}
	return kit.FoldCase(n)
}

// mayNotBeColour finds a hash whose spelling a preprocessor may read or pass on.
func mayNotBeColour(hash syntax.Raw) bool {
	next := hash.Next()
	hasColourLength := slices.Contains([]int{3, 4, 6, 8}, len(hash.Text())-len("#"))
	startsCall := hash.Parent().Is("script") && !hash.Prev().Exists()                              // #ABC;
	hasMember := next.Text() == ">" || (!next.Is("number") && strings.HasPrefix(next.Text(), ".")) // #ABC.mixin()
	isNamespace := hasMember || (next.Is("group", "interpolation") && next.Start() == hash.End())  // #ABC[@key]
	return !hasColourLength || startsCall || isNamespace || kit.FileShows(hash, "exports", func(file string) bool {
		return strings.Contains(file, ":export")
	})
}

func (d dialect) spellString(n syntax.Raw) syntax.Action {
	body, _ := kit.Unquote(n.Text())
	switch {
	case d == less && lessReadsQuotes(n, body):
		return syntax.Keep
	case d == scss && strings.Contains(body, "#{"): // The quotes in an interpolation are not escaped.
		return syntax.Respell(`"` + body)
	}
	return kit.EitherQuote(n)
}

// lessReadsQuotes reports whether the kind of quote may matter. Less prints a string as it is written.
func lessReadsQuotes(n syntax.Raw, body string) bool {
	if kit.HoldsAny(body, `\"`, `\'`) {
		return true
	}
	if isEscaped := n.Prev().Text() == "~"; isEscaped {
		return false
	}
	group := n.Parent()
	isFilledIn := kit.HoldsAny(body, "@{", "${")                                    // What is put in may hold a quote.
	isRewritten := group.First().Text() == "replace(" || group.Prev().Text() == "%" // %("%d", "a")
	isWholeArgument := group.Prev().Is("callee") && isPunctuation(n.Prev(), "( , ;")
	return isFilledIn || isRewritten || (isWholeArgument && kit.FileShows(n, "patterns", matchesStrings().MatchString))
}

// matchesStrings finds a mixin such as .theme("dark") {}, which only a call with the same quotes matches.
var matchesStrings = lazy.Pattern(`[.#][\w-]+\s*\((?:[^(){}]*[,;])?\s*["'][^{}]*\)\s*(?:when[^{};]*)?\{`)

// spellURL makes url("a.png") and url(a.png) the same.
func spellURL(n syntax.Raw) syntax.Action {
	address, isPlain := strings.CutPrefix(strings.TrimSuffix(n.Text(), ")"), "url(")
	address, _ = kit.Unquote(strings.Trim(address, " \t\n"))
	if !isPlain || strings.ContainsAny(address, `\"'`) || strings.HasPrefix(address, "@") || kit.HasPlaceholder(address) {
		return syntax.Keep
	}
	return syntax.Respell("url(" + address + ")")
}
