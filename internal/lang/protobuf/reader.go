package protobuf

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// The bundled grammar knows neither proto2 nor editions. White space only
// separates tokens here, so tokens in their brackets are all the tree needs.

const (
	protoStatement = iota + 1
	protoBody
	protoOptionValue
	protoList
	protoParameters
	protoName
	protoNumber
	protoString
	protoComment
	protoSemicolon
	protoComma
	protoEquals
	protoPunctuation
)

var protoKinds = [...]string{
	"file", protoStatement: "statement", protoBody: "body", protoOptionValue: "option_value", protoList: "list",
	protoParameters: "parameters", protoName: "name", protoNumber: "number", protoString: "string", protoComment: "comment",
	protoSemicolon: ";", protoComma: ",", protoEquals: "=", protoPunctuation: "(.)",
}

type protoReader struct {
	kit.Reading
	depth int
}

func readProto(_, source string, tree *syntax.Sketch) error {
	r := protoReader{Reading: kit.Reading{Source: source, Tree: tree}}
	if !r.statements() || r.At < len(source) {
		return r.Problem(kit.SyntaxErrorText, r.At)
	}
	return nil
}

// peek moves to the next token and returns its first byte. protoc rejects "/*" inside a block comment.
func (r *protoReader) peek() byte {
	for r.SkipSpace(); ; r.SkipSpace() {
		end := r.SlashCommentEnd()
		if end < 0 || r.Sees("/*") && strings.Contains(r.Source[r.At+2:end], "/*") {
			return r.ByteAt(r.At)
		}
		r.Take(protoComment, end)
	}
}

func (r *protoReader) statements() bool {
	for c := r.peek(); c != 0 && c != '}'; c = r.peek() {
		if c == ';' {
			r.Take(protoSemicolon, r.At+1)
		} else if !r.statement() {
			return false
		}
	}
	return true
}

func (r *protoReader) statement() bool {
	r.Tree.Open(protoStatement, r.At)
	for previous := byte(0); previous != ';'; {
		c := r.peek()
		if c == '{' && previous != '=' {
			if !r.bracketed(protoBody, '}') {
				return false
			}
			break
		}
		if previous = c; !r.element() {
			return false
		}
	}
	r.Tree.Close(r.At)
	return true
}

func (r *protoReader) bracketed(kind int, closer byte) bool {
	if r.depth++; r.depth > kit.MaxReadingDepth {
		return false
	}
	r.Tree.Open(kind, r.At)
	r.Take(protoPunctuation, r.At+1)
	for r.peek() != closer {
		if kind == protoBody && (!r.statements() || !r.Sees("}")) || kind != protoBody && !r.element() {
			return false
		}
	}
	r.Take(protoPunctuation, r.At+1)
	r.Tree.Close(r.At)
	r.depth--
	return true
}

func (r *protoReader) element() bool {
	kind, end := protoPunctuation, r.At+1
	switch c := r.ByteAt(r.At); {
	case c == '{':
		return r.bracketed(protoOptionValue, '}')
	case c == '[':
		return r.bracketed(protoList, ']')
	case c == '(':
		return r.bracketed(protoParameters, ')')
	case c == '"' || c == '\'':
		kind, end = protoString, r.QuotedEnd()
	case protoIsDigit(c) || c == '.' && protoIsDigit(r.ByteAt(end)):
		kind, end = protoNumber, r.numberEnd()
	case syntax.IsWordByte(c):
		kind, end = protoName, r.WordEnd(r.At)
	case c == ';':
		kind = protoSemicolon
	case c == ',':
		kind = protoComma
	case c == '=':
		kind = protoEquals
	case r.Sees("/*") || strings.IndexByte(".<>:-+/", c) < 0:
		return false
	}
	if end >= 0 {
		r.Take(kind, end)
	}
	return end >= 0
}

func protoIsDigit(c byte) bool { return '0' <= c && c <= '9' }

func (r *protoReader) numberEnd() int {
	for end := r.WordEnd(r.At); ; end = r.WordEnd(end + 1) {
		if c := r.ByteAt(end); c != '.' && (c != '-' && c != '+' || r.Source[end-1]|0x20 != 'e') {
			return end
		}
	}
}
