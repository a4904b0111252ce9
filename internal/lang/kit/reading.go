package kit

import (
	"fmt"
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A Reading is a [syntax.Reader]'s place in its source.
type Reading struct {
	Source string
	At     int
	Tree   *syntax.Sketch
}

// MaxReadingDepth bounds the stack of the readers that recurse.
const MaxReadingDepth = 1000

// ByteAt is 0 outside the source.
func (r *Reading) ByteAt(offset int) byte {
	if offset < 0 || offset >= len(r.Source) {
		return 0
	}
	return r.Source[offset]
}

// Sees reports whether the text comes next.
func (r *Reading) Sees(text string) bool { return strings.HasPrefix(r.Source[r.At:], text) }

// Take adds the text up to end as a token.
func (r *Reading) Take(kind, end int) {
	r.Tree.Leaf(kind, r.At, end)
	r.At = end
}

// Skip returns the first offset from this one on whose byte is not in the set.
func (r *Reading) Skip(offset int, set string) int {
	for offset < len(r.Source) && strings.IndexByte(set, r.Source[offset]) >= 0 {
		offset++
	}
	return offset
}

// SkipSpace moves past spaces, tabs and line breaks.
func (r *Reading) SkipSpace() {
	for r.At < len(r.Source) {
		if c := r.Source[r.At]; c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return
		}
		r.At++
	}
}

// WordEnd is the first offset from this one on that is not part of a word.
func (r *Reading) WordEnd(offset int) int {
	for syntax.IsWordByte(r.ByteAt(offset)) {
		offset++
	}
	return offset
}

// LineEnd is the offset of the next line feed, or the end of the source.
func (r *Reading) LineEnd(offset int) int {
	if length := strings.IndexByte(r.Source[offset:], '\n'); length >= 0 {
		return offset + length
	}
	return len(r.Source)
}

// QuotedEnd is the end of the one-line string with backslash escapes that starts here, or -1.
func (r *Reading) QuotedEnd() int {
	quote := r.Source[r.At]
	for i := r.At + 1; i < len(r.Source) && r.Source[i] >= ' '; i++ {
		switch r.Source[i] {
		case quote:
			return i + 1
		case '\\':
			i++
		}
	}
	return -1
}

// SlashCommentEnd is the end of the "//" or "/*" comment that starts here, or -1.
func (r *Reading) SlashCommentEnd() int {
	if r.Sees("//") {
		return r.LineEnd(r.At)
	}
	if r.Sees("/*") {
		if length := strings.Index(r.Source[r.At+2:], "*/"); length >= 0 {
			return r.At + length + len("/**/")
		}
	}
	return -1
}

// TakeKey adds a key of a data format. Its child, the name without quotes, makes it a symbol.
func (r *Reading) TakeKey(kind, nameKind, end int) {
	quote := 0
	if r.Sees(`"`) || r.Sees("'") {
		quote = 1
	}
	r.Tree.Open(kind, r.At)
	r.Tree.Leaf(nameKind, r.At+quote, end-quote)
	r.Tree.Close(end)
	r.At = end
}

// DeclaresKey is the symbol rule for a pair whose key may come from [Reading.TakeKey].
func DeclaresKey(pair syntax.Raw) syntax.Declaration {
	key := pair.First()
	if !key.First().Exists() {
		return syntax.Declaration{}
	}
	found := syntax.Declaration{Kind: "field", Name: key.First(), Body: key.Next()}
	if found.Body.Next().Is("object", "array", "mapping", "sequence") || found.Body.Next().Next().Exists() {
		found.Kind = "section"
	}
	return found
}

// Problem is an error that names the line of an offset.
func (r *Reading) Problem(what string, offset int) error {
	before := r.Source[:max(0, min(offset, len(r.Source)-1))]
	return fmt.Errorf("%s at line %d", what, 1+strings.Count(before, "\n"))
}

// The reasons for which a file is not read.
const (
	SyntaxErrorText = "syntax error"
	TooDeepText     = "syntax that is nested too deeply"
	TemplatedText   = "the file is a template"
)

// HoldsAny reports whether a text contains one of the parts.
func HoldsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

// HeaderDirectives picks the comments that a tool reads only at the top of a
// file, where isHeader holds. The rest of their group is judged line by line.
func HeaderDirectives(language *syntax.Language, isHeader func(syntax.Raw) bool) func(syntax.Group) ([]syntax.Extent, bool) {
	return func(group syntax.Group) (code []syntax.Extent, decided bool) {
		if !isHeader(group.Comments[0]) {
			return nil, false
		}
		for _, comment := range group.Comments {
			if isHeader(comment) || language.IsDirectiveLine(comment.Text()) {
				code = append(code, syntax.Extent{Start: comment.Start(), End: comment.End()})
			}
		}
		return code, true
	}
}

// Lists reports whether a word is in a list that is separated by spaces.
func Lists(list, word string) bool {
	if !strings.Contains(list, word) || word == "" {
		return false
	}
	for listed := range strings.FieldsSeq(list) {
		if listed == word {
			return true
		}
	}
	return false
}
