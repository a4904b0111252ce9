//go:build !siftdiff_no_html && (!siftdiff_only || siftdiff_html)

package html

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func init() { lang.Register("html", htmlRules) }

func htmlRules() *syntax.Language {
	return &syntax.Language{
		Reader:   &syntax.Reader{Kinds: htmlKinds, Read: htmlRead},
		Comments: []string{"comment"},
		Nodes: map[string]syntax.Rule{
			"doctype": htmlSpellDoctype,
			"name":    htmlSpellName,
			"string":  htmlSpellValue,
		},
		Tokens: map[string]syntax.Rule{"<": syntax.When(htmlSlashIsOptional, syntax.Drop)},
		Styles: []string{"attribute quotes", "the slash of void elements", "names in capitals"},
		Gap:    htmlGap,
		CRLF:   syntax.CRLFIsLF,
		Directives: syntax.Directives{
			Words: []string{
				"<!--#", "<!--[", "<![endif]", "<!-- ko ", "<!-- /", "<!-- endbuild", "<!-- endinject", "<!-- endbower", "<!-- htmlmin", "<!-- htmlhint",
				"<!--esi", "<!-- more -->", "<!-- display:", "<!-- saved from",
			},
			Code: htmlMarkers,
		},
		Unsafe:  kit.TemplateIfHolds(kit.WebTemplateMarks...),
		Symbols: map[string]syntax.SymbolRule{"element": htmlSection},
	}
}

// htmlMarkers finds a comment such as <!--app-html-->, which a server replaces.
func htmlMarkers(group syntax.Group) ([]syntax.Extent, bool) {
	for _, comment := range group.Comments {
		if !strings.ContainsAny(comment.Text(), htmlSpace) {
			return []syntax.Extent{group.Extent()}, true
		}
	}
	return nil, false
}

func htmlSpellDoctype(n syntax.Raw) syntax.Action {
	if strings.EqualFold(n.Text(), "<!doctype html>") {
		return kit.FoldCase(n)
	}
	return syntax.Keep
}

// A name in mixed case may be a component's.
func htmlSpellName(n syntax.Raw) syntax.Action {
	if text := n.Text(); strings.Trim(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-") == "" {
		return kit.FoldCase(n)
	}
	return syntax.Keep
}

func htmlSpellValue(n syntax.Raw) syntax.Action {
	text := n.Text()
	if len(text) > 1 && (text[0] == '"' || text[0] == '\'') {
		text = text[1 : len(text)-1]
	}
	return syntax.Respell(`"` + strings.ReplaceAll(strings.ReplaceAll(text, "&quot;", `"`), "&apos;", "'"))
}

// htmlNameOf is the name of a tag or an element, in lower case.
func htmlNameOf(n syntax.Raw) string {
	if n.Is("element") {
		n = n.First()
	}
	if !n.Is("start_tag", "end_tag") {
		return ""
	}
	return strings.ToLower(n.First().Next().Text())
}

func htmlSlashIsOptional(n syntax.Raw) bool {
	return n.Text() == "/" && htmlIsVoid(htmlNameOf(n.Parent()))
}

// htmlGap compares whether there is white space in text, but not how much.
func htmlGap(gap syntax.Gap) string {
	left, right := gap.Branches()
	switch parent := left.Parent(); {
	case !left.Exists() || parent.Is("start_tag", "end_tag", "attribute"):
	case left.Is("data") && right.Is("data"):
		if gap.Newline {
			return "line break"
		}
	case left.Is("data") || right.Is("data") || htmlSpaceIsUnseen(left, right):
	case !kit.HasSpace(gap.Text, "<!--", "-->"):
		return "joined"
	}
	return ""
}

// htmlSpaceIsUnseen knows the inner edges of blocks, and the places that show no text. Between
// blocks, and at the edges of list items, space still counts: styles often make them inline.
func htmlSpaceIsUnseen(left, right syntax.Raw) bool {
	const (
		blocks = htmlBlocks + " html head body title thead tbody tfoot tr td th caption select optgroup option"
		frames = "head table thead tbody tfoot tr colgroup select optgroup"
		parts  = "meta link title script style base thead tbody tfoot tr td th caption colgroup col option optgroup"
	)
	parent := htmlNameOf(left.Parent())
	if opens, closes := left.Is("start_tag"), right.Is("end_tag") && htmlNameOf(right) == parent; opens || closes {
		// The selector :empty tells white space from nothing.
		return opens != closes && !htmlIsUnclosed(left) && kit.Lists(blocks, parent)
	}
	before, after := htmlNameOf(left), htmlNameOf(right)
	return left.Is("doctype") || after == "html" || before == "head" && after == "body" || kit.Lists(frames, parent) && kit.Lists(parts, before) && kit.Lists(parts, after)
}

func htmlIsUnclosed(n syntax.Raw) bool {
	return n.Is("element") && !n.Last().Is("end_tag") && !htmlIsVoid(htmlNameOf(n))
}

// htmlSection names an element by its id.
func htmlSection(n syntax.Raw) syntax.Declaration {
	for attribute := range n.First().Children() {
		if attribute.First().Text() == "id" && attribute.Last().Is("string") && n.First().Next().Exists() {
			return syntax.Declaration{Kind: "section", Name: attribute.Last().First(), Body: n.First().Next()}
		}
	}
	return syntax.Declaration{}
}
