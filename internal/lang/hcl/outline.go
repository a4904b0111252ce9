package hcl

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/outline"
)

func newDialect() *outline.Dialect {
	return &outline.Dialect{
		LineComment:        "//",
		HashIsComment:      func(*outline.Scanner) bool { return true },
		BlockCommentEnd:    kit.BlockCommentEnd,
		Tokens:             [256]outline.TokenReader{'"': scanTemplate, '<': scanAngle},
		Resume:             func(s *outline.Scanner, _ byte) outline.Class { return scanTemplateText(s) },
		BetweenStatements:  betweenItems,
		CutsLastStatements: true,
	}
}

// betweenItems finds no seam in "{ for a in b : c => d if e }", which may be broken anywhere.
func betweenItems(s *outline.Scanner) bool {
	const keywords = "for in if"
	return kit.FollowsOperand(s, keywords) && (s.Sees(`"`) || kit.BeginsStatement(s, keywords))
}

// inHole is what the scanner has open in "${a}" and "%{if a}".
const inHole = 1

func scanTemplate(s *outline.Scanner) outline.Class {
	s.At += len(`"`)
	return scanTemplateText(s)
}

// scanTemplateText reads up to the template's end or its next hole.
func scanTemplateText(s *outline.Scanner) outline.Class {
	for ; s.At < len(s.Source) && !s.Sees("\n"); s.At++ {
		switch c := s.Source[s.At]; {
		case c == '"':
			s.At++
			return outline.Literal
		case c == '\\', s.Sees("$${"), s.Sees("%%{"):
			s.At++
		case s.Sees("${"), s.Sees("%{"):
			s.Push(inHole)
			s.At += len("${")
			return '('
		}
	}
	s.Stop()
	return outline.Literal
}

// scanAngle reads an operator, or the opening of a heredoc.
func scanAngle(s *outline.Scanner) outline.Class {
	if !s.Sees("<<") {
		s.At++
		return '<'
	}
	start := s.At + len("<<")
	s.SkipLine()
	label := strings.TrimSpace(strings.TrimPrefix(s.Source[start:s.At], "-"))
	s.SkipBelow(func(body int) int { return kit.HeredocEnd(s.Source, body, label, true, "${", "%{") })
	return outline.Literal
}
