//go:build !siftdiff_no_html && (!siftdiff_only || siftdiff_html)

package html

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/lazy"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// White space is free only where a browser is the one that reads it, with the default styles.
// This file finds the signs in a page that something else does.

const standardElements = blockNames + " a abbr acronym address area audio b base bdi bdo big body br button canvas caption center cite col colgroup " +
	"data datalist dd del dfn dialog dir dt em embed font frame frameset head hgroup hr html i iframe img input ins kbd label legend li link " +
	"map mark marquee math menu meta meter nobr noembed noframes noscript object optgroup option output param picture progress q rp rt ruby s samp " +
	"script search select slot small source span strike strong style sub sup svg tbody td template textarea tfoot th thead time title tr track tt " +
	"u var video wbr"

// attributes holds those of one tag. Names and values are in lower case, and without quotes.
type attributes map[string]string

// keepsText reports whether the text in an element may be shown or read as it is written: that of <pre>, of a
// custom element such as <py-script>, and of one that is marked for a script, such as <section data-markdown>.
func (r *reader) keepsText(name string, tag attributes) bool {
	isCustom := strings.Contains(name, "-") || (!kit.Lists(standardElements, name) && !r.inXML())
	if isPreformatted(name) || isCustom {
		return true
	}
	for attribute, value := range tag {
		isMarked := strings.HasPrefix(attribute, "data-") && namesNotation().MatchString(attribute)
		if isMarked || kit.Lists("is data-md", attribute) || (kit.Lists("class id", attribute) && namesNotation().MatchString(value)) {
			return true
		}
	}
	return false
}

func isPreformatted(name string) bool { return name == "pre" || name == "listing" || name == "code" }

var namesNotation = lazy.Pattern(`\b(?:markdown|asciidoc|textile|plantuml|graphviz|diagram|(?:la|ka)?tex|math|yaml|csv|editor|language-\w+|prettyprint)\b`)

// kindOfCode is the kind of leaf for the content of a <script> or <style>. What no browser reads is data.
func kindOfCode(name string, tag attributes) int {
	hasOtherLanguage := tag["lang"] != "" || (tag["language"] != "" && tag["language"] != "javascript")
	if hasOtherLanguage || tag["src"] != "" { // With a source, only that script can read the text.
		return kindData
	}
	switch name + " " + tag["type"] {
	case "script ", "script text/javascript", "script application/javascript", "script module":
		return kindJavaScript
	case "script importmap", "script speculationrules", "script application/json", "script application/ld+json":
		return kindJSON
	case "style ", "style text/css":
		return kindCSS
	}
	return kindData
}

// mayBeRewritten reports code that something else may read before its own parser does.
func (r *reader) mayBeRewritten(code string) bool {
	isXML := r.inXML() || hasXMLPrologue(r.Tree.Whole())
	holdsMarkup := isXML && strings.ContainsAny(code, "<&")                        // There it starts a tag or an entity.
	hasPlaceholder := strings.Contains(code, "${") && !strings.Contains(code, "`") // JSP's "${user}"
	// A server reads <!--#echo -->, and Thymeleaf /*[[${user}]]*/.
	return holdsMarkup || hasPlaceholder || kit.HoldsAny(code, "<!--#", "[[$", "[[#", "[[@", "[($", "/*[#", "/*[+")
}

// hashesInlineCode finds a Content Security Policy that allows scripts or styles by their exact text.
func hashesInlineCode(lowerSource string) bool {
	hasHash := kit.HoldsAny(lowerSource, "sha256-", "sha384-", "sha512-")
	return hasHash && kit.HoldsAny(lowerSource, "content-security-policy", "script-src", "style-src")
}

// holdsDeclarations finds the value of a style attribute that only the parser of CSS reads.
func holdsDeclarations(value syntax.Raw, text string) bool {
	isPlain := strings.Contains(text, ":") && !strings.ContainsAny(text, "{}&<@\\")
	if !isPlain || !strings.EqualFold(value.Parent().First().Text(), "style") {
		return false
	}
	return !kit.FileShows(value, "html style text", func(file string) bool {
		lower := strings.ToLower(file)
		return strings.Contains(lower, "[style") || hashesInlineCode(lower) // [style*="color:red"]
	})
}

var (
	displayValue = lazy.Pattern(`\b(?:display|all)\s*:\s*([\w-]+)`)
	addsContent  = lazy.Pattern(`:(?:before|after)\b|\b(?:before|after):`) // p::before, and Tailwind's before:content-['a']
	inlineClass  = lazy.Pattern(`(?:[\s"'=:]|\bd-(?:\w\w-)?)(?:inline|contents)[\s"'>]`)
)

// stylesShowEdges reports whether some CSS, in lower case, may draw the space at the inner edges of a block: by making it inline, or by adding content there.
func stylesShowEdges(text string) bool {
	for _, match := range displayValue().FindAllStringSubmatch(text, -1) {
		const trimming = "none block flex grid flow-root list-item inline-block inline-flex inline-grid inline-table"
		if !kit.Lists(trimming, match[1]) && !strings.HasPrefix(match[1], "table") {
			return true
		}
	}
	return addsContent().MatchString(text)
}

// showsEdges reports whether the file's styles may draw the space at the inner edges of an element.
func showsEdges(element syntax.Raw) bool {
	tag := strings.ToLower(element.First().Text())
	if kit.HoldsAny(tag, "display", "all:", "before:", "after:") && stylesShowEdges(tag) {
		return true
	}
	if kit.HoldsAny(tag, "inline", "contents") && inlineClass().MatchString(tag) {
		return true
	}
	isNeverDrawn := kit.Lists("html head title", nameOf(element))
	return !isNeverDrawn && anySheet(element, "html edges", stylesShowEdges)
}

// mayBeInline reports whether the file's styles may set a part of a table in a line, where the space beside it shows.
func mayBeInline(element syntax.Raw) bool {
	saysInline := func(css string) bool { return strings.Contains(css, "inline") }
	return saysInline(strings.ToLower(element.First().Text())) || anySheet(element, "html inline", saysInline)
}

// anySheet reports whether a test holds for some <style> of the file, in lower case.
func anySheet(n syntax.Raw, key string, test func(css string) bool) bool {
	return kit.FileShows(n, key, func(file string) bool {
		return slices.ContainsFunc(strings.Split(strings.ToLower(file), "<style")[1:], func(rest string) bool {
			sheet, _, _ := strings.Cut(rest, "</style")
			return test(sheet)
		})
	})
}

// isXML finds XHTML with a prologue. An XML parser insists on case, quotes and slashes.
func isXML(n syntax.Raw) bool { return kit.FileShows(n, "html prologue", hasXMLPrologue) }

func hasXMLPrologue(file string) bool { return strings.HasPrefix(file, "<?xml") }

// hasTemplateMark finds Thymeleaf, Mako, Svelte, Smarty, Razor and Angular's control flow.
func hasTemplateMark(sort html.TokenType, text string) bool {
	if sort != html.CommentToken && kit.HoldsAny(text, "${", "#{", "{#", "{$", "{/", "[[", "[%") {
		return true
	}
	return sort == html.TextToken && kit.HoldsAny(text, "@if", "@for", "@switch", "@defer", "@let ", "@model ", "@{", "#if", "#set", "[#")
}

var lineSyntax = lazy.Pattern(strings.Join([]string{
	`##|[#@]\*`,                       // a comment in Velocity, Mako or Razor
	`[#@][a-z]+ ?\(`,                  // #foreach ($a in $b), @include('a')
	`\B[#@](?:end|else)`,              // #end, @endif
	`\B@[A-Z]\w*\.|\$!?\w+\.[A-Za-z]`, // @Model.Name, $user.name
	`(?m:^[ \t]*(?:%\s*[a-z]+(?:[ :(]|$)|\$[ a-z]|@(?:using|page|inject|inherits|layout)\b))`, // "% if a:" in Mako, "$if a:" in web.py
}, "|"))

// hasLineSyntax finds the text of a template whose statements or comments end with their line.
func hasLineSyntax(text string) bool {
	return strings.ContainsAny(text, "#@$%") && lineSyntax().MatchString(text)
}

// frontMatter matches settings above the markup: between "---", "+++" or ";;;", in JSON, or as "Title: a".
var frontMatter = lazy.Pattern(`^\s*(?:---|\+\+\+|;;;|===|[{#]|/\*|[\w-]+ ?[:=] ?\S)`)
