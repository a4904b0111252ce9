//go:build !siftdiff_no_css && (!siftdiff_only || siftdiff_css)

package css

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func init() { lang.Register("css", cssRules) }

func cssRules() *syntax.Language {
	return &syntax.Language{
		Reader:   &syntax.Reader{Kinds: cssKinds, Read: cssRead},
		Comments: []string{"comment"},
		Nodes: map[string]syntax.Rule{
			// Scripts read the value as it is spelt.
			"custom_property": syntax.Always(syntax.Action{Strict: true}),
			"selector":        syntax.When(cssIsCharset, syntax.Whole),
			"name":            cssSpellName,
			"number":          cssSpellNumber,
			"hash":            cssSpellColour,
			"string":          cssSpellString,
			"url":             cssSpellURL,
		},
		Tokens: map[string]syntax.Rule{".": syntax.When(cssSemicolonIsOptional, syntax.Drop)},
		Styles: []string{"last semicolons", "quotes", "number spelling", "the case of colours, units and properties"},
		Gap:    cssGap,
		CRLF:   syntax.CRLFIsLF,
		Directives: syntax.Directives{
			Prefixes: []string{"/*!", "/*#", "/*@", "/* csslint", "/*csslint", "/* postcss"},
			Words:    []string{"stylelint-", "autoprefixer", "purgecss", "rtl:", "webpackIgnore", "@license", "@preserve", `\*/`},
		},
		Unsafe: kit.TemplateIfHolds(kit.WebTemplateMarks...),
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
func cssIsCharset(n syntax.Raw) bool { return strings.HasPrefix(n.Text(), "@charset") }

// cssContext is the kind of text in which a node lies.
func cssContext(n syntax.Raw) string {
	for n = n.Parent(); n.Is("group"); {
		n = n.Parent()
	}
	return n.Kind()
}

// Between rules a semicolon would become part of the next selector.
func cssSemicolonIsOptional(n syntax.Raw) bool {
	if n.Text() != ";" || !n.Parent().Is("block") {
		return false
	}
	prev := n.Prev()
	if prev.Text() == ";" {
		prev = prev.Prev()
	}
	return prev.Is("custom_property") || prev.Is("declaration") && prev.First().Next().Text() == ":"
}

func cssSpellName(n syntax.Raw) syntax.Action {
	switch prev := n.Prev(); {
	case n.Parent().Is("declaration") && (!prev.Exists() && n.Text()[0] != '-' && !cssExportsNames(n) || prev.Text() == "!"):
		return kit.FoldCase(n)
	case strings.HasSuffix(prev.Text(), "=") && cssIsAttributeTest(n.Parent()) && !strings.Contains(n.Text(), `\`):
		return syntax.Action{Op: syntax.OpRespell, Text: `"` + n.Text(), As: "string"}
	}
	return syntax.Keep
}

// In CSS Modules the properties of :export are a script's names.
func cssExportsNames(n syntax.Raw) bool {
	selector := n.Ancestor("rule").Text()
	return strings.HasPrefix(selector, ":export") || strings.HasPrefix(selector, ":import")
}

func cssIsAttributeTest(n syntax.Raw) bool {
	return n.First().Text() == "[" && cssContext(n) == "selector"
}

func cssSpellNumber(n syntax.Raw) syntax.Action {
	text := n.Text()
	if context := cssContext(n); context != "declaration" && context != "query" || strings.Contains(text, `\`) {
		return syntax.Keep
	}
	digits := strings.TrimLeft(text, "+-")
	unit := strings.TrimLeft(digits, "0123456789.")
	whole, fraction, hasPoint := strings.Cut(digits[:len(digits)-len(unit)], ".")
	if whole == "" {
		whole = "0"
	}
	// Without a unit, 1.0 is no integer.
	if fraction = strings.TrimRight(fraction, "0"); fraction != "" || hasPoint && !kit.Lists("% px em rem pt s ms deg vh vw fr ch ex", strings.ToLower(unit)) {
		whole += "." + fraction
	}
	return syntax.Respell(text[:len(text)-len(digits)] + whole + strings.ToLower(unit))
}

// Inside a function such as element(), a hash can be an id.
func cssSpellColour(n syntax.Raw) syntax.Action {
	if cssContext(n) != "declaration" || strings.Trim(n.Text(), "#0123456789abcdefABCDEF") != "" || strings.HasSuffix(n.Prev().Text(), "element(") {
		return syntax.Keep
	}
	return kit.FoldCase(n)
}

func cssSpellString(n syntax.Raw) syntax.Action {
	text := n.Text()
	return syntax.Respell(`"` + kit.UnescapeQuotes(text[1:len(text)-1]))
}

func cssSpellURL(n syntax.Raw) syntax.Action {
	address, isPlain := strings.CutPrefix(strings.TrimSuffix(n.Text(), ")"), "url(")
	address = strings.Trim(address, " \t\n")
	if len(address) > 1 && (address[0] == '"' || address[0] == '\'') && address[0] == address[len(address)-1] {
		address = address[1 : len(address)-1]
	}
	if !isPlain || strings.ContainsAny(address, `\"'`) {
		return syntax.Keep
	}
	return syntax.Respell("url(" + address + ")")
}

// cssGap compares whether two tokens are apart, except where that cannot matter.
func cssGap(gap syntax.Gap) string {
	if gap.Next.Is("selector") && gap.Next.Start() > 0 {
		return "not at the start"
	}
	left, right := gap.Branches()
	if gap.Prev.Is("selector") {
		return gap.Text
	}
	context, spaced := cssContext(left), kit.HasSpace(gap.Text, "/*", "*/")
	if !left.Exists() || left.Parent().Is("stylesheet", "rule", "block") || cssSpaceIsFree(context, left, right) {
		return ""
	}
	switch {
	case !spaced && gap.Text != "":
		// Preprocessors disagree on whether a comment parts two tokens.
		return "comment"
	case context == "selector" && spaced:
		return "descendant"
	case context != "selector" && !spaced:
		return "joined"
	}
	return ""
}

func cssSpaceIsFree(context string, left, right syntax.Raw) bool {
	parent := left.Parent()
	beside := func(punctuation string) bool {
		return left.Is(".") && kit.Lists(punctuation, left.Text()) || right.Is(".") && kit.Lists(punctuation, right.Text())
	}
	// A node opens with a bracket, a property or an at-keyword.
	opens := !left.Prev().Exists() && (!parent.Is("selector") || left.Is("name") && (left.Text()[0] == '@' && !right.Is(".") || strings.HasSuffix(left.Text(), "(")))
	if opens && (!parent.Is("declaration") || right.Text() == ":") || parent.Is("group") && !right.Next().Exists() || beside(",") {
		return true
	}
	afterColon := left.Text() == ":" && left.Prev() == parent.First()
	switch context {
	case "selector":
		if cssIsAttributeTest(parent) {
			return beside("= ~= |= ^= $= *=")
		}
		// ":nth-child(+ n)" is invalid.
		return beside("> ~") || beside("+") && !strings.HasPrefix(left.Prev().Text(), "nth-")
	case "query":
		return beside(": /") || beside("< > =") && (left.Named() || right.Named())
	case "declaration":
		return afterColon || left.Prev().Exists() && beside("! / *")
	}
	return afterColon && parent.Is("custom_property") || beside("!")
}
