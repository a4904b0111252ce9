package kit

import (
	"iter"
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

// MisreadQuotes is a second opinion on where comments and strings lie. It returns
// an offset on each line of those that the grammar reads in another way.
func MisreadQuotes(root syntax.Raw, language *syntax.Language, literal func(*QuoteScan)) (offsets []int) {
	source := root.Source()
	report := func(start, end int) {
		for line := range strings.Lines(source[start:end]) {
			offsets = append(offsets, start)
			start += len(line)
		}
	}
	spans := quotedSpans(source, literal)
	for token := range TokensOf(root, language) {
		start := token.End() - len(strings.TrimLeft(token.Text(), " \t\n"))
		for ; len(spans) > 0 && spans[0].Start < start; spans = spans[1:] {
			report(spans[0].Start, spans[0].End)
		}
		switch {
		case !token.Is(language.Comments...):
			for len(spans) > 0 && spans[0].End <= token.End() {
				spans = spans[1:]
			}
		case len(spans) > 0 && spans[0] == syntax.Extent{Start: start, End: token.End()}:
			spans = spans[1:]
		default:
			report(start, token.End())
		}
	}
	for _, span := range spans {
		report(span.Start, span.End)
	}
	return offsets
}

// TokensOf yields the leaves, atoms and comments below a node.
func TokensOf(n syntax.Raw, language *syntax.Language) iter.Seq[syntax.Raw] {
	return func(yield func(syntax.Raw) bool) {
		covered := 0
		for token := range n.Descendants() {
			if token.End() <= covered || token.Start() == token.End() || hasChildren(token) && !token.Is(language.Atoms...) && !token.Is(language.Comments...) {
				continue
			}
			if covered = token.End(); !yield(token) {
				return
			}
		}
	}
}

func hasChildren(n syntax.Raw) bool {
	for range n.Descendants() {
		return true
	}
	return false
}

// quotedSpans lists the outermost comments, literals and quoted names.
func quotedSpans(source string, literal func(*QuoteScan)) (spans []syntax.Extent) {
	s := QuoteScan{Reading: Reading{Source: source}, literal: literal}
	for s.At < len(s.Source) {
		if start := s.At; s.passQuoted() {
			spans = append(spans, syntax.Extent{Start: start, End: s.At})
		} else {
			s.At++
		}
	}
	return spans
}

// passQuoted moves past a comment, a literal or a quoted name, if one starts here.
func (s *QuoteScan) passQuoted() bool {
	start := s.At
	switch c := s.Source[s.At]; {
	case syntax.IsWordByte(c) || c == ' ':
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
	for depth := 0; s.At < len(s.Source); {
		switch {
		case s.Sees("/*"):
			s.At, depth = s.At+2, depth+1
		case s.Sees("*/"):
			if s.At, depth = s.At+2, depth-1; depth == 0 {
				return
			}
		default:
			s.At++
		}
	}
}

// PassString moves past the string that starts here, or gives up if it is not closed.
func (s *QuoteScan) PassString(form QuoteForm) {
	oneLine := !strings.HasSuffix(form.Open, `"""`) && !strings.HasSuffix(form.Open, "/")
	for s.At += len(form.Open); s.At < len(s.Source) && (!oneLine || s.Source[s.At] != '\n'); {
		switch escape := slices.IndexFunc(form.Escapes, s.Sees); {
		case form.Hole != "" && s.Sees(form.Hole):
			s.At += len(form.Hole)
			s.passHole()
		case escape >= 0:
			s.At += len(form.Escapes[escape]) + 1
		case s.Sees(form.Close):
			// Of a longer run of quotes, the last three close the string.
			if s.At += len(form.Close); form.Close == `"""` {
				s.At = s.Skip(s.At, `"`)
			}
			return
		default:
			s.At++
		}
	}
	s.GiveUp()
}

func (s *QuoteScan) passHole() {
	if s.depth++; s.depth > MaxReadingDepth {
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

// dedented is a multi-line string without the indentation of its closing
// delimiter, which Swift and Elixir strip from every line.
func dedented(text string) (string, bool) {
	first, last := strings.IndexByte(text, '\n')+1, strings.LastIndexByte(text, '\n')+1
	closing := strings.TrimLeft(text[last:], " \t")
	if first == 0 || !strings.HasPrefix(closing, `"""`) && !strings.HasPrefix(closing, "'''") || !strings.HasSuffix(text[:first], closing[:3]+"\n") {
		return text, false
	}
	margin := text[last : len(text)-len(closing)]
	var out strings.Builder
	out.WriteString(text[:first])
	for line := range strings.Lines(text[first:]) {
		rest, indented := strings.CutPrefix(line, margin)
		if !indented && line != "\n" {
			return text, false
		}
		out.WriteString(rest)
	}
	return out.String(), true
}

// ReflowHeredoc is the rule for a string that may lose a margin.
func ReflowHeredoc(n syntax.Raw) syntax.Action {
	for child := range n.Children() {
		if child.Is("interpolation", "interpolated_expression", "raw_str_interpolation") && strings.Contains(child.Text(), "\n") {
			return syntax.Whole // It may hold a string that keeps the margin.
		}
	}
	if text, ok := dedented(n.Text()); ok {
		return syntax.Action{Op: syntax.OpReflow, Text: text}
	}
	return syntax.Whole
}
