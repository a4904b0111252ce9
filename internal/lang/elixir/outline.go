package elixir

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/outline"
)

func newDialect() *outline.Dialect {
	return &outline.Dialect{
		LineComment:        "#",
		JoinsLines:         true,
		Tokens:             [256]outline.TokenReader{'"': scanString, '\'': scanString, '~': scanSigil, '?': scanCharacter, ':': scanAtom},
		AfterWord:          afterWord,
		Resume:             resumeText,
		BetweenStatements:  betweenStatements,
		CutsLastStatements: true,
	}
}

// betweenStatements finds no seam in braces, which hold a tuple or a map.
func betweenStatements(s *outline.Scanner) bool {
	followsOperand := s.Last == outline.Word || s.Last == outline.Literal || kit.IsOneOf(s.Last, ")]};")
	startsValue := kit.IsOneOf(s.Source[s.At], `{[%"`) || kit.BeginsStatement(s, "do end else rescue catch after when and or in not")
	return s.Innermost().Kind != '{' && followsOperand && startsValue
}

// operator is the class of a keyword that an operand must follow.
const operator outline.Class = '='

// afterWord follows the keywords that open and close blocks.
func afterWord(s *outline.Scanner, word string) outline.Class {
	isMember := s.Last == '.' && !strings.HasSuffix(s.Source[:s.LastEnd], "..")
	hasMark := s.Sees("?") || s.Sees("!") // empty?
	if hasMark {
		s.At++
	}
	switch {
	case s.Sees(":") && !s.Sees("::"): // do: a
		s.At++
		return ':'
	case hasMark, isMember:
	case word == "do":
		s.Push(outline.Block)
	case word == "fn":
		s.Push(outline.Block)
		return operator // It must keep a clause.
	case word == "end":
		s.CloseBlock()
	case kit.Lists("when and or in not", word):
		return operator
	}
	return outline.Word
}

// scanAtom reads :end, or else punctuation.
func scanAtom(s *outline.Scanner) outline.Class {
	if s.Sees("::") {
		s.At += len("::")
		return ':'
	}
	s.At++
	if s.NextWord() == "" {
		return ':'
	}
	if s.At += len(s.NextWord()); s.Sees("?") || s.Sees("!") {
		s.At++
	}
	return outline.Literal
}

// scanCharacter reads ?a, ?" or ?\n.
func scanCharacter(s *outline.Scanner) outline.Class {
	if s.Sees(`?\`) {
		s.At++
	}
	s.At = min(s.At+len("?a"), len(s.Source))
	return outline.Literal
}

// closers end strings and sigils. The kind of a hole is the place of its text's closer, from 1.
var closers = [...]string{`"""`, "'''", `"`, "'", "/", "|", ")", "]", "}", ">"}

func scanString(s *outline.Scanner) outline.Class { return scanDelimited(s, true) }

// scanSigil reads an operator, or a sigil such as ~r/a/. One with a capital has no holes.
func scanSigil(s *outline.Scanner) outline.Class {
	s.At++
	name := s.NextWord()
	if name == "" {
		return '~'
	}
	s.At += len(name)
	return scanDelimited(s, name[0] >= 'a')
}

func scanDelimited(s *outline.Scanner, hasHoles bool) outline.Class {
	for i, closer := range closers {
		opensBracket := s.At < len(s.Source) && kit.CloserOf(s.Source[s.At]) == closer[0] && len(closer) == 1
		if !opensBracket && !s.Sees(closer) {
			continue
		}
		if s.At += len(closer); hasHoles {
			return resumeText(s, byte(i+1))
		}
		start := s.At
		kit.ScanText(s, 0, closer, 0)
		if strings.Contains(s.Source[start:s.At], `\`+closer) {
			s.Stop() // Versions of Elixir differ on whether that is an escape.
		}
		return outline.Literal
	}
	s.Stop()
	return outline.Literal
}

func resumeText(s *outline.Scanner, kind byte) outline.Class {
	return kit.ScanText(s, 0, closers[kind-1], kind)
}
