package kit

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// MisreadQuotes is a second opinion on where comments and strings lie. It returns
// an offset on each line of those that the grammar reads in another way.
func MisreadQuotes(root syntax.Raw, language *syntax.Language, literal func(*QuoteScan)) (offsets []int) {
	source := root.Source()
	spans := quotedSpans(source, literal)
	for token := range TokensOf(root, language) {
		found := syntax.Extent{Start: token.End() - len(strings.TrimLeft(token.Text(), " \t\n")), End: token.End()}
		// The grammar has no token for these.
		for len(spans) > 0 && spans[0].Start < found.Start {
			offsets, spans = appendLineStarts(offsets, source, spans[0]), spans[1:]
		}
		switch {
		case !token.Is(language.Comments...):
			for len(spans) > 0 && spans[0].End <= found.End {
				spans = spans[1:]
			}
		case len(spans) > 0 && spans[0] == found:
			spans = spans[1:]
		default: // Only the grammar sees this comment.
			offsets = appendLineStarts(offsets, source, found)
		}
	}
	for _, span := range spans {
		offsets = appendLineStarts(offsets, source, span)
	}
	return offsets
}

// DistrustAfter is a second opinion that gives up on all lines from the first
// node that the grammar misread, since it may have taken a string for code.
func DistrustAfter(misread func(syntax.Raw) bool) func(syntax.Raw) []int {
	return func(root syntax.Raw) []int {
		for n := range root.Descendants() {
			if misread(n) {
				return appendLineStarts(nil, n.Source(), syntax.Extent{Start: n.Start(), End: len(n.Source())})
			}
		}
		return nil
	}
}

func appendLineStarts(offsets []int, source string, span syntax.Extent) []int {
	at := span.Start
	for line := range strings.Lines(source[span.Start:span.End]) {
		offsets = append(offsets, at)
		at += len(line)
	}
	return offsets
}
