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
	kindDocument = iota
	kindElement
	kindStartTag
	kindEndTag
	kindAttribute
	kindComment
	kindDoctype
	kindName
	kindValue
	kindWord
	kindData
	kindPunctuation
	kindRawText
	kindJavaScript
	kindCSS
	kindJSON
)

var kindNames = []string{
	"document", "element", "start_tag", "end_tag", "attribute", "comment", "doctype", "name", "string", "word", "data", "<",
	"raw_text", "javascript", "css", "json",
}

const (
	spaces = " \t\n"
	// blockNames end a paragraph.
	blockNames = "div p h1 h2 h3 h4 h5 h6 ul ol dl table section article aside header footer main nav form fieldset figure figcaption blockquote details summary"
)

type reader struct {
	kit.Reading
	open []string
	// preformatted has the depths in open of <pre> and the like. Only its own end tag closes such an
	// element, so that all the text which it affects lies inside it, and no cut can part them.
	preformatted []int
	// keepsSpace says that a style in the file may preserve white space anywhere.
	keepsSpace bool
	// keepsCode says that the exact text of a script or style may matter.
	keepsCode bool
	// attributes are those of the latest tag.
	attributes attributes
	// raw is the kind of the next text, if the last tag was one such as <script>.
	raw int
}

// asMarkup is the raw kind of text that is not raw.
const asMarkup = kindWord

func read(_, source string, tree *syntax.Sketch) error {
	lower := strings.ToLower(tree.Whole())
	r := reader{
		Reading: kit.Reading{Source: source, Tree: tree}, attributes: attributes{},
		keepsSpace: kit.StylesKeepSpace(lower), keepsCode: hashesInlineCode(lower), raw: asMarkup,
	}
	if frontMatter().MatchString(source) {
		return r.Problem(kit.TemplatedText, 0)
	}
	tokens := html.NewTokenizer(strings.NewReader(source))
	for r.At < len(source) {
		sort := tokens.Next()
		start, end, raw := r.At, r.At+len(tokens.Raw()), r.raw
		r.raw = asMarkup
		text := source[start:end]
		switch {
		case sort == html.ErrorToken:
			return r.Problem(syntax.CouldNotParse, start)
		case sort != html.TextToken && strings.HasPrefix(text, "<![CDATA["): // It is text in SVG, but a comment in HTML.
			return r.Problem(syntax.CouldNotParse, start)
		case raw == asMarkup && hasTemplateMark(sort, text),
			raw == asMarkup && sort == html.TextToken && len(r.preformatted) == 0 && hasLineSyntax(text):
			return r.Problem(kit.TemplatedText, start)
		case sort == html.TextToken:
			r.text(end, raw)
		case sort == html.DoctypeToken:
			r.Take(kindDoctype, end)
		case sort == html.CommentToken && isPlainComment(text) && len(r.preformatted) == 0:
			r.Take(kindComment, end)
		case sort == html.CommentToken:
			r.rawText(end)
		case sort == html.EndTagToken:
			r.endTag(end)
		default:
			if !r.startTag(end, sort == html.SelfClosingTagToken) {
				return r.Problem(kit.TemplatedText, start)
			}
		}
		r.At = end
		if len(r.open) > kit.MaxReadingDepth {
			return r.Problem(kit.TooDeepText, start)
		}
	}
	return nil
}

func isPlainComment(text string) bool {
	body, opens := strings.CutPrefix(text, "<!--")
	return opens && strings.HasSuffix(body, "-->")
}

// text takes code whole, exact text as lines, and any other as words.
func (r *reader) text(end, raw int) {
	text := r.Source[r.At:end]
	isCode := raw != asMarkup && raw != kindData && len(r.preformatted) == 0 && !r.mayBeRewritten(text)
	switch {
	case isCode && strings.Trim(text, spaces) == "":
	case isCode:
		r.Take(raw, end)
	case raw != asMarkup:
		r.rawText(end)
	case r.keepsSpace || len(r.preformatted) > 0:
		r.TakeLines(kindData, end)
	default:
		for r.At = r.Skip(r.At, spaces); r.At < end; r.At = r.Skip(r.At, spaces) {
			r.Take(kindWord, r.until(spaces, end))
		}
	}
}

// rawText takes lines that must stay together, since without some of them the others might be read in another way.
func (r *reader) rawText(end int) {
	r.Tree.Open(kindRawText, r.At)
	r.TakeLines(kindData, end)
	r.Tree.Close(end)
}

// until is the next offset, at most end, of a byte of the set.
func (r *reader) until(set string, end int) int {
	if length := strings.IndexAny(r.Source[r.At:end], set); length >= 0 {
		return r.At + length
	}
	return end
}

func (r *reader) tagName(opener string, end int) string {
	name := r.Source[r.At+len(opener) : end]
	return strings.ToLower(name[:strings.IndexAny(name, " \t\n\f/>")])
}

// startTag returns false for a tag that is a framework's.
func (r *reader) startTag(end int, selfClosing bool) bool {
	name := r.tagName("<", end)
	if last := len(r.open) - 1; last > r.innermostPreformatted() && endsOpenElement(name, r.open[last]) {
		r.closeTo(last, r.At)
	}
	r.Tree.Open(kindElement, r.At)
	r.open = append(r.open, name)
	isPlain := r.tag(kindStartTag, "<", end)
	isEmpty := isVoid(name) || (selfClosing && r.inXML() && !isPreformatted(name))
	if !isEmpty && r.keepsText(name, r.attributes) {
		r.preformatted = append(r.preformatted, len(r.open)-1)
	}
	switch name {
	case "script", "style":
		r.raw = kindData
		if !r.keepsCode {
			r.raw = kindOfCode(name, r.attributes)
		}
	case "textarea", "xmp", "plaintext", "iframe", "noembed", "noframes", "noscript":
		r.raw = kindData
	}
	// What follows <pre/> or <script/> is still its text.
	ignoresSlash := (len(r.preformatted) > 0 && !isEmpty) || r.raw != asMarkup
	if isVoid(name) || (selfClosing && !ignoresSlash) {
		r.closeTo(len(r.open)-1, end)
	}
	return isPlain
}

// endsOpenElement reports whether a start tag implies the end of the element that is open.
func endsOpenElement(name, open string) bool {
	switch open {
	case "head": // <head><div>
		return !kit.Lists("meta link title script style base noscript template", name)
	case "p": // <p>a<div>
		return kit.Lists(blockNames, name)
	}
	return open == name && kit.Lists("li dt dd td th tr option", name) // <li>a<li>
}

func isVoid(name string) bool {
	return kit.Lists("area base br col embed hr img input link meta source track wbr", name)
}

func (r *reader) endTag(end int) {
	name := r.tagName("</", end)
	depth := len(r.open) - 1
	for depth >= 0 && r.open[depth] != name {
		depth--
	}
	if depth < 0 || depth < r.innermostPreformatted() {
		r.tag(kindEndTag, "</", end)
		return
	}
	r.closeTo(depth+1, r.At)
	r.tag(kindEndTag, "</", end)
	r.closeTo(depth, end)
	if depth == r.innermostPreformatted() {
		r.preformatted = r.preformatted[:len(r.preformatted)-1]
	}
}

// innermostPreformatted is a depth in open, or -1.
func (r *reader) innermostPreformatted() int {
	if len(r.preformatted) == 0 {
		return -1
	}
	return r.preformatted[len(r.preformatted)-1]
}

func (r *reader) closeTo(depth, end int) {
	for ; len(r.open) > depth; r.open = r.open[:len(r.open)-1] {
		r.Tree.Close(end)
	}
}

// tag splits the tag that ends at end, and returns false if an attribute is a framework's.
func (r *reader) tag(kind int, opener string, end int) (isPlain bool) {
	const blanks = spaces + "\f"
	r.Tree.Open(kind, r.At)
	defer r.Tree.Close(end)
	r.Take(kindPunctuation, r.At+len(opener))
	r.Take(kindName, r.until(blanks+"/>", end))
	isPlain = true
	clear(r.attributes)
	for r.At = r.Skip(r.At, blanks); r.At < end-1; r.At = r.Skip(r.At, blanks) {
		if r.Sees("/") {
			r.Take(r.slashKind(), r.At+1)
			continue
		}
		start := r.At
		r.Tree.Open(kindAttribute, start)
		r.At++ // a name can start with "="
		nameEnd := r.until(blanks+"/>=", end-1)
		r.At = start
		r.Take(kindName, nameEnd)
		isPlain = isPlain && !isBinding(r.Source[start:nameEnd])
		value := ""
		if equals := r.Skip(r.At, blanks); r.ByteAt(equals) == '=' {
			r.At = equals
			r.Take(kindPunctuation, equals+1)
			r.At = r.Skip(r.At, blanks)
			isPlain = isPlain && !r.Sees("{")
			if valueEnd := r.valueEnd(end - 1); valueEnd > r.At {
				value, _ = kit.Unquote(r.Source[r.At:valueEnd])
				r.TakeKey(kindValue, kindWord, valueEnd)
			}
		}
		r.attributes[strings.ToLower(r.Source[start:nameEnd])] += strings.ToLower(value) // Two of one name give no known value.
		r.Tree.Close(r.At)
	}
	r.Take(kindPunctuation, end)
	return isPlain
}

func (r *reader) inXML() bool {
	return slices.Contains(r.open, "svg") || slices.Contains(r.open, "math")
}

// In SVG and MathML a slash closes any element, so it is never optional.
func (r *reader) slashKind() int {
	if r.inXML() {
		return kindData
	}
	return kindPunctuation
}

func (r *reader) valueEnd(limit int) int {
	if r.Sees(`"`) || r.Sees("'") {
		if length := strings.IndexByte(r.Source[r.At+1:limit+1], r.Source[r.At]); length >= 0 {
			return r.At + length + 2
		}
	}
	return r.until(spaces+"\f", limit)
}

// isBinding knows the attributes of Vue, Angular and Thymeleaf, which have their own rules for white space and case.
func isBinding(name string) bool {
	hasSigil := kit.IsOneOf(name[0], ":@*[(#{") // :value, @click, *ngIf
	return hasSigil || strings.HasPrefix(name, "v-") || strings.HasPrefix(name, "ng-") || strings.HasPrefix(name, "th:")
}
