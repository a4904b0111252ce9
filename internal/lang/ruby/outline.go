package ruby

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/outline"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func newDialect() *outline.Dialect {
	return &outline.Dialect{
		LineComment: "#",
		JoinsLines:  true,
		Tokens: [256]outline.TokenReader{
			'"': scanString, '\'': scanString, '`': scanString, '/': scanSlash, '%': scanPercent, '<': scanAngle,
			'?': scanQuestionMark, ':': scanColon, '$': scanVariable, '@': scanVariable, '=': scanEquals,
		},
		AfterWord:          afterWord,
		Resume:             resumeText,
		BetweenStatements:  betweenStatements,
		CutsLastStatements: true,
	}
}

func betweenStatements(s *outline.Scanner) bool {
	endsParameters := s.Last == '|' && s.LastEnd > 1 && syntax.IsWordByte(s.Source[s.LastEnd-2]) // do |a|
	mayStart := endsParameters || followsOperand(s) || kit.FollowsTerminator(s)
	return mayStart && kit.BeginsStatement(s, "end else elsif when in rescue ensure then do and or")
}

func followsOperand(s *outline.Scanner) bool {
	return s.Last == outline.Word || s.Last == outline.Literal || kit.IsOneOf(s.Last, ")]}")
}

// operator is the class of a keyword that an operand must follow.
const operator outline.Class = '='

// afterWord follows the keywords that open and close blocks.
func afterWord(s *outline.Scanner, word string) outline.Class {
	switch {
	case (s.Sees("?") || s.Sees("!")) && !strings.HasPrefix(s.Rest()[1:], "="): // empty?, but not a!=b
		s.At++
		return outline.Word
	case s.Sees(":") && !s.Sees("::"): // if: a
		s.At++
		return ':'
	case followsDot(s):
		return outline.Word
	}
	switch word {
	case "if", "unless", "while", "until":
		if isModifier := followsOperand(s) && !s.StartsLine(); !isModifier {
			s.Push(outline.Block)
		}
		return operator
	case "class", "module", "case", "for":
		s.Push(outline.Block)
		return operator
	case "def":
		return scanDefinition(s)
	case "do", "begin":
		if word == "begin" || !isInLoopHeader(s) {
			s.Push(outline.Block)
		}
		return ';'
	case "then", "else", "ensure":
		return ';'
	case "elsif", "when", "in", "and", "or", "not":
		return operator
	case "end":
		s.CloseBlock()
		return outline.Literal
	}
	return outline.Word
}

// followsDot tells "a.end" and "A::end" from "a..end".
func followsDot(s *outline.Scanner) bool {
	before := s.Source[:s.LastEnd]
	return (s.Last == '.' && !strings.HasSuffix(before, "..")) || (s.Last == ':' && strings.HasSuffix(before, "::"))
}

// maxHeaderBytes bounds how far the scan looks along the first line of a loop or a method.
const maxHeaderBytes = 1000

// isInLoopHeader finds the "do" of "while a do", which opens nothing more.
func isInLoopHeader(s *outline.Scanner) bool {
	block := s.Innermost()
	if block.Kind != outline.Block || s.At-block.Offset > maxHeaderBytes {
		return false
	}
	keyword := s.Source[:block.Offset]
	isLoop := strings.HasSuffix(keyword, "while") || strings.HasSuffix(keyword, "until") || strings.HasSuffix(keyword, "for")
	return isLoop && !strings.ContainsAny(s.Source[block.Offset:s.At], "\n;")
}

// scanDefinition reads a method's name, which may be a keyword or an operator. Only "def f(a) = b" has no "end".
func scanDefinition(s *outline.Scanner) outline.Class {
	header := kit.Reading{Source: s.Source[:min(s.At+maxHeaderBytes, len(s.Source))]}
	name := header.Skip(s.At, " \t")
	length := strings.IndexAny(header.Source[name:], " \t\n(;#")
	if length <= 0 {
		s.Stop()
		return outline.Word
	}
	s.At = name + length
	next := header.Skip(s.At, " \t")
	for depth := 0; next < len(header.Source) && (depth > 0 || s.Source[next] == '('); next++ {
		switch s.Source[next] {
		case '(':
			depth++
		case ')':
			depth--
		}
	}
	if isEndless := header.ByteAt(header.Skip(next, " \t")) == '='; !isEndless {
		s.Push(outline.Block)
	}
	return outline.Word
}

// scanVariable reads @a and $a, and the likes of $' and $/.
func scanVariable(s *outline.Scanner) outline.Class {
	isGlobal := s.Sees("$")
	s.At++
	if name := s.NextWord(); name != "" {
		s.At += len(name)
	} else if isGlobal && s.At < len(s.Source) && !s.Sees("\n") {
		s.At++
	}
	return outline.Literal
}

// scanColon reads a symbol such as :end or :<<, or else punctuation.
func scanColon(s *outline.Scanner) outline.Class {
	if s.Sees("::") {
		s.At += len("::")
		return ':'
	}
	s.At++
	symbol := kit.Reading{Source: s.Source}
	end := symbol.Skip(s.At, "+-*/%<>=!~^&|`")
	if name := s.NextWord(); name != "" && name[0] != '$' {
		end = symbol.Skip(s.At+len(name), "?!")
		if isSetter := symbol.ByteAt(end) == '=' && !kit.IsOneOf(symbol.ByteAt(end+1), ">=~"); isSetter {
			end++
		}
	}
	if end == s.At {
		return ':'
	}
	s.At = end
	return outline.Literal
}

// scanQuestionMark reads the operator, or a character such as ?" that would otherwise open something.
func scanQuestionMark(s *outline.Scanner) outline.Class {
	s.At++
	if s.At == len(s.Source) || s.Source[s.At] <= ' ' || s.NextWord() != "" {
		return '?'
	}
	if followsOperand(s) && !s.StartsLine() {
		s.Stop() // a ?"b":"c"
	}
	if s.Sees(`\`) {
		s.At++
	}
	s.At = min(s.At+1, len(s.Source))
	return outline.Literal
}

// scanEquals reads the operator. It stops at a block comment, which the grammar may misread.
func scanEquals(s *outline.Scanner) outline.Class {
	if s.Sees("=begin") {
		s.Stop()
	}
	s.At++
	return '='
}

// startsLiteral reports whether the operator that comes next opens a literal.
// After a name it does if it has a space only before it: f /a/
func startsLiteral(s *outline.Scanner, operator string) bool {
	switch {
	case followsDot(s):
		return false
	case s.StartsLine() || !followsOperand(s):
		return true
	}
	after := s.Rest()[len(operator):]
	return s.Last == outline.Word && s.LastEnd < s.At && after != "" && !kit.IsOneOf(after[0], " \t\n=")
}

func scanString(s *outline.Scanner) outline.Class {
	if followsDot(s) {
		s.Stop() // a.`("b")
	}
	return scanDelimited(s, !s.Sees("'"))
}

func scanSlash(s *outline.Scanner) outline.Class {
	if !startsLiteral(s, "/") {
		s.At++
		return '/'
	}
	return scanAmbiguous(s, true)
}

// scanPercent reads the operator, or a literal such as %w[a b].
func scanPercent(s *outline.Scanner) outline.Class {
	isLiteral := startsLiteral(s, "%")
	s.At++
	if !isLiteral {
		return '%'
	}
	header := kit.Reading{Source: s.Source}
	letter := s.Source[s.At:header.Skip(s.At, "qQwWiIrsx")]
	s.At += len(letter)
	if delimiter := header.ByteAt(s.At); len(letter) > 1 || delimiter <= ' ' || syntax.IsWordByte(delimiter) {
		s.Stop()
		return '%'
	}
	return scanAmbiguous(s, !kit.Lists("q w i s", letter))
}

// scanAmbiguous reads a literal that after a variable's name would be a division: "a /b". It must then end on its line.
func scanAmbiguous(s *outline.Scanner, hasHoles bool) outline.Class {
	start, followsName := s.At, s.Last == outline.Word && !s.StartsLine()
	isBracket := kit.CloserOf(s.Source[start]) != s.Source[start]
	class := scanDelimited(s, hasHoles)
	if followsName && !isBracket && strings.Contains(s.Source[start:s.At], "\n") {
		s.Stop()
	}
	return class
}

// scanDelimited reads the text that the next byte opens. The kind of a hole is the text's closer.
func scanDelimited(s *outline.Scanner, hasHoles bool) outline.Class {
	closer := kit.CloserOf(s.Source[s.At])
	s.At++
	if hasHoles {
		return resumeText(s, closer)
	}
	return kit.ScanText(s, openerOf(closer), string(closer), 0)
}

func resumeText(s *outline.Scanner, closer byte) outline.Class {
	return kit.ScanText(s, openerOf(closer), string(closer), closer)
}

// openerOf is 0 for a delimiter that is no bracket.
func openerOf(closer byte) byte { return "\x00([{<"[strings.IndexByte(")]}>", closer)+1] }

// scanAngle reads an operator, or the opening of a heredoc.
func scanAngle(s *outline.Scanner) outline.Class {
	if !s.Sees("<<") {
		s.At++
		return '<'
	}
	opensSingleton := s.Last == operator && s.LastWord() == "class" // class <<self
	isLiteral := startsLiteral(s, "<<") && !opensSingleton
	s.At += len("<<")
	if !isLiteral {
		return '<'
	}
	isIndented := s.Sees("-") || s.Sees("~")
	if isIndented {
		s.At++
	}
	label, quote := heredocLabel(s.Rest()), ""
	if label != "" && !s.Sees(label) {
		quote = s.Rest()[:1]
	}
	if label == "" || !s.Sees(quote+label+quote) || strings.Contains(label, "\n") {
		s.Stop()
		return '<'
	}
	s.At += len(quote + label + quote)
	s.SkipBelow(func(start int) int {
		if quote == "'" {
			return kit.HeredocEnd(s.Source, start, label, isIndented)
		}
		return kit.HeredocEnd(s.Source, start, label, isIndented, "#{")
	})
	return outline.Literal
}
