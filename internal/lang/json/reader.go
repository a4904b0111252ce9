package json

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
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
	kit.Reading
	comments, trailingCommas bool
	closers                  []byte // of the open objects and arrays
}

func readJSON(path, source string, tree *syntax.Sketch) error {
	r := jsonReader{Reading: kit.Reading{Source: source, Tree: tree}}
	r.comments, r.trailingCommas = jsonExtensions(path)
	// The other side of an added or deleted file is empty.
	if source != "" && !r.document() {
		return r.Problem(kit.SyntaxErrorText, r.At)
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
			return r.At == len(r.Source)
		}
	}
}

// finishValue closes everything that ends after a value, and takes the comma before the next.
func (r *jsonReader) finishValue() bool {
	for len(r.closers) > 0 {
		closer := r.closers[len(r.closers)-1]
		if closer == '}' {
			r.Tree.Close(r.At)
		}
		if r.peek() == ',' {
			if r.Take(jsonComma, r.At+1); !r.trailingCommas || r.peek() != closer {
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
	for r.SkipSpace(); r.comments; r.SkipSpace() {
		end := r.SlashCommentEnd()
		if end < 0 {
			break
		}
		r.Take(jsonComment, end)
	}
	return r.ByteAt(r.At)
}

func (r *jsonReader) open(kind int, closer byte) {
	r.Tree.Open(kind, r.At)
	r.Take(jsonPunctuation, r.At+1)
	r.closers = append(r.closers, closer)
}

func (r *jsonReader) close() {
	r.Take(jsonPunctuation, r.At+1)
	r.Tree.Close(r.At)
	r.closers = r.closers[:len(r.closers)-1]
}

func (r *jsonReader) key() bool {
	if r.peek() != '"' {
		return false
	}
	r.Tree.Open(jsonPair, r.At)
	switch end := r.QuotedEnd(); {
	case end < 0:
		return false
	case len(r.closers) <= jsonSymbolDepth:
		r.TakeKey(jsonString, jsonName, end)
	default:
		r.Take(jsonString, end)
	}
	if r.peek() != ':' {
		return false
	}
	r.Take(jsonPunctuation, r.At+1)
	return true
}

func (r *jsonReader) scalar() bool {
	var kind, end int
	switch {
	case r.Sees(`"`):
		kind, end = jsonString, r.QuotedEnd()
	case r.Sees("true"), r.Sees("null"):
		kind, end = jsonLiteral, r.At+len("true")
	case r.Sees("false"):
		kind, end = jsonLiteral, r.At+len("false")
	default:
		kind, end = jsonNumber, r.numberEnd()
	}
	if end >= 0 {
		r.Take(kind, end)
	}
	return end >= 0
}

// A number is compared as written, so its form needs no check either.
func (r *jsonReader) numberEnd() int {
	if strings.IndexByte("-0123456789", r.ByteAt(r.At)) < 0 {
		return -1
	}
	return r.Skip(r.At, "0123456789.-+eE")
}
