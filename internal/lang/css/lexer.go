package css

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A tokenSort is one of those below or, for punctuation, its first byte.
type tokenSort byte

const (
	sortEnd tokenSort = iota
	sortComment
	sortName
	sortFunction  // a name with its opening parenthesis
	sortAtKeyword // in Less, a variable too
	sortVariable  // $gap
	sortNumber
	sortHash
	sortString
	sortURL
	sortInterpolationStart // the "#{" of SCSS
	sortInterpolation      // all of Less's "@{name}"
	sortOperator           // ~= and its kin
)

type token struct {
	sort       tokenSort
	start, end int32
}

// broken stands for the end of a token that is not closed, or belongs to another language.
const broken = -1

// A lexer follows CSS Syntax Level 3, with the further tokens of its dialect.
type lexer struct {
	kit.Reading
	dialect dialect
	// The last of the tokens is a sortEnd.
	tokens, comments []token
}

func (l *lexer) tokenise() error {
	const usualBytesPerToken = 5
	l.tokens = make([]token, 0, len(l.Source)/usualBytesPerToken+1)
	for l.SkipSpace(); l.At < len(l.Source); l.SkipSpace() {
		sort, end := l.next()
		if end == broken {
			return l.Problem(syntax.CouldNotParse, l.At)
		}
		found := token{sort, int32(l.At), int32(end)}
		if sort == sortComment {
			l.comments = append(l.comments, found)
		} else {
			l.tokens = append(l.tokens, found)
		}
		l.At = end
	}
	l.tokens = append(l.tokens, token{sortEnd, int32(l.At), int32(l.At)})
	l.At = 0
	return nil
}

// next finds the token that starts here.
func (l *lexer) next() (sort tokenSort, end int) {
	first, second := l.Source[l.At], l.ByteAt(l.At+1)
	switch first {
	case '{', '}', '(', ')', '[', ']', ':', ';', ',':
		return tokenSort(first), l.At + 1
	case '"', '\'':
		return sortString, l.stringEnd(l.At, 0)
	case '/':
		if second == '*' || second == '/' {
			return sortComment, l.commentEnd()
		}
	case '.':
		if l.startsName(l.At + 1) {
			return l.name()
		}
	case '#', '@', '$':
		if second == '{' {
			return l.interpolation()
		}
		if sort, end := l.markedName(); end > l.At+1 {
			return sort, end
		}
	}
	if end := l.numberEnd(); end > l.At {
		return sortNumber, end
	}
	isHTMLComment := l.Sees("<!--") || l.Sees("-->")
	if !isHTMLComment && l.startsName(l.At) {
		return l.name()
	}
	isScript := first == '`' && l.dialect == less                     // Less runs JavaScript between backticks.
	endsNoComment := l.Sees("*/") && !l.Sees("*/*") && !l.Sees("*//") // Less would take it for a selector.
	switch {
	case isHTMLComment, isScript, endsNoComment, first == '\\', first < ' ':
		return sortEnd, broken
	case second == '=' && kit.IsOneOf(first, "~|^$*"):
		return sortOperator, l.At + len("~=")
	}
	return tokenSort(first), l.At + 1
}

func isNameByte(c byte) bool { return isNameStart(c) || c == '-' || kit.IsDigit(c) }

func isNameStart(c byte) bool {
	const caseBit, firstNonASCII = 0x20, 0x80
	return ('a' <= c|caseBit && c|caseBit <= 'z') || c == '_' || c >= firstNonASCII
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' }

const hexDigits = "0123456789abcdefABCDEF"

func (l *lexer) startsEscape(at int) bool { return l.ByteAt(at) == '\\' && l.ByteAt(at+1) >= ' ' }

func (l *lexer) startsName(at int) bool {
	if l.ByteAt(at) == '-' {
		if at++; l.ByteAt(at) == '-' {
			return true
		}
	}
	return isNameStart(l.ByteAt(at)) || l.startsEscape(at)
}

func (l *lexer) nameEnd(at int) int {
	for {
		switch {
		case isNameByte(l.ByteAt(at)):
			at++
		case l.startsEscape(at):
			at = l.escapeEnd(at)
		default:
			return at
		}
	}
}

// escapeEnd takes in the space that ends "\31 ".
func (l *lexer) escapeEnd(backslash int) int {
	const maxDigits = 6
	digits := backslash + 1
	end := digits
	for end < digits+maxDigits && kit.IsOneOf(l.ByteAt(end), hexDigits) {
		end++
	}
	if end == digits || isSpace(l.ByteAt(end)) {
		end++
	}
	return end
}

// name reads a name, a function's opening, a whole url() or a range such as U+26. The dot of a class is a part of its name.
func (l *lexer) name() (sort tokenSort, end int) {
	end = l.At
	if l.Source[end] == '.' {
		end++
	}
	end = l.nameEnd(end)
	name := l.Source[l.At:end]
	if l.ByteAt(end) == '+' && strings.EqualFold(name, "u") && kit.IsOneOf(l.ByteAt(end+1), hexDigits+"?") {
		return sortName, l.Skip(end+1, hexDigits+"?-")
	}
	if l.ByteAt(end) != '(' {
		return sortName, end
	}
	if strings.EqualFold(name, "url") {
		if urlEnd := l.urlEnd(end + 1); urlEnd != broken || l.dialect == plainCSS {
			return sortURL, urlEnd
		}
	}
	return sortFunction, end + 1
}

// markedName reads #id, @media or $gap. Without a name, it ends after the mark.
func (l *lexer) markedName() (sort tokenSort, end int) {
	name := l.At + 1
	isName := l.startsName(name) || l.dialect == less // Less has @1st.
	switch mark := l.Source[l.At]; {
	case mark == '#':
		return sortHash, l.nameEnd(name)
	case mark == '@' && isName:
		return sortAtKeyword, l.nameEnd(name)
	case mark == '$' && isName && l.dialect != plainCSS:
		return sortVariable, l.nameEnd(name)
	}
	return sortEnd, name
}

func (l *lexer) digitsEnd(at int) int {
	for kit.IsDigit(l.ByteAt(at)) {
		at++
	}
	return at
}

// numberEnd includes the unit. Where no number starts, it is the lexer's place.
func (l *lexer) numberEnd() int {
	digits := l.At
	if isSign := l.Source[l.At] == '+' || l.Source[l.At] == '-'; isSign {
		before := l.ByteAt(l.At - 1)
		if isOperator := isNameByte(before) || before == ')' || before == '%'; isOperator { // 2n+1, (4)-1
			return l.At
		}
		digits++
	}
	end := l.digitsEnd(digits)
	if l.ByteAt(end) == '.' && kit.IsDigit(l.ByteAt(end+1)) {
		end = l.digitsEnd(end + 1)
	}
	if end == digits {
		return l.At
	}
	hasSignedExponent := kit.IsOneOf(l.ByteAt(end), "eE") && l.ByteAt(end+1) == '+' && kit.IsDigit(l.ByteAt(end+2)) // 1e-3 reads as a unit does.
	if hasSignedExponent {
		end = l.digitsEnd(end + len("e+"))
	}
	switch {
	case l.ByteAt(end) == '%':
		return end + 1
	case l.startsName(end):
		return l.nameEnd(end)
	}
	return end
}

func (l *lexer) commentEnd() int {
	end := l.SlashCommentEnd()
	switch {
	case end == broken:
		return broken
	case l.Sees("/*") && l.dialect == scss:
		return l.evaluatedCommentEnd(end)
	case l.Sees("/*"):
		return end
	}
	// Less copies a value that it cannot parse, so "@host: http://a.example;" has no comment.
	mayBeAddress := l.dialect == less && l.At > 0 && !kit.IsOneOf(l.ByteAt(l.At-1), " \t\n;{},")
	if l.dialect == plainCSS || mayBeAddress {
		return broken
	}
	return end
}

// evaluatedCommentEnd checks that the comment does not end inside an interpolation, as in /* #{"*/"} */.
func (l *lexer) evaluatedCommentEnd(end int) int {
	for at := l.At; ; {
		distance := strings.Index(l.Source[at:end], "#{")
		if distance < 0 {
			return end
		}
		if at = l.interpolationEnd(at+distance, 0); at == broken || at > end {
			return broken
		}
	}
}

// interpolation reads what starts with "#{", "@{" or "${".
func (l *lexer) interpolation() (sort tokenSort, end int) {
	mark, inside := l.Source[l.At], l.At+len("#{")
	if l.dialect == scss && mark == '#' {
		return sortInterpolationStart, inside
	}
	if end := l.nameEnd(inside); l.dialect == less && mark != '#' && l.ByteAt(end) == '}' {
		return sortInterpolation, end + 1
	}
	return sortEnd, broken
}

func (l *lexer) startsInterpolation(at int) bool {
	return l.dialect == scss && l.ByteAt(at) == '#' && l.ByteAt(at+1) == '{'
}

// interpolationEnd skips a "#{…}" that is a part of a string, an address or a comment.
func (l *lexer) interpolationEnd(start, depth int) int {
	if depth > kit.MaxReadingDepth {
		return broken
	}
	for at := start + len("#{"); at != broken && at < len(l.Source); {
		switch c := l.Source[at]; {
		case c == '}':
			return at + 1
		case c == '/' && kit.IsOneOf(l.ByteAt(at+1), "/*"): // A comment could hide the closing brace.
			return broken
		case c == '\\':
			at += len(`\}`)
		case kit.IsQuote(c):
			at = l.stringEnd(at, depth+1)
		case l.startsInterpolation(at):
			at = l.interpolationEnd(at, depth+1)
		default:
			at++
		}
	}
	return broken
}

func (l *lexer) stringEnd(start, depth int) int {
	quote := l.Source[start]
	for at := start + 1; at != broken && at < len(l.Source); {
		switch c := l.Source[at]; {
		case c == quote:
			return at + 1
		case c == '\\':
			at += len(`\"`)
		case c == '\f', c == '\n' && l.dialect != less:
			return broken
		case l.startsInterpolation(at):
			at = l.interpolationEnd(at, depth)
		default:
			at++
		}
	}
	return broken
}

// urlEnd is the end of a url() that holds just an address. In a preprocessor, any other is a call: url($dir + "a.png").
func (l *lexer) urlEnd(inside int) int {
	start := l.Skip(inside, " \t\n")
	var end int
	if kit.IsQuote(l.ByteAt(start)) {
		end = l.stringEnd(start, 0)
		if end != broken && l.dialect != plainCSS && strings.ContainsAny(l.Source[start+1:end-1], `{$@\"' `) {
			return broken
		}
	} else {
		end = l.bareAddressEnd(start)
	}
	if end == broken {
		return broken
	}
	if end = l.Skip(end, " \t\n"); l.ByteAt(end) != ')' {
		return broken
	}
	return end + 1
}

func (l *lexer) bareAddressEnd(at int) int {
	for at != broken {
		c := l.ByteAt(at)
		endsAtSpace := c <= ' ' && l.dialect != less
		switch {
		case c == 0, endsAtSpace, kit.IsOneOf(c, `()"'`), c == '$' && l.dialect == scss:
			return at
		case l.startsEscape(at):
			at = l.escapeEnd(at)
		case l.startsInterpolation(at):
			at = l.interpolationEnd(at, 0)
		default:
			at++
		}
	}
	return broken
}
