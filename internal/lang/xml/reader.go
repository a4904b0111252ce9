package xml

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/lazy"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// This reader is our own because encoding/xml gives no offsets inside a tag, and allocates for each token.
const (
	kindDocument    = iota
	kindElement     // one in which white space is layout
	kindTextElement // one in which it is data
	kindEntry       // a property list's key, with its value
	kindTag
	kindName
	kindAttribute
	kindOrderedAttribute
	kindValue
	kindExactValue
	kindText      // at most one line
	kindCDATALine // the same, starting inside a CDATA section
	kindEnd       // "/>" or an end tag
	kindEmptyEnd  // the end tag of <a></a>
	kindEmptyOpen // the ">" before it
	kindComment
	kindDeclaration
	kindOptionalDeclaration
	kindInstruction
	kindDoctype
	kindWord
	kindPunctuation
)

// kindNames follows the order of the constants above. A tag counts as punctuation, so that a cut leaves an element its first child.
var kindNames = [...]string{"document", "element", "text_element", "entry", "<tag>", "name", "attribute", "ordered_attribute", "string",
	"exact_string", "text", "cdata_line", "end", "empty_end", "empty_open", "comment", "declaration", "optional_declaration",
	"instruction", "doctype", "word", "<"}

type reader struct {
	kit.Reading
	vocabulary    vocabulary
	keepsAllSpace bool
	// contents has an entry for each element that is yet to be read.
	contents []content
	err      error
}

// A setting is what an element hands down to its children.
type setting struct {
	preserves bool // xml:space="preserve"
	inText    bool
}

func read(_, source string, tree *syntax.Sketch) error {
	r := reader{Reading: kit.Reading{Source: source, Tree: tree}}
	if err := r.survey(); err != nil {
		return err
	}
	r.children(setting{preserves: r.keepsAllSpace}, false)
	return r.err
}

func (r *reader) check(isSound bool) {
	if !isSound && r.err == nil {
		r.err = r.Problem(syntax.CouldNotParse, r.At)
	}
}

// children reads up to the next end tag, and returns its end.
func (r *reader) children(inherited setting, keepsSpace bool) (end int) {
	inEntry := false
	for r.err == nil && r.At < len(r.Source) {
		switch p := pieceAt(r.Source, r.At); p.sort {
		case endTag:
			r.check(!inEntry)
			return p.end
		case startTag, emptyTag:
			isKey := r.vocabulary.pairsKeys && !inEntry && r.Sees("<key>")
			if isKey {
				r.Tree.Open(kindEntry, r.At)
			}
			r.element(p, inherited)
			if inEntry {
				r.Tree.Close(r.At)
			}
			inEntry = isKey
		case comment:
			r.Take(kindComment, p.end)
		case instruction:
			r.instruction(p.end)
		case doctype:
			r.doctype(p.end)
		default:
			if keepsSpace || r.partsWords(p) {
				r.text(p.end)
			}
			r.At = p.end
		}
	}
	return r.At
}

// partsWords finds the space in "<w>a</w> <w>b</w>", which is no formatter's layout, where the vocabulary is unknown.
func (r *reader) partsWords(space piece) bool {
	if r.vocabulary.isData || strings.Contains(r.Source[space.start:space.end], "\n") {
		return false
	}
	before := r.Source[:space.start]
	followsEndTag := strings.HasPrefix(before[max(strings.LastIndexByte(before, '<'), 0):], "</")
	return followsEndTag && nameAt(r.Source, space.end+len("<")) != ""
}

func (r *reader) element(tag piece, inherited setting) {
	name, holds := nameAt(r.Source, r.At+len("<")), r.contents[0]
	r.contents = r.contents[1:]
	own := setting{
		preserves: preserves(r.Source[tag.start:tag.end], inherited.preserves),
		inText:    inherited.inText || holds.hasText || (holds.hasChildren && r.vocabulary.holdsText(name)),
	}
	isBlankValue := holds.hasBlank && !holds.hasChildren && !r.vocabulary.isContainer(name)
	keepsSpace := own.preserves || own.inText || isBlankValue
	isEmpty := !holds.hasText && !holds.hasChildren && (!holds.hasBlank || !keepsSpace)

	r.Tree.Open(choose(keepsSpace, kindTextElement, kindElement), r.At)
	r.Tree.Open(kindTag, r.At)
	r.Take(kindPunctuation, r.At+len("<"))
	r.check(name != "")
	r.Take(kindName, r.At+len(name))
	if tag.sort == emptyTag {
		r.attributes(tag.end-len("/>"), r.vocabulary.setsInOrder)
		r.Tree.Close(r.lastTokenEnd())
		r.Take(kindEnd, tag.end)
	} else {
		mayBeShort := isEmpty && !needsEndTag(name)
		r.attributes(tag.end-len(">"), r.vocabulary.setsInOrder)
		r.Take(choose(mayBeShort, kindEmptyOpen, kindPunctuation), tag.end)
		r.Tree.Close(r.At)
		end := r.children(own, keepsSpace)
		r.Take(choose(mayBeShort, kindEmptyEnd, kindEnd), end)
	}
	r.Tree.Close(r.At)
}

func (r *reader) lastTokenEnd() int { return len(strings.TrimRight(r.Source[:r.At], spaces)) }

func choose(condition bool, kind, otherwise int) int {
	if condition {
		return kind
	}
	return otherwise
}

// preserves reads xml:space from a start tag. Only a plain "default" turns it off.
func preserves(tag string, inherited bool) bool {
	switch strings.Count(tag, "xml:space") {
	case 0:
		return inherited
	case 1:
		return !kit.HoldsAny(tag, `xml:space="default"`, `xml:space='default'`)
	}
	return true
}

// needsEndTag knows the elements that a browser leaves open after "/>" when it reads the text as HTML.
func needsEndTag(name string) bool {
	switch name {
	case "script", "textarea", "iframe", "div", "span", "br":
		return true
	}
	return false
}

// attributes reads the rest of a tag, up to its closing mark.
func (r *reader) attributes(limit int, inOrder bool) {
	for r.err == nil && r.At < limit {
		r.check(isSpace(r.Source[r.At]))
		if r.SkipSpace(); r.At < limit {
			r.attribute(limit, inOrder)
		}
	}
	r.At = limit
}

func (r *reader) attribute(limit int, inOrder bool) {
	name := nameAt(r.Source, r.At)
	equals := r.Skip(r.At+len(name), spaces)
	quote := r.Skip(equals+1, spaces)
	end := 0
	if name != "" && quote < limit && r.Source[equals] == '=' && kit.IsQuote(r.Source[quote]) {
		end = lengthThrough(r.Source[:limit], quote+1, r.Source[quote:quote+1])
	}
	if r.check(end > 0); r.err != nil {
		return
	}
	value := r.Source[quote+1 : end-1]
	r.check(!strings.Contains(value, "<") && hasSoundReferences(value))
	readsOthers := strings.Contains(value, "%(") // MSBuild's Link="%(Folder)/a"
	r.Tree.Open(choose(inOrder || readsOthers, kindOrderedAttribute, kindAttribute), r.At)
	r.Take(kindName, r.At+len(name))
	r.Tree.Leaf(kindPunctuation, equals, equals+1)
	r.At = quote
	kind := choose(r.vocabulary.keepsBreaks && strings.ContainsAny(value, "\n\t"), kindExactValue, kindValue)
	if isIdentifier(name) {
		r.TakeKey(kind, kindWord, end)
	} else {
		r.Take(kind, end)
	}
	r.Tree.Close(end)
}

// text takes a line at a time, so that a change flags no more.
func (r *reader) text(end int) {
	for inCDATA := false; r.At < end; {
		line := r.Source[r.At:end]
		if length := lengthThrough(line, 0, "\n"); length > 0 {
			line = line[:length]
		}
		r.Take(choose(inCDATA, kindCDATALine, kindText), r.At+len(line))
		inCDATA = endsInCDATA(line, inCDATA)
	}
}

func (r *reader) instruction(end int) {
	if nameAt(r.Source, r.At+len("<?")) != "xml" {
		r.Take(kindInstruction, end)
		return
	}
	r.check(r.At == 0)
	isOptional := r.vocabulary.needsNoDeclaration && statesDefaults().MatchString(r.Source[r.At:end])
	r.Tree.Open(choose(isOptional, kindOptionalDeclaration, kindDeclaration), r.At)
	r.Take(kindPunctuation, r.At+len("<?xml"))
	r.attributes(end-len("?>"), true)
	r.Take(kindPunctuation, end)
	r.Tree.Close(end)
}

var statesDefaults = lazy.Pattern(`^<\?xml\s+version=("1\.0"|'1\.0')(\s+encoding=(?i:"utf-8"|'utf-8'))?\s*\?>`)

// doctype takes the runs between white space. Strings and comments are parts of them.
func (r *reader) doctype(end int) {
	r.Tree.Open(kindDoctype, r.At)
	for ; r.At < end; r.At = min(r.Skip(r.At, spaces), end) {
		stop := r.At
		for stop < end && !isSpace(r.Source[stop]) {
			stop = doctypeStep(r.Source, stop)
		}
		r.Take(kindWord, stop)
	}
	r.Tree.Close(end)
}
