//go:build !siftdiff_no_vue && (!siftdiff_only || siftdiff_vue)

package component

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func init() { lang.Register("vue", vueRules) }

func vueRules() *syntax.Language {
	language := sharedRules(readVue, func(string) bool { return true })
	language.Gap = nameVueGap
	language.Nodes["name"] = spellDirective
	language.Symbols = map[string]syntax.SymbolRule{"element": declareTemplate}
	return language
}

// spellDirective compares ":a" as "v-bind:a", unless v-pre may make a plain attribute of it.
func spellDirective(name syntax.Raw) syntax.Action {
	isDirective := kit.IsOneOf(name.Text()[0], ":@#") && name.Parent().Is("attribute")
	if !isDirective || mayBeLiteral(name) {
		return syntax.Keep
	}
	return syntax.Respell(longName(name.Text()))
}

func mayBeLiteral(n syntax.Raw) bool {
	return kit.FileShows(n, "v-pre", func(file string) bool { return strings.Contains(file, "v-pre") })
}

// nameVueGap follows the compiler's default, "condense". White space beside a word is one space.
// Any other is deleted at the edges of an element, and between two elements if it has a line break.
func nameVueGap(gap syntax.Gap) string {
	left, right := gap.Branches()
	if !left.Parent().Is("element") || left.Is("data") || right.Is("data") {
		return ""
	}
	space := spaceIn(gap.Text)
	switch {
	case left.Is("word") || right.Is("word"):
	case left.Is("start_tag") || right.Is("end_tag"):
		return ""
	case left.Is("element") && right.Is("element"):
		return kit.NameIf(space != "" && !strings.Contains(space, "\n") && !startsLaterBranch(right), gapSpace)
	}
	return kit.NameIf(space == "", gapJoined)
}

func startsLaterBranch(element syntax.Raw) bool {
	for attribute := range element.First().Children() {
		if name := attribute.First().Text(); name == "v-else" || name == "v-else-if" {
			return !mayBeLiteral(element)
		}
	}
	return false
}

// declareTemplate names the file's <template>. The symbols of a script or a style are its own.
func declareTemplate(element syntax.Raw) syntax.Declaration {
	if !element.Parent().Is("document") {
		return syntax.Declaration{}
	}
	return syntax.Declaration{Kind: "section", Name: element.First().First().Next(), Body: element.First().Last()}
}
