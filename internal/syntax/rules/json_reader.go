//go:build !siftdiff_no_json && (!siftdiff_only || siftdiff_json)

package rules

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

const (
	jsonObject = iota + 1
	jsonArray
	jsonPair
	jsonString
	jsonName
	jsonNumber
	jsonLiteral
	jsonComment
	jsonComma
	jsonPunctuation
)

var jsonKinds = [...]string{
	"document", jsonObject: "object", jsonArray: "array", jsonPair: "pair", jsonString: "string", jsonName: "name",
	jsonNumber: "number", jsonLiteral: "boolean_or_null", jsonComment: "comment", jsonComma: ",", jsonPunctuation: "{}[]:",
}

// Keys below this depth are not symbols.
const jsonSymbolDepth = 2

type jsonReader struct {
	reading
	comments, trailingCommas bool
	closers                  []byte // of the open objects and arrays
}

func readJSON(path, source string, tree *syntax.Sketch) error {
	r := jsonReader{reading: reading{source: source, tree: tree}}
	r.comments, r.trailingCommas = jsonExtensions(path)
	// The other side of an added or deleted file is empty.
	if source != "" && !r.document() {
		return r.problem(syntaxErrorText, r.at)
	}
	return nil
}

// document reads one value, or the start of one, at each turn.
func (r *jsonReader) document() bool {
	for {
		depth := len(r.closers)
		if depth > 0 && r.closers[depth-1] == '}' && !r.key() {
			return false
		}
		switch r.peek() {
		case '{':
			r.open(jsonObject, '}')
		case '[':
			r.open(jsonArray, ']')
		default:
			if !r.scalar() {
				return false
			}
		}
		if len(r.closers) > depth {
			if r.peek() != r.closers[depth] {
				continue
			}
			r.close()
		}
		if !r.finishValue() {
			return false
		}
		if len(r.closers) == 0 {
			r.peek()
			return r.at == len(r.source)
		}
	}
}

// finishValue closes everything that ends after a value, and takes the comma before the next.
func (r *jsonReader) finishValue() bool {
	for len(r.closers) > 0 {
		closer := r.closers[len(r.closers)-1]
		if closer == '}' {
			r.tree.Close(r.at)
		}
		if r.peek() == ',' {
			if r.take(jsonComma, r.at+1); !r.trailingCommas || r.peek() != closer {
				return true
			}
		}
		if r.peek() != closer {
			return false
		}
		r.close()
	}
	return true
}

// peek moves to the next token and returns its first byte.
func (r *jsonReader) peek() byte {
	for r.skipSpace(); r.comments; r.skipSpace() {
		end := r.slashCommentEnd()
		if end < 0 {
			break
		}
		r.take(jsonComment, end)
	}
	return r.byteAt(r.at)
}

func (r *jsonReader) open(kind int, closer byte) {
	r.tree.Open(kind, r.at)
	r.take(jsonPunctuation, r.at+1)
	r.closers = append(r.closers, closer)
}

func (r *jsonReader) close() {
	r.take(jsonPunctuation, r.at+1)
	r.tree.Close(r.at)
	r.closers = r.closers[:len(r.closers)-1]
}

func (r *jsonReader) key() bool {
	if r.peek() != '"' {
		return false
	}
	r.tree.Open(jsonPair, r.at)
	switch end := r.quotedEnd(); {
	case end < 0:
		return false
	case len(r.closers) <= jsonSymbolDepth:
		r.takeKey(jsonString, jsonName, end)
	default:
		r.take(jsonString, end)
	}
	if r.peek() != ':' {
		return false
	}
	r.take(jsonPunctuation, r.at+1)
	return true
}

func (r *jsonReader) scalar() bool {
	var kind, end int
	switch {
	case r.sees(`"`):
		kind, end = jsonString, r.quotedEnd()
	case r.sees("true"), r.sees("null"):
		kind, end = jsonLiteral, r.at+len("true")
	case r.sees("false"):
		kind, end = jsonLiteral, r.at+len("false")
	default:
		kind, end = jsonNumber, r.numberEnd()
	}
	if end >= 0 {
		r.take(kind, end)
	}
	return end >= 0
}

// A number is compared as written, so its form needs no check either.
func (r *jsonReader) numberEnd() int {
	if strings.IndexByte("-0123456789", r.byteAt(r.at)) < 0 {
		return -1
	}
	return r.skip(r.at, "0123456789.-+eE")
}
