package groovy

import (
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// The bundled grammar ignores the line breaks that end statements, and reads "println a" as a
// declaration. This reader finds brackets and statements, and leaves expressions as rows of tokens.
const (
	kindFile = iota
	kindComment
	kindName
	kindKeyword
	kindNumber
	kindString
	kindStringName // a string's text, which may name a symbol
	kindKeyString  // 'a' in ['a': 1]
	kindTemplate   // a string of several tokens
	kindQuote
	kindText
	kindExactText
	kindInterpolation
	kindStatement
	kindSequel // a statement that may be the rest of the one above
	kindBlock
	kindClassBody
	kindGroup
	kindList
	kindOptionalBrackets
	kindOptional // a separator
	kindPunctuation
)

// kindNames follows the order of the constants above. A sequel counts as punctuation, so that no cut lies above it.
var kindNames = [...]string{"file", "comment", "identifier", "keyword", "number", "string", "name", "key_string", "template", "quote",
	"string_text", "regex_text", "interpolation", "statement", "...", "block", "class_body", "group", "list", "optional_brackets", "optional", "."}

type reader struct {
	lexer
	next int // the index of the token to take
}

func read(_, source string, tree *syntax.Sketch) error {
	r := reader{lexer: lexer{Reading: kit.Reading{Source: source, Tree: tree}}, next: 1}
	if r.lexFile(); r.err != nil {
		return r.err
	}
	r.At = 0
	r.statements(len(r.tokens)-1, false)
	r.takeComments()
	return r.err
}

func (r *reader) sort(index int) tokenSort { return r.tokens[index].sort }

// after is the index that follows a token, with all that it opens.
func (r *reader) after(index int) int { return int(r.tokens[index].last) + 1 }

// is reports whether a token of code has the text.
func (r *reader) is(index int, text string) bool {
	return r.text(index) == text && r.sort(index) < plainString
}

func (r *reader) takeComments() {
	start := int(r.tokens[r.next].start)
	for r.At < start {
		if c := r.Source[r.At]; c == '/' || c == '#' {
			r.Take(kindComment, r.commentEnd())
		} else {
			r.At++
		}
	}
}

func (r *reader) take(kind int) {
	r.takeComments()
	r.Take(kind, int(r.tokens[r.next].end))
	r.next++
}

func (r *reader) open(kind int) {
	r.takeComments()
	r.Tree.Open(kind, r.At)
}

// statements reads up to the token at end.
func (r *reader) statements(end int, inClass bool) {
	startsSurely := true
	for r.next < end {
		if r.is(r.next, ";") {
			r.take(kindPunctuation)
			startsSurely = true
			continue
		}
		s := statement{inClass: inClass, startsSurely: startsSurely}
		r.statement(&s, end)
		startsSurely = s.endsSurely || s.isPrefix
		if s.endsSurely && r.is(r.next, ";") && r.startsAfresh(r.next+1) {
			r.take(kindOptional)
		}
	}
}

func (r *reader) statement(s *statement, end int) {
	if r.depth++; r.depth > kit.MaxReadingDepth { // if (a) if (b) if (c)
		r.fail(kit.TooDeepText)
		r.next = end
		return
	}
	if s.startsSurely && r.startsAfresh(r.next) {
		r.open(kindStatement)
	} else {
		r.open(kindSequel)
	}
	s.first, s.afterAnnotations = r.next, r.annotationsEnd(r.next)
	for more := true; more; {
		index := r.next
		r.part(s)
		r.note(s, index)
		if r.awaitsBody(s, index) && r.next < end && !r.is(r.next, ";") {
			body := statement{startsSurely: true}
			r.statement(&body, end)
			s.endsSurely = body.endsSurely
			more = r.next < end && r.continuesWithElse(s)
		} else {
			more = r.goesOn(s, index, end)
		}
	}
	r.Tree.Close(r.At)
	r.depth--
}

// part reads a token of a statement, with all that it opens.
func (r *reader) part(s *statement) {
	switch {
	case r.is(r.next, "{") && s.awaitsClassBody:
		r.block(kindClassBody)
	case r.is(r.next, "("):
		r.group(s)
	default:
		r.operand(r.next == s.first)
	}
}

func (r *reader) operand(startsStatement bool) {
	switch r.sort(r.next) {
	case name:
		r.take(kindName)
	case keyword, valueWord:
		r.take(kindKeyword)
	case number:
		r.take(kindNumber)
	case plainString:
		r.plainString()
	case stringStart:
		r.template()
	case opener:
		if r.is(r.next, "{") {
			r.block(kindBlock)
			return
		}
		isLiteral := r.is(r.next, "[") && (startsStatement || !r.endsOperand(r.next-1)) // a[1,] is not a[1].
		r.row(kindList, isLiteral)
	default:
		r.take(kindPunctuation)
	}
}

func (r *reader) block(kind int) {
	end := r.after(r.next) - 1
	r.open(kind)
	r.take(kindPunctuation)
	r.statements(end, kind == kindClassBody)
	r.take(kindPunctuation)
	r.Tree.Close(r.At)
}

func (r *reader) group(s *statement) {
	switch {
	case r.is(r.next-1, "try"): // Line breaks part its resources.
		r.block(kindGroup)
	case r.parenthesesAreOptional(s):
		r.row(kindOptionalBrackets, false)
	default:
		r.row(kindGroup, false)
	}
}

// row reads brackets in which line breaks mean nothing.
func (r *reader) row(kind int, allowsTrailingComma bool) {
	end := r.after(r.next) - 1
	r.open(kind)
	r.take(kindPunctuation)
	s := statement{first: -1}
	for r.next < end {
		index := r.next
		switch {
		case allowsTrailingComma && index+1 == end && r.is(index, ",") && r.endsOperand(index-1):
			r.take(kindOptional)
		case r.isQuotedKey(index):
			r.take(kindKeyString)
		default:
			r.part(&s)
		}
		r.note(&s, index)
	}
	r.take(kindPunctuation)
	r.Tree.Close(r.At)
}

func (r *reader) plainString() {
	isBesideParenthesis := r.is(r.next-1, "(") || r.is(r.next+1, "(") // stage('Build'), def "adds two"()
	if inside := insideOf(r.text(r.next)); isBesideParenthesis && len(inside) == len(r.text(r.next))-len(`""`) {
		r.takeComments()
		r.TakeKey(kindString, kindStringName, int(r.tokens[r.next].end))
		r.next++
		return
	}
	r.take(kindString)
}

func (r *reader) template() {
	end := r.after(r.next) - 1
	r.open(kindTemplate)
	r.take(kindQuote)
	for r.next < end {
		switch r.sort(r.next) {
		case dollar:
			r.interpolation()
		case exactText:
			r.take(kindExactText)
		default:
			r.take(kindText)
		}
	}
	r.take(kindQuote)
	r.Tree.Close(r.At)
}

// interpolation gives "$a.b" and "${a.b}" one shape.
func (r *reader) interpolation() {
	end := r.after(r.next)
	r.open(kindInterpolation)
	r.take(kindPunctuation)
	if r.is(r.next, "{") {
		r.block(kindOptionalBrackets)
	} else {
		r.open(kindStatement)
		for r.next < end {
			r.operand(false)
		}
		r.Tree.Close(r.At)
	}
	r.Tree.Close(r.At)
}
