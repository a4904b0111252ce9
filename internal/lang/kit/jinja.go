package kit

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lazy"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A Tag is an action, a statement or a comment of a template.
type Tag struct {
	Start, End int
	// Tokens start and end with the delimiters. A comment has none.
	Tokens []TagToken
}

// A TagToken is a word, a string or punctuation inside a [Tag].
type TagToken struct {
	Start, End int
	// IsOptional marks a trailing comma.
	IsOptional bool
}

// A TagScanner finds the tags of a template in order.
type TagScanner struct {
	Reading
	// Tag is the latest one. The next takes over the memory of its tokens.
	Tag Tag
	// IsBroken says that the scan ended at a tag which is not well formed.
	IsBroken bool

	isInRaw  bool
	brackets []jinjaBracket
}

// Begin starts a tag with its opening delimiter.
func (s *TagScanner) Begin(start, delimiterEnd int) {
	s.Tag, s.At = Tag{Start: start, Tokens: s.Tag.Tokens[:0]}, start
	s.AddToken(delimiterEnd)
}

// AddToken adds the text up to end to the tag.
func (s *TagScanner) AddToken(end int) {
	s.Tag.Tokens = append(s.Tag.Tokens, TagToken{Start: s.At, End: end})
	s.At, s.Tag.End = end, end
}

// EndAsComment makes all of the tag, up to end, a comment.
func (s *TagScanner) EndAsComment(end int) {
	s.At, s.Tag.End, s.Tag.Tokens = end, end, s.Tag.Tokens[:0]
}

// TokenText is the text of one of the tag's tokens, or empty if there is no such token.
func (s *TagScanner) TokenText(index int) string {
	if index < 0 || index >= len(s.Tag.Tokens) {
		return ""
	}
	return s.Source[s.Tag.Tokens[index].Start:s.Tag.Tokens[index].End]
}

// NextJinjaTag reports whether there is another tag of Jinja's.
func (s *TagScanner) NextJinjaTag() bool {
	start := s.findJinjaOpener()
	if start < 0 {
		s.IsBroken = s.isInRaw
		return false
	}
	delimiterEnd := start + len("{{")
	if IsOneOf(s.ByteAt(delimiterEnd), "-+") {
		delimiterEnd++
	}
	s.Begin(start, delimiterEnd)
	switch s.Source[start+1] {
	case '#':
		length := strings.Index(s.Source[s.At:], "#}")
		s.IsBroken = length < 0
		s.EndAsComment(s.At + length + len("#}"))
	case '{':
		s.IsBroken = !s.readJinjaTokens("}}", "-}}")
	default:
		s.IsBroken = !s.readJinjaTokens("%}", "-%}", "+%}")
		s.isInRaw = s.TokenText(1) == "raw"
		s.IsBroken = s.IsBroken || (s.isInRaw && !Lists("%} -%}", s.TokenText(2)))
	}
	return !s.IsBroken
}

var endOfRaw = lazy.Pattern(`\{%[-+]?\s*endraw\s*[-+]?%\}`)

func (s *TagScanner) findJinjaOpener() int {
	if s.isInRaw {
		if found := endOfRaw().FindStringIndex(s.Source[s.At:]); found != nil {
			return s.At + found[0]
		}
		return -1
	}
	for at := s.At; ; at++ {
		skip := strings.IndexByte(s.Source[at:], '{')
		if skip < 0 {
			return -1
		}
		if at += skip; IsOneOf(s.ByteAt(at+1), "{%#") {
			return at
		}
	}
}

// readJinjaTokens reads up to one of the closers, which counts only outside brackets: {{ {"a": {}} }}.
func (s *TagScanner) readJinjaTokens(closers ...string) (isClosed bool) {
	s.brackets = s.brackets[:0]
	for s.SkipSpace(); s.At < len(s.Source); s.SkipSpace() {
		for _, closer := range closers {
			if len(s.brackets) == 0 && s.Sees(closer) {
				s.AddToken(s.At + len(closer))
				return true
			}
		}
		end := s.jinjaTokenEnd()
		isGoField := len(s.Tag.Tokens) == 1 && s.Sees(".") // {{ .Name }}
		if end < 0 || isGoField || !s.followBracket(s.Source[s.At]) {
			return false
		}
		s.AddToken(end)
	}
	return false
}

// jinjaTokenEnd is -1 where no token starts.
func (s *TagScanner) jinjaTokenEnd() int {
	switch c := s.Source[s.At]; {
	case IsQuote(c):
		for at := s.At + 1; at < len(s.Source); at++ {
			switch s.Source[at] {
			case c:
				return at + 1
			case '\\':
				at++
			}
		}
		return -1
	case IsDigit(c), c == '.' && IsDigit(s.ByteAt(s.At+1)):
		return s.numberEnd()
	case syntax.IsWordByte(c):
		return s.WordEnd(s.At)
	case IsOneOf(c, "*/") && s.ByteAt(s.At+1) == c, IsOneOf(c, "=!<>") && s.ByteAt(s.At+1) == '=':
		return s.At + len("==")
	case IsOneOf(c, "+-*/%~[](){}<>=.:|,;"):
		return s.At + 1
	}
	return -1
}

// numberEnd takes in all that a space would change the reading of: 1.5, 1e-5, and the ".0.1" of a.0.1.
func (s *TagScanner) numberEnd() int {
	for end := s.WordEnd(s.At + 1); ; end = s.WordEnd(end + 1) {
		isPoint := s.ByteAt(end) == '.'
		isExponentSign := IsOneOf(s.ByteAt(end), "+-") && IsOneOf(s.ByteAt(end-1), "eE")
		if !IsDigit(s.ByteAt(end+1)) || (!isPoint && !isExponentSign) {
			return end
		}
	}
}

type jinjaBracket struct {
	closer byte
	// allowsTrailingComma is false for the subscript a[1,], and for (1,) until it has another comma.
	allowsTrailingComma, isSubscript bool
}

// followBracket keeps track of brackets before a token is added, and finds trailing commas. It fails for a stray closer.
func (s *TagScanner) followBracket(c byte) (ok bool) {
	last, innermost := len(s.Tag.Tokens)-1, len(s.brackets)-1
	switch c {
	case '(':
		s.brackets = append(s.brackets, jinjaBracket{closer: ')', allowsTrailingComma: s.endsOperand(last)})
	case '[':
		isSubscript := s.endsOperand(last)
		s.brackets = append(s.brackets, jinjaBracket{closer: ']', allowsTrailingComma: !isSubscript, isSubscript: isSubscript})
	case '{':
		s.brackets = append(s.brackets, jinjaBracket{closer: '}', allowsTrailingComma: true})
	case ')', ']', '}':
		if innermost < 0 || s.brackets[innermost].closer != c {
			return false
		}
		followsElement := !Lists("( [ { ,", s.TokenText(last-1))
		isSignature := Lists("macro call", s.TokenText(1)) // which allows no trailing comma
		s.Tag.Tokens[last].IsOptional = s.TokenText(last) == "," && followsElement && !isSignature && s.brackets[innermost].allowsTrailingComma
		s.brackets = s.brackets[:innermost]
	default:
		if innermost >= 0 && s.TokenText(last) == "," && !s.brackets[innermost].isSubscript {
			s.brackets[innermost].allowsTrailingComma = true
		}
	}
	return true
}

// endsOperand reports a token after which a bracket starts a call or a subscript.
func (s *TagScanner) endsOperand(index int) bool {
	text := s.TokenText(index)
	isStatement := index == 1 && strings.HasPrefix(s.TokenText(0), "{%")
	if index == 0 || isStatement || Lists("and or not in is if else import", text) {
		return false
	}
	end := text[len(text)-1]
	return syntax.IsWordByte(end) || IsOneOf(end, `)]}"'`)
}

// SpellJinjaToken gives one spelling to a string in either quotes, and to True and true.
func SpellJinjaToken(previous, text, next string) string {
	switch {
	case text[0] == '"' && !strings.ContainsAny(text, `\'`):
		return "'" + text[1:len(text)-1] + "'"
	case Lists("True False None", text) && Lists("{{ {{- = == != if else : [ ( ,", previous) && next != "=": // but not a.True or f(True=1)
		return strings.ToLower(text)
	}
	return text
}
