package rules

import (
	"iter"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A quoteScan finds comments and literals as the compilers of Kotlin, Scala and
// Swift do, where comments nest and strings hold code. What it cannot follow
// runs to the end of the source.
type quoteScan struct {
	reading
	// literal moves past a literal, if one starts here.
	literal func(*quoteScan)
	depth   int
}

// A quoteForm describes one sort of string.
type quoteForm struct {
	open, close string
	// hole starts code, up to the bracket that matches its last byte.
	hole string
	// escapes take the next byte with them.
	escapes []string
}

// misreadQuotes is a second opinion on where comments and strings lie. It returns
// an offset on each line of those that the grammar reads in another way.
func misreadQuotes(root syntax.Raw, language *syntax.Language, literal func(*quoteScan)) (offsets []int) {
	source := root.Source()
	report := func(start, end int) {
		for line := range strings.Lines(source[start:end]) {
			offsets = append(offsets, start)
			start += len(line)
		}
	}
	spans := quotedSpans(source, literal)
	for token := range tokensOf(root, language) {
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

// tokensOf yields the leaves, atoms and comments below a node.
func tokensOf(n syntax.Raw, language *syntax.Language) iter.Seq[syntax.Raw] {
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
func quotedSpans(source string, literal func(*quoteScan)) (spans []syntax.Extent) {
	s := quoteScan{reading: reading{source: source}, literal: literal}
	for s.at < len(s.source) {
		if start := s.at; s.passQuoted() {
			spans = append(spans, syntax.Extent{Start: start, End: s.at})
		} else {
			s.at++
		}
	}
	return spans
}

// passQuoted moves past a comment, a literal or a quoted name, if one starts here.
func (s *quoteScan) passQuoted() bool {
	start := s.at
	switch c := s.source[s.at]; {
	case syntax.IsWordByte(c) || c == ' ':
	case s.sees("//"), s.at == 0 && s.sees("#!"):
		s.at = s.lineEnd(s.at)
	case s.sees("/*"):
		s.passComment()
	case c == '`':
		s.passString(quoteForm{open: "`", close: "`"})
	default:
		s.literal(s)
	}
	return s.at > start
}

func (s *quoteScan) giveUp() { s.at = len(s.source) }

func (s *quoteScan) passComment() {
	for depth := 0; s.at < len(s.source); {
		switch {
		case s.sees("/*"):
			s.at, depth = s.at+2, depth+1
		case s.sees("*/"):
			if s.at, depth = s.at+2, depth-1; depth == 0 {
				return
			}
		default:
			s.at++
		}
	}
}

func (s *quoteScan) passString(form quoteForm) {
	oneLine := !strings.HasSuffix(form.open, `"""`) && !strings.HasSuffix(form.open, "/")
	for s.at += len(form.open); s.at < len(s.source) && (!oneLine || s.source[s.at] != '\n'); {
		switch escape := slices.IndexFunc(form.escapes, s.sees); {
		case form.hole != "" && s.sees(form.hole):
			s.at += len(form.hole)
			s.passHole()
		case escape >= 0:
			s.at += len(form.escapes[escape]) + 1
		case s.sees(form.close):
			// Of a longer run of quotes, the last three close the string.
			if s.at += len(form.close); form.close == `"""` {
				s.at = s.skip(s.at, `"`)
			}
			return
		default:
			s.at++
		}
	}
	s.giveUp()
}

func (s *quoteScan) passHole() {
	if s.depth++; s.depth > maxReadingDepth {
		s.giveUp()
	}
	for brackets := 1; brackets > 0 && s.at < len(s.source); {
		if s.passQuoted() {
			continue
		}
		switch s.source[s.at] {
		case '(', '{':
			brackets++
		case ')', '}':
			brackets--
		}
		s.at++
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

// reflowHeredoc is the rule for a string that may lose a margin.
func reflowHeredoc(n syntax.Raw) syntax.Action {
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
