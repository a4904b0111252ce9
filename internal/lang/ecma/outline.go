package ecma

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/outline"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// newDialect describes TypeScript or, with [scanAngleOrElement], the languages that have JSX.
func newDialect(angle outline.TokenReader) *outline.Dialect {
	return &outline.Dialect{
		LineComment:       "//",
		BlockCommentEnd:   kit.BlockCommentEnd,
		Strings:           []outline.String{{Delimiter: `"`}, {Delimiter: "'"}},
		Tokens:            [256]outline.TokenReader{'`': scanTemplate, '/': scanSlash, '<': angle},
		Resume:            resumeAfterHole,
		IsDisguised:       hasUnicodeLineBreak,
		BetweenStatements: kit.AfterOperand,
	}
}

// What the scanner can have open besides brackets.
const (
	inTemplateHole = iota + 1 // `${here}`
	inTagHole                 // <a b={here}>
	inChildHole               // <a>{here}</a>
	inElement
)

func hasUnicodeLineBreak(source string) bool { return kit.HoldsAny(source, "\u2028", "\u2029") }

func resumeAfterHole(s *outline.Scanner, hole byte) outline.Class {
	if hole == inTemplateHole {
		return scanTemplateText(s)
	}
	return scanMarkup(s, hole == inTagHole)
}

func scanTemplate(s *outline.Scanner) outline.Class {
	s.At += len("`")
	return scanTemplateText(s)
}

// scanTemplateText reads up to the template's end or its next hole.
func scanTemplateText(s *outline.Scanner) outline.Class {
	for ; s.At < len(s.Source); s.At++ {
		switch c := s.Source[s.At]; {
		case c == '\\':
			s.At++
		case c == '`':
			s.At++
			return outline.Literal
		case c == '$' && s.Sees("${"):
			s.Push(inTemplateHole)
			s.At += len("${")
			return '{'
		}
	}
	s.Stop()
	return outline.Literal
}

// unclearToken is the class of a token after which either an operand or an operator may come.
const unclearToken outline.Class = '.'

// operandComesNext goes by the token before, which does not always settle it.
func operandComesNext(s *outline.Scanner) (isOperand, isSure bool) {
	before := s.Source[:s.LastEnd]
	switch s.Last {
	case outline.Word:
		word := s.LastWord()
		// A new line may follow a label or a type, and so start a statement.
		return kit.ExpectsOperand(word), !kit.IsContextualKeyword(word) && !s.StartsLine()
	case outline.Literal, ']':
		return false, !s.StartsLine()
	case ')': // (a) / b, but if (a) /b/.test(c)
		return false, !s.StartsLine() && !s.FollowsHeader()
	case '}', unclearToken:
		return false, false
	case '+', '-':
		isDoubled := len(before) > 1 && before[len(before)-2] == s.Last // a++ / b
		return !isDoubled, !isDoubled
	case '>':
		isArrow := strings.HasSuffix(before, "=>") // Any other may end type arguments.
		return isArrow, isArrow
	case '!':
		before = strings.TrimRight(before, "! \t\n")
		isNegation := before == "" || strings.IndexByte("(&|=,?:", before[len(before)-1]) >= 0 // not a! / b
		return isNegation, isNegation
	}
	return true, true
}

// scanSlash reads a division or a regular expression.
func scanSlash(s *outline.Scanner) outline.Class {
	isOperand, isSure := operandComesNext(s)
	s.At++
	if isSure && !isOperand {
		return '/'
	}
	length := restOfRegexp(s.Rest())
	if length < 0 {
		if isSure {
			s.Stop()
		}
		return '/'
	}
	pattern := s.Rest()[:length-1]
	s.At += length
	if isSure {
		return outline.Literal
	}
	// Either reading will do if both leave the same strings, comments and brackets open.
	lastSlashMayOpenComment := s.Sees("/") || s.Sees("*")
	if lastSlashMayOpenComment || strings.ContainsAny(pattern, "\"'`/\\<()[]{}") {
		s.Stop()
	}
	return unclearToken
}

// restOfRegexp is the offset after the slash that would end a regular expression on this line, or -1.
func restOfRegexp(text string) int {
	inClass := false // /[/]/
	for i := 0; i < len(text) && text[i] != '\n'; i++ {
		switch text[i] {
		case '\\':
			i++
		case '[':
			inClass = true
		case ']':
			inClass = false
		case '/':
			if !inClass {
				return i + 1
			}
		}
	}
	return -1
}

// scanAngle reads "<" as an operator.
func scanAngle(s *outline.Scanner) outline.Class {
	s.At++
	if s.Sees("!--") || s.Sees("/") {
		s.Stop() // These belong to markup that was not recognised as such.
	}
	return '<'
}

// scanAngleOrElement reads "<" as an operator or as the start of an element.
func scanAngleOrElement(s *outline.Scanner) outline.Class {
	isOperand, _ := operandComesNext(s)
	isShift := s.Last == '<' && s.LastEnd == s.At // a << b
	scanAngle(s)
	if !isOperand || isShift {
		return '<'
	}
	mayFollowName := s.Last == outline.Word && kit.IsContextualKeyword(s.LastWord()) // of < b
	if mayFollowName || seesTypeParameter(s) {
		return '<'
	}
	s.Push(inElement)
	return scanMarkup(s, true)
}

// seesTypeParameter knows the starts that no element has: <T,>(a) => a, and <T extends U>(a) => a.
func seesTypeParameter(s *outline.Scanner) bool {
	text := kit.Reading{Source: s.Source}
	afterName := s.Source[text.WordEnd(text.Skip(s.At, " \t\r\n")):]
	return strings.HasPrefix(afterName, ",") || strings.HasPrefix(afterName, " extends ")
}

// skipTypeArguments reads the rest of those in <List<"a" | Map<B, C>> d={e} />.
func skipTypeArguments(s *outline.Scanner) {
	for depth := 1; depth > 0 && s.At < len(s.Source) && !s.Stopped(); s.At++ {
		switch s.Source[s.At] {
		case '<':
			depth++
		case '>':
			if isArrow := s.Source[s.At-1] == '='; !isArrow {
				depth--
			}
		case '"', '\'':
			s.SkipString()
			s.At--
		case '`', '/':
			s.Stop()
		}
	}
}

// scanMarkup reads JSX up to the end of its outermost element or its next hole.
func scanMarkup(s *outline.Scanner, inTag bool) outline.Class {
	for s.At < len(s.Source) && !s.Stopped() {
		c := s.Source[s.At]
		if inTag && c == '/' && s.SkipComment() {
			continue
		}
		s.At++
		switch {
		case c == '{' && inTag:
			s.Push(inTagHole)
			return '{'
		case c == '{':
			s.Push(inChildHole)
			return '{'
		case inTag && c == '/', !inTag && c == '<' && s.Sees("/"): // <a/>, </a>
			s.SkipPast(">")
			s.Pop()
			if s.Innermost().Kind != inElement {
				return outline.Literal
			}
			inTag = false
		case inTag && (c == '"' || c == '\''): // An attribute has no escapes.
			s.SkipPast(s.Source[s.At-1 : s.At])
		case inTag && c == '>':
			inTag = false
		case inTag && c == '<' && syntax.IsWordByte(s.Source[s.At-2]):
			skipTypeArguments(s)
		case !inTag && c == '<':
			s.Push(inElement)
			inTag = true
		case c == '}' || c == '>' || c == '<':
			s.Stop()
		}
	}
	s.Stop()
	return outline.Literal
}
