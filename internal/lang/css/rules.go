//go:build !siftdiff_no_css && (!siftdiff_only || siftdiff_css)

package css

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func init() { lang.Register("css", rules) }

func rules() *syntax.Language {
	return &syntax.Language{
		Reader:   &syntax.Reader{Kinds: kindNames, Read: read},
		Comments: []string{"comment"},
		Nodes: map[string]syntax.Rule{
			// Scripts read the value as it is spelt.
			"custom_property": syntax.Always(syntax.Action{Strict: true}),
			"foreign":         syntax.Always(syntax.Action{Strict: true}),
			"declaration":     syntax.When(usesPreprocessor, syntax.Action{Strict: true}),
			"selector":        syntax.When(isCharset, syntax.Whole),
			"name":            spellName,
			"number":          spellNumber,
			"hash":            spellColour,
			"string":          kit.EitherQuote,
			"url":             spellURL,
		},
		Tokens:     map[string]syntax.Rule{".": syntax.When(semicolonIsOptional, syntax.Drop)},
		Styles:     []string{"last semicolons", "quotes", "number spelling", "the case of colours, units and properties"},
		Gap:        nameGap,
		CRLF:       syntax.CRLFIsLF,
		Directives: directives(),
		Unsafe:     kit.TemplateIfHolds(kit.WebTemplateMarks...),
		Symbols: map[string]syntax.SymbolRule{
			"rule": func(n syntax.Raw) syntax.Declaration {
				if !n.Last().Is("block") {
					return syntax.Declaration{}
				}
				return syntax.Declaration{Kind: "section", Name: n.First(), Body: n.Last()}
			},
			"custom_property": func(n syntax.Raw) syntax.Declaration {
				return syntax.Declaration{Kind: "variable", Name: n.First(), Body: n.First().Next()}
			},
		},
	}
}

// The encoding is found by matching exact bytes at the start of the file.
func isCharset(n syntax.Raw) bool { return strings.HasPrefix(n.Text(), "@charset") }

// contextOf is the kind of text in which a node lies.
func contextOf(n syntax.Raw) string {
	for n = n.Parent(); n.Is("group"); {
		n = n.Parent()
	}
	return n.Kind()
}

// Between rules a semicolon would become part of the next selector.
func semicolonIsOptional(n syntax.Raw) bool {
	if n.Text() != ";" || !n.Parent().Is("block") {
		return false
	}
	prev := n.Prev()
	if prev.Text() == ";" {
		prev = prev.Prev()
	}
	if prev.Is("declaration") {
		return prev.First().Next().Text() == ":"
	}
	return prev.Is("custom_property")
}

func spellName(n syntax.Raw) syntax.Action {
	prev := n.Prev()
	if n.Parent().Is("declaration") {
		isProperty := !prev.Exists() && n.Text()[0] != '-' // COLOR: red
		isPriority := prev.Text() == "!"                   // !IMPORTANT
		if isProperty || isPriority {
			return kit.FoldCase(n)
		}
	}
	if isKeyframeOffset(n) {
		return kit.FoldCase(n)
	}
	isAttributeValue := strings.HasSuffix(prev.Text(), "=") && isAttributeTest(n.Parent()) // [type=text] is [type="text"].
	if isAttributeValue && !strings.Contains(n.Text(), `\`) {
		return syntax.Action{Op: syntax.OpRespell, Text: `"` + n.Text(), As: "string"}
	}
	return syntax.Keep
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
func spellNumber(n syntax.Raw) syntax.Action {
	text, context := n.Text(), contextOf(n)
	isValue := context == "declaration" || context == "query"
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
	// Without a unit, 1.0 is no integer.
	pointMatters := hasPoint && !isCommon
	if fraction != "" || pointMatters {
		whole += "." + fraction
	}
	return syntax.Respell(text[:len(text)-len(digits)] + whole + strings.ToLower(unit))
}

func spellColour(n syntax.Raw) syntax.Action {
	isColour := contextOf(n) == "declaration" && strings.Trim(n.Text(), "#0123456789abcdefABCDEF") == ""
	if !isColour || continuesName(n) {
		return syntax.Keep
	}
	return kit.FoldCase(n)
}

// spellURL makes url("a.png") and url(a.png) the same.
func spellURL(n syntax.Raw) syntax.Action {
	address, isPlain := strings.CutPrefix(strings.TrimSuffix(n.Text(), ")"), "url(")
	address, _ = kit.Unquote(strings.Trim(address, " \t\n"))
	if !isPlain || strings.ContainsAny(address, `\"'`) || strings.HasPrefix(address, "@") || kit.HasPlaceholder(address) {
		return syntax.Keep
	}
	return syntax.Respell("url(" + address + ")")
}

// nameGap compares whether two tokens are apart, except where that cannot matter.
func nameGap(gap syntax.Gap) string {
	// A selector is a token only if it is an @charset, around which every byte counts.
	if gap.Next.Is("selector") && gap.Next.Start() > 0 {
		return "not at the start"
	}
	left, right := gap.Branches()
	if gap.Prev.Is("selector") {
		return gap.Text
	}
	context, spaced := contextOf(left), kit.HasSpace(gap.Text, "/*", "*/")
	if !left.Exists() || left.Parent().Is("stylesheet", "rule", "block") || spaceIsFree(context, left, right) {
		return ""
	}
	switch {
	case !spaced && gap.Text != "":
		// Preprocessors disagree on whether a comment parts two tokens.
		return "comment"
	case context == "selector" && spaced:
		return "descendant" // "a .b" is not "a.b".
	case context != "selector" && !spaced:
		return "joined"
	}
	return ""
}

func spaceIsFree(context string, left, right syntax.Raw) bool {
	parent := left.Parent()
	beside := func(punctuation string) bool {
		return isPunctuation(left, punctuation) || isPunctuation(right, punctuation)
	}
	afterColon := left.Text() == ":" && left.Prev() == parent.First()
	if context == "foreign" {
		isDeclaration := parent.Parent().Is("block") && parent.First().Is("name")
		return isDeclaration && afterColon
	}
	beforeCloser := parent.Is("group") && !right.Next().Exists() // rgb(0 0 0 )
	if beforeCloser || followsOpening(left, right) || beside(",") {
		return true
	}
	switch context {
	case "selector":
		if isAttributeTest(parent) { // [a = b]
			return beside("= ~= |= ^= $= *=")
		}
		if isPunctuation(left, "> ~ +") && isPunctuation(right, "> ~ +") { // Vue's ">>>" is one combinator.
			return false
		}
		if beside("> ~") {
			return true
		}
		return beside("+") && !strings.HasPrefix(left.Prev().Text(), "nth-") // ":nth-child(+ n)" is invalid.
	case "query":
		splitsOperator := !left.Named() && !right.Named() // "< =" is not "<=".
		return beside(": /") || (beside("< > =") && !splitsOperator)
	case "declaration":
		multiplies := beside("*") && isInMath(left)
		return afterColon || multiplies || (left.Prev().Exists() && beside("! /"))
	}
	startsCustomValue := afterColon && parent.Is("custom_property")
	return startsCustomValue || beside("!")
}

// followsOpening reports whether left is the bracket, property or at-keyword with which a node opens.
func followsOpening(left, right syntax.Raw) bool {
	switch parent := left.Parent(); {
	case left.Prev().Exists():
		return false
	case parent.Is("declaration"): // color : red
		return right.Text() == ":"
	case !parent.Is("selector"):
		return true
	case !left.Is("name"):
		return false
	}
	isAtKeyword := left.Text()[0] == '@' && !right.Is(".")    // @layer a, but not @page :first
	return isAtKeyword || strings.HasSuffix(left.Text(), "(") // selector( a)
}

// isPunctuation takes a list that is separated by spaces.
func isPunctuation(n syntax.Raw, list string) bool { return n.Is(".") && kit.Lists(list, n.Text()) }
