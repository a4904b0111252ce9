package json

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

const (
	kindObject = iota + 1
	kindArray
	kindPair
	kindString
	kindName
	kindNumber
	kindLiteral
	kindComment
	kindComma
	kindPunctuation
)

var kindNames = [...]string{
	"document", kindObject: "object", kindArray: "array", kindPair: "pair", kindString: "string", kindName: "name",
	kindNumber: "number", kindLiteral: "boolean_or_null", kindComment: "comment", kindComma: ",", kindPunctuation: "{}[]:",
}

// Keys below this depth are not symbols.
const symbolDepth = 2

type reader struct {
	kit.Reading
	comments, trailingCommas bool
	closers                  []byte // of the open objects and arrays
}

func read(path, source string, tree *syntax.Sketch) error {
	r := reader{Reading: kit.Reading{Source: source, Tree: tree}}
	r.comments, r.trailingCommas = extensionsFor(path)
	return r.read()
}

func readWithComments(_, source string, tree *syntax.Sketch) error {
	r := reader{Reading: kit.Reading{Source: source, Tree: tree}, comments: true, trailingCommas: true}
	return r.read()
}

func (r *reader) read() error {
	// The other side of an added or deleted file is empty.
	if r.Source != "" && !r.document() {
		return r.Problem(syntax.CouldNotParse, r.At)
	}
	return nil
}

// maxTokens goes by punctuation, so that the words of a long string do not count.
func maxTokens(source string) int {
	count := func(mark string) int { return strings.Count(source, mark) }
	keysAndColons, commasAndValues := 2*count(":"), 2*count(",")
	bracketsAndFirstValues, comments := 3*(count("{")+count("[")), count("//")+count("/*")
	return keysAndColons + commasAndValues + bracketsAndFirstValues + comments + 1
}

// document reads one value, or the start of one, at each turn.
func (r *reader) document() bool {
	for {
		depth := len(r.closers)
		if depth > 0 && r.closers[depth-1] == '}' && !r.key() {
			return false
		}
		switch r.peek() {
		case '{':
			r.open(kindObject, '}')
		case '[':
			r.open(kindArray, ']')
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
func (r *reader) finishValue() bool {
	for len(r.closers) > 0 {
		closer := r.closers[len(r.closers)-1]
		if closer == '}' {
			r.Tree.Close(r.At)
		}
		if r.peek() == ',' {
			r.Take(kindComma, r.At+1)
			isTrailing := r.trailingCommas && r.peek() == closer // [1,]
			if !isTrailing {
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
func (r *reader) peek() byte {
	for r.SkipSpace(); r.comments; r.SkipSpace() {
		end := r.SlashCommentEnd()
		if end < 0 {
			break
		}
		r.Take(kindComment, end)
	}
	return r.ByteAt(r.At)
}

func (r *reader) open(kind int, closer byte) {
	r.Tree.Open(kind, r.At)
	r.Take(kindPunctuation, r.At+1)
	r.closers = append(r.closers, closer)
}

func (r *reader) close() {
	r.Take(kindPunctuation, r.At+1)
	r.Tree.Close(r.At)
	r.closers = r.closers[:len(r.closers)-1]
}

func (r *reader) key() bool {
	if r.peek() != '"' {
		return false
	}
	r.Tree.Open(kindPair, r.At)
	switch end := r.QuotedEnd(); {
	case end < 0:
		return false
	case len(r.closers) <= symbolDepth:
		r.TakeKey(kindString, kindName, end)
	default:
		r.Take(kindString, end)
	}
	if r.peek() != ':' {
		return false
	}
	r.Take(kindPunctuation, r.At+1)
	return true
}

func (r *reader) scalar() bool {
	var kind, end int
	switch {
	case r.Sees(`"`):
		kind, end = kindString, r.QuotedEnd()
	case r.Sees("true"), r.Sees("null"):
		kind, end = kindLiteral, r.At+len("true")
	case r.Sees("false"):
		kind, end = kindLiteral, r.At+len("false")
	default:
		kind, end = kindNumber, r.numberEnd()
	}
	if end >= 0 {
		r.Take(kind, end)
	}
	return end >= 0
}

// A number is compared as written, so its form needs no check either.
func (r *reader) numberEnd() int {
	if !kit.IsOneOf(r.ByteAt(r.At), "-0123456789") {
		return -1
	}
	return r.Skip(r.At, "0123456789.-+eE")
}
