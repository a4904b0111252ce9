package protobuf

import (
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// The bundled grammar knows neither proto2 nor editions. White space only
// separates tokens here, so tokens in their brackets are all the tree needs.

const (
	kindStatement = iota + 1
	kindBody
	kindOptionValue
	kindList
	kindParameters
	kindName
	kindNumber
	kindString
	kindComment
	kindSemicolon
	kindComma
	kindEquals
	kindPunctuation
)

var kindNames = [...]string{
	"file", kindStatement: "statement", kindBody: "body", kindOptionValue: "option_value", kindList: "list",
	kindParameters: "parameters", kindName: "name", kindNumber: "number", kindString: "string", kindComment: "comment",
	kindSemicolon: ";", kindComma: ",", kindEquals: "=", kindPunctuation: "(.)",
}

type reader struct {
	kit.Reading
	depth int
}

func read(_, source string, tree *syntax.Sketch) error {
	r := reader{Reading: kit.Reading{Source: source, Tree: tree}}
	if !r.statements() || r.At < len(source) {
		return r.Problem(syntax.CouldNotParse, r.At)
	}
	return nil
}

// peek moves to the next token and returns its first byte. protoc rejects "/*" inside a block comment.
func (r *reader) peek() byte {
	for r.SkipSpace(); ; r.SkipSpace() {
		end := r.UnnestedCommentEnd()
		if end < 0 {
			return r.ByteAt(r.At)
		}
		r.Take(kindComment, end)
	}
}

func (r *reader) statements() bool {
	for c := r.peek(); c != 0 && c != '}'; c = r.peek() {
		if c == ';' {
			r.Take(kindSemicolon, r.At+1)
		} else if !r.statement() {
			return false
		}
	}
	return true
}

func (r *reader) statement() bool {
	r.Tree.Open(kindStatement, r.At)
	for previous := byte(0); previous != ';'; {
		c := r.peek()
		if c == '{' && previous != '=' { // message A {}, but not option a = {}
			if !r.bracketed(kindBody, '}') {
				return false
			}
			break
		}
		previous = c
		if !r.element() {
			return false
		}
	}
	r.Tree.Close(r.At)
	return true
}

func (r *reader) bracketed(kind int, closer byte) bool {
	r.depth++
	if r.depth > kit.MaxReadingDepth {
		return false
	}
	r.Tree.Open(kind, r.At)
	r.Take(kindPunctuation, r.At+1)
	for r.peek() != closer {
		var isValid bool
		if kind == kindBody {
			isValid = r.statements() && r.Sees("}")
		} else {
			isValid = r.element()
		}
		if !isValid {
			return false
		}
	}
	r.Take(kindPunctuation, r.At+1)
	r.Tree.Close(r.At)
	r.depth--
	return true
}

func (r *reader) element() bool {
	kind, end := kindPunctuation, r.At+1
	switch c := r.ByteAt(r.At); {
	case c == '{':
		return r.bracketed(kindOptionValue, '}')
	case c == '[':
		return r.bracketed(kindList, ']')
	case c == '(':
		return r.bracketed(kindParameters, ')')
	case kit.IsQuote(c):
		kind, end = kindString, r.QuotedEnd()
	case kit.IsDigit(c), c == '.' && kit.IsDigit(r.ByteAt(end)): // 5, .5
		kind, end = kindNumber, r.numberEnd()
	case syntax.IsWordByte(c):
		kind, end = kindName, r.WordEnd(r.At)
	case c == ';':
		kind = kindSemicolon
	case c == ',':
		kind = kindComma
	case c == '=':
		kind = kindEquals
	case r.Sees("/*") || !kit.IsOneOf(c, ".<>:-+/"): // peek has taken every valid comment.
		return false
	}
	if end >= 0 {
		r.Take(kind, end)
	}
	return end >= 0
}

func (r *reader) numberEnd() int {
	for end := r.WordEnd(r.At); ; end = r.WordEnd(end + 1) {
		c := r.ByteAt(end)
		isPoint := c == '.'                                             // 1.5
		isSign := (c == '-' || c == '+') && r.Source[end-1]|0x20 == 'e' // 1e-5
		if !isPoint && !isSign {
			return end
		}
	}
}
