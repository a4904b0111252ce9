//go:build !siftdiff_no_markdown && (!siftdiff_only || siftdiff_markdown)

package markdown

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func init() { lang.Register("markdown", rules) }

func rules() *syntax.Language {
	return &syntax.Language{
		Reader:   &syntax.Reader{Kinds: kindNames, Read: read},
		Seams:    findSeams,
		Comments: []string{"comment"},
		Nodes: map[string]syntax.Rule{
			"yaml":         lang.EmbedByKind,
			"toml":         lang.EmbedByKind,
			"section":      syntax.Always(syntax.Unwrap), // A new heading leaves the blocks below it in their place.
			"title":        syntax.Always(syntax.Unwrap),
			"margin":       syntax.Always(syntax.Action{Op: syntax.OpReflow}),
			"optional":     syntax.Always(syntax.Drop),
			"bullet":       spellAs("-"),
			"first_number": spellNumber,
			"later_number": spellAs("#"),
			"rule":         spellAs("---"),
			"fence":        spellFence,
			"code_line":    spellCodeLine,
			"marker":       func(n syntax.Raw) syntax.Action { return spell(n, n.Text()) },
			"alignments":   spellAlignments,
			"hard_break":   syntax.Always(syntax.Respell(`\`)),
			"word":         spellWord,
		},
		Styles: []string{
			"markers of lists, emphasis, headings, rules and fences", "later numbers of a list", "outer pipes of a table",
			"needless escapes of * and _", "quotes of a link's title",
		},
		Inert:          syntax.Spaces | syntax.Newlines,
		CRLF:           syntax.CRLFIsLF,
		IgnoresBOM:     true,
		BlankLinesPart: true,
		Directives:     directives(),
		Symbols:        map[string]syntax.SymbolRule{"section": declareSection},
	}
}

// spell adds the block's kind and depth to its first token. So a line that starts a block,
// or moves one into another, has a changed token of its own.
func spell(token syntax.Raw, text string) syntax.Action {
	block, before := token.Parent(), token.Prev()
	if before.Exists() && (!before.Is("optional") || before.Prev().Exists()) {
		return syntax.Respell(text)
	}
	if block.Is("title") {
		block = block.Parent()
	}
	depth := 0
	for outer := block.Ancestor("item", "quote"); outer.Exists(); outer = outer.Ancestor("item", "quote") {
		depth++
	}
	return syntax.Respell(text + "\x00" + block.Kind() + strings.Repeat(">", depth))
}

func spellAs(text string) syntax.Rule {
	return func(n syntax.Raw) syntax.Action { return spell(n, text) }
}

// spellFence counts the blank lines of code beside a fence, since the line diff may show the fence as moving past them.
func spellFence(fence syntax.Raw) syntax.Action {
	text := "```"
	for line := fence.Prev(); line.Text() == "\n"; line = line.Prev() {
		text += "\n"
	}
	line := fence.Next()
	if line.Is("exact") { // the name of the language
		line = line.Next()
	}
	for ; line.Text() == "\n"; line = line.Next() {
		text += "\n"
	}
	return spell(fence, text)
}

func spellCodeLine(line syntax.Raw) syntax.Action {
	if line.Prev().Exists() {
		return syntax.Keep
	}
	return spell(line, line.Text())
}

// spellNumber reads "1)" as "1.".
func spellNumber(n syntax.Raw) syntax.Action {
	return spell(n, strings.TrimRight(n.Text(), ".)"))
}

// spellAlignments reads "| :--- | --: |" as ":-|-:".
func spellAlignments(n syntax.Raw) syntax.Action {
	var normal []byte
	for _, c := range []byte(strings.Trim(n.Text(), "|")) {
		repeatsDash := c == '-' && len(normal) > 0 && normal[len(normal)-1] == '-'
		if !repeatsDash && !kit.IsOneOf(c, blanks) {
			normal = append(normal, c)
		}
	}
	return syntax.Action{Op: syntax.OpReflow, Text: string(normal)}
}

// spellWord joins the parts of a word that holds markup. NUL, which no compared text has, sets the markup apart.
func spellWord(word syntax.Raw) syntax.Action {
	if !word.First().Exists() {
		return spell(word, word.Text())
	}
	var normal strings.Builder
	latest := "text"
	for part := range word.Children() {
		text := part.Text()
		switch part.Kind() {
		case "optional":
			continue
		case "emphasis_start", "emphasis_end", "strong_start", "strong_end":
			text = strings.ReplaceAll(text, "_", "*")
		case "title_quote":
			text = `"`
		}
		if part.Kind() != latest {
			latest = part.Kind()
			normal.WriteString("\x00" + latest + "\x00")
		}
		normal.WriteString(text)
	}
	return spell(word, normal.String())
}

func declareSection(section syntax.Raw) syntax.Declaration {
	heading := section.First()
	name := heading.ChildOfKind("title")
	// A changelog's "[1.2.0](https://…) (date)" is named by its version.
	if start := name.First().First(); start.Is("link_start") && start.Next().Next().Is("exact") {
		name = start.Next()
	}
	return syntax.Declaration{Kind: "section", Name: name, Body: heading.Next()}
}
