//go:build !siftdiff_no_html && (!siftdiff_only || siftdiff_html)

package html

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// The bundled grammar disagrees with browsers on where comments, attributes and
// raw text end. This reader takes its tokens from a standard tokeniser. It nests
// elements only roughly, which is safe because every tag is compared.
const (
	htmlDocument = iota
	htmlElement
	htmlStartTag
	htmlEndTag
	htmlAttribute
	htmlComment
	htmlDoctype
	htmlName
	htmlValue
	htmlWord
	htmlData
	htmlPunctuation
)

var htmlKinds = []string{"document", "element", "start_tag", "end_tag", "attribute", "comment", "doctype", "name", "string", "word", "data", "<"}

const (
	htmlSpace = " \t\n"
	// htmlBlocks end a paragraph.
	htmlBlocks = "div p h1 h2 h3 h4 h5 h6 ul ol dl table section article aside header footer main nav form fieldset figure figcaption blockquote details summary"
)

type htmlReader struct {
	kit.Reading
	open []string
	// preformatted counts the start tags of <pre> and the like that await their end tag.
	preformatted map[string]int
	// keepsSpace says that a style in the file may preserve white space anywhere.
	keepsSpace bool
	// raw is how to read the next text, if the last tag was one such as <script>.
	raw htmlRawText
}

type htmlRawText uint8

const (
	htmlMarkup htmlRawText = iota
	htmlExact
	htmlCode // indentation is free, unless a string spans lines
)

func htmlRead(_, source string, tree *syntax.Sketch) error {
	r := htmlReader{Reading: kit.Reading{Source: source, Tree: tree}, preformatted: map[string]int{}, keepsSpace: htmlStylesKeepSpace(source)}
	tokens := html.NewTokenizer(strings.NewReader(source))
	for r.At < len(source) {
		sort := tokens.Next()
		start, end, raw := r.At, r.At+len(tokens.Raw()), r.raw
		r.raw = htmlMarkup
		text := source[start:end]
		switch {
		case sort == html.ErrorToken || strings.HasPrefix(text, "<![CDATA[") && sort != html.TextToken:
			return r.Problem(kit.SyntaxErrorText, start)
		case raw == htmlMarkup && htmlHasPlaceholder(sort, text):
			return r.Problem(kit.TemplatedText, start)
		case sort == html.TextToken:
			r.text(end, raw)
		case sort == html.DoctypeToken:
			r.Take(htmlDoctype, end)
		case sort == html.CommentToken && htmlIsPlainComment(text) && len(r.preformatted) == 0:
			r.Take(htmlComment, end)
		case sort == html.CommentToken:
			r.lines(end)
		case sort == html.EndTagToken:
			r.endTag(end)
		default:
			if !r.startTag(end, sort == html.SelfClosingTagToken) {
				return r.Problem(kit.TemplatedText, start)
			}
		}
		if r.At = end; len(r.open) > kit.MaxReadingDepth {
			return r.Problem(kit.TooDeepText, start)
		}
	}
	return nil
}

func htmlStylesKeepSpace(source string) bool {
	source = strings.ToLower(source)
	for _, after := range strings.Split(source, "white-space")[1:] {
		if value := strings.TrimLeft(after, ": \t\n"); !strings.HasPrefix(value, "nowrap") && !strings.HasPrefix(value, "normal") {
			return true
		}
	}
	return kit.HoldsAny(source, "whitespace-pre", "whitespace-break", "xml:space", "mermaid", "markdown=")
}

// htmlHasPlaceholder finds Thymeleaf, Mako, Svelte, Smarty, Razor and Angular's control flow, and front matter.
func htmlHasPlaceholder(sort html.TokenType, text string) bool {
	return kit.HoldsAny(text, "${", "#{", "{#", "{$", "{/", "[[") && sort != html.CommentToken ||
		sort == html.TextToken && (kit.HoldsAny(text, "@if", "@for", "@switch", "@defer", "@let ", "@model ", "@{", "#if", "#set") || strings.HasPrefix(text, "---\n"))
}

func htmlIsPlainComment(text string) bool {
	body, opens := strings.CutPrefix(text, "<!--")
	return opens && strings.HasSuffix(body, "-->")
}

func (r *htmlReader) text(end int, raw htmlRawText) {
	switch text := r.Source[r.At:end]; {
	case raw == htmlCode && !kit.HoldsAny(text, "`", "\\\n") && len(r.preformatted) == 0:
		for r.At = r.Skip(r.At, htmlSpace); r.At < end; r.At = r.Skip(r.At, htmlSpace) {
			r.Take(htmlData, r.At+len(strings.TrimRight(r.Source[r.At:r.until("\n", end)], htmlSpace)))
		}
	case raw != htmlMarkup || r.keepsSpace || len(r.preformatted) > 0:
		r.lines(end)
	default:
		for r.At = r.Skip(r.At, htmlSpace); r.At < end; r.At = r.Skip(r.At, htmlSpace) {
			r.Take(htmlWord, r.until(htmlSpace, end))
		}
	}
}

// lines takes text exactly, a line at a time so that a change flags no more.
func (r *htmlReader) lines(end int) {
	for r.At < end {
		r.Take(htmlData, min(r.until("\n", end)+1, end))
	}
}

// until is the next offset, at most end, of a byte of the set.
func (r *htmlReader) until(set string, end int) int {
	if length := strings.IndexAny(r.Source[r.At:end], set); length >= 0 {
		return r.At + length
	}
	return end
}

func (r *htmlReader) tagName(opener string, end int) string {
	name := r.Source[r.At+len(opener) : end]
	return strings.ToLower(name[:strings.IndexAny(name, " \t\n\f/>")])
}

// startTag returns false for a tag that is a framework's.
func (r *htmlReader) startTag(end int, selfClosing bool) bool {
	name, text := r.tagName("<", end), r.Source[r.At:end]
	if last := len(r.open) - 1; last >= 0 && htmlEnds(name, r.open[last]) {
		r.closeTo(last, r.At)
	}
	r.Tree.Open(htmlElement, r.At)
	r.open = append(r.open, name)
	isPlain := r.tag(htmlStartTag, "<", end)
	switch name {
	case "pre", "listing", "code":
		r.preformatted[name]++
	case "script", "style":
		if r.raw = htmlCode; strings.Contains(strings.ToLower(text), "type") && !kit.HoldsAny(text, "javascript", "module", "json", "css") || strings.Contains(text, "lang") {
			r.raw = htmlExact
		}
	case "textarea", "xmp", "plaintext", "iframe", "noembed", "noframes", "noscript":
		r.raw = htmlExact
	}
	if selfClosing || htmlIsVoid(name) {
		r.closeTo(len(r.open)-1, end)
	}
	return isPlain
}

// htmlEnds reports whether a start tag implies the end of the element that is open.
func htmlEnds(name, open string) bool {
	if open == "head" {
		return !kit.Lists("meta link title script style base noscript template", name)
	}
	return open == "p" && kit.Lists(htmlBlocks, name) || open == name && kit.Lists("li dt dd td th tr option", name)
}

func htmlIsVoid(name string) bool {
	return kit.Lists("area base br col embed hr img input link meta source track wbr", name)
}

func (r *htmlReader) endTag(end int) {
	name := r.tagName("</", end)
	if r.preformatted[name]--; r.preformatted[name] <= 0 {
		delete(r.preformatted, name)
	}
	depth := len(r.open) - 1
	for depth >= 0 && r.open[depth] != name {
		depth--
	}
	if depth >= 0 {
		r.closeTo(depth+1, r.At)
	}
	r.tag(htmlEndTag, "</", end)
	if depth >= 0 {
		r.closeTo(depth, end)
	}
}

func (r *htmlReader) closeTo(depth, end int) {
	for ; len(r.open) > depth; r.open = r.open[:len(r.open)-1] {
		r.Tree.Close(end)
	}
}

// tag splits the tag that ends at end, and returns false if an attribute is a framework's.
func (r *htmlReader) tag(kind int, opener string, end int) (isPlain bool) {
	const blanks = htmlSpace + "\f"
	r.Tree.Open(kind, r.At)
	defer r.Tree.Close(end)
	r.Take(htmlPunctuation, r.At+len(opener))
	r.Take(htmlName, r.until(blanks+"/>", end))
	isPlain = true
	for r.At = r.Skip(r.At, blanks); r.At < end-1; r.At = r.Skip(r.At, blanks) {
		if r.Sees("/") {
			r.Take(r.slashKind(), r.At+1)
			continue
		}
		start := r.At
		r.Tree.Open(htmlAttribute, start)
		r.At++ // a name can start with "="
		nameEnd := r.until(blanks+"/>=", end-1)
		r.At = start
		r.Take(htmlName, nameEnd)
		isPlain = isPlain && !htmlIsBinding(r.Source[start:nameEnd])
		if equals := r.Skip(r.At, blanks); r.ByteAt(equals) == '=' {
			r.At = equals
			r.Take(htmlPunctuation, equals+1)
			r.At = r.Skip(r.At, blanks)
			isPlain = isPlain && !r.Sees("{")
			if valueEnd := r.valueEnd(end - 1); valueEnd > r.At {
				r.TakeKey(htmlValue, htmlWord, valueEnd)
			}
		}
		r.Tree.Close(r.At)
	}
	r.Take(htmlPunctuation, end)
	return isPlain
}

// In SVG and MathML a slash closes any element, so it is never optional.
func (r *htmlReader) slashKind() int {
	if slices.Contains(r.open, "svg") || slices.Contains(r.open, "math") {
		return htmlData
	}
	return htmlPunctuation
}

func (r *htmlReader) valueEnd(limit int) int {
	if r.Sees(`"`) || r.Sees("'") {
		if length := strings.IndexByte(r.Source[r.At+1:limit+1], r.Source[r.At]); length >= 0 {
			return r.At + length + 2
		}
	}
	return r.until(htmlSpace+"\f", limit)
}

// htmlIsBinding knows the attributes of Vue, Angular and Thymeleaf, which have their own rules for white space and case.
func htmlIsBinding(name string) bool {
	return strings.IndexByte(":@*[(#{", name[0]) >= 0 || strings.HasPrefix(name, "v-") || strings.HasPrefix(name, "ng-") || strings.HasPrefix(name, "th:")
}
