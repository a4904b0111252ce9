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

// TooDeepText is the reason for which a reader refuses a file past that depth.
const TooDeepText = "syntax that is nested too deeply"

// Problem is an error that names the line of an offset.
func (r *Reading) Problem(what string, offset int) error {
	before := r.Source[:max(0, min(offset, len(r.Source)-1))]
	return fmt.Errorf("%s at line %d", what, 1+strings.Count(before, "\n"))
}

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

// TakeKey adds a key of a data format. Its child, the name without quotes, makes it a symbol.
func (r *Reading) TakeKey(kind, nameKind, end int) {
	quoteLength := 0
	if IsQuote(r.ByteAt(r.At)) {
		quoteLength = 1
	}
	r.Tree.Open(kind, r.At)
	r.Tree.Leaf(nameKind, r.At+quoteLength, end-quoteLength)
	r.Tree.Close(end)
	r.At = end
}

// Skip returns the first offset from this one on whose byte is not in the set.
func (r *Reading) Skip(offset int, set string) int {
	for offset < len(r.Source) && strings.IndexByte(set, r.Source[offset]) >= 0 {
		offset++
	}
	return offset
}

// SkipIndent is [Reading.Skip] for spaces, and quick where there are many.
func (r *Reading) SkipIndent(offset int) int {
	const run = "        "
	for offset+len(run) <= len(r.Source) && r.Source[offset:offset+len(run)] == run {
		offset += len(run)
	}
	for offset < len(r.Source) && r.Source[offset] == ' ' {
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
	switch {
	case r.Sees("//"):
		return r.LineEnd(r.At)
	case r.Sees("/*"):
		return BlockCommentEnd(r.Source, r.At)
	}
	return -1
}

// UnnestedCommentEnd is [Reading.SlashCommentEnd], but -1 for "/* a /* b */", whose end depends on who reads it.
func (r *Reading) UnnestedCommentEnd() int {
	end := r.SlashCommentEnd()
	if end >= 0 && r.Sees("/*") && strings.Contains(r.Source[r.At+len("/*"):end], "/*") {
		return -1
	}
	return end
}
