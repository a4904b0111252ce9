//go:build !siftdiff_no_protobuf && (!siftdiff_only || siftdiff_protobuf)

package rules

import (
	"strings"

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
	reading
	depth int
}

func readProto(_, source string, tree *syntax.Sketch) error {
	r := protoReader{reading: reading{source: source, tree: tree}}
	if !r.statements() || r.at < len(source) {
		return r.problem(syntaxErrorText, r.at)
	}
	return nil
}

// peek moves to the next token and returns its first byte. protoc rejects "/*" inside a block comment.
func (r *protoReader) peek() byte {
	for r.skipSpace(); ; r.skipSpace() {
		end := r.slashCommentEnd()
		if end < 0 || r.sees("/*") && strings.Contains(r.source[r.at+2:end], "/*") {
			return r.byteAt(r.at)
		}
		r.take(protoComment, end)
	}
}

func (r *protoReader) statements() bool {
	for c := r.peek(); c != 0 && c != '}'; c = r.peek() {
		if c == ';' {
			r.take(protoSemicolon, r.at+1)
		} else if !r.statement() {
			return false
		}
	}
	return true
}

func (r *protoReader) statement() bool {
	r.tree.Open(protoStatement, r.at)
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
	r.tree.Close(r.at)
	return true
}

func (r *protoReader) bracketed(kind int, closer byte) bool {
	if r.depth++; r.depth > maxReadingDepth {
		return false
	}
	r.tree.Open(kind, r.at)
	r.take(protoPunctuation, r.at+1)
	for r.peek() != closer {
		if kind == protoBody && (!r.statements() || !r.sees("}")) || kind != protoBody && !r.element() {
			return false
		}
	}
	r.take(protoPunctuation, r.at+1)
	r.tree.Close(r.at)
	r.depth--
	return true
}

func (r *protoReader) element() bool {
	kind, end := protoPunctuation, r.at+1
	switch c := r.byteAt(r.at); {
	case c == '{':
		return r.bracketed(protoOptionValue, '}')
	case c == '[':
		return r.bracketed(protoList, ']')
	case c == '(':
		return r.bracketed(protoParameters, ')')
	case c == '"' || c == '\'':
		kind, end = protoString, r.quotedEnd()
	case protoIsDigit(c) || c == '.' && protoIsDigit(r.byteAt(end)):
		kind, end = protoNumber, r.numberEnd()
	case syntax.IsWordByte(c):
		kind, end = protoName, r.wordEnd(r.at)
	case c == ';':
		kind = protoSemicolon
	case c == ',':
		kind = protoComma
	case c == '=':
		kind = protoEquals
	case r.sees("/*") || strings.IndexByte(".<>:-+/", c) < 0:
		return false
	}
	if end >= 0 {
		r.take(kind, end)
	}
	return end >= 0
}

func protoIsDigit(c byte) bool { return '0' <= c && c <= '9' }

func (r *protoReader) numberEnd() int {
	for end := r.wordEnd(r.at); ; end = r.wordEnd(end + 1) {
		if c := r.byteAt(end); c != '.' && (c != '-' && c != '+' || r.source[end-1]|0x20 != 'e') {
			return end
		}
	}
}
