package component

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

type svelteReader struct {
	markup
	// usual is the spacing of an element that shows no sign of another.
	usual spacing
}

// A spacing says how much of the white space in an element's content counts.
type spacing uint8

const (
	// collapsed is how a browser shows text: a run of white space is one space.
	collapsed spacing = iota
	// keptInText is what Svelte itself does. It trims each run of words and interpolations, and keeps the space inside.
	keptInText
	preformatted
)

func readSvelte(_, source string, tree *syntax.Sketch) error {
	r := svelteReader{markup: markup{Reading: kit.Reading{Source: source, Tree: tree}}}
	switch whole := tree.Whole(); {
	case strings.Contains(whole, "preserveWhitespace"):
		r.usual = preformatted
	case kit.StylesKeepSpace(strings.ToLower(whole)):
		r.usual = keptInText
	default:
		r.usual = collapsed
	}
	if err := r.content(r.usual); err != nil {
		return err
	}
	if r.At < len(source) {
		return r.invalid()
	}
	return nil
}

// content reads up to an end tag, or to a tag that continues or ends a block.
func (r *svelteReader) content(space spacing) (err error) {
	for err == nil && r.At < len(r.Source) && !r.Sees("</") {
		switch sigil := r.sigil(r.At); {
		case r.Sees("<!--"):
			err = r.comment(space == preformatted)
		case r.Sees("<"):
			err = r.element(space)
		case sigil == ':' || sigil == '/':
			return nil
		case sigil == '#':
			err = r.block(space)
		case sigil == '@':
			err = r.specialTag()
		case sigil == declarationSigil:
			err = r.braces(kindHoisted, func(end int) { r.code(kindStatements, end) })
		case space == keptInText:
			err = r.keptText()
		case sigil == expressionSigil:
			err = r.interpolation()
		case space == preformatted:
			r.lines(r.until(r.At, "<{"))
		default:
			r.words(r.until(r.At, "<{"))
		}
	}
	return err
}

// keptText takes a run of text and interpolations exactly, but for the white space around it.
func (r *svelteReader) keptText() error {
	r.SkipSpace()
	if end := r.until(r.At, "<{"); end == r.At && r.sigil(end) != expressionSigil {
		return nil
	}
	r.Tree.Open(kindText, r.At)
	for {
		end := r.until(r.At, "<{")
		if r.sigil(end) != expressionSigil {
			r.lines(r.trimmedEnd(end))
			r.Tree.Close(r.At)
			return nil
		}
		r.lines(end)
		if err := r.interpolation(); err != nil {
			return err
		}
	}
}

func (r *svelteReader) element(outer spacing) error {
	name := r.tagName()
	if !isLetter(r.ByteAt(r.At + 1)) {
		return r.invalid()
	}
	holdsCode := name == "script" || name == "style"
	if holdsCode && r.depth == 0 {
		if err := r.scanTag(); err != nil {
			return err
		}
		return r.section()
	}
	if err := r.enter(kindElement); err != nil {
		return err
	}
	defer r.leave()
	selfCloses, isPreprocessed, err := r.startTag(name)
	switch {
	case err != nil || selfCloses || isVoid(name):
		return err
	case holdsCode || isPreprocessed:
		return r.rawContent(name, kindData)
	}
	if err := r.content(r.spacingIn(name, outer)); err != nil {
		return err
	}
	return r.endTag(name)
}

func (r *svelteReader) spacingIn(name string, outer spacing) spacing {
	switch {
	case outer == preformatted || kit.Lists("pre textarea title", name):
		return preformatted
	case !isStandard(name) || name == "code": // A component may put its text into a <pre>.
		return keptInText
	}
	return r.usual
}

// isStandard is false for <Button>, <ui.button>, <my-button> and <svelte:self>.
func isStandard(name string) bool { return name[0] >= 'a' && !strings.ContainsAny(name, ".-:") }

// startTag also reports <template lang="pug">, whose content a preprocessor replaces.
func (r *svelteReader) startTag(element string) (selfCloses, isPreprocessed bool, err error) {
	r.openStartTag()
	for r.SkipSpace(); err == nil && !r.Sees(">") && !r.Sees("/>"); r.SkipSpace() {
		isPreprocessed = isPreprocessed || (element == "template" && r.Sees("lang"))
		if end := r.SlashCommentEnd(); end >= 0 {
			r.Take(kindComment, end)
			continue
		}
		r.Tree.Open(kindAttribute, r.At)
		if r.Sees("{") {
			err = r.braces(kindInterpolation, r.namelessAttribute)
		} else {
			err = r.namedAttribute(element)
		}
		r.Tree.Close(r.At)
	}
	if err == nil {
		selfCloses, err = r.closeStartTag()
	}
	return selfCloses, isPreprocessed, err
}

// namelessAttribute takes the inside of {value}, {...rest} or {@attach tooltip}.
func (r *svelteReader) namelessAttribute(end int) {
	r.SkipSpace()
	switch {
	case r.Sees("..."):
		r.punctuation("...")
	case r.keyword("@attach"):
	case nameLength(r.Source[r.At:end]) < r.trimmedEnd(end)-r.At: // {a.b} is an error.
		r.lines(end)
		return
	}
	r.code(kindExpression, end)
}

func (r *svelteReader) namedAttribute(element string) error {
	name := r.Source[r.At:r.until(r.At, spaces+`/>="'`)]
	if name == "" {
		return r.invalid()
	}
	equals := r.Skip(r.At+len(name), spaces)
	if r.ByteAt(equals) != '=' {
		r.Take(kindName, r.At+len(name))
		return nil
	}
	valueStart := r.Skip(equals+1, spaces)
	directive, target, isDirective := strings.Cut(name, ":")
	if end := r.repeatedNameEnd(valueStart, target); isDirective && end >= 0 && kit.Lists("bind class style", directive) {
		r.Take(kindName, r.At+len(name)) // bind:value={value} is bind:value.
		r.At = equals
		r.Take(kindOptional, end)
		return nil
	}
	if r.repeatedNameEnd(valueStart, name) >= 0 && !r.quotesMatter(element, name, valueStart) {
		r.Take(kindOptional, equals+1) // value={value} is {value}.
	} else {
		r.Take(kindName, r.At+len(name))
		r.At = equals
		r.punctuation("=")
	}
	r.At = valueStart
	return r.value(element, name)
}

// repeatedNameEnd is the end of a value that is only a name in braces, or -1.
func (r *svelteReader) repeatedNameEnd(valueStart int, name string) int {
	quote, at := r.quoteAt(valueStart), valueStart
	at += len(quote)
	if r.ByteAt(at) != '{' || name == "" || nameLength(name) < len(name) {
		return -1
	}
	at = r.Skip(at+1, spaces)
	if !strings.HasPrefix(r.Source[at:], name) {
		return -1
	}
	at = r.Skip(at+len(name), spaces)
	if r.ByteAt(at) != '}' || !r.endsValue(at+1, quote) {
		return -1
	}
	return at + len("}") + len(quote)
}

func (r *svelteReader) quoteAt(offset int) string {
	if kit.IsQuote(r.ByteAt(offset)) {
		return r.Source[offset : offset+1]
	}
	return ""
}

func (r *svelteReader) endsValue(at int, quote string) bool {
	if quote != "" {
		return r.ByteAt(at) == quote[0]
	}
	return kit.IsOneOf(r.ByteAt(at), spaces+"\"'=<>`") || strings.HasPrefix(r.Source[at:], "/>")
}

// quotesMatter finds class="{a}", which no longer takes an object, and <Card a="{b}">, of which the compiler warns.
func (r *svelteReader) quotesMatter(element, attribute string, valueStart int) bool {
	startsWithCode := r.quoteAt(valueStart) != "" && r.ByteAt(valueStart+1) == '{'
	return startsWithCode && (attribute == "class" || (!isStandard(element) && !strings.Contains(attribute, ":")))
}

// value takes text with interpolations. That of an element's class is a list of words.
func (r *svelteReader) value(element, attribute string) error {
	quote, quoteKind := r.quoteAt(r.At), kindOptional
	if r.quotesMatter(element, attribute, r.At) {
		quoteKind = kindPunctuation
	}
	if quote == "" && r.endsValue(r.At, quote) {
		return r.invalid()
	}
	takeText := r.lines
	if attribute == "class" && isStandard(element) {
		takeText = r.words
		r.Tree.Open(kindClasses, r.At)
		defer func() { r.Tree.Close(r.At) }()
	}
	r.takeQuote(quote != "", quoteKind)
	for !r.endsValue(r.At, quote) {
		end := r.At
		for end < len(r.Source) && r.Source[end] != '{' && !r.endsValue(end, quote) {
			end++
		}
		if end == len(r.Source) {
			return r.invalid()
		}
		takeText(end)
		if r.Sees("{") {
			if err := r.interpolation(); err != nil {
				return err
			}
		}
	}
	r.takeQuote(quote != "", quoteKind)
	return nil
}
