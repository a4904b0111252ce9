package yaml

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
)

// hasShapingTag reports a tag of Go's, Jinja's or Handlebars' that may reach beyond its scalar or comment.
func hasShapingTag(source string) bool {
	var scan lineScan
	for at := 0; ; {
		skip := strings.IndexByte(source[at:], '{')
		if skip < 0 {
			return false
		}
		start := at + strings.LastIndexByte(source[at:at+skip], '\n') + 1
		line, _, _ := strings.Cut(source[start:], "\n")
		at = start + len(line)
		scan = lineScan{line: withoutExpressions(line), below: source[at:], unclosed: scan.unclosed}
		if hasTag(line) && scan.shapesText() {
			return true
		}
	}
}

// A lineScan goes through the tags of one line.
type lineScan struct {
	line, below string

	quote     byte
	isComment bool
	// blocks counts the conditions and loops that are open.
	blocks int
	// unclosed has the second byte of each opener that the rest of the file does not close.
	unclosed string
}

func (s *lineScan) shapesText() bool {
	for at := 0; at < len(s.line); at++ {
		switch c, rest := s.line[at], s.line[at:]; {
		case s.isComment && strings.HasPrefix(rest, "{{{") && !strings.HasSuffix(s.line, "}"): // a fold of Vim's
			at += len("{{")
		case strings.HasPrefix(rest, "${#"): // the shell's length
			at += len("{#")
		case c == '{' && len(rest) > 1 && kit.IsOneOf(rest[1], "{%#"):
			length, shapes := s.passTag(at)
			if shapes {
				return true
			}
			at += length - 1
		case s.isComment:
		case c == s.quote:
			s.quote = 0
		case s.quote == 0 && kit.IsQuote(c):
			s.quote = c
		case s.quote == 0 && c == '#' && (at == 0 || s.line[at-1] == ' '):
			s.isComment = true
		}
	}
	return s.blocks > 0
}

func (s *lineScan) passTag(start int) (length int, shapes bool) {
	mark := s.line[start+1]
	if kit.IsOneOf(mark, s.unclosed) {
		return len("{{"), false
	}
	closer := strings.Replace(string(mark), "{", "}", 1) + "}"
	inside, after, isClosed := strings.Cut(s.line[start+len("{{"):], closer)
	if !isClosed {
		s.unclosed += string(mark)
		return len("{{"), strings.Contains(s.below, closer)
	}
	length = len("{{") + len(inside) + len(closer)

	// Jinja may be set to trim around every statement and comment.
	trimsLeft := mark != '{' || strings.IndexAny(inside, "-~") == 0
	trimsRight := mark != '{' || strings.HasSuffix(inside, "-") || strings.HasSuffix(inside, "~")
	after = strings.TrimLeft(after, " \t")
	joinsLineAbove := trimsLeft && strings.TrimLeft(s.line[:start], " \t") == ""
	joinsWhatFollows := trimsRight && (after == "" || after[0] == '#')
	if joinsLineAbove || joinsWhatFollows || s.endsScalar(inside) || strings.Contains(inside, "indent") {
		return length, true
	}
	return length, mark != '#' && !s.followBlocks(strings.Trim(inside, "-+~ "))
}

// endsScalar reports text in a tag that YAML takes for its own: "{{ include "a" . }}".
func (s *lineScan) endsScalar(inside string) bool {
	switch {
	case s.isComment:
		return false
	case s.quote != 0:
		return kit.IsOneOf(s.quote, inside)
	}
	return kit.HoldsAny(inside, ": ", " #")
}

// followBlocks fails for a tag that belongs to a block which another line opened.
func (s *lineScan) followBlocks(inside string) (ok bool) {
	reading := kit.Reading{Source: inside}
	word := inside[:reading.WordEnd(0)]
	switch {
	case kit.Lists("if range with define block for macro call filter raw", word), strings.IndexAny(inside, "#^") == 0:
		s.blocks++
	case kit.Lists("else elif", word):
		return s.blocks > 0
	case kit.Lists("end endif endwith endblock endfor endmacro endcall endfilter endraw endset", word):
		s.blocks--
	case strings.HasPrefix(inside, "/") && !strings.HasPrefix(inside, "/*"): // {{/each}}
		s.blocks--
	}
	isPartial := word == "template" || strings.HasPrefix(inside, ">")
	return s.blocks >= 0 && !isPartial
}
