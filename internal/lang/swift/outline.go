package swift

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/outline"
)

func newDialect() *outline.Dialect {
	literal := kit.ScanLiteral(passLiteral)
	scanHash := func(s *outline.Scanner) outline.Class {
		if kit.ScanBranch(s) {
			return s.Last
		}
		return literal(s)
	}
	return &outline.Dialect{
		LineComment:        "//",
		BlockCommentEnd:    kit.NestedCommentEnd,
		Tokens:             [256]outline.TokenReader{'"': literal, '`': literal, '#': scanHash, '/': scanSlash, '@': kit.ScanAnnotation},
		BetweenStatements:  betweenStatements,
		CutsLastStatements: true,
		CutsArguments:      true,
	}
}

// unfinishedWords are the keywords and modifiers that do not end a statement. A "return" takes the line below it.
const unfinishedWords = "return break continue throw try await if guard while switch case for else where as is let var func some any " +
	"public private fileprivate internal open static final override mutating nonisolated lazy weak convenience required indirect"

func betweenStatements(s *outline.Scanner) bool {
	word := s.NextWord()
	if word == "willSet" || word == "didSet" {
		return false // Without them, the braces around them would be those of a getter or a closure.
	}
	startsCase := word == "case" || word == "default"
	endsCase := s.Last == outline.Word && kit.Lists("return break continue", s.LastWord())
	return (startsCase && endsCase) || (kit.FollowsOperand(s, unfinishedWords) && kit.BeginsStatement(s, continuingWords))
}

// scanSlash reads an operator. It stops at what may be a regular expression, if that would hide a quote or a bracket: /["(]/
func scanSlash(s *outline.Scanner) outline.Class {
	s.At++
	if s.Sees(" ") {
		return '/'
	}
	start := s.At
	s.SkipLine()
	pattern := s.Source[start : start+strings.LastIndexByte(s.Source[start:s.At], '/')+1]
	if s.At = start; strings.ContainsAny(pattern, "\"`\\[{}*") || len(pattern) > maxPatternBytes {
		s.Stop()
	}
	return '/'
}

const maxPatternBytes = 200
