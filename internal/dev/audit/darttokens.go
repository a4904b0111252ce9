package audit

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// A dartToken is a word, an operator, the value of a piece of a string, or a pair of brackets with what they hold.
type dartToken struct {
	// text starts with a quote for a string. For brackets, it is the opening one.
	text   string
	inside []dartToken
	// isSpaced says that space precedes it, and isInfix that space follows it too.
	isSpaced, isInfix bool
}

var dartPatterns = sync.OnceValue(func() (p struct{ token, quote, holeName, blankLine *regexp.Regexp }) {
	p.token = regexp.MustCompile(`^(?s:0[xX]\w+|(?:\d[\d_]*)?\.?\d[\d_]*(?:[eE][-+]?[\d_]+)?|[\w$]+|` +
		`\.\.\.\??|\?\.\.?|\.\.|=>|\+\+|--|&&|\|\||(?:\?\?|<<|~/|[-+*/%&|^<=!])=?|.)`)
	p.quote = regexp.MustCompile(`^(r?)('''|"""|'|")`)
	p.holeName = regexp.MustCompile(`^\$\w*`)
	p.blankLine = regexp.MustCompile(`^[ \t]*\\?\n`)
	return p
})

// A dartScanner takes any text, but gives the right tokens only for a valid one.
type dartScanner struct {
	rest string
	// bare is what was passed, with a space for each comment.
	bare strings.Builder
}

func withoutDartComments(text string) string {
	s := dartScanner{rest: text}
	for s.rest != "" {
		s.tokens()
	}
	return s.bare.String()
}

func (s *dartScanner) take(length int) (text string) {
	text, s.rest = s.rest[:min(length, len(s.rest))], s.rest[min(length, len(s.rest)):]
	s.bare.WriteString(text)
	return text
}

func (s *dartScanner) sees(text string) bool { return strings.HasPrefix(s.rest, text) }

// skipSpace passes comments too.
func (s *dartScanner) skipSpace() (found bool) {
	for ; ; found = true {
		switch {
		case s.sees(" "), s.sees("\n"), s.sees("\t"):
			s.take(1)
		case s.sees("//"):
			_, s.rest, _ = strings.Cut(s.rest, "\n")
			s.bare.WriteByte(' ')
		case s.sees("/*"):
			s.skipBlockComment()
			s.bare.WriteByte(' ')
		default:
			return found
		}
	}
}

func (s *dartScanner) skipBlockComment() {
	for s.rest = s.rest[len("/*"):]; s.rest != "" && !s.sees("*/"); {
		if s.sees("/*") {
			s.skipBlockComment()
		} else {
			s.rest = s.rest[1:]
		}
	}
	s.rest = strings.TrimPrefix(s.rest, "*/")
}

// tokens reads up to and including a closing bracket.
func (s *dartScanner) tokens() (tokens []dartToken) {
	for {
		isSpaced := s.skipSpace()
		if quote := dartPatterns().quote.FindStringSubmatch(s.rest); quote != nil {
			tokens = s.appendString(tokens, quote[2], quote[1] == "r")
			continue
		}
		length := len(dartPatterns().token.FindString(s.rest))
		if isSpaced && s.sees(">") { // The ">" of type arguments never follows a space.
			length = len(s.rest) - len(strings.TrimLeft(s.rest, ">="))
		}
		t := dartToken{text: s.take(length), isSpaced: isSpaced}
		switch t.text {
		case "", ")", "]", "}":
			return tokens
		case "(", "[", "{":
			t.inside = s.tokens()
		default:
			t.isInfix = isSpaced && (s.sees(" ") || s.sees("\n"))
			t.text = plainDartNumber(t.text)
		}
		tokens = append(tokens, t)
	}
}

func plainDartNumber(text string) string {
	if digits := strings.TrimPrefix(text, "."); digits == "" || digits[0] < '0' || digits[0] > '9' {
		return text
	}
	return strings.ToLower(strings.ReplaceAll(text, "_", ""))
}

// appendString adds texts and holes in turn. The first text joins that of a string before it.
func (s *dartScanner) appendString(tokens []dartToken, quote string, isRaw bool) []dartToken {
	s.take(strings.Index(s.rest, quote) + len(quote))
	if len(quote) > 1 {
		s.take(len(dartPatterns().blankLine.FindString(s.rest)))
	}
	value := []byte{'"'}
	if last := len(tokens) - 1; last >= 0 && strings.HasPrefix(tokens[last].text, `"`) {
		tokens, value = tokens[:last], []byte(tokens[last].text)
	}
	for s.rest != "" && !s.sees(quote) {
		switch {
		case s.sees(`\`) && !isRaw:
			value = append(value, dartEscape(s.take(len(`\n`)))...)
		case s.sees("$") && !isRaw:
			tokens, value = append(tokens, dartToken{text: string(value)}, s.hole()), []byte{'"'}
		default:
			value = append(value, s.take(1)...)
		}
	}
	s.take(len(quote))
	return append(tokens, dartToken{text: string(value)})
}

// dartEscape leaves the digits of "\x41" and "\u0041" to follow a mark that no valid text has.
func dartEscape(escape string) string {
	if value, err := strconv.Unquote(`"` + escape + `"`); err == nil && escape != `\a` {
		return value
	}
	if escape == `\x` || escape == `\u` {
		return "\xff" + escape
	}
	return escape[1:]
}

func (s *dartScanner) hole() dartToken {
	if s.sees("${") {
		return dartToken{text: s.take(len("${")), inside: s.tokens()}
	}
	name := s.take(len(dartPatterns().holeName.FindString(s.rest)))[len("$"):]
	return dartToken{text: "${", inside: []dartToken{{text: name}}}
}
