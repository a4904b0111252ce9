//go:build !siftdiff_no_svelte && (!siftdiff_only || siftdiff_svelte)

package component

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/lazy"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func init() { lang.Register("svelte", svelteRules) }

func svelteRules() *syntax.Language {
	language := sharedRules(readSvelte, closesItselfQuietly)
	language.Gap = nameSvelteGap
	language.Symbols = map[string]syntax.SymbolRule{"block": declareSnippet}
	embedCSS := language.Nodes["css"]
	language.Nodes["css"] = func(style syntax.Raw) syntax.Action {
		if spareSemicolon().MatchString(style.Text()) {
			return syntax.Keep
		}
		return embedCSS(style)
	}
	return language
}

// spareSemicolon finds "a { b: c;; }", which browsers accept and Svelte does not.
var spareSemicolon = lazy.Pattern(`[;{}]\s*;`)

// closesItselfQuietly is false for <div /> and <my-card />, of which the compiler warns.
func closesItselfQuietly(name string) bool {
	return isVoid(name) || name == "slot" || (!isStandard(name) && !strings.Contains(name, "-"))
}

// nameSvelteGap compares whether there is white space between two nodes. A line break is a space too.
func nameSvelteGap(gap syntax.Gap) string {
	left, right := gap.Branches()
	switch parent := left.Parent(); {
	case parent.Is("classes"):
		return nameClassGap(left, right, gap.Text)
	case parent.Is("attribute") && parent.Parent().Parent().Is("section"): // Svelte looks for lang="ts" without spaces.
		return kit.NameIf(gap.Text != "", gapSpace)
	case !parent.Is("document", "element", "block") || isEdge(right) || isHoisted(right):
		return ""
	}
	// What is hoisted leaves its neighbours side by side.
	for next := right; spaceIn(left.Source()[left.End():next.Start()]) == ""; left, next = left.Prev(), left {
		switch {
		case isEdge(left) || left.Is("data") || right.Is("data"):
			return ""
		case !isHoisted(left):
			return kit.NameIf(!dropsSpaceBetween(left, right), gapJoined)
		case !left.Prev().Exists():
			return ""
		}
	}
	return ""
}

// nameClassGap keeps the space of "a {b}", and that of "{a} ", which makes a string of the value.
func nameClassGap(left, right syntax.Raw, space string) string {
	isAtQuote := !left.Is("word", "interpolation") || !right.Is("word", "interpolation")
	if isAtQuote {
		return kit.NameIf(space != "" && !left.Is("word") && !right.Is("word"), gapSpace)
	}
	return kit.NameIf(space == "", gapJoined)
}

// isEdge reports a tag of the element or block whose content is in question. The content is trimmed there.
func isEdge(n syntax.Raw) bool { return n.Is("start_tag", "end_tag", "block_tag") }

// isHoisted reports a node that takes no place among its siblings in the page.
func isHoisted(n syntax.Raw) bool {
	if n.Is("element") {
		return kit.Lists("svelte:head svelte:window svelte:body svelte:document svelte:options", nameOf(n))
	}
	return n.Is("section", "hoisted") || declareSnippet(n).Name.Exists()
}

// dropsSpaceBetween knows the elements that cannot hold text.
func dropsSpaceBetween(left, right syntax.Raw) bool {
	const textless = "select datalist table thead tbody tfoot tr colgroup svg"
	return left.Is("element", "block") && right.Is("element", "block") && left.Parent().Is("element") && kit.Lists(textless, nameOf(left.Parent()))
}

func declareSnippet(block syntax.Raw) syntax.Declaration {
	keyword := block.First().First().Next()
	if !block.Is("block") || keyword.Text() != "#snippet" {
		return syntax.Declaration{}
	}
	return syntax.Declaration{Kind: "function", Name: keyword.Next(), Body: block.First().Last()}
}
