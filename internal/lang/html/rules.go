//go:build !siftdiff_no_html && (!siftdiff_only || siftdiff_html)

package html

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func init() { lang.Register("html", rules) }

func rules() *syntax.Language {
	return &syntax.Language{
		Reader:   &syntax.Reader{Kinds: kindNames, Read: read},
		Cuttable: []string{"document", "element"},
		Comments: []string{"comment"},
		Nodes: map[string]syntax.Rule{
			"doctype": spellDoctype,
			"data":    kit.MarkLineEnd,
			"name":    spellName,
			"string":  spellValue,

			"javascript": lang.EmbedByKind,
			"css":        lang.EmbedByKind,
			"json":       lang.EmbedByKind,
		},
		Tokens:     map[string]syntax.Rule{"<": syntax.When(slashIsOptional, syntax.Drop)},
		Styles:     []string{"attribute quotes", "the slash of void elements", "names in capitals", "those of the scripts and styles"},
		Gap:        nameGap,
		CRLF:       syntax.CRLFIsLF,
		Directives: directives(),
		Unsafe:     kit.TemplateIfHolds(kit.WebTemplateMarks...),
		Symbols:    map[string]syntax.SymbolRule{"element": declareSection},
	}
}

func spellDoctype(n syntax.Raw) syntax.Action {
	if strings.EqualFold(n.Text(), "<!doctype html>") && !isXML(n) {
		return kit.FoldCase(n)
	}
	return syntax.Keep
}

// A name in mixed case may be a component's.
func spellName(n syntax.Raw) syntax.Action {
	if text := n.Text(); strings.Trim(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-") == "" && !isXML(n) {
		return kit.FoldCase(n)
	}
	return syntax.Keep
}

func spellValue(n syntax.Raw) syntax.Action {
	text, isQuoted := kit.Unquote(n.Text())
	if kit.HasPlaceholder(text) || (isXML(n) && !isQuoted) {
		return syntax.Respell("as written " + n.Text())
	}
	if isQuoted && holdsDeclarations(n, text) {
		inside := syntax.Piece{Text: text, Extent: syntax.Extent{Start: n.Start() + 1, End: n.End() - 1}}
		return syntax.Embed(syntax.Inner{Language: lang.Named("css"), Before: "a{", After: "}", Pieces: []syntax.Piece{inside}})
	}
	return syntax.Respell(`"` + strings.ReplaceAll(strings.ReplaceAll(text, "&quot;", `"`), "&apos;", "'"))
}

// nameOf is the name of a tag or an element, in lower case.
func nameOf(n syntax.Raw) string {
	if n.Is("element") {
		n = n.First()
	}
	if !n.Is("start_tag", "end_tag") {
		return ""
	}
	return strings.ToLower(n.First().Next().Text())
}

// slashIsOptional finds the slash of <br/>.
func slashIsOptional(n syntax.Raw) bool {
	return n.Text() == "/" && isVoid(nameOf(n.Parent())) && !isXML(n)
}

// nameGap compares whether there is white space in text, but not how much.
func nameGap(gap syntax.Gap) string {
	left, right := gap.Branches()
	switch parent := left.Parent(); {
	case !left.Exists() || parent.Is("start_tag", "end_tag", "attribute"):
	case isRawText(left) || isRawText(right) || spaceIsUnseen(left, right):
	case !kit.HasSpace(gap.Text, "<!--", "-->"):
		return "joined"
	}
	return ""
}

// isRawText reports a leaf that holds all of the white space around it.
func isRawText(n syntax.Raw) bool { return n.Is("data", "raw_text", "javascript", "css", "json") }

// spaceIsUnseen knows the inner edges of blocks, and the places that show no text. Between
// blocks, and at the edges of list items, space still counts: styles often make them inline.
func spaceIsUnseen(left, right syntax.Raw) bool {
	const (
		blocks = blockNames + " html head body title thead tbody tfoot tr td th caption select optgroup option"
		frames = "head table thead tbody tfoot tr colgroup select optgroup"
		parts  = "meta link title script style base thead tbody tfoot tr td th caption colgroup col option optgroup"
	)
	parent := nameOf(left.Parent())
	opens := left.Is("start_tag")
	closes := right.Is("end_tag") && nameOf(right) == parent
	switch {
	case opens && closes: // The selector :empty tells <p> </p> from <p></p>.
		return false
	case opens || closes: // <p> a </p>
		return !isUnclosed(left) && kit.Lists(blocks, parent) && !showsEdges(left.Parent())
	}
	before, after := nameOf(left), nameOf(right)
	isOutsideBody := left.Is("doctype") || after == "html" || (before == "head" && after == "body")
	if isOutsideBody {
		return true
	}
	isBetweenParts := kit.Lists(frames, parent) && kit.Lists(parts, before) && kit.Lists(parts, after) // <tr><td></td> <td>
	return isBetweenParts && (parent == "head" || !mayBeInline(left))
}

func isUnclosed(n syntax.Raw) bool {
	return n.Is("element") && !n.Last().Is("end_tag") && !isVoid(nameOf(n))
}

// declareSection names an element by its id.
func declareSection(n syntax.Raw) syntax.Declaration {
	for attribute := range n.First().Children() {
		isID := attribute.First().Text() == "id" && attribute.Last().Is("string")
		if isID && n.First().Next().Exists() {
			return syntax.Declaration{Kind: "section", Name: attribute.Last().First(), Body: n.First().Next()}
		}
	}
	return syntax.Declaration{}
}
