package component

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

const (
	kindDocument = iota
	kindElement
	kindSection // an element at the top that holds another language, such as <script>
	kindStartTag
	kindEndTag
	kindAttribute
	kindClasses
	kindInterpolation
	kindBlock     // {#if a}…{/if}
	kindBlockTag  // each of its tags
	kindInsertion // {@html a}
	kindHoisted   // {@const a = b}, which takes no place in the page
	kindText      // a run of text that is compared as it is written, with any interpolations in it
	kindFiltered  // "a | b", which Vue 2 reads as a filter
	kindHandler   // statements, where an expression would have a value
	kindComment
	kindName
	kindWord
	kindData // compared exactly, white space included
	kindOptional
	kindPunctuation
	kindTagEnd

	// The leaves from here on hold another language.
	kindExpression
	kindPattern
	kindSignature
	kindStatements
	kindTypeParameters
	kindDeclarations
	kindJavaScript
	kindTypeScript
	kindTSX
	kindCSS
	kindSCSS
	kindLess
	kindJSON
	kindYAML
)

var kindNames = []string{
	"document", "element", "section", "start_tag", "end_tag", "attribute", "classes", "interpolation", "block", "block_tag", "insertion", "hoisted", "text",
	"filtered", "handler", "comment", "name", "word", "data", "optional", "<", ">",
	"expression", "pattern", "signature", "statements", "type_parameters", "declarations",
	"javascript", "typescript", "tsx", "css", "scss", "less", "json", "yaml",
}

const spaces = " \t\n"

// markup reads what Vue and Svelte write alike.
type markup struct {
	kit.Reading
	depth int
	// attributes are those that scanTag found last.
	attributes []attribute
}

// An attribute is a name, and a value that ends at its closing quote whatever it holds.
type attribute struct {
	name, value string
	start       int
	// valueStart lies after the quote. It is 0 if there is no value.
	valueStart int
}

func (m *markup) invalid() error { return m.Problem(syntax.CouldNotParse, m.At) }

// enter opens a node whose content is read by recursion.
func (m *markup) enter(kind int) error {
	m.depth++
	if m.depth > kit.MaxReadingDepth {
		return m.Problem(kit.TooDeepText, m.At)
	}
	m.Tree.Open(kind, m.At)
	return nil
}

func (m *markup) leave() {
	m.depth--
	m.Tree.Close(m.At)
}

// until is the offset of the next byte of the set, or the end of the source.
func (m *markup) until(from int, set string) int {
	for from < len(m.Source) && !kit.IsOneOf(m.Source[from], set) {
		from++
	}
	return from
}

// find is the offset of the next occurrence of a text, or -1.
func (m *markup) find(from int, text string) int {
	if length := strings.Index(m.Source[from:], text); length >= 0 {
		return from + length
	}
	return -1
}

// trimmedEnd moves an end back over white space, but not past the current offset.
func (m *markup) trimmedEnd(end int) int {
	return m.At + len(strings.TrimRight(m.Source[m.At:end], spaces))
}

func (m *markup) punctuation(text string) { m.Take(kindPunctuation, m.At+len(text)) }

// words takes text in which the amount of white space does not count.
func (m *markup) words(end int) {
	for m.SkipSpace(); m.At < end; m.SkipSpace() {
		wordEnd := m.At
		for wordEnd < end && !kit.IsOneOf(m.Source[wordEnd], spaces) {
			wordEnd++
		}
		m.Take(kindWord, wordEnd)
	}
	m.At = end
}

// lines takes text exactly, a line at a time so that a change flags no more.
func (m *markup) lines(end int) { m.TakeLines(kindData, end) }

// comment takes the comment that starts here. In text that is shown as it is written, it is kept.
func (m *markup) comment(isPreformatted bool) error {
	end := m.find(m.At+len("<!--"), "-->")
	endsAbruptly := m.Sees("<!-->") || m.Sees("<!--->") // Parsers disagree on these.
	switch {
	case end < 0 || endsAbruptly:
		return m.invalid()
	case isPreformatted:
		m.Tree.Open(kindText, m.At) // Its lines must not be cut apart.
		m.lines(end + len("-->"))
		m.Tree.Close(m.At)
	default:
		m.Take(kindComment, end+len("-->"))
	}
	return nil
}

// tagName is the name in the start tag that begins here.
func (m *markup) tagName() string { return m.Source[m.At+1 : m.until(m.At+1, spaces+"/>")] }

// scanTag finds the attributes of the start tag that begins here, and takes nothing.
func (m *markup) scanTag() error {
	m.attributes = m.attributes[:0]
	at := m.Skip(m.At+len("<")+len(m.tagName()), spaces)
	for ; !kit.IsOneOf(m.ByteAt(at), "/>"); at = m.Skip(at, spaces) {
		found := attribute{start: at, name: m.Source[at:m.until(at, spaces+"/>=")]}
		if found.name == "" || strings.ContainsAny(found.name, `"<`) {
			return m.Problem(syntax.CouldNotParse, at)
		}
		at = m.Skip(at+len(found.name), spaces)
		if m.ByteAt(at) == '=' {
			at = m.Skip(at+1, spaces)
			ends, quoteLength := spaces+">", 0
			if kit.IsQuote(m.ByteAt(at)) {
				ends, quoteLength = m.Source[at:at+1], 1
			}
			found.valueStart = at + quoteLength
			end := m.until(found.valueStart, ends)
			found.value = m.Source[found.valueStart:end]
			needsQuotes := found.value == "" || strings.ContainsAny(found.value, "\"'<=`")
			if end == len(m.Source) || (quoteLength == 0 && needsQuotes) {
				return m.Problem(syntax.CouldNotParse, at)
			}
			at = end + quoteLength
		}
		m.attributes = append(m.attributes, found)
	}
	return nil
}

// attributeNamed looks among those that scanTag found.
func (m *markup) attributeNamed(name string) (found attribute, exists bool) {
	for _, found := range m.attributes {
		if found.name == name {
			return found, true
		}
	}
	return attribute{}, false
}

// scannedTag takes the tag that scanTag saw, and leaves each value to a function that takes the text up to an end.
func (m *markup) scannedTag(takeValue func(name string, end int)) (selfCloses bool, err error) {
	m.openStartTag()
	for _, attribute := range m.attributes {
		m.At = attribute.start
		m.Tree.Open(kindAttribute, m.At)
		m.Take(kindName, m.At+len(attribute.name))
		if attribute.valueStart > 0 {
			m.SkipSpace()
			m.punctuation("=")
			m.SkipSpace()
			isQuoted := m.At < attribute.valueStart
			m.takeQuote(isQuoted, kindOptional)
			end := m.At + len(attribute.value)
			takeValue(attribute.name, end)
			m.At = end
			m.takeQuote(isQuoted, kindOptional)
		}
		m.Tree.Close(m.At)
	}
	return m.closeStartTag()
}

func (m *markup) takeQuote(isThere bool, kind int) {
	if isThere {
		m.Take(kind, m.At+1)
	}
}

func (m *markup) openStartTag() {
	name := m.tagName()
	m.Tree.Open(kindStartTag, m.At)
	m.punctuation("<")
	m.Take(kindName, m.At+len(name))
}

func (m *markup) closeStartTag() (selfCloses bool, err error) {
	m.SkipSpace()
	switch selfCloses = m.Sees("/>"); {
	case selfCloses:
		m.Take(kindTagEnd, m.At+len("/>"))
	case m.Sees(">"):
		m.Take(kindTagEnd, m.At+len(">"))
	default:
		return false, m.invalid()
	}
	m.Tree.Close(m.At)
	return selfCloses, nil
}

func (m *markup) endTag(name string) error {
	if !m.Sees("</") || !strings.HasPrefix(m.Source[m.At+len("</"):], name) {
		return m.invalid()
	}
	m.Tree.Open(kindEndTag, m.At)
	m.punctuation("</")
	m.Take(kindName, m.At+len(name))
	m.SkipSpace()
	if !m.Sees(">") {
		return m.invalid()
	}
	m.punctuation(">")
	m.Tree.Close(m.At)
	return nil
}

// rawContent takes everything up to an element's end tag, which counts even in a string or comment, and then that tag.
func (m *markup) rawContent(name string, kind int) error {
	for end := m.find(m.At, "</"); end >= 0; end = m.find(end+1, "</") {
		nameStart := end + len("</")
		nameEnd := nameStart + len(name)
		if !kit.IsOneOf(m.ByteAt(nameEnd), spaces+">") || !strings.EqualFold(m.Source[nameStart:nameEnd], name) {
			continue
		}
		switch {
		case kind == kindData:
			m.lines(end)
		case m.trimmedEnd(end) > m.At:
			m.Take(kind, end)
		}
		m.At = end
		return m.endTag(name)
	}
	return m.invalid()
}

// section takes an element at the top of the file, which scanTag saw, and whose content is no markup.
func (m *markup) section() error {
	name := m.tagName()
	kind := m.sectionLanguage(name)
	m.Tree.Open(kindSection, m.At)
	selfCloses, err := m.scannedTag(func(attribute string, end int) {
		if name == "script" && kit.Lists("generic generics", attribute) {
			m.code(kindTypeParameters, end)
		} else {
			m.lines(end)
		}
	})
	if err == nil && !selfCloses {
		err = m.rawContent(name, kind)
	}
	m.Tree.Close(m.At)
	return err
}

// sectionLanguage is the kind of leaf for a section's content. Pug, Stylus and others without rules are data.
func (m *markup) sectionLanguage(name string) int {
	language, _ := m.attributeNamed("lang")
	if mediaType, _ := m.attributeNamed("type"); !kit.Lists("module text/javascript text/css", mediaType.value) && mediaType.value != "" {
		return kindData
	}
	switch name + " " + language.value {
	case "script ", "script js", "script jsx":
		return kindJavaScript
	case "script ts", "script typescript":
		return kindTypeScript
	case "script tsx":
		return kindTSX
	case "style ", "style css", "style postcss":
		return kindCSS
	case "style scss":
		return kindSCSS
	case "style less":
		return kindLess
	case "i18n ", "i18n json", "route json":
		return kindJSON
	case "i18n yaml", "i18n yml", "route yaml":
		return kindYAML
	}
	return kindData
}

func isVoid(name string) bool {
	return kit.Lists("area base br col embed hr img input link meta param source track wbr", name)
}

func isLetter(c byte) bool { return ('a' <= c && c <= 'z') || ('A' <= c && c <= 'Z') }
