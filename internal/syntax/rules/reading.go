package rules

import (
	"fmt"
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A reading is a [syntax.Reader]'s place in its source.
type reading struct {
	source string
	at     int
	tree   *syntax.Sketch
}

// maxReadingDepth bounds the stack of the readers that recurse.
const maxReadingDepth = 1000

// byteAt is 0 outside the source.
func (r *reading) byteAt(offset int) byte {
	if offset < 0 || offset >= len(r.source) {
		return 0
	}
	return r.source[offset]
}

func (r *reading) sees(text string) bool { return strings.HasPrefix(r.source[r.at:], text) }

// take adds the text up to end as a token.
func (r *reading) take(kind, end int) {
	r.tree.Leaf(kind, r.at, end)
	r.at = end
}

// skip returns the first offset from this one on whose byte is not in the set.
func (r *reading) skip(offset int, set string) int {
	for offset < len(r.source) && strings.IndexByte(set, r.source[offset]) >= 0 {
		offset++
	}
	return offset
}

func (r *reading) skipSpace() {
	for r.at < len(r.source) {
		if c := r.source[r.at]; c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return
		}
		r.at++
	}
}

func (r *reading) wordEnd(offset int) int {
	for syntax.IsWordByte(r.byteAt(offset)) {
		offset++
	}
	return offset
}

// lineEnd is the offset of the next line feed, or the end of the source.
func (r *reading) lineEnd(offset int) int {
	if length := strings.IndexByte(r.source[offset:], '\n'); length >= 0 {
		return offset + length
	}
	return len(r.source)
}

// quotedEnd is the end of the one-line string with backslash escapes that starts here, or -1.
func (r *reading) quotedEnd() int {
	quote := r.source[r.at]
	for i := r.at + 1; i < len(r.source) && r.source[i] >= ' '; i++ {
		switch r.source[i] {
		case quote:
			return i + 1
		case '\\':
			i++
		}
	}
	return -1
}

// slashCommentEnd is the end of the "//" or "/*" comment that starts here, or -1.
func (r *reading) slashCommentEnd() int {
	if r.sees("//") {
		return r.lineEnd(r.at)
	}
	if r.sees("/*") {
		if length := strings.Index(r.source[r.at+2:], "*/"); length >= 0 {
			return r.at + length + len("/**/")
		}
	}
	return -1
}

// takeKey adds a key of a data format. Its child, the name without quotes, makes it a symbol.
func (r *reading) takeKey(kind, nameKind, end int) {
	quote := 0
	if r.sees(`"`) || r.sees("'") {
		quote = 1
	}
	r.tree.Open(kind, r.at)
	r.tree.Leaf(nameKind, r.at+quote, end-quote)
	r.tree.Close(end)
	r.at = end
}

// declaresKey is the symbol rule for a pair whose key may come from [reading.takeKey].
func declaresKey(pair syntax.Raw) syntax.Declaration {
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

func (r *reading) problem(what string, offset int) error {
	before := r.source[:max(0, min(offset, len(r.source)-1))]
	return fmt.Errorf("%s at line %d", what, 1+strings.Count(before, "\n"))
}

const (
	syntaxErrorText = "syntax error"
	tooDeepText     = "syntax that is nested too deeply"
	templatedText   = "the file is a template"
)

func holdsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

// headerDirectives picks the comments that a tool reads only at the top of a
// file, where isHeader holds. The rest of their group is judged line by line.
func headerDirectives(language *syntax.Language, isHeader func(syntax.Raw) bool) func(syntax.Group) ([]syntax.Extent, bool) {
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
