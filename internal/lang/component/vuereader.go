package component

import (
	"html"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/lazy"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

type vueReader struct{ markup }

// A vueScope is what an element passes on to all that it holds.
type vueScope struct {
	// isPreformatted says that white space is shown, as in <pre>.
	isPreformatted bool
	// isLiteral says that "{{ a }}" and ":b" are plain text, as below v-pre.
	isLiteral bool
}

func readVue(_, source string, tree *syntax.Sketch) error {
	r := vueReader{markup{Reading: kit.Reading{Source: source, Tree: tree}}}
	for r.At < len(source) {
		var err error
		switch {
		case r.Sees("<!--"):
			err = r.comment(false)
		case r.seesMarkup():
			err = r.topElement()
		default:
			r.words(r.textEnd(false))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *vueReader) seesMarkup() bool { return r.startsMarkup(r.At) }

// startsMarkup is false for the "<" of "a < b".
func (r *vueReader) startsMarkup(at int) bool {
	return r.ByteAt(at) == '<' && (isLetter(r.ByteAt(at+1)) || kit.IsOneOf(r.ByteAt(at+1), "/!?"))
}

func (r *vueReader) textEnd(stopsAtBraces bool) int {
	end := r.At
	for end < len(r.Source) && !r.startsMarkup(end) && (!stopsAtBraces || !strings.HasPrefix(r.Source[end:], "{{")) {
		end = r.until(end+1, "<{")
	}
	return end
}

func (r *vueReader) scanStartTag() error {
	if !isLetter(r.ByteAt(r.At + 1)) { // <![CDATA[, <?xml, or an end tag too many
		return r.invalid()
	}
	return r.scanTag()
}

func (r *vueReader) topElement() error {
	if err := r.scanStartTag(); err != nil {
		return err
	}
	language, _ := r.attributeNamed("lang")
	if r.tagName() == "template" && (language.value == "" || language.value == "html") {
		return r.element(vueScope{})
	}
	return r.section()
}

// element takes the element whose tag was scanned.
func (r *vueReader) element(scope vueScope) error {
	name := r.tagName()
	_, startsLiteral := r.attributeNamed("v-pre")
	scope.isLiteral = scope.isLiteral || startsLiteral
	scope.isPreformatted = scope.isPreformatted || kit.Lists("pre textarea script style", name)
	if err := r.enter(kindElement); err != nil {
		return err
	}
	defer r.leave()
	selfCloses, err := r.scannedTag(func(attribute string, end int) { r.value(attribute, end, scope) })
	if err != nil || selfCloses || isVoid(name) {
		return err
	}
	for r.At < len(r.Source) && !r.Sees("</") {
		if err := r.child(scope); err != nil {
			return err
		}
	}
	if written := r.Source[min(r.At+len("</"), len(r.Source)):]; len(written) >= len(name) && strings.EqualFold(written[:len(name)], name) {
		name = written[:len(name)] // </transition> closes <Transition>.
	}
	return r.endTag(name)
}

func (r *vueReader) child(scope vueScope) error {
	switch {
	case r.Sees("<!--"):
		return r.comment(scope.isPreformatted)
	case r.seesMarkup():
		if err := r.scanStartTag(); err != nil {
			return err
		}
		return r.element(scope)
	case r.Sees("{{") && !scope.isLiteral:
		return r.interpolation()
	case scope.isPreformatted:
		r.lines(r.textEnd(!scope.isLiteral))
	default:
		r.words(r.textEnd(!scope.isLiteral))
	}
	return nil
}

// interpolation ends at the first "}}", even one in a string.
func (r *vueReader) interpolation() error {
	end := r.find(r.At+len("{{"), "}}")
	if end < 0 {
		return r.invalid()
	}
	r.Tree.Open(kindInterpolation, r.At)
	r.punctuation("{{")
	r.SkipSpace()
	if codeEnd := r.trimmedEnd(end); holdsEntity(r.Source[r.At:codeEnd]) {
		r.lines(codeEnd)
	} else {
		r.filteredExpression(codeEnd)
	}
	r.At = end
	r.punctuation("}}")
	r.Tree.Close(r.At)
	return nil
}

// holdsEntity finds "a &lt; b" and even "a&&copy", which Vue decodes before it parses them.
func holdsEntity(code string) bool {
	for _, after := range strings.Split(code, "&")[1:] {
		if after != "" && (isLetter(after[0]) || after[0] == '#') {
			return html.UnescapeString(code) != code
		}
	}
	return false
}

// value takes an attribute's value as what its name says that it is.
func (r *vueReader) value(name string, end int, scope vueScope) {
	text, directive := r.Source[r.At:end], longName(name)
	switch {
	case scope.isLiteral || holdsEntity(text):
		r.lines(end)
	case name == "class":
		r.words(end)
	case name == "style" && strings.Contains(text, ":") && !strings.ContainsAny(text, "{}"):
		r.Take(kindDeclarations, end)
	case name == "v-for":
		r.loop(end)
	case isDirective(directive, "v-slot"), name == "slot-scope":
		r.code(kindPattern, end)
	case isDirective(directive, "v-on") && holdsStatements(text):
		r.wrapped(kindHandler, kindStatements, end)
	case strings.HasPrefix(directive, "v-"):
		r.filteredExpression(end)
	default:
		r.lines(end)
	}
}

// longName spells out a directive: "@click" is "v-on:click".
func longName(name string) string {
	if len(name) > 1 {
		switch name[0] {
		case ':':
			return "v-bind" + name
		case '.':
			return "v-bind " + name // It also has the modifier "prop".
		case '@':
			return "v-on:" + name[1:]
		case '#':
			return "v-slot:" + name[1:]
		}
	}
	return name
}

func isDirective(name, directive string) bool {
	rest, hasPrefix := strings.CutPrefix(name, directive)
	return hasPrefix && (rest == "" || kit.IsOneOf(rest[0], ":."))
}

var startsFunction = lazy.Pattern(`^\s*(?:async\s*)?(?:function\b|(?:\([^()]*\)|[\w$]+)\s*(?::[^=]+)?=>)`)

// holdsStatements follows Vue: any ";" makes statements of a handler that is no function. So "save;" does not call save.
func holdsStatements(handler string) bool {
	return strings.Contains(handler, ";") && (holdsOutermost(handler, ";,") || !startsFunction().MatchString(handler))
}

func (r *vueReader) wrapped(wrapper, kind, end int) {
	r.Tree.Open(wrapper, r.At)
	r.code(kind, end)
	r.Tree.Close(end)
}

// filteredExpression tells "a | b" from "(a | b)", since only the first is a filter in Vue 2.
func (r *vueReader) filteredExpression(end int) {
	text := r.Source[r.At:end]
	startsFilter := func(before, rest string) bool {
		return strings.HasPrefix(rest, "|") && !strings.HasPrefix(rest, "||") && !strings.HasSuffix(before, "|")
	}
	if strings.Contains(text, "|") && findOutermost(text, startsFilter) >= 0 {
		r.wrapped(kindFiltered, kindExpression, end)
	} else {
		r.code(kindExpression, end)
	}
}

// loop takes "(item, index) in items". Vue splits it at the first "in" or "of", wherever that stands.
func (r *vueReader) loop(end int) {
	r.At = min(r.Skip(r.At, spaces), end)
	text := r.Source[r.At:end]
	for at := range len(text) {
		if !isKeyword("in", text[:at], text[at:]) && !isKeyword("of", text[:at], text[at:]) {
			continue
		}
		keyword := r.At + at
		namesEnd := r.trimmedEnd(keyword)
		if r.Sees("(") && r.Source[namesEnd-1] == ')' {
			r.Take(kindOptional, r.At+1)
			r.code(kindPattern, namesEnd-1)
			r.Take(kindOptional, namesEnd)
		} else {
			r.code(kindPattern, namesEnd)
		}
		r.At = keyword
		r.punctuation("in")
		r.code(kindExpression, r.trimmedEnd(end))
		return
	}
	r.lines(end)
}
