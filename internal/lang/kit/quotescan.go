package kit

import (
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A QuoteScan finds comments and literals as the compilers of Kotlin, Scala and
// Swift do, where comments nest and strings hold code. What it cannot follow
// runs to the end of the source.
type QuoteScan struct {
	Reading
	// literal moves past a literal, if one starts here.
	literal func(*QuoteScan)
	depth   int
}

// A QuoteForm describes one sort of string.
type QuoteForm struct {
	Open, Close string
	// Hole starts code, up to the bracket that matches its last byte.
	Hole string
	// Escapes take the next byte with them.
	Escapes []string
}

// quotedSpans lists the outermost comments, literals and quoted names.
func quotedSpans(source string, literal func(*QuoteScan)) (spans []syntax.Extent) {
	s := QuoteScan{Reading: Reading{Source: source}, literal: literal}
	for s.At < len(s.Source) {
		start := s.At
		if s.passQuoted() {
			spans = append(spans, syntax.Extent{Start: start, End: s.At})
		} else {
			s.At++
		}
	}
	return spans
}

// passQuoted moves past a comment, a literal or a quoted name, if one starts here.
func (s *QuoteScan) passQuoted() (found bool) {
	start := s.At
	switch c := s.Source[s.At]; {
	case syntax.IsWordByte(c) || c == ' ': // These are most bytes, and start nothing.
	case s.Sees("//"), s.At == 0 && s.Sees("#!"):
		s.At = s.LineEnd(s.At)
	case s.Sees("/*"):
		s.PassComment()
	case c == '`':
		s.PassString(QuoteForm{Open: "`", Close: "`"})
	default:
		s.literal(s)
	}
	return s.At > start
}

// GiveUp moves to the end of the source.
func (s *QuoteScan) GiveUp() { s.At = len(s.Source) }

// PassComment moves past the block comment that starts here, and those nested in it.
func (s *QuoteScan) PassComment() {
	s.At = NestedCommentEnd(s.Source, s.At)
	if s.At < 0 {
		s.GiveUp()
	}
}

// PassString moves past the string that starts here, or gives up if it is not closed.
func (s *QuoteScan) PassString(form QuoteForm) {
	isMultiline := strings.HasSuffix(form.Open, `"""`) || strings.HasSuffix(form.Open, "/") // Swift's #/regex/#
	s.At += len(form.Open)
	for s.At < len(s.Source) && (isMultiline || s.Source[s.At] != '\n') {
		escape := slices.IndexFunc(form.Escapes, s.Sees)
		switch {
		case form.Hole != "" && s.Sees(form.Hole):
			s.At += len(form.Hole)
			s.passHole()
		case escape >= 0:
			s.At += len(form.Escapes[escape]) + 1
		case s.Sees(form.Close):
			s.At += len(form.Close)
			if form.Close == `"""` {
				s.At = s.Skip(s.At, `"`) // Of a longer run of quotes, the last three close the string.
			}
			return
		default:
			s.At++
		}
	}
	s.GiveUp()
}

func (s *QuoteScan) passHole() {
	s.depth++
	if s.depth > MaxReadingDepth {
		s.GiveUp()
	}
	for brackets := 1; brackets > 0 && s.At < len(s.Source); {
		if s.passQuoted() {
			continue
		}
		switch s.Source[s.At] {
		case '(', '{':
			brackets++
		case ')', '}':
			brackets--
		}
		s.At++
	}
	s.depth--
}
