package notebook

import (
	"iter"
	"strings"

	"github.com/siftdiff/siftdiff/internal/cells"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A cursor finds the extents of JSON values. It passes over megabytes of output far faster than
// a decoder, because it checks little. [checkJSON] checks the part of the file that is compared.
type cursor struct {
	kit.Reading
	failed bool
}

func (c *cursor) peek() byte {
	c.SkipSpace()
	return c.ByteAt(c.At)
}

func (c *cursor) expect(punctuation byte) {
	if c.failed = c.failed || c.peek() != punctuation; !c.failed {
		c.At++
	}
}

// value moves past the next value.
func (c *cursor) value() syntax.Extent {
	c.SkipSpace()
	start := c.At
	for depth := 0; !c.failed; {
		switch c.peek() {
		case '"':
			end := cells.StringEnd(c.Source, c.At)
			c.At, c.failed = max(c.At, end), end < 0
		case '[', '{':
			c.At, depth = c.At+1, depth+1
		case ']', '}':
			c.At, depth, c.failed = c.At+1, depth-1, depth == 0
		default:
			length := strings.IndexAny(c.Source[min(c.At+1, len(c.Source)):], ",\"[]{} \t\r\n")
			c.At, c.failed = c.At+1+length, length < 0
		}
		if depth == 0 {
			break
		}
	}
	return syntax.Extent{Start: start, End: c.At}
}

// elements yields once for each element between two brackets. The caller moves past it.
func (c *cursor) elements(opener, closer byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		c.expect(opener)
		for index := 0; !c.failed && c.peek() != closer; index++ {
			if index > 0 {
				c.expect(',')
			}
			if c.SkipSpace(); c.failed || !yield(index) {
				return
			}
		}
		c.expect(closer)
	}
}

// members yields each key of an object and its extent. The caller moves past the value.
func (c *cursor) members() iter.Seq2[string, syntax.Extent] {
	return func(yield func(string, syntax.Extent) bool) {
		seen := map[string]bool{}
		for range c.elements('{', '}') {
			at := c.text()
			c.expect(':')
			if c.SkipSpace(); c.failed {
				return
			}
			key := c.Source[at.Start+1 : at.End-1]
			// Which of two equal keys counts is up to the program that reads them, and an escape can disguise one.
			c.failed = seen[key] || strings.Contains(key, `\`)
			if seen[key] = true; c.failed || !yield(key, at) {
				return
			}
		}
	}
}

// text moves past the next value, which must be a string.
func (c *cursor) text() syntax.Extent {
	c.failed = c.failed || c.peek() != '"'
	return c.value()
}
