package python

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/outline"
)

var dialect = outline.Dialect{
	LineComment: "#",
	JoinsLines:  true,
	Strings: []outline.String{
		{Delimiter: `"""`, Multiline: true}, {Delimiter: `"`},
		{Delimiter: "'''", Multiline: true}, {Delimiter: "'"},
	},
	PrefixedString: scanFormatString,
	TopLevel: func() outline.LineRule {
		blocks := openBlocks{stack: []openBlock{{offset: outline.WholeFile}}}
		return blocks.beginStatement
	},
}

// openBlocks follows the indentation through one scan.
type openBlocks struct {
	stack          []openBlock
	afterDecorator bool
}

type openBlock struct {
	indent string
	offset int // of its first statement
}

func (b *openBlocks) innermost() openBlock { return b.stack[len(b.stack)-1] }

// beginStatement finds a seam above a statement that has an earlier sibling and does not belong to it.
func (b *openBlocks) beginStatement(s *outline.Scanner, indent string) (block int, isSeam bool) {
	isDecorated, expectsBlock := b.afterDecorator, s.Last == ':'
	b.afterDecorator = s.Sees("@")

	if outer := b.innermost().indent; len(indent) > len(outer) {
		extendsOuter := strings.HasPrefix(indent, outer) && strings.Trim(indent, " \t") == ""
		if !expectsBlock || !extendsOuter {
			s.Stop()
		}
		b.stack = append(b.stack, openBlock{indent, s.At})
		return 0, false
	}
	for len(b.innermost().indent) > len(indent) {
		b.stack = b.stack[:len(b.stack)-1]
	}
	if expectsBlock || b.innermost().indent != indent {
		s.Stop()
		return 0, false
	}
	switch s.NextWord() {
	case "else", "elif", "except", "finally":
		return 0, false
	}
	return b.innermost().offset, !isDecorated
}

// scanFormatString reads the rest of f"{a}" or t"{a}", raw or not.
func scanFormatString(s *outline.Scanner, prefix string) (found bool) {
	start, quote := s.At, s.Rest()[:1]
	hasHoles := len(prefix) <= len("rf") && strings.ContainsAny(prefix, "fFtT") && strings.Trim(prefix, "fFtTrR") == ""
	if !hasHoles || quote == "#" {
		return false
	}
	s.SkipString()
	if !holesClose(strings.Trim(s.Source[start:s.At], quote)) {
		s.Stop()
	}
	return true
}

// holesClose reports that a string did not end inside a hole, where Python 3.12 reads on: f"{a["b"]}".
func holesClose(body string) bool {
	depth := 0
	for i := 0; i < len(body); i++ {
		switch c := body[i]; {
		case c == '{' && depth == 0 && strings.HasPrefix(body[i:], "{{"): // an escaped brace
			i++
		case c == '{':
			depth++
		case depth == 0:
		case c == '}':
			depth--
		case c == '#' || c == '\\': // A comment or an escape could hide a brace.
			return false
		case c == '"' || c == '\'':
			inner, after, isClosed := strings.Cut(body[i+1:], body[i:i+1])
			isTripleQuoted := inner == "" && strings.HasPrefix(after, body[i:i+1])
			if !isClosed || isTripleQuoted || strings.ContainsAny(inner, `{}\`) {
				return false
			}
			i += len(inner) + 1
		}
	}
	return depth == 0
}
